// errno.h, with Turbo C's numbers.

enum { EZERO, ENOENT = 2, ENOPATH, EMFILE, EACCES, EBADF, ENOMEM = 8, EINVAL = 19 };
enum { EDOM = 33, ERANGE, EEXIST };
int errno;

char *__error_text(int number) {
    switch (number) {
    case EZERO: return "Error 0";
    case ENOENT: return "No such file or directory";
    case ENOPATH: return "Path not found";
    case EMFILE: return "Too many open files";
    case EACCES: return "Permission denied";
    case EBADF: return "Bad file number";
    case ENOMEM: return "Not enough memory";
    case EINVAL: return "Invalid argument";
    case EDOM: return "Math argument";
    case ERANGE: return "Result too large";
    case EEXIST: return "File already exists";
    }
    return "Unknown error";
}
// Turbo C's text has a line's end.
char *strerror(int number) {
    static char text[sizeof "No such file or directory\n"];
    sprintf(text, __TURBO ? "%s\n" : "%s", __error_text(number));
    return text;
}
