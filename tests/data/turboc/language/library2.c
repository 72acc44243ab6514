/* Less common parts of the library: limits, signals, error texts, dates and files by handle. */
#include <dos.h>
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <io.h>
#include <math.h>
#include <share.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys\stat.h>
#include <time.h>
#include <values.h>

#if sizeof(int) == 2 && sizeof(long double) == 10
#define WORD "two bytes"
#endif

void caught(int number) { printf("signal %d\n", number); }

int main()
{
    struct tm day = {0, 0, 15, 3, 0, 99};
    struct find_t found;
    char text[80];
    int handle;

    printf("%s %d %d %d\n", WORD, BITSPERBYTE, FLT_MANT_DIG, DBL_MAX_10_EXP);
    printf("%ld %lu\n", strtol("99999999999", NULL, 10), strtoul("99999999999", NULL, 10));
    printf("%d %s", errno == ERANGE, strerror(ENOMEM));
    printf("%Lf %d\n", _atold("2.5"), _fstrlen("far"));
    printf("%d\n", sscanf("", "x%d", &handle));

    signal(SIGINT, caught);
    raise(SIGINT);
    printf("%d\n", signal(SIGINT, SIG_IGN) == SIG_DFL);

    mktime(&day);
    strftime(text, sizeof text, "%x|%U|%W|%j", &day);
    puts(text);

    handle = sopen("made.dat", O_CREAT | O_RDWR | O_BINARY, SH_DENYNO, S_IREAD | S_IWRITE);
    write(handle, "abc", 3);
    close(handle);
    printf("%d\n", open("made.dat", O_CREAT | O_EXCL | O_RDWR, S_IWRITE));
    if (_dos_findfirst("m*.dat", _A_NORMAL, &found) == 0)
        printf("%s %ld\n", found.name, found.size);
    printf("%d\n", _dos_findnext(&found) != 0);
    return 0;
}
