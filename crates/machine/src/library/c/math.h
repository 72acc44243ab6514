// math.h.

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
const double M_1_SQRTPI = 0.564189583547756286948;
const double M_2_SQRTPI = 1.12837916709551257390;
const double M_SQRT_2 = 0.707106781186547524401;
const double M_SQRT1_2 = 0.707106781186547524401;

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
long double sinhl(long double x) { return sinh(x); }
long double coshl(long double x) { return cosh(x); }
long double tanhl(long double x) { return tanh(x); }
long double atan2l(long double x, long double y) { return atan2(x, y); }
long double hypotl(long double x, long double y) { return hypot(x, y); }
long double pow10l(int power) { return pow10(power); }
long double ldexpl(long double x, int power) { return ldexp(x, power); }
long double frexpl(long double x, int *power) { return frexp(x, power); }
long double modfl(long double x, long double *whole) {
    *whole = x < 0 ? ceil(x) : floor(x);
    return x - *whole;
}
long double fmodl(long double x, long double y) { return fmod(x, y); }
double poly(double x, int degree, const double *factors) {
    double sum = 0;
    while (degree >= 0)
        sum = sum * x + factors[degree--];
    return sum;
}
long double powl(long double x, long double y) { return pow(x, y); }
double pow10(int power) { return pow(10, power); }
double ldexp(double x, int power) { return x * pow(2, power); }
double modf(double x, double *whole) {
    *whole = x < 0 ? ceil(x) : floor(x);
    return x - *whole;
}
double frexp(double x, int *power) {
    for (*power = 0; fabs(x) >= 1 && *power <= DBL_MAX_EXP; x /= 2)
        ++*power;
    for (; x && fabs(x) < 0.5; x *= 2)
        --*power;
    return x;
}
