// stdio.h. A FILE * is a number made from its handle, which natives/files.rs takes apart.

struct __stream {
    int level;
    unsigned flags;
    char fd;
};
typedef __stream FILE;
typedef long fpos_t;
enum {
    EOF = -1,
    BUFSIZ = 512,
    FILENAME_MAX = 80,
    SEEK_SET = 0,
    SEEK_CUR,
    SEEK_END,
    _IOFBF = 0,
    _IOLBF,
    _IONBF
};
enum { FOPEN_MAX = 20, L_tmpnam = 13 };
enum { __READ = 1, __WRITE = 2, __CREATE = 4, __TRUNCATE = 8, __APPEND = 16, __TEXT = 32 };
// DOS's own handles, and then the keyboard again for `cin`, which buffers apart from `stdin`.
enum {
    __STDIN,
    __STDOUT,
    __STDERR,
    __STDAUX,
    __STDPRN,
    __CIN,
    __FIRST_FREE_HANDLE,
    __HANDLES = 250
};
const long __FIRST_FILE = 0x60010000;
enum { __FILE_STEP = 16 };
FILE *__file(int handle) {
    return handle < 0 ? 0 : (FILE *)(__FIRST_FILE + (long)__FILE_STEP * handle);
}
int fileno(FILE *file) { return ((long)file - __FIRST_FILE) / __FILE_STEP; }
FILE *stdin = __file(__STDIN);
FILE *stdout = __file(__STDOUT);
FILE *stderr = __file(__STDERR);
FILE *stdprn = __file(__STDPRN);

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
// An origin that only asks where the file is.
enum { __STAY = 3 };
long __seek(FILE *file, long offset, int origin);
long __length(FILE *file);
void __contents(FILE *file);
enum { __AT_END = 1, __HAS_FAILED = 2, _F_ERR = 16, _F_EOF = 32 };
int __state(FILE *file);
void __drop_line(FILE *file);
int __remove(const char *path);
int __rename(const char *from, const char *to);
int __make_folder(const char *path);
// Gives the name of a pattern's nth match. Returns its size, -2 for a folder, or this.
enum { __NO_MATCH = -1, __NAME_ROOM = 13 };
long __find(const char *pattern, long index, int takes_folders, char *name);

FILE *fopen(const char *path, const char *mode) {
    int bits = 0;
    if (*mode == 'r') bits = __READ;
    if (*mode == 'w') bits = __WRITE | __CREATE | __TRUNCATE;
    if (*mode == 'a') bits = __WRITE | __CREATE | __APPEND;
    if (!bits) return 0;
    if (strchr(mode, '+')) bits |= __READ | __WRITE;
    if (!strchr(mode, 'b')) bits |= __TEXT;
    FILE *file = __file(__open(path, bits));
    if (!file) errno = ENOENT;
    return file;
}
FILE *freopen(const char *path, const char *mode, FILE *file) {
    FILE *opened = fopen(path, mode);
    if (!opened) return 0;
    __renumber(opened, file);
    FILE *for_cin = file == stdin ? fopen(path, mode) : 0;
    if (for_cin) __renumber(for_cin, __file(__CIN));
    return file;
}
FILE *_fsopen(const char *path, const char *mode, int sharing) { return fopen(path, mode); }
FILE *fdopen(int handle, const char *mode) { return __file(handle); }
FILE *tmpfile() { return __file(__open("nul", __READ | __WRITE)); }
int fclose(FILE *file) { return __close(file); }
int fcloseall() {
    int count = 0;
    for (int handle = __FIRST_FREE_HANDLE; handle < __HANDLES; handle++)
        count += !__close(__file(handle));
    return count;
}
int fflush(FILE *file) {
    if (file == stdin) __drop_line(file);
    return 0;
}
int flushall() {
    __drop_line(stdin);
    return 0;
}
int setvbuf(FILE *file, char *buffer, int kind, size_t size) { return 0; }
void setbuf(FILE *file, char *buffer) {}
int feof(FILE *file) { return __state(file) & __AT_END ? _F_EOF : 0; }
int ferror(FILE *file) { return __state(file) & __HAS_FAILED ? _F_ERR : 0; }
void clearerr(FILE *file) { __seek(file, 0, SEEK_CUR); }
int fseek(FILE *file, long offset, int origin) { return __seek(file, offset, origin) < 0 ? -1 : 0; }
long ftell(FILE *file) { return __seek(file, 0, __STAY); }
void rewind(FILE *file) {
    __drop_line(file);
    __seek(file, 0, SEEK_SET);
}
int fgetpos(FILE *file, long *position) {
    *position = ftell(file);
    return 0;
}
int fsetpos(FILE *file, const long *position) { return fseek(file, *position, SEEK_SET); }
int remove(const char *path) {
    int result = __remove(path);
    if (result) errno = ENOENT;
    return result;
}
int unlink(const char *path) { return remove(path); }
int rename(const char *from, const char *to) { return __rename(from, to); }

