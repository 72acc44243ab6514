// stdlib.h, string.h, ctype.h, math.h and time.h. library.rs in the compiler gives the form of these files.

typedef unsigned size_t;
typedef int ptrdiff_t;
typedef char *va_list;
typedef long time_t;
typedef long clock_t;
typedef long jmp_buf[4];
enum { EXIT_SUCCESS, EXIT_FAILURE, RAND_MAX = 32767 };
enum { EDOM = 33, ERANGE, ENOENT = 2, EACCES = 5 };
enum { CHAR_BIT = 8, CHAR_MIN = -128, CHAR_MAX = 127, SCHAR_MIN = -128, SCHAR_MAX = 127, UCHAR_MAX = 255 };
enum { SHRT_MIN = -32768, SHRT_MAX = 32767, MAXSHORT = 32767, INT_MAX = ~0U >> 1, INT_MIN = -INT_MAX - 1, MAXINT = INT_MAX };
enum { FLT_DIG = 6, DBL_DIG = 15, LC_ALL = 0, LC_CTYPE = 2 };
const unsigned USHRT_MAX = 65535;
const unsigned UINT_MAX = ~0U;
const long LONG_MAX = 2147483647L;
const long MAXLONG = 2147483647L;
const long LONG_MIN = -2147483647L-1;
const unsigned long ULONG_MAX = 4294967295UL;
const float FLT_MAX = 3.40282347e38;
const float MAXFLOAT = 3.37e38;
const float FLT_MIN = 1.17549435e-38;
const float FLT_EPSILON = 1.19209290e-7;
const double DBL_MAX = 1.7976931348623157e308;
const double MAXDOUBLE = 1.797693e308;
const double HUGE_VAL = 1.7976931348623157e308;
const double DBL_MIN = 2.2250738585072014e-308;
const double DBL_EPSILON = 2.2204460492503131e-16;
const double M_PI = 3.14159265358979323846;
const double M_PI_2 = 1.57079632679489661923;
const double M_PI_4 = 0.785398163397448309616;
const double M_1_PI = 0.318309886183790671538;
const double M_2_PI = 0.636619772367581343076;
const double M_E = 2.71828182845904523536;
const double M_LN2 = 0.693147180559945309417;
const double M_LN10 = 2.30258509299404568402;
const double M_LOG2E = 1.44269504088896340736;
const double M_LOG10E = 0.434294481903251827651;
const double M_SQRT2 = 1.41421356237309504880;
const double M_SQRT1_2 = 0.707106781186547524401;

int errno;
char *_argv[2] = {"PROGRAM.EXE", 0};

// The end of a program

void _exit(int code);
void abort();
void __assert(const char *condition);
void __skipped(const char *name);
int setjmp(long *place);
void longjmp(long *place, int result);
void (*__at_exit[1000])();
int __at_exit_count;
int atexit(void (*function)()) { if (__at_exit_count == 1000) return 1; __at_exit[__at_exit_count++] = function; return 0; }
void exit(int code = 0) { while (__at_exit_count) __at_exit[--__at_exit_count](); _exit(code); }
char *getenv(const char *name) { return 0; }
int putenv(const char *setting) { __skipped("putenv"); return -1; }
char *setlocale(int category, const char *name) { return "C"; }
int system(const char *command) {
    int color;
    if (!command) return 1;
    if (!stricmp(command, "cls") || !strcmp(command, "clear")) clrscr();
    else if (!strnicmp(command, "pause", 5)) {
        if (!strchr(command, '>')) puts("Press any key to continue . . .");
        __read_key();
    } else if (!strnicmp(command, "color ", 6) && sscanf(command + 6, "%x", &color)) __fangkuai_console_color(color);
    else { __skipped(command); return -1; }
    return 0;
}
void __fangkuai_console_color(int color);

// Memory

