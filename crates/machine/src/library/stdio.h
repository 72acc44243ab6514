// stdio.h, io.h and dir.h. A FILE * is a number made from its handle, which natives/files.rs takes apart.

struct __stream { int level; unsigned flags; char fd; };
typedef __stream FILE;
typedef long fpos_t;
enum { EOF = -1, BUFSIZ = 512, FILENAME_MAX = 80, SEEK_SET = 0, SEEK_CUR, SEEK_END, _IOFBF = 0, _IOLBF, _IONBF };
enum { __READ = 1, __WRITE = 2, __CREATE = 4, __TRUNCATE = 8, __APPEND = 16, __TEXT = 32 };
FILE *stdin = (FILE *)0x60010000;
FILE *stdout = (FILE *)0x60010010;
FILE *stderr = (FILE *)0x60010020;
FILE *stdprn = (FILE *)0x60010040;
FILE *__file(int handle) { return handle < 0 ? 0 : (FILE *)(0x60010000 + 16L * handle); }
int fileno(FILE *file) { return ((long)file - 0x60010000) / 16; }

int __open(const char *path, int mode);
int __open_memory();
int __close(FILE *file);
void __renumber(FILE *from, FILE *to);
int __get(FILE *file);
int __peek(FILE *file);
int __unget(FILE *file, int c);
long __read(FILE *file, void *bytes, long count);
int __put(FILE *file, int c);
long __write(FILE *file, const void *bytes, long count);
int __print(FILE *file, const char *format, char *arguments);
int __format(char *text, unsigned long room, const char *format, char *arguments);
long __seek(FILE *file, long offset, int origin);
long __length(FILE *file);
void __contents(FILE *file);
int __state(FILE *file);
void __drop_line(FILE *file);
int __remove(const char *path);
int __rename(const char *from, const char *to);
int __make_folder(const char *path);
long __find(const char *pattern, long index, int takes_folders, char *name);

FILE *fopen(const char *path, const char *mode) {
    int bits = *mode == 'r' ? __READ : *mode == 'w' ? __WRITE | __CREATE | __TRUNCATE : *mode == 'a' ? __WRITE | __CREATE | __APPEND : 0;
    FILE *file = bits ? __file(__open(path, bits | (strchr(mode, '+') ? __READ | __WRITE : 0) | (strchr(mode, 'b') ? 0 : __TEXT))) : 0;
    if (!file) errno = ENOENT;
    return file;
}
FILE *freopen(const char *path, const char *mode, FILE *file) {
    FILE *opened = fopen(path, mode);
    if (opened) __renumber(opened, file);
    if (opened && file == stdin && fileno(opened = fopen(path, mode)) > 5) __renumber(opened, __file(5));
    return opened ? file : 0;
}
FILE *fdopen(int handle, const char *mode) { return __file(handle); }
FILE *tmpfile() { return __file(__open("nul", __READ | __WRITE)); }
int fclose(FILE *file) { return __close(file); }
int fcloseall() { int count = 0; for (int handle = 6; handle < 250; handle++) count += !__close(__file(handle)); return count; }
int fflush(FILE *file) { if (file == stdin) __drop_line(file); return 0; }
int flushall() { __drop_line(stdin); return 0; }
int setvbuf(FILE *file, char *buffer, int kind, size_t size) { return 0; }
void setbuf(FILE *file, char *buffer) {}
int feof(FILE *file) { return __state(file) & 1 ? 32 : 0; }
int ferror(FILE *file) { return __state(file) & 2 ? 16 : 0; }
void clearerr(FILE *file) { __seek(file, 0, SEEK_CUR); }
int fseek(FILE *file, long offset, int origin) { return __seek(file, offset, origin) < 0 ? -1 : 0; }
long ftell(FILE *file) { return __seek(file, 0, 3); }
void rewind(FILE *file) { __drop_line(file); __seek(file, 0, SEEK_SET); }
int fgetpos(FILE *file, long *position) { *position = ftell(file); return 0; }
int fsetpos(FILE *file, const long *position) { return fseek(file, *position, SEEK_SET); }
int remove(const char *path) { return __remove(path); }
int unlink(const char *path) { return __remove(path); }
int rename(const char *from, const char *to) { return __rename(from, to); }

