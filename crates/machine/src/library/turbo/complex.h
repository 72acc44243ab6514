// complex.h. Any number converts to this class, so only a program that includes the header sees it.

class complex {
  public:
    double __real, __imaginary;
    complex(double real = 0, double imaginary = 0) {
        __real = real;
        __imaginary = imaginary;
    }
    complex operator-() { return complex(-__real, -__imaginary); }
    complex &operator+=(complex z) { return *this = *this + z; }
    complex &operator-=(complex z) { return *this = *this - z; }
    complex &operator/=(complex z) { return *this = *this / z; }
    complex &operator*=(complex z) { return *this = *this * z; }
};
double real(complex z) { return z.__real; }
double imag(complex z) { return z.__imaginary; }
double norm(complex z) { return real(z) * real(z) + imag(z) * imag(z); }
double arg(complex z) { return atan2(imag(z), real(z)); }
double abs(const complex &z) { return sqrt(norm(z)); }
complex conj(complex z) { return complex(real(z), -imag(z)); }
complex polar(double size, double angle = 0) {
    return complex(size * cos(angle), size * sin(angle));
}
complex operator+(complex a, complex b) { return complex(real(a) + real(b), imag(a) + imag(b)); }
complex operator-(complex a, complex b) { return a + -b; }
complex operator*(complex a, complex b) {
    return complex(real(a) * real(b) - imag(a) * imag(b), real(a) * imag(b) + imag(a) * real(b));
}
complex operator/(complex a, complex b) {
    complex top = a * conj(b);
    return complex(real(top) / norm(b), imag(top) / norm(b));
}
int operator==(complex a, complex b) { return real(a) == real(b) && imag(a) == imag(b); }
int operator!=(complex a, complex b) { return !(a == b); }
complex sqrt(const complex &z) { return polar(sqrt(abs(z)), arg(z) / 2); }
complex exp(const complex &z) { return polar(exp(real(z)), imag(z)); }
complex log(const complex &z) { return complex(log(abs(z)), arg(z)); }
complex pow(const complex &z, double power) { return polar(pow(abs(z), power), arg(z) * power); }
complex sin(const complex &z) {
    return complex(sin(real(z)) * cosh(imag(z)), cos(real(z)) * sinh(imag(z)));
}
complex cos(const complex &z) {
    return complex(cos(real(z)) * cosh(imag(z)), -sin(real(z)) * sinh(imag(z)));
}
ostream &operator<<(ostream &out, const complex &z) {
    return out << "(" << real(z) << ", " << imag(z) << ")";
}