void *__allocate(long count, long size);
long __count(void *block, long size);
long __heap_left();
void *__move(void *to, const void *from, unsigned long size);
void *__fill(void *to, int byte, unsigned long size);
void free(void *block);
void *__allocate_rows(long rows, long columns, long size) {
    char **all = (char **)__allocate(rows, 4 + columns * size);
    for (long row = 0; all && row < rows; row++) all[row] = (char *)(all + rows) + row * columns * size;
    return all;
}
void *malloc(size_t size) { return __allocate(size, 1); }
void *calloc(size_t count, size_t size) { return __allocate(count, size); }
void *farmalloc(unsigned long size) { return __allocate(size, 1); }
void *farcalloc(unsigned long count, unsigned long size) { return __allocate(count, size); }
void farfree(void *block) { free(block); }
void *farrealloc(void *old, unsigned long size) {
    void *block = size ? __allocate(size, 1) : 0;
    if (old && block) __move(block, old, __count(old, 1) < size ? __count(old, 1) : size);
    if (block || !size) free(old);
    return block;
}
void *realloc(void *old, size_t size) { return farrealloc(old, size); }
unsigned long farcoreleft() { return __heap_left() < 500000 ? __heap_left() : 500000; }
unsigned long coreleft() { return farcoreleft(); }
void *memcpy(void *to, const void *from, size_t size) { return __move(to, from, size); }
void *memmove(void *to, const void *from, size_t size) { return __move(to, from, size); }
void *_fmemcpy(void *to, const void *from, size_t size) { return __move(to, from, size); }
void *_fmemmove(void *to, const void *from, size_t size) { return __move(to, from, size); }
void movmem(const void *from, void *to, size_t size) { __move(to, from, size); }
void *memset(void *to, int byte, size_t size) { return __fill(to, byte, size); }
void *_fmemset(void *to, int byte, size_t size) { return __fill(to, byte, size); }
void setmem(void *to, size_t size, char byte) { __fill(to, byte, size); }
int memcmp(const void *first, const void *second, size_t size) {
    for (unsigned char *a = first, *b = second; size--; a++, b++) if (*a != *b) return *a - *b;
    return 0;
}
void *memchr(const void *block, int byte, size_t size) {
    for (char *at = block; size--; at++) if (*at == (char)byte) return at;
    return 0;
}
void *memccpy(void *to, const void *from, int last, size_t size) {
    char *end = (char *)memchr(from, last, size);
    if (end) size = end + 1 - (char *)from;
    __move(to, from, size);
    return end ? (char *)to + size : 0;
}
void swab(const char *from, char *to, int count) { for (int i = 0; i + 1 < count; i += 2) { char c = from[i]; to[i] = from[i + 1]; to[i + 1] = c; } }
int heapcheck() { return 2; }
int farheapcheck() { return 2; }

// Texts

