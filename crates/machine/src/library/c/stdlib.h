// stddef.h, and what is left of stdlib.h: whole numbers and random ones.

typedef unsigned size_t;
typedef int ptrdiff_t;
typedef char *va_list;
enum { EXIT_SUCCESS, EXIT_FAILURE, RAND_MAX = 32767 };

int __clamp(int n, int least, int most) {
    if (n < least) return least;
    return n > most ? most : n;
}
int abs(int n) { return n < 0 ? -n : n; }
long labs(long n) { return n < 0 ? -n : n; }
struct __div {
    int quot, rem;
};
typedef __div div_t;
struct __ldiv {
    long quot, rem;
};
typedef __ldiv ldiv_t;
div_t div(int a, int b) {
    div_t result = {a / b, a % b};
    return result;
}
ldiv_t ldiv(long a, long b) {
    ldiv_t result = {a / b, a % b};
    return result;
}

unsigned long _lrotl(unsigned long n, int count) { return n << count | n >> (32 - count); }
unsigned long _lrotr(unsigned long n, int count) { return n >> count | n << (32 - count); }
unsigned _rotl(unsigned n, int count) { return n << count | n >> (8 * sizeof n - count); }
unsigned _rotr(unsigned n, int count) { return n >> count | n << (8 * sizeof n - count); }

// Borland's random numbers, or Microsoft's for a program that was written for Windows.
unsigned long __seed = 1;
int rand() {
    __seed = __WINBGIM ? __seed * 214013 + 2531011 : __seed * 22695477 + 1;
    return __seed >> 16 & RAND_MAX;
}
void srand(unsigned seed) { __seed = __WINBGIM ? seed : seed & 0xFFFF; }
int random(int limit) { return (long long)rand() * limit / (RAND_MAX + 1L); }
void randomize() { srand(time(0)); }