int fgetc(FILE *file) { return __get(file); }
int getc(FILE *file) { return __get(file); }
int getchar() { return __get(stdin); }
int fgetchar() { return __get(stdin); }
int ungetc(int c, FILE *file) { return __unget(file, c == EOF ? c : c & 255); }
int getw(FILE *file) { int word; return __read(file, &word, sizeof word) == sizeof word ? word : EOF; }
char *fgets(char *text, int size, FILE *file) {
    int length = 0, c = 0;
    while (length < size - 1 && c != '\n' && (c = __get(file)) != EOF) text[length++] = c;
    if (length) text[length] = 0;
    return length ? text : 0;
}
char *gets(char *text) {
    int length = 0, c;
    while ((c = __get(stdin)) != EOF && c != '\n') text[length++] = c;
    text[length] = 0;
    return length || c != EOF ? text : 0;
}
size_t fread(void *items, size_t size, size_t count, FILE *file) { return size ? __read(file, items, (long)size * count) / size : 0; }

int fputc(int c, FILE *file) { return __put(file, c); }
int putc(int c, FILE *file) { return __put(file, c); }
int putchar(int c) { return __put(stdout, c); }
int fputchar(int c) { return __put(stdout, c); }
int putw(int word, FILE *file) { __write(file, &word, sizeof word); return word; }
int fputs(const char *text, FILE *file) { long length = __write(file, text, strlen(text)); return length ? text[length - 1] & 255 : *text ? EOF : 0; }
int puts(const char *text) { fputs(text, stdout); return __put(stdout, '\n'); }
size_t fwrite(const void *items, size_t size, size_t count, FILE *file) { return size ? __write(file, items, (long)size * count) / size : count; }
void perror(const char *text) { printf("%s: %s\n", text, strerror(errno)); }
int printf(const char *format, ...) { return __print(stdout, format, __arguments); }
int fprintf(FILE *file, const char *format, ...) { return __print(file, format, __arguments); }
int sprintf(char *text, const char *format, ...) { return __format(text, -1L, format, __arguments); }
int snprintf(char *text, size_t room, const char *format, ...) { return __format(text, room, format, __arguments); }
int vprintf(const char *format, char *arguments) { return __print(stdout, format, arguments); }
int vfprintf(FILE *file, const char *format, char *arguments) { return __print(file, format, arguments); }
int vsprintf(char *text, const char *format, char *arguments) { return __format(text, -1L, format, arguments); }
int vsnprintf(char *text, size_t room, const char *format, char *arguments) { return __format(text, room, format, arguments); }

void __skip_spaces(FILE *file) { while (isspace(__peek(file))) __get(file); }
// Reads the characters of a number into `text`. A radix of -1 means a float. Returns whether there was a digit.
int __number_text(FILE *file, char *text, int width, int radix) {
    int length = 0, digits = 0, has_point = 0, has_exponent = 0;
    for (text[0] = 0; length < width && length < 79; text[++length] = 0) {
        int c = __peek(file), last = length ? text[length - 1] | 32 : 0;
        if (!radix && isdigit(c)) radix = c == '0' ? 8 : 10;
        if (__digit(c) < (radix < 0 ? 10 : radix)) digits++;
        else if (c == '-' || c == '+') { if (length && (radix >= 0 || last != 'e')) break; }
        else if (radix < 0 && c == '.' && !has_point && !has_exponent) has_point = 1;
        else if (radix < 0 && (c | 32) == 'e' && digits && !has_exponent) has_exponent = 1;
        else if ((c | 32) == 'x' && last == '0' && digits == 1 && (radix == 8 || radix == 16)) radix = 16;
        else break;
        text[length] = __get(file);
    }
    return digits;
}
int __in_set(const char *set, const char *end, int c) {
    int is_negated = *set == '^';
    for (set += is_negated; set < end; set++) {
        if (set[1] == '-' && set + 2 < end) { if (c >= *set && c <= set[2]) return !is_negated; set += 2; }
        else if ((*set & 255) == c) return !is_negated;
    }
    return is_negated;
}
int vfscanf(FILE *file, const char *format, char *arguments) {
    void **next = (void **)arguments;
    int assigned = 0;
    for (; *format; format++) {
        if (isspace(*format)) { __skip_spaces(file); continue; }
        if (*format != '%' || *++format == '%') {
            if (__peek(file) != (*format & 255)) break;
            __get(file);
            continue;
        }
        int skips = *format == '*', width = 0, longs = 0, shorts = 0;
        for (format += skips; isdigit(*format); format++) width = 10 * width + *format - '0';
        for (; *format && strchr("hlLFN", *format); format++) longs += (*format == 'l') + 2 * (*format == 'L'), shorts += *format == 'h';
        int letter = *format;
        if (!letter) break;
        if (letter == 'n') { *(int *)*next++ = ftell(file); continue; }
        if (letter != 'c' && letter != '[') __skip_spaces(file);
        if (__peek(file) == EOF) return assigned ? assigned : EOF;
        if (!width) width = letter == 'c' ? 1 : INT_MAX;
        char *target = skips ? 0 : (char *)*next++, text[80];
        // A missing `&` passes a number, which may be shorter than a pointer.
        if (sizeof(int) == 2 && !skips && (unsigned long)target < 0x10000 && letter != 's' && letter != '[') *(int *)0 = 0;
        if (letter == 'c' || letter == 's' || letter == '[') {
            const char *set = format + 1;
            if (letter == '[') for (format += 2 + (*set == '^'); *format && *format != ']';) format++;
            int length = 0;
            for (int c; length < width && (c = __peek(file)) != EOF; length++) {
                if (letter == 's' ? isspace(c) : letter == '[' && !__in_set(set, format, c)) break;
                __get(file);
                if (!skips) target[length] = c;
            }
            if (!length) break;
            if (!skips && letter != 'c') target[length] = 0;
            if (!*format) format--;
        } else if (strchr("feEgG", letter)) {
            if (!__number_text(file, text, width, -1)) break;
            if (skips) continue;
            if (longs > 1) *(long double *)target = atof(text);
            else if (longs) *(double *)target = atof(text);
            else *(float *)target = atof(text);
        } else {
            int radix = (letter | 32) == 'x' || letter == 'p' ? 16 : (letter | 32) == 'o' ? 8 : (letter | 32) == 'i' ? 0 : 10;
            if (!strchr("diuoxXpDIUO", letter) || !__number_text(file, text, width, radix)) break;
            if (skips) continue;
            long long number = strtoll(text, 0, radix);
            if (longs > 1 && sizeof(int) > 2) *(long long *)target = number;
            else if (longs || strchr("DIUO", letter)) *(long *)target = number;
            else if (shorts) *(short *)target = number;
            else *(int *)target = number;
        }
        assigned += !skips;
    }
    return assigned;
}
int scanf(const char *format, ...) { return vfscanf(stdin, format, __arguments); }
int fscanf(FILE *file, const char *format, ...) { return vfscanf(file, format, __arguments); }
int vscanf(const char *format, char *arguments) { return vfscanf(stdin, format, arguments); }
int vsscanf(const char *text, const char *format, char *arguments) {
    FILE *file = __file(__open_memory());
    fputs(text, file);
    int assigned = vfscanf(file, format, arguments);
    __close(file);
    return assigned;
}
int sscanf(const char *text, const char *format, ...) { return vsscanf(text, format, __arguments); }