size_t strlen(const char *text);
char *strcpy(char *to, const char *from);
void __check_text(const char *text, long room);
int __compare(const char *a, const char *b, unsigned long most, int ignores_case);
char *stpcpy(char *to, const char *from) { return strcpy(to, from) + strlen(from); }
char *strcat(char *to, const char *from) { strcpy(to + strlen(to), from); return to; }
char *strncpy(char *to, const char *from, size_t count) {
    for (char *at = to; count--; at++) if ((*at = *from)) from++;
    return to;
}
char *strncat(char *to, const char *from, size_t count) {
    char *at = to + strlen(to);
    while (count-- && *from) *at++ = *from++;
    *at = 0;
    return to;
}
int strcmp(const char *a, const char *b) { return __compare(a, b, -1L, 0); }
int strcoll(const char *a, const char *b) { return __compare(a, b, -1L, 0); }
int strncmp(const char *a, const char *b, size_t count) { return __compare(a, b, count, 0); }
int stricmp(const char *a, const char *b) { return __compare(a, b, -1L, 1); }
int strcmpi(const char *a, const char *b) { return __compare(a, b, -1L, 1); }
int strcasecmp(const char *a, const char *b) { return __compare(a, b, -1L, 1); }
int strnicmp(const char *a, const char *b, size_t count) { return __compare(a, b, count, 1); }
int strncmpi(const char *a, const char *b, size_t count) { return __compare(a, b, count, 1); }
int strncasecmp(const char *a, const char *b, size_t count) { return __compare(a, b, count, 1); }
int memicmp(const char *a, const char *b, size_t count) { return __compare(a, b, count, 1); }
char *strdup(const char *text) { return strcpy((char *)malloc(strlen(text) + 1), text); }
char *strchr(const char *text, int c) { for (;; text++) { if (*text == (char)c) return text; if (!*text) return 0; } }
char *strrchr(const char *text, int c) { for (char *last = 0;; text++) { if (*text == (char)c) last = text; if (!*text) return last; } }
char *strstr(const char *text, const char *part) {
    for (size_t length = strlen(part);; text++) {
        if (!length || (*text == *part && !memcmp(text, part, length))) return text;
        if (!*text) return 0;
    }
}
size_t strspn(const char *text, const char *set) { size_t n = 0; while (text[n] && strchr(set, text[n])) n++; return n; }
size_t strcspn(const char *text, const char *set) { size_t n = 0; while (!strchr(set, text[n])) n++; return n; }
char *strpbrk(const char *text, const char *set) { text += strcspn(text, set); return *text ? text : 0; }
char *strtok(char *text, const char *set) {
    static char *rest = "";
    if (!text) text = rest;
    text += strspn(text, set);
    rest = text + strcspn(text, set);
    if (*rest) *rest++ = 0;
    return *text ? text : 0;
}
char *strupr(char *text) { for (char *c = text; *c; c++) *c = toupper(*c); return text; }
char *strlwr(char *text) { for (char *c = text; *c; c++) *c = tolower(*c); return text; }
char *strrev(char *text) {
    for (char *first = text, *end = text + strlen(text); first + 1 < end; first++) { char c = *first; *first = *--end; *end = c; }
    return text;
}
char *strset(char *text, int c) { return (char *)memset(text, c, strlen(text)); }
char *strnset(char *text, int c, size_t count) { return (char *)memset(text, c, count < strlen(text) ? count : strlen(text)); }
char *strerror(int number) { return number == ENOENT ? "No such file or directory" : number ? "Permission denied" : "Error 0"; }

// Characters. Turbo C's tests give the bits of their table.

int isspace(int c) { return c == ' ' || (c >= 9 && c <= 13); }
int isdigit(int c) { return c >= '0' && c <= '9' ? 2 : 0; }
int isupper(int c) { return c >= 'A' && c <= 'Z' ? 4 : 0; }
int islower(int c) { return c >= 'a' && c <= 'z' ? 8 : 0; }
int isalpha(int c) { return isupper(c) | islower(c); }
int isalnum(int c) { return isalpha(c) | isdigit(c); }
int isxdigit(int c) { return (c | 32) >= 'a' && (c | 32) <= 'f' ? 16 : isdigit(c); }
int iscntrl(int c) { return (c >= 0 && c < 32) || c == 127 ? 32 : 0; }
int isprint(int c) { return c >= 32 && c < 127; }
int isgraph(int c) { return c > 32 && c < 127; }
int ispunct(int c) { return isgraph(c) && !isalnum(c) ? 64 : 0; }
int isascii(int c) { return (unsigned)c < 128; }
int toascii(int c) { return c & 127; }
int toupper(int c) { return islower(c) ? c - 32 : c; }
int tolower(int c) { return isupper(c) ? c + 32 : c; }
int _toupper(int c) { return c - 32; }
int _tolower(int c) { return c + 32; }

// Numbers as text

