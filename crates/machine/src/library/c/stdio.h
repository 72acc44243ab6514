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
    int bits = *mode == 'r'   ? __READ
               : *mode == 'w' ? __WRITE | __CREATE | __TRUNCATE
               : *mode == 'a' ? __WRITE | __CREATE | __APPEND
                              : 0;
    FILE *file = bits ? __file(__open(path, bits | (strchr(mode, '+') ? __READ | __WRITE : 0) |
                                                (strchr(mode, 'b') ? 0 : __TEXT)))
                      : 0;
    if (!file) errno = ENOENT;
    return file;
}
FILE *freopen(const char *path, const char *mode, FILE *file) {
    FILE *opened = fopen(path, mode);
    if (opened) __renumber(opened, file);
    if (opened && file == stdin && fileno(opened = fopen(path, mode)) > 5)
        __renumber(opened, __file(5));
    return opened ? file : 0;
}
FILE *fdopen(int handle, const char *mode) { return __file(handle); }
FILE *tmpfile() { return __file(__open("nul", __READ | __WRITE)); }
int fclose(FILE *file) { return __close(file); }
int fcloseall() {
    int count = 0;
    for (int handle = 6; handle < 250; handle++)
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
int feof(FILE *file) { return __state(file) & 1 ? 32 : 0; }
int ferror(FILE *file) { return __state(file) & 2 ? 16 : 0; }
void clearerr(FILE *file) { __seek(file, 0, SEEK_CUR); }
int fseek(FILE *file, long offset, int origin) { return __seek(file, offset, origin) < 0 ? -1 : 0; }
long ftell(FILE *file) { return __seek(file, 0, 3); }
void rewind(FILE *file) {
    __drop_line(file);
    __seek(file, 0, SEEK_SET);
}
int fgetpos(FILE *file, long *position) {
    *position = ftell(file);
    return 0;
}
int fsetpos(FILE *file, const long *position) { return fseek(file, *position, SEEK_SET); }
int remove(const char *path) { return __remove(path); }
int unlink(const char *path) { return __remove(path); }
int rename(const char *from, const char *to) { return __rename(from, to); }

int fgetc(FILE *file) { return __get(file); }
int getc(FILE *file) { return __get(file); }
int getchar() { return __get(stdin); }
int fgetchar() { return __get(stdin); }
int ungetc(int c, FILE *file) { return __unget(file, c == EOF ? c : c & 255); }
int getw(FILE *file) {
    int word;
    return __read(file, &word, sizeof word) == sizeof word ? word : EOF;
}
char *fgets(char *text, int size, FILE *file) {
    int length = 0, c = 0;
    while (length < size - 1 && c != '\n' && (c = __get(file)) != EOF)
        text[length++] = c;
    if (length) text[length] = 0;
    return length ? text : 0;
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
int fputs(const char *text, FILE *file) {
    long length = __write(file, text, strlen(text));
    return length ? text[length - 1] & 255 : *text ? EOF : 0;
}
int puts(const char *text) {
    fputs(text, stdout);
    return __put(stdout, '\n');
}
size_t fwrite(const void *items, size_t size, size_t count, FILE *file) {
    return size ? __write(file, items, (long)size * count) / size : count;
}
void perror(const char *text) { printf("%s: %s\n", text, strerror(errno)); }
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
    static char own[13];
    static int count;
    sprintf(name = name ? name : own, "TMP%d.$$$", ++count);
    return name;
}
