// Output streams.

class ostream : virtual public ios {
  public:
    // An ostrstream copies what is written to its array with this.
    void (*__on_write)(ostream *, const void *, long);
    ostream(FILE *file = 0) {
        if (file) __file = file;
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
    ostream &__padded(const char *text, long length, int prefix = 0) {
        long room = width(0) - length, before = __flags & left       ? length
                                                : __flags & internal ? prefix
                                                                     : 0;
        if (room <= 0) return write(text, length);
        write(text, before);
        while (room-- > 0)
            put(__fill);
        return write(text + before, length - before);
    }
    ostream &__whole(long long number, int size) {
        char digits[30], *text = digits + 30;
        int radix = __radix(), is_negative = size > 0 && number < 0 && radix == 10;
        unsigned long long rest = is_negative                     ? -number
                                  : radix == 10 || abs(size) == 8 ? number
                                                                  : number & 0xFFFFFFFF;
        do
            *--text = (__flags & uppercase ? "0123456789ABCDEF" : "0123456789abcdef")[rest % radix];
        while (rest /= radix);
        char *first = text;
        if (radix == 16 && __flags & showbase) *--text = __flags & uppercase ? 'X' : 'x';
        if (radix != 10 && __flags & showbase) *--text = '0';
        if (is_negative || (radix == 10 && __flags & showpos && (number || !__TURBO)))
            *--text = is_negative ? '-' : '+';
        return __padded(text, digits + 30 - text, first - text);
    }
    ostream &__float(double number) {
        char text[400], format[8] = "%", *letter = "g";
        int digits = __precision > 40 ? 40 : __precision > 0 || !__TURBO ? __precision : 6;
        if (__TURBO)
            letter = __exponent(number) < -4 || __guessed_exponent(number) > digits ? "e" : "f";
        if (__flags & floatfield) letter = __flags & fixed ? "f" : "e";
        if (__flags & showpos) strcat(format, "+");
        if (__flags & showpoint) strcat(format, "#");
        strcat(strcat(format, ".*"), letter);
        // Where Turbo C++ has guessed too low, it works out one digit more and cuts that off.
        int is_cut = __TURBO && *letter == 'e' && __guessed_exponent(number) < __exponent(number);
        sprintf(text, format, digits + is_cut, number);
        if (is_cut && strchr(text, 'e')) strcpy(strchr(text, 'e') - 1, strchr(text, 'e'));
        // Turbo C++ counts the digits after the point, and drops the zeros at their end.
        if (__TURBO && !(__flags & showpoint) && strchr(text, '.')) {
            char *exponent = text + strcspn(text, "e"), *last = exponent;
            while (last[-1] == '0')
                last--;
            strcpy(last - (last[-1] == '.'), exponent);
        }
        if (__flags & uppercase) strupr(text);
        return __padded(text, strlen(text), *text == '-' || *text == '+');
    }
    ostream &operator<<(const char *text) { return text ? __padded(text, strlen(text)) : *this; }
    ostream &operator<<(char c) { return __TURBO ? put(c) : __padded(&c, 1); }
    ostream &operator<<(signed char c) { return *this << (char)c; }
    ostream &operator<<(unsigned char c) { return *this << (char)c; }
    ostream &operator<<(short n) { return __whole(n, 4); }
    ostream &operator<<(unsigned short n) { return __whole(n, -4); }
    ostream &operator<<(int n) { return __whole(n, 4); }
    ostream &operator<<(unsigned n) { return __whole(n, -4); }
    ostream &operator<<(long n) { return __whole(n, 4); }
    ostream &operator<<(unsigned long n) { return __whole(n, -4); }
    ostream &operator<<(long long n) { return __whole(n, 8); }
    ostream &operator<<(unsigned long long n) { return __whole(n, -8); }
    ostream &operator<<(bool truth) {
        return __flags & boolalpha ? *this << (truth ? "true" : "false") : *this << (int)truth;
    }
    ostream &operator<<(float number) { return __float(number); }
    ostream &operator<<(double number) { return __float(number); }
    ostream &operator<<(long double number) { return __float(number); }
    ostream &operator<<(const void *pointer) {
        char text[12];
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
