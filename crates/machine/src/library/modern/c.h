// What today's C has, and Turbo C lacks.

const long CLK_TCK = 1000;
const long CLOCKS_PER_SEC = 1000;
const long long LLONG_MAX = 9223372036854775807LL;
const long long LLONG_MIN = -9223372036854775807LL - 1;
const float INFINITY = 1e999;
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef long long __int64;
typedef unsigned uintptr_t;
typedef int intptr_t;
typedef unsigned short wchar_t;
double log2(double x);
double cbrt(double x);
double rint(double x);
double trunc(double x);
float sinf(float x) { return sin(x); }
float cosf(float x) { return cos(x); }
float tanf(float x) { return tan(x); }
float asinf(float x) { return asin(x); }
float acosf(float x) { return acos(x); }
float atanf(float x) { return atan(x); }
float expf(float x) { return exp(x); }
float logf(float x) { return log(x); }
float sqrtf(float x) { return sqrt(x); }
float floorf(float x) { return floor(x); }
float ceilf(float x) { return ceil(x); }
float fabsf(float x) { return fabs(x); }
float roundf(float x) { return round(x); }
float atan2f(float x, float y) { return atan2(x, y); }
float powf(float x, float y) { return pow(x, y); }
float hypotf(float x, float y) { return hypot(x, y); }
float fmodf(float x, float y) { return fmod(x, y); }
float fminf(float x, float y) { return fmin(x, y); }
float fmaxf(float x, float y) { return fmax(x, y); }
double fmin(double x, double y) { return x < y ? x : y; }
double fmax(double x, double y) { return x > y ? x : y; }
double nearbyint(double x) { return rint(x); }
long lround(double x) { return round(x); }
long lrint(double x) { return rint(x); }
long long llround(double x) { return round(x); }
long long llabs(long long n) { return n < 0 ? -n : n; }
long long atoll(const char *text) { return strtoll(text, 0, 10); }
int isnan(double x) { return x != x; }
int isinf(double x) { return fabs(x) > DBL_MAX; }
int usleep(unsigned microseconds) {
    __delay((microseconds + 999) / 1000);
    return 0;
}
char *_itoa(int number, char *text, int radix) { return itoa(number, text, radix); }