int __digit(int c) { return isdigit(c) ? c - '0' : isalpha(c) ? (c | 32) - 'a' + 10 : 99; }
long long strtoll(const char *start, char **end, int radix) {
    const char *text = start + strspn(start, " \t\n\r");
    long long number = 0;
    int is_negative = *text == '-';
    if (is_negative || *text == '+') text++;
    if ((radix == 0 || radix == 16) && *text == '0' && (text[1] | 32) == 'x') { text += 2; radix = 16; }
    if (!radix) radix = *text == '0' ? 8 : 10;
    for (; __digit(*text) < radix; start = ++text) number = number * radix + __digit(*text);
    if (end) *end = start;
    return is_negative ? -number : number;
}
long strtol(const char *text, char **end, int radix) { return strtoll(text, end, radix); }
unsigned long strtoul(const char *text, char **end, int radix) { return strtoll(text, end, radix); }
int atoi(const char *text) { return strtoll(text, 0, 10); }
long atol(const char *text) { return strtoll(text, 0, 10); }
double __number(const char *text, long length);
double strtod(const char *start, char **end) {
    const char *first = start + strspn(start, " \t\n\r"), *text = first, *digits = "0123456789";
    if (*text == '-' || *text == '+') text++;
    int count = strspn(text, digits);
    text += count;
    if (*text == '.') { count += strspn(++text, digits); text += strspn(text, digits); }
    const char *exponent = text + 1 + (*text && (text[1] == '-' || text[1] == '+'));
    if ((*text | 32) == 'e' && isdigit(*exponent)) text = exponent + strspn(exponent, digits);
    if (end) *end = count ? text : start;
    return __number(first, text - first);
}
double atof(const char *text) { return strtod(text, 0); }
char *ultoa(unsigned long number, char *text, int radix) {
    int length = 0;
    if (radix >= 2 && radix <= 36) do text[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[number % radix]; while (number /= radix);
    text[length] = 0;
    return strrev(text);
}
char *ltoa(long number, char *text, int radix) {
    if (radix != 10 || number >= 0) return ultoa(number, text, radix);
    *text = '-';
    return ultoa(-number, text + 1, 10) - 1;
}
char *itoa(int number, char *text, int radix) { return radix == 10 ? ltoa(number, text, 10) : ultoa((unsigned)number, text, radix); }
char *gcvt(double number, int digits, char *text) { sprintf(text, "%.*g", digits, number); return text; }
int __exponent(double number);
char *ecvt(double number, int digits, int *point, int *is_negative) {
    static char text[64];
    digits = digits < 1 ? 1 : digits > 40 ? 40 : digits;
    sprintf(text, "%#.*e", digits - 1, fabs(number));
    *point = atoi(text + digits + 2) + 1;
    *is_negative = number < 0;
    text[1] = text[0];
    text[digits + 1] = 0;
    return text + 1;
}
char *fcvt(double number, int digits, int *point, int *is_negative) { return ecvt(number, digits + __exponent(number) + 1, point, is_negative); }

// Arithmetic

int abs(int n) { return n < 0 ? -n : n; }
long labs(long n) { return n < 0 ? -n : n; }
struct __div { int quot, rem; };
typedef __div div_t;
struct __ldiv { long quot, rem; };
typedef __ldiv ldiv_t;
div_t div(int a, int b) { div_t result = {a / b, a % b}; return result; }
ldiv_t ldiv(long a, long b) { ldiv_t result = {a / b, a % b}; return result; }
double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);
double exp(double x);
double log(double x);
double log10(double x);
double sqrt(double x);
double floor(double x);
double ceil(double x);
double fabs(double x);
double round(double x);
double atan2(double x, double y);
double pow(double x, double y);
double hypot(double x, double y);
double fmod(double x, double y);
long double sinl(long double x) { return sin(x); }
long double cosl(long double x) { return cos(x); }
long double sqrtl(long double x) { return sqrt(x); }
long double floorl(long double x) { return floor(x); }
long double ceill(long double x) { return ceil(x); }
long double fabsl(long double x) { return fabs(x); }
long double logl(long double x) { return log(x); }
long double expl(long double x) { return exp(x); }
long double tanl(long double x) { return tan(x); }
long double asinl(long double x) { return asin(x); }
long double acosl(long double x) { return acos(x); }
long double atanl(long double x) { return atan(x); }
long double log10l(long double x) { return log10(x); }
long double fmodl(long double x, long double y) { return fmod(x, y); }
double poly(double x, int degree, const double *factors) { double sum = 0; while (degree >= 0) sum = sum * x + factors[degree--]; return sum; }
unsigned long _lrotl(unsigned long n, int count) { return n << count | n >> (32 - count); }
unsigned long _lrotr(unsigned long n, int count) { return n >> count | n << (32 - count); }
long double powl(long double x, long double y) { return pow(x, y); }
double pow10(int power) { return pow(10, power); }
double ldexp(double x, int power) { return x * pow(2, power); }
double modf(double x, double *whole) { *whole = x < 0 ? ceil(x) : floor(x); return x - *whole; }
double frexp(double x, int *power) {
    for (*power = 0; fabs(x) >= 1 && *power < 1100; x /= 2) ++*power;
    for (; x && fabs(x) < 0.5; x *= 2) --*power;
    return x;
}
unsigned _rotl(unsigned n, int count) { return n << count | n >> (8 * sizeof n - count); }
unsigned _rotr(unsigned n, int count) { return n >> count | n << (8 * sizeof n - count); }

