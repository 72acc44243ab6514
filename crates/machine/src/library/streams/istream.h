// Input streams.

class istream : virtual public ios {
  public:
    istream(FILE *file = 0) {
        if (file) __file = file;
    }
    istream(streambuf *buffer) { __file = buffer->__file; }
    // Returns whether there is something to read, after any spaces.
    int __start(int skips) {
        __count = 0;
        if (!__state && __file && skips && __flags & skipws) __skip_spaces(__file);
        if (!__state && __file && peek() != EOF) return 1;
        __state |= failbit;
        return 0;
    }
    int peek() {
        if (__state || !__file) return EOF;
        int c = __peek(__file);
        if (c == EOF) __state |= eofbit;
        return c;
    }
    int get() {
        if (!__start(0)) return EOF;
        __count = 1;
        return __get(__file);
    }
    istream &get(char &c) {
        int was_good = good(), got = get();
        if (got != EOF || (__TURBO && was_good)) c = got;
        return *this;
    }
    istream &get(unsigned char &c) { return get((char &)c); }
    istream &get(char *text, int size, char end = '\n') {
        int is_ready = __start(0);
        while (is_ready && __count < size - 1 && peek() != EOF && peek() != (end & 0xFF))
            text[__count++] = __get(__file);
        if (size > 0) text[__count] = 0;
        return *this;
    }
    istream &getline(char *text, int size, char end = '\n') {
        get(text, size, end);
        if (__TURBO && __count == size - 1) return *this;
        if (peek() == (end & 0xFF)) {
            __get(__file);
            __count++;
        } else if (!__state) {
            __state |= failbit;
        }
        return *this;
    }
    istream &ignore(long count = 1, int end = EOF) {
        while (count-- > 0 && peek() != EOF && __get(__file) != end) {
        }
        return *this;
    }
    istream &read(void *bytes, long count) {
        if (__start(0) && (__count = __read(__file, bytes, count)) < count)
            __state |= eofbit | failbit;
        return *this;
    }
    int gcount() { return __count; }
    istream &putback(char c) {
        if (__file) __unget(__file, c & 0xFF);
        return *this;
    }
    istream &unget() { return seekg(-1, cur); }
    int sync() {
        if (__file) __drop_line(__file);
        return 0;
    }
    istream &seekg(long offset, int origin = beg) {
        __move_to(offset, origin);
        return *this;
    }
    long tellg() { return __position(); }
    // Returns whether the variable gets a value. Today's streams give it 0 when they fail.
    int __number(char *text, int radix) {
        if (!__start(1)) return 0;
        int digits = __number_text(__file, text, INT_MAX, radix);
        // This notices the end of the file, which Turbo C++ does not after a whole number.
        if (!digits || radix == __FLOAT_RADIX || !__TURBO) peek();
        if (digits) return 1;
        __state |= failbit;
        *text = 0;
        return !__TURBO;
    }
    int __whole(long long &number) {
        char text[__NUMBER_ROOM];
        int radix = __TURBO && !(__flags & basefield) ? __ANY_RADIX : __radix();
        if (!__number(text, radix)) return 0;
        number = strtoll(text, 0, radix);
        return 1;
    }
    istream &operator>>(char *text) {
        long length = 0, room = width(0) - 1;
        if (__start(1))
            while (length != room && peek() != EOF && !isspace(peek()))
                text[length++] = __get(__file);
        if (length || __TURBO) text[length] = 0;
        return *this;
    }
    istream &operator>>(char &c) {
        if (__start(1)) c = __get(__file);
        return *this;
    }
    istream &operator>>(unsigned char &c) { return *this >> (char &)c; }
    istream &operator>>(short &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(unsigned short &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(int &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(unsigned &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(long &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(unsigned long &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(long long &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(unsigned long long &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(bool &n) {
        long long own;
        if (__whole(own)) n = own;
        return *this;
    }
    istream &operator>>(float &x) {
        char text[__NUMBER_ROOM];
        if (__number(text, __FLOAT_RADIX)) x = atof(text);
        return *this;
    }
    istream &operator>>(double &x) {
        char text[__NUMBER_ROOM];
        if (__number(text, __FLOAT_RADIX)) x = atof(text);
        return *this;
    }
    istream &operator>>(long double &x) {
        char text[__NUMBER_ROOM];
        if (__number(text, __FLOAT_RADIX)) x = atof(text);
        return *this;
    }
    istream &operator>>(istream &(*change)(istream &)) { return change(*this); }
    istream &operator>>(ios &(*change)(ios &)) {
        change(*this);
        return *this;
    }
    istream &operator>>(const __setting &setting) {
        __apply(*this, setting);
        return *this;
    }
};
istream &ws(istream &own) {
    while (isspace(own.peek()))
        own.get();
    return own;
}
istream cin(__file(__CIN));
class iostream : public istream, public ostream {};
