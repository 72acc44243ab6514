// dir.h and dirent.h. A program stays in the folder that it starts in.

enum { FA_NORMAL, FA_RDONLY, FA_HIDDEN, FA_SYSTEM = 4, FA_LABEL = 8, FA_DIREC = 16, FA_ARCH = 32 };
enum { MAXPATH = 80, MAXDRIVE = 3, MAXDIR = 66, MAXFILE = 9, MAXEXT = 5 };
struct ffblk {
    char *__pattern;
    long __index;
    char __takes_folders, ff_reserved[12], ff_attrib;
    unsigned ff_ftime, ff_fdate;
    long ff_fsize;
    char ff_name[__NAME_ROOM];
};
int findnext(ffblk *found) {
    long size = __find(found->__pattern, found->__index++, found->__takes_folders, found->ff_name);
    if (size == __NO_MATCH) {
        errno = ENOENT;
        return -1;
    }
    found->ff_attrib = size < 0 ? FA_DIREC : FA_ARCH;
    found->ff_fsize = size < 0 ? 0 : size;
    return 0;
}
int findfirst(const char *pattern, ffblk *found, int attributes) {
    found->__pattern = strdup(pattern);
    found->__index = 0;
    found->__takes_folders = attributes & FA_DIREC;
    return findnext(found);
}
struct dirent {
    char d_name[__NAME_ROOM];
};
struct __folder {
    char pattern[MAXPATH + sizeof "\\*.*"];
    long index;
    dirent entry;
};
typedef __folder DIR;
DIR *opendir(const char *path) {
    DIR *own = (DIR *)malloc(sizeof(DIR));
    snprintf(own->pattern, sizeof own->pattern, "%.*s\\*.*", MAXPATH, path);
    return own;
}
dirent *readdir(DIR *own) {
    return own && __find(own->pattern, own->index++, 1, own->entry.d_name) != __NO_MATCH
               ? &own->entry
               : 0;
}
void rewinddir(DIR *own) { own->index = 0; }
int closedir(DIR *own) {
    free(own);
    return 0;
}
int mkdir(const char *path) { return __make_folder(path); }
int rmdir(const char *path) { return __refused("rmdir"); }
int chdir(const char *path) { return __refused("chdir"); }
// The drives count from A, and C is the only one.
int getdisk() { return 'C' - 'A'; }
int setdisk(int drive) { return getdisk() + 1; }
char *getcwd(char *text, int room) { return strcpy(text ? text : (char *)malloc(room), "C:\\"); }
int getcurdir(int drive, char *text) {
    *text = 0;
    return 0;
}
char *searchpath(const char *path) { return access(path, 0) ? 0 : path; }
enum { WILDCARDS = 1, EXTENSION, FILENAME = 4, DIRECTORY = 8, DRIVE = 16 };
int __part(char *to, const char *from, const char *end, int flag) {
    if (to) {
        *to = 0;
        strncat(to, from, end - from);
    }
    return end > from ? flag : 0;
}
int fnsplit(const char *path, char *drive, char *folder, char *name, char *extension) {
    const char *start = path + (*path && path[1] == ':' ? 2 : 0), *stem = start,
               *end = start + strlen(start);
    for (const char *c = start; *c; c++)
        if (*c == '\\' || *c == '/') stem = c + 1;
    const char *point = strrchr(stem, '.') ? strrchr(stem, '.') : end;
    return __part(drive, path, start, DRIVE) | __part(folder, start, stem, DIRECTORY) |
           __part(name, stem, point, FILENAME) | __part(extension, point, end, EXTENSION) |
           (strpbrk(stem, "*?") != 0);
}
void fnmerge(char *path, const char *drive, const char *folder, const char *name,
             const char *extension) {
    sprintf(path, "%s%s%s%s", drive ? drive : "", folder ? folder : "", name ? name : "",
            extension ? extension : "");
}

// The same under the names of Microsoft's compiler, which Turbo C has too.
enum { _A_NORMAL, _A_RDONLY, _A_HIDDEN, _A_SYSTEM = 4, _A_VOLID = 8, _A_SUBDIR = 16, _A_ARCH = 32 };
enum { _MAX_PATH = 80, _MAX_DRIVE = 3, _MAX_DIR = 66, _MAX_FNAME = 9, _MAX_EXT = 5 };
// It lies in memory as an `ffblk` does.
struct find_t {
    char *__pattern;
    long __index;
    char __takes_folders, reserved[12], attrib;
    unsigned wr_time, wr_date;
    long size;
    char name[__NAME_ROOM];
};
unsigned _dos_findfirst(const char *pattern, unsigned attributes, find_t *found) {
    return findfirst(pattern, (ffblk *)found, attributes) ? errno : 0;
}
unsigned _dos_findnext(find_t *found) { return findnext((ffblk *)found) ? errno : 0; }
void _splitpath(const char *path, char *drive, char *folder, char *name, char *extension) {
    fnsplit(path, drive, folder, name, extension);
}
void _makepath(char *path, const char *drive, const char *folder, const char *name,
               const char *extension) {
    fnmerge(path, drive, folder, name, extension);
}