int fgetc(FILE *file) { return __get(file); }
int getc(FILE *file) { return __get(file); }
int getchar() { return __get(stdin); }
int fgetchar() { return __get(stdin); }
int ungetc(int c, FILE *file) { return __unget(file, c == EOF ? c : c & 0xFF); }
int getw(FILE *file) {
    int word;
    return __read(file, &word, sizeof word) == sizeof word ? word : EOF;
}
char *fgets(char *text, int size, FILE *file) {
    int length = 0, c = 0;
    while (length < size - 1 && c != '\n' && (c = __get(file)) != EOF)
        text[length++] = c;
    if (length || size == 1) text[length] = 0;
    return length || size == 1 ? text : 0;
}
char *gets(char *text) {
    int length = 0, c;
    while ((c = __get(stdin)) != EOF && c != '\n')
        text[length++] = c;
    text[length] = 0;
    return length || c != EOF ? text : 0;
}
size_t fread(void *items, size_t size, size_t count, FILE *file) {
    return size ? __read(file, items, (long)size * count) / size : 0;
}

int fputc(int c, FILE *file) { return __put(file, c); }
int putc(int c, FILE *file) { return __put(file, c); }
int putchar(int c) { return __put(stdout, c); }
int fputchar(int c) { return __put(stdout, c); }
int putw(int word, FILE *file) {
    __write(file, &word, sizeof word);
    return word;
}
// Turbo C's gives the last character.
int fputs(const char *text, FILE *file) {
    if (!*text) return 0;
    long length = __write(file, text, strlen(text));
    return length ? text[length - 1] & 0xFF : EOF;
}
int puts(const char *text) {
    fputs(text, stdout);
    return __put(stdout, '\n');
}
size_t fwrite(const void *items, size_t size, size_t count, FILE *file) {
    return size ? __write(file, items, (long)size * count) / size : count;
}
void perror(const char *text) { printf("%s: %s\n", text, __error_text(errno)); }
int printf(const char *format, ...) { return __print(stdout, format, __arguments); }
int fprintf(FILE *file, const char *format, ...) { return __print(file, format, __arguments); }
int sprintf(char *text, const char *format, ...) {
    return __format(text, -1L, format, __arguments);
}
int snprintf(char *text, size_t room, const char *format, ...) {
    return __format(text, room, format, __arguments);
}
int vprintf(const char *format, char *arguments) { return __print(stdout, format, arguments); }
int vfprintf(FILE *file, const char *format, char *arguments) {
    return __print(file, format, arguments);
}
int vsprintf(char *text, const char *format, char *arguments) {
    return __format(text, -1L, format, arguments);
}
int vsnprintf(char *text, size_t room, const char *format, char *arguments) {
    return __format(text, room, format, arguments);
}

char *tmpnam(char *name) {
    static char own[__NAME_ROOM];
    static int count;
    if (!name) name = own;
    sprintf(name, "TMP%d.$$$", ++count);
    return name;
}