// Borland's random numbers, or Microsoft's for a program that was written for Windows.
unsigned long __seed = 1;
int rand() { __seed = __WINBGIM ? __seed * 214013 + 2531011 : __seed * 22695477 + 1; return __seed >> 16 & 0x7FFF; }
void srand(unsigned seed) { __seed = __WINBGIM ? seed : seed & 0xFFFF; }
int random(int limit) { return (long long)rand() * limit / 32768; }
void randomize() { srand(time(0)); }

// Sorting

void __exchange(char *a, char *b, size_t size) { while (size--) { char c = *a; *a++ = *b; *b++ = c; } }
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *first = items;
    while (count > 1) {
        char *low = first + size, *high = first + (long)(count - 1) * size;
        __exchange(first, first + (long)(count / 2) * size, size);
        for (;; low += size, high -= size) {
            while (low <= high && compare(low, first) < 0) low += size;
            while (low <= high && compare(high, first) > 0) high -= size;
            if (low >= high) break;
            __exchange(low, high, size);
        }
        __exchange(first, high, size);
        size_t before = ((long)high - (long)first) / size;
        qsort(first, before, size, compare);
        first = high + size;
        count -= before + 1;
    }
}
void *bsearch(const void *key, const void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    for (char *first = items; count;) {
        char *middle = first + (long)(count / 2) * size;
        int order = compare(key, middle);
        if (!order) return middle;
        if (order > 0) first = middle + size;
        count = order > 0 ? count - count / 2 - 1 : count / 2;
    }
    return 0;
}
void *lfind(const void *key, const void *items, size_t *count, size_t size, int (*compare)(const void *, const void *)) {
    for (long i = 0; i < *count; i++) if (!compare(key, (char *)items + i * size)) return (char *)items + i * size;
    return 0;
}
void *lsearch(const void *key, void *items, size_t *count, size_t size, int (*compare)(const void *, const void *)) {
    void *found = lfind(key, items, count, size, compare);
    return found ? found : memcpy((char *)items + (long)size * (*count)++, key, size);
}

// Time. There are no zones: the time is the local one.

