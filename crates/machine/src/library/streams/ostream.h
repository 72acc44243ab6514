// Output streams.

// How numbers are written. `flags` and `precision` are a stream's.
enum { __WHOLE_ROOM = 30, __FLOAT_ROOM = 400 };
// Writes a number backwards from `end`, and returns its start.
char *__digits_before(char *end, unsigned long long number, int radix, long flags) {
    const char *digits = flags & ios::uppercase ? "0123456789ABCDEF" : "0123456789abcdef";
    do {
        *--end = digits[number % radix];
        number /= radix;
    } while (number);
    return end;
}
// Turbo C++ guesses a number's power of ten from its power of two, and may be one too low.
int __guessed_exponent(double number);
char __float_letter(double number, long flags, int digits) {
    if (flags & ios::floatfield) return flags & ios::fixed ? 'f' : 'e';
    if (!__TURBO) return 'g';
    return __exponent(number) < -4 || __guessed_exponent(number) > digits ? 'e' : 'f';
}
void __drop_last_zeros(char *text) {
    char *exponent = text + strcspn(text, "e"), *end = exponent;
    while (end[-1] == '0')
        end--;
    if (end[-1] == '.') end--;
    strcpy(end, exponent);
}
void __float_text(char *text, double number, long flags, int precision) {
    int digits = precision > __MOST_DIGITS ? __MOST_DIGITS : precision;
    if (__TURBO && digits <= 0) digits = 6;
    char format[8], letter = __float_letter(number, flags, digits);
    sprintf(format, "%%%s%s.*%c", flags & ios::showpos ? "+" : "",
            flags & ios::showpoint ? "#" : "", letter);
    // Where Turbo C++ has guessed too low, it works out one digit more and cuts that off.
    int is_cut = __TURBO && letter == 'e' && __guessed_exponent(number) < __exponent(number);
    sprintf(text, format, digits + is_cut, number);
    char *exponent = strchr(text, 'e');
    if (is_cut && exponent) strcpy(exponent - 1, exponent);
    // Turbo C++ counts the digits after the point, and drops the zeros at their end.
    if (__TURBO && !(flags & ios::showpoint) && strchr(text, '.')) __drop_last_zeros(text);
    if (flags & ios::uppercase) strupr(text);
}

class ostream : virtual public ios {
  public:
    // An ostrstream copies what is written to its array with this.
    void (*__on_write)(ostream *, const void *, long);
    ostream(FILE *file = 0) {
        if (file) __file = file;
        __on_write = 0;
    }
    ostream(streambuf *buffer) {
        __file = buffer->__file;
        __on_write = 0;
    }
    ostream &write(const void *bytes, long count) {
        if (!fail() && (!__file || __write(__file, bytes, count) != count))
            __state |= badbit;
        else if (__on_write)
            __on_write(this, bytes, count);
        return *this;
    }
    ostream &put(char c) { return write(&c, 1); }
    ostream &flush() { return *this; }
    ostream &seekp(long offset, int origin = beg) {
        __move_to(offset, origin);
        return *this;
    }
    long tellp() { return __position(); }

    // Fills the width. `prefix` is the length of a sign or 0x, which `internal` keeps in front.
    ostream &__padded(const char *text, long length, int prefix = 0) {
        long room = width(0) - length, before = 0;
        if (room <= 0) return write(text, length);
        if (__flags & internal) before = prefix;
        if (__flags & left) before = length;
        write(text, before);
        while (room-- > 0)
            put(__fill);
        return write(text + before, length - before);
    }
    ostream &__unsigned(unsigned long long number, int is_negative = 0) {
        char room[__WHOLE_ROOM], *end = room + __WHOLE_ROOM;
        int radix = __radix();
        char *digits = __digits_before(end, number, radix, __flags), *text = digits;
        int shows_base = __flags & showbase && (number || __TURBO);
        if (radix == 16 && shows_base) *--text = __flags & uppercase ? 'X' : 'x';
        if (radix != 10 && shows_base) *--text = '0';
        if (is_negative)
            *--text = '-';
        else if (radix == 10 && __flags & showpos && (number || !__TURBO))
            *--text = '+';
        return __padded(text, end - text, digits - text);
    }
    // In another base than ten, a negative number shows as its `bits`.
    ostream &__signed(long long number, unsigned long long bits) {
        return number < 0 && __radix() == 10 ? __unsigned(-number, 1) : __unsigned(bits);
    }
    ostream &__float(double number) {
        char text[__FLOAT_ROOM];
        __float_text(text, number, __TURBO && !number ? __flags & ~showpos : __flags, __precision);
        return __padded(text, strlen(text), *text == '-' || *text == '+');
    }

    ostream &operator<<(const char *text) { return text ? __padded(text, strlen(text)) : *this; }
    // Turbo C++ leaves the width for whatever follows a character.
    ostream &operator<<(char c) { return __TURBO ? put(c) : __padded(&c, 1); }
    ostream &operator<<(signed char c) { return *this << (char)c; }
    ostream &operator<<(unsigned char c) { return *this << (char)c; }
    ostream &operator<<(short n) { return __signed(n, (unsigned long)n); }
    ostream &operator<<(unsigned short n) { return __unsigned(n); }
    ostream &operator<<(int n) { return __signed(n, (unsigned long)n); }
    ostream &operator<<(unsigned n) { return __unsigned(n); }
    ostream &operator<<(long n) { return __signed(n, (unsigned long)n); }
    ostream &operator<<(unsigned long n) { return __unsigned(n); }
    ostream &operator<<(long long n) { return __signed(n, n); }
    ostream &operator<<(unsigned long long n) { return __unsigned(n); }
    ostream &operator<<(bool truth) {
        return __flags & boolalpha ? *this << (truth ? "true" : "false") : *this << (int)truth;
    }
    ostream &operator<<(float number) { return __float(number); }
    ostream &operator<<(double number) { return __float(number); }
    ostream &operator<<(long double number) { return __float(number); }
    ostream &operator<<(streambuf *buffer) {
        while (buffer->sgetc() != EOF)
            put(buffer->sbumpc());
        return *this;
    }
    ostream &operator<<(const void *pointer) {
        char text[sizeof "0x12345678"];
        sprintf(text, "0x%08lx", pointer);
        return *this << text;
    }
    ostream &operator<<(ostream &(*change)(ostream &)) { return change(*this); }
    ostream &operator<<(ios &(*change)(ios &)) {
        change(*this);
        return *this;
    }
    ostream &operator<<(const __setting &setting) {
        __apply(*this, setting);
        return *this;
    }
};
ostream &endl(ostream &own) { return own.put('\n'); }
ostream &ends(ostream &own) { return own.put(0); }
ostream &flush(ostream &own) { return own; }
ostream cout(stdout);
ostream cerr(stderr);
ostream clog(stderr);
