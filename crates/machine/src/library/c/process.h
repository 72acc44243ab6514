// process.h, signal.h and setjmp.h: the start and the end of a program.

int _argc = 1;
char *_argv[2] = {"PROGRAM.EXE", 0};

void _exit(int code);
void abort();
void __assert(const char *condition);
void __assembly(const char *instruction);
void __skipped(const char *name);
// For a function that cannot work here: it is named, and fails.
int __refused(const char *name) {
    __skipped(name);
    return -1;
}
int setjmp(long *place);
void longjmp(long *place, int result);
enum { __MOST_AT_EXIT = 1000 };
void (*__at_exit[__MOST_AT_EXIT])();
int __at_exit_count;
int atexit(void (*function)()) {
    if (__at_exit_count == __MOST_AT_EXIT) return 1;
    __at_exit[__at_exit_count++] = function;
    return 0;
}
void exit(int code = 0) {
    while (__at_exit_count)
        __at_exit[--__at_exit_count]();
    _exit(code);
}
char *getenv(const char *name) { return 0; }
int putenv(const char *setting) { return __refused("putenv"); }
char *setlocale(int category, const char *name) { return "C"; }
int __is_command(const char *command, const char *start) {
    return !strnicmp(command, start, strlen(start));
}
int system(const char *command) {
    int color;
    if (!command) return 1;
    if (!stricmp(command, "cls") || !strcmp(command, "clear")) {
        clrscr();
    } else if (__is_command(command, "pause")) {
        if (!strchr(command, '>')) puts("Press any key to continue . . .");
        __read_key();
    } else if (__is_command(command, "color ") && sscanf(command, "%*s %x", &color)) {
        __fangkuai_console_color(color);
    } else if (__is_command(command, "title ")) {
        __text(command + strlen("title "));
        __setwindowtitle();
    } else {
        return __refused(command);
    }
    return 0;
}
void __fangkuai_console_color(int color);
void __setwindowtitle();

typedef long jmp_buf[4];

// A signal comes only from `raise`.
enum { SIGINT = 2, SIGILL = 4, SIGFPE = 8, SIGSEGV = 11, SIGTERM = 15, SIGABRT = 22, __SIGNALS };
typedef void (*__signal_handler)(int);
__signal_handler SIG_ERR = (__signal_handler)-1L;
__signal_handler SIG_DFL = 0;
__signal_handler SIG_IGN = (__signal_handler)1L;
__signal_handler __signal_handlers[__SIGNALS];
__signal_handler signal(int number, __signal_handler handler) {
    if (number <= 0 || number >= __SIGNALS) return SIG_ERR;
    __signal_handler old = __signal_handlers[number];
    __signal_handlers[number] = handler;
    return old;
}
int raise(int number) {
    if (number <= 0 || number >= __SIGNALS) return 1;
    __signal_handler handler = __signal_handlers[number];
    if (handler == SIG_IGN) return 0;
    if (handler == SIG_DFL) abort();
    __signal_handlers[number] = SIG_DFL;
    handler(number);
    return 0;
}

enum { P_WAIT, P_NOWAIT, P_OVERLAY };
int spawnl(int mode, const char *path, ...) { return __refused("spawnl"); }
int spawnv(int mode, const char *path, char **arguments) { return __refused("spawnv"); }
int spawnvp(int mode, const char *path, char **arguments) { return __refused("spawnvp"); }
int spawnlp(int mode, const char *path, ...) { return __refused("spawnlp"); }

int execl(const char *path, ...) { return __refused("execl"); }
int execlp(const char *path, ...) { return __refused("execlp"); }
int execv(const char *path, char **arguments) { return __refused("execv"); }
int execvp(const char *path, char **arguments) { return __refused("execvp"); }