long __ticks();
long __milliseconds();
long long __local_time();
struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; };
struct timeb { long time; short millitm, timezone, dstflag; };
time_t time(time_t *copy) { time_t now = __local_time() / 1000; if (copy) *copy = now; return now; }
void ftime(timeb *now) { long long all = __local_time(); now->time = all / 1000; now->millitm = all % 1000; }
clock_t clock() { long milliseconds = __milliseconds(); return sizeof(int) == 2 ? __ticks() : milliseconds; }
double difftime(time_t end, time_t start) { return end - start; }
int __days_in(int year, int month) { return month == 1 ? 28 + (year % 4 == 0) : 30 + (0xAD5 >> month & 1); }
tm *localtime(const time_t *time) {
    static tm own;
    unsigned long seconds = *time;
    long days = seconds / 86400;
    own.tm_sec = seconds % 60, own.tm_min = seconds / 60 % 60, own.tm_hour = seconds / 3600 % 24, own.tm_wday = (days + 4) % 7;
    for (own.tm_year = 70; days >= 365 + (own.tm_year % 4 == 0); own.tm_year++) days -= 365 + (own.tm_year % 4 == 0);
    own.tm_yday = days;
    for (own.tm_mon = 0; days >= __days_in(own.tm_year, own.tm_mon); own.tm_mon++) days -= __days_in(own.tm_year, own.tm_mon);
    own.tm_mday = days + 1;
    return &own;
}
tm *gmtime(const time_t *time) { return localtime(time); }
tm *__now() { time_t now = time(0); return localtime(&now); }
time_t mktime(tm *own) {
    long days = own->tm_mday - 1;
    for (int month = 0; month < (own->tm_year - 70) * 12 + own->tm_mon; month++) days += __days_in(70 + month / 12, month % 12);
    time_t time = days * 86400 + own->tm_hour * 3600L + own->tm_min * 60L + own->tm_sec;
    *own = *localtime(&time);
    return time;
}
size_t strftime(char *text, size_t room, const char *format, const tm *own) {
    static char *days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    static char *months[] = {"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"};
    size_t length = 0;
    for (; *format; format++) {
        char part[40] = {*format};
        int two = -1;
        if (*format == '%' && format[1]) switch (*++format) {
            case 'a': case 'A': sprintf(part, *format == 'a' ? "%.3s" : "%s", days[own->tm_wday % 7]); break;
            case 'b': case 'B': sprintf(part, *format == 'b' ? "%.3s" : "%s", months[own->tm_mon % 12]); break;
            case 'c': strftime(part, 40, "%a %b %d %X %Y", own); break;
            case 'x': case 'D': strftime(part, 40, "%m/%d/%y", own); break;
            case 'X': case 'T': strftime(part, 40, "%H:%M:%S", own); break;
            case 'F': strftime(part, 40, "%Y-%m-%d", own); break;
            case 'p': strcpy(part, own->tm_hour < 12 ? "AM" : "PM"); break;
            case 'Y': itoa(own->tm_year + 1900, part, 10); break;
            case 'j': sprintf(part, "%03d", own->tm_yday + 1); break;
            case 'w': itoa(own->tm_wday, part, 10); break;
            case 'd': two = own->tm_mday; break;
            case 'm': two = own->tm_mon + 1; break;
            case 'y': two = own->tm_year % 100; break;
            case 'H': two = own->tm_hour; break;
            case 'I': two = (own->tm_hour + 11) % 12 + 1; break;
            case 'M': two = own->tm_min; break;
            case 'S': two = own->tm_sec;
        }
        if (two >= 0) sprintf(part, "%02d", two);
        if (length + strlen(part) >= room) return 0;
        length += strlen(strcpy(text + length, part));
    }
    return length;
}
char *asctime(const tm *own) { static char text[40]; strftime(text, 40, "%c\n", own); return text; }
char *ctime(const time_t *time) { return asctime(localtime(time)); }
char *_strdate(char *text) { strftime(text, 9, "%x", __now()); return text; }
char *_strtime(char *text) { strftime(text, 9, "%X", __now()); return text; }
void tzset() {}