// Handles

enum { O_RDONLY = 1, O_WRONLY, O_RDWR = 4, O_CREAT = 0x100, O_TRUNC = 0x200, O_EXCL = 0x400, O_APPEND = 0x800, O_TEXT = 0x4000, O_BINARY = 0x8000 };
enum { S_IEXEC = 0x40, S_IWRITE = 0x80, S_IREAD = 0x100, S_IFCHR = 0x2000, S_IFDIR = 0x4000, S_IFREG = 0x8000, S_IFMT = 0xF000 };
int _fmode = O_TEXT;
int open(const char *path, int flags, int permissions = 0) {
    int bits = flags & O_RDWR ? __READ | __WRITE : flags & O_WRONLY ? __WRITE : __READ;
    bits |= (flags & O_CREAT ? __CREATE : 0) | (flags & O_TRUNC ? __TRUNCATE : 0) | (flags & O_APPEND ? __APPEND | __WRITE : 0);
    return __open(path, bits | ((flags & (O_TEXT | O_BINARY) ? flags : _fmode) & O_BINARY ? 0 : __TEXT));
}
int _open(const char *path, int flags) { return open(path, flags | O_BINARY); }
int creat(const char *path, int permissions) { return open(path, O_RDWR | O_CREAT | O_TRUNC); }
int _creat(const char *path, int attributes) { return _open(path, O_RDWR | O_CREAT | O_TRUNC); }
int close(int handle) { return __close(__file(handle)); }
int read(int handle, void *bytes, unsigned count) { return handle < 0 ? -1 : __read(__file(handle), bytes, count); }
int write(int handle, const void *bytes, unsigned count) { return handle < 0 ? -1 : __write(__file(handle), bytes, count); }
int _close(int handle) { return __close(__file(handle)); }
int _read(int handle, void *bytes, unsigned count) { return handle < 0 ? -1 : __read(__file(handle), bytes, count); }
int _write(int handle, const void *bytes, unsigned count) { return handle < 0 ? -1 : __write(__file(handle), bytes, count); }
long lseek(int handle, long offset, int origin) { return __seek(__file(handle), offset, origin); }
long tell(int handle) { return ftell(__file(handle)); }
long filelength(int handle) { return __length(__file(handle)); }
int eof(int handle) { return tell(handle) >= filelength(handle); }
int isatty(int handle) { return handle < 3; }

