// io.h, fcntl.h and sys/stat.h: files by their handles.

enum {
    O_RDONLY = 1,
    O_WRONLY,
    O_RDWR = 4,
    O_CREAT = 0x100,
    O_TRUNC = 0x200,
    O_EXCL = 0x400,
    O_APPEND = 0x800,
    O_TEXT = 0x4000,
    O_BINARY = 0x8000
};
enum {
    S_IEXEC = 0x40,
    S_IWRITE = 0x80,
    S_IREAD = 0x100,
    S_IFCHR = 0x2000,
    S_IFDIR = 0x4000,
    S_IFREG = 0x8000,
    S_IFMT = 0xF000
};
int _fmode = O_TEXT;
int open(const char *path, int flags, int permissions = 0) {
    if (flags & O_CREAT && flags & O_EXCL && !access(path, F_OK)) {
        errno = EEXIST;
        return -1;
    }
    int bits = flags & O_WRONLY ? __WRITE : __READ;
    if (flags & O_RDWR) bits = __READ | __WRITE;
    if (flags & O_CREAT) bits |= __CREATE;
    if (flags & O_TRUNC) bits |= __TRUNCATE;
    if (flags & O_APPEND) bits |= __APPEND | __WRITE;
    if (!(flags & (O_TEXT | O_BINARY))) flags |= _fmode;
    if (!(flags & O_BINARY)) bits |= __TEXT;
    return __open(path, bits);
}
// No other program runs, so there is nobody to share a file with.
enum {
    SH_COMPAT,
    SH_DENYRW = 0x10,
    SH_DENYWR = 0x20,
    SH_DENYRD = 0x30,
    SH_DENYNO = 0x40,
    SH_DENYNONE = 0x40
};
enum { O_DENYALL = 0x10, O_DENYWRITE = 0x20, O_DENYREAD = 0x30, O_DENYNONE = 0x40 };
int sopen(const char *path, int flags, int sharing, int permissions = 0) {
    return open(path, flags);
}
int creatnew(const char *path, int attributes) { return open(path, O_RDWR | O_CREAT | O_EXCL); }
int _open(const char *path, int flags) { return open(path, flags | O_BINARY); }
int creat(const char *path, int permissions) { return open(path, O_RDWR | O_CREAT | O_TRUNC); }
int _creat(const char *path, int attributes) { return _open(path, O_RDWR | O_CREAT | O_TRUNC); }
int close(int handle) { return __close(__file(handle)); }
int read(int handle, void *bytes, unsigned count) {
    return handle < 0 ? -1 : __read(__file(handle), bytes, count);
}
int write(int handle, const void *bytes, unsigned count) {
    return handle < 0 ? -1 : __write(__file(handle), bytes, count);
}
int _close(int handle) { return __close(__file(handle)); }
int _read(int handle, void *bytes, unsigned count) {
    return handle < 0 ? -1 : __read(__file(handle), bytes, count);
}
int _write(int handle, const void *bytes, unsigned count) {
    return handle < 0 ? -1 : __write(__file(handle), bytes, count);
}
long lseek(int handle, long offset, int origin) { return __seek(__file(handle), offset, origin); }
long tell(int handle) { return ftell(__file(handle)); }
long filelength(int handle) { return __length(__file(handle)); }
int eof(int handle) { return tell(handle) >= filelength(handle); }
int isatty(int handle) { return handle <= __STDERR; }

enum { F_OK, X_OK, W_OK, R_OK = 4 };
int _access(const char *path, int mode) { return access(path, mode); }
int access(const char *path, int mode) {
    char name[__NAME_ROOM];
    return __find(path, 0, 1, name) == __NO_MATCH ? -1 : 0;
}
struct stat {
    short st_dev, st_ino, st_mode, st_nlink;
    long st_size, st_atime, st_mtime, st_ctime;
};
int stat(const char *path, struct stat *own) {
    char name[__NAME_ROOM];
    long size = __find(path, 0, 1, name);
    own->st_size = size < 0 ? 0 : size;
    own->st_mode = S_IREAD | S_IWRITE | (size < 0 ? S_IFDIR : S_IFREG);
    return size == __NO_MATCH ? -1 : 0;
}
int fstat(int handle, struct stat *own) {
    own->st_size = filelength(handle);
    own->st_mode = S_IREAD | S_IWRITE | S_IFREG;
    return 0;
}
int chmod(const char *path, int mode) { return 0; }
int setmode(int handle, int mode) {
    if (handle > __STDERR) __skipped("setmode");
    return O_TEXT;
}
int _chmod(const char *path, int is_set, int attributes = 0) {
    return access(path, 0) ? -1 : FA_ARCH;
}
