// process.h, signal.h and setjmp.h: the start and the end of a program.

char *_argv[2] = {"PROGRAM.EXE", 0};

void _exit(int code);
void abort();
void __assert(const char *condition);
void __skipped(const char *name);
int setjmp(long *place);
void longjmp(long *place, int result);
void (*__at_exit[1000])();
int __at_exit_count;
int atexit(void (*function)()) {
    if (__at_exit_count == 1000) return 1;
    __at_exit[__at_exit_count++] = function;
    return 0;
}
void exit(int code = 0) {
    while (__at_exit_count)
        __at_exit[--__at_exit_count]();
    _exit(code);
}
char *getenv(const char *name) { return 0; }
int putenv(const char *setting) {
    __skipped("putenv");
    return -1;
}
char *setlocale(int category, const char *name) { return "C"; }
int system(const char *command) {
    int color;
    if (!command) return 1;
    if (!stricmp(command, "cls") || !strcmp(command, "clear"))
        clrscr();
    else if (!strnicmp(command, "pause", 5)) {
        if (!strchr(command, '>')) puts("Press any key to continue . . .");
        __read_key();
    } else if (!strnicmp(command, "color ", 6) && sscanf(command + 6, "%x", &color))
        __fangkuai_console_color(color);
    else {
        __skipped(command);
        return -1;
    }
    return 0;
}
void __fangkuai_console_color(int color);

typedef long jmp_buf[4];

enum { SIG_DFL, SIG_IGN, SIGINT, SIGFPE = 8 };
void *signal(int number, void *handler) { return 0; }
enum { P_WAIT, P_NOWAIT, P_OVERLAY };
int spawnl(int mode, const char *path, ...) {
    __skipped("spawnl");
    return -1;
}
int spawnv(int mode, const char *path, char **arguments) {
    __skipped("spawnv");
    return -1;
}
int spawnvp(int mode, const char *path, char **arguments) {
    __skipped("spawnvp");
    return -1;
}
int spawnlp(int mode, const char *path, ...) {
    __skipped("spawnlp");
    return -1;
}

int execl(const char *path, ...) {
    __skipped("execl");
    return -1;
}
