// limits.h, float.h and values.h.

enum {
    CHAR_BIT = 8,
    CHAR_MIN = -128,
    CHAR_MAX = 127,
    SCHAR_MIN = -128,
    SCHAR_MAX = 127,
    UCHAR_MAX = 255
};
enum {
    SHRT_MIN = -32768,
    SHRT_MAX = 32767,
    MAXSHORT = 32767,
    INT_MAX = ~0U >> 1,
    INT_MIN = -INT_MAX - 1,
    MAXINT = INT_MAX
};
enum { BITSPERBYTE = 8, FLT_RADIX = 2, FLT_MANT_DIG = 24, DBL_MANT_DIG = 53 };
enum { FLT_MIN_EXP = -125, FLT_MAX_EXP = 128, FLT_MIN_10_EXP = -37, FLT_MAX_10_EXP = 38 };
enum { DBL_MIN_EXP = -1021, DBL_MAX_EXP = 1024, DBL_MIN_10_EXP = -307, DBL_MAX_10_EXP = 308 };
enum {
    FLT_DIG = 6,
    DBL_DIG = 15,
    LC_ALL = 0,
    LC_COLLATE,
    LC_CTYPE,
    LC_MONETARY,
    LC_NUMERIC,
    LC_TIME
};
const unsigned USHRT_MAX = 65535;
const unsigned UINT_MAX = ~0U;
const long LONG_MAX = 2147483647L;
const long MAXLONG = 2147483647L;
const long LONG_MIN = -2147483647L - 1;
const unsigned long ULONG_MAX = 4294967295UL;
const float FLT_MAX = 3.40282347e38;
const float MAXFLOAT = 3.37e38;
const float MINFLOAT = 8.43e-37;
const float FLT_MIN = 1.17549435e-38;
const float FLT_EPSILON = 1.19209290e-7;
const double DBL_MAX = 1.7976931348623157e308;
const double MAXDOUBLE = 1.797693e308;
const double HUGE_VAL = 1.7976931348623157e308;
const double MINDOUBLE = 2.225074e-308;
const double DBL_MIN = 2.2250738585072014e-308;
const double DBL_EPSILON = 2.2204460492503131e-16;