// Folders. A program stays in the one that it starts in.

enum { FA_NORMAL, FA_RDONLY, FA_HIDDEN, FA_SYSTEM = 4, FA_LABEL = 8, FA_DIREC = 16, FA_ARCH = 32 };
enum { MAXPATH = 80, MAXDRIVE = 3, MAXDIR = 66, MAXFILE = 9, MAXEXT = 5 };
struct ffblk { char *__pattern; long __index; char __takes_folders, ff_reserved[12], ff_attrib; unsigned ff_ftime, ff_fdate; long ff_fsize; char ff_name[13]; };
int findnext(ffblk *found) {
    long size = __find(found->__pattern, found->__index++, found->__takes_folders, found->ff_name);
    if (size == -1) { errno = ENOENT; return -1; }
    found->ff_attrib = size < 0 ? FA_DIREC : FA_ARCH;
    found->ff_fsize = size < 0 ? 0 : size;
    return 0;
}
int findfirst(const char *pattern, ffblk *found, int attributes) {
    found->__pattern = strdup(pattern), found->__index = 0, found->__takes_folders = attributes & FA_DIREC;
    return findnext(found);
}
struct dirent { char d_name[13]; };
struct __folder { char pattern[MAXPATH + 5]; long index; dirent entry; };
typedef __folder DIR;
DIR *opendir(const char *path) { DIR *own = (DIR *)malloc(sizeof(DIR)); snprintf(own->pattern, sizeof own->pattern, "%.80s\\*.*", path); return own; }
dirent *readdir(DIR *own) { return own && __find(own->pattern, own->index++, 1, own->entry.d_name) != -1 ? &own->entry : 0; }
void rewinddir(DIR *own) { own->index = 0; }
int closedir(DIR *own) { free(own); return 0; }
int access(const char *path, int mode) { char name[13]; return __find(path, 0, 1, name) == -1 ? -1 : 0; }
struct stat { short st_dev, st_ino, st_mode, st_nlink; long st_size, st_atime, st_mtime, st_ctime; };
int stat(const char *path, struct stat *own) {
    char name[13];
    long size = __find(path, 0, 1, name);
    own->st_size = size < 0 ? 0 : size;
    own->st_mode = S_IREAD | S_IWRITE | (size < 0 ? S_IFDIR : S_IFREG);
    return size == -1 ? -1 : 0;
}
int fstat(int handle, struct stat *own) { own->st_size = filelength(handle); own->st_mode = S_IREAD | S_IWRITE | S_IFREG; return 0; }
int mkdir(const char *path) { return __make_folder(path); }
int rmdir(const char *path) { __skipped("rmdir"); return -1; }
int chdir(const char *path) { __skipped("chdir"); return -1; }
int chmod(const char *path, int mode) { return 0; }
int getdisk() { return 2; }
int setdisk(int drive) { return 3; }
char *getcwd(char *text, int room) { return strcpy(text ? text : (char *)malloc(room), "C:\\"); }
int getcurdir(int drive, char *text) { *text = 0; return 0; }
char *searchpath(const char *path) { return access(path, 0) ? 0 : path; }
enum { WILDCARDS = 1, EXTENSION, FILENAME = 4, DIRECTORY = 8, DRIVE = 16 };
int __part(char *to, const char *from, const char *end, int flag) { if (to) { *to = 0; strncat(to, from, end - from); } return end > from ? flag : 0; }
int fnsplit(const char *path, char *drive, char *folder, char *name, char *extension) {
    const char *start = path + (*path && path[1] == ':' ? 2 : 0), *stem = start, *end = start + strlen(start);
    for (const char *c = start; *c; c++) if (*c == '\\' || *c == '/') stem = c + 1;
    const char *point = strrchr(stem, '.') ? strrchr(stem, '.') : end;
    return __part(drive, path, start, DRIVE) | __part(folder, start, stem, DIRECTORY) | __part(name, stem, point, FILENAME)
        | __part(extension, point, end, EXTENSION) | (strpbrk(stem, "*?") != 0);
}
void fnmerge(char *path, const char *drive, const char *folder, const char *name, const char *extension) {
    sprintf(path, "%s%s%s%s", drive ? drive : "", folder ? folder : "", name ? name : "", extension ? extension : "");
}
char *tmpnam(char *name) { static char own[13]; static int count; sprintf(name = name ? name : own, "TMP%d.$$$", ++count); return name; }
int setmode(int handle, int mode) { if (handle > 2) __skipped("setmode"); return O_TEXT; }
int _chmod(const char *path, int is_set, int attributes = 0) { return access(path, 0) ? -1 : FA_ARCH; }
