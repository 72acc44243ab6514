/* The limits of numbers, by Borland's names. */
#include <float.h>
#include <limits.h>

#define MAXSHORT SHRT_MAX
#define MAXINT 32767
#define MAXLONG 2147483647L
#undef MAXFLOAT
#define MAXFLOAT FLT_MAX
#define MAXDOUBLE DBL_MAX
