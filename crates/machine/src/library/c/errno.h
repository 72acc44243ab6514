// errno.h.

enum { EDOM = 33, ERANGE, ENOENT = 2, EACCES = 5 };
int errno;

char *strerror(int number) {
    return number == ENOENT ? "No such file or directory"
           : number         ? "Permission denied"
                            : "Error 0";
}
