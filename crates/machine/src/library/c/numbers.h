// stdlib.h's conversions between numbers and text.

// The value of a digit in any base up to 36. Any other character is too large for them all.
enum { __LARGEST_RADIX = 36 };
int __digit(int c) {
    if (isdigit(c)) return c - '0';
    return isalpha(c) ? tolower(c) - 'a' + 10 : __LARGEST_RADIX;
}
long long strtoll(const char *start, char **end, int radix) {
    const char *text = start + strspn(start, " \t\n\r");
    long long number = 0;
    int is_negative = *text == '-';
    if (is_negative || *text == '+') text++;
    if ((radix == 0 || radix == 16) && *text == '0' && tolower(text[1]) == 'x') {
        text += 2;
        radix = 16;
    }
    if (!radix) radix = *text == '0' ? 8 : 10;
    for (; __digit(*text) < radix; start = ++text)
        number = number * radix + __digit(*text);
    if (end) *end = start;
    return is_negative ? -number : number;
}
// These two stop at their type's limits. `atoi` and `atol` wrap around.
long strtol(const char *text, char **end, int radix) {
    long long number = strtoll(text, end, radix);
    if (number == (long)number) return number;
    errno = ERANGE;
    return number < 0 ? LONG_MIN : LONG_MAX;
}
unsigned long strtoul(const char *text, char **end, int radix) {
    long long number = strtoll(text, end, radix);
    if (number <= (long long)ULONG_MAX) return number;
    errno = ERANGE;
    return ULONG_MAX;
}
int atoi(const char *text) { return strtoll(text, 0, 10); }
long atol(const char *text) { return strtoll(text, 0, 10); }
double __number(const char *text, long length);
double strtod(const char *start, char **end) {
    const char *first = start + strspn(start, " \t\n\r"), *text = first, *digits = "0123456789";
    if (*text == '-' || *text == '+') text++;
    int count = strspn(text, digits);
    text += count;
    if (*text == '.') {
        count += strspn(++text, digits);
        text += strspn(text, digits);
    }
    const char *exponent = text + 1 + (*text && (text[1] == '-' || text[1] == '+'));
    if (tolower(*text) == 'e' && isdigit(*exponent)) text = exponent + strspn(exponent, digits);
    if (end) *end = count ? text : start;
    return __number(first, text - first);
}
double atof(const char *text) { return strtod(text, 0); }
long double _atold(const char *text) { return atof(text); }
long double _strtold(const char *text, char **end) { return strtod(text, end); }
char *ultoa(unsigned long number, char *text, int radix) {
    int length = 0;
    if (radix >= 2 && radix <= __LARGEST_RADIX) {
        do {
            text[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[number % radix];
            number /= radix;
        } while (number);
    }
    text[length] = 0;
    return strrev(text);
}
char *ltoa(long number, char *text, int radix) {
    if (radix != 10 || number >= 0) return ultoa(number, text, radix);
    *text = '-';
    return ultoa(-number, text + 1, 10) - 1;
}
char *itoa(int number, char *text, int radix) {
    return radix == 10 ? ltoa(number, text, 10) : ultoa((unsigned)number, text, radix);
}
char *gcvt(double number, int digits, char *text) {
    sprintf(text, "%.*g", digits, number);
    return text;
}
enum { __MOST_DIGITS = 40 };
// The power of ten of a number's first digit.
int __exponent(double number);
char *ecvt(double number, int digits, int *point, int *is_negative) {
    static char text[__MOST_DIGITS + sizeof "0.e+000"];
    digits = __clamp(digits, 1, __MOST_DIGITS);
    sprintf(text, "%#.*e", digits - 1, fabs(number));
    *point = atoi(text + digits + 2) + 1;
    *is_negative = number < 0;
    text[1] = text[0];
    text[digits + 1] = 0;
    return text + 1;
}
char *fcvt(double number, int digits, int *point, int *is_negative) {
    return ecvt(number, digits + __exponent(number) + 1, point, is_negative);
}
