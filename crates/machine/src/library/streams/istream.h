// Input streams.

class istream : virtual public ios {
  public:
    istream(FILE *file = 0) {
        if (file) __file = file;
    }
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
    int get() { return __start(0) ? (__count = 1, __get(__file)) : EOF; }
    istream &get(char &c) {
        int was_good = good(), got = get();
        if (got != EOF || (__TURBO && was_good)) c = got;
        return *this;
    }
    istream &get(unsigned char &c) { return get((char &)c); }
    istream &get(char *text, int size, char end = '\n') {
        if (__start(0))
            for (int c; __count < size - 1 && (c = peek()) != EOF && c != (end & 255);)
                text[__count++] = __get(__file);
        if (size > 0) text[__count] = 0;
        return *this;
    }
    istream &getline(char *text, int size, char end = '\n') {
        get(text, size, end);
        if (__TURBO && __count == size - 1) return *this;
        if (peek() == (end & 255))
            __get(__file), __count++;
        else if (!__state)
            __state |= failbit;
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
        if (__file) __unget(__file, c & 255);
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
    int __number(char *text, int radix) {
        if (!__start(1)) return 0;
        int digits = __number_text(__file, text, 79, radix);
        if (!digits || radix < 0 || !__TURBO) peek();
        if (!digits) __state |= failbit;
        if (!digits) *text = 0;
        return digits || !__TURBO;
    }
    int __whole(long long &number) {
        char text[80];
        int radix = __TURBO && !(__flags & basefield) ? 0 : __radix();
        return __number(text, radix) && (number = strtoll(text, 0, radix), 1);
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
        char text[80];
        if (__number(text, -1)) x = atof(text);
        return *this;
    }
    istream &operator>>(double &x) {
        char text[80];
        if (__number(text, -1)) x = atof(text);
        return *this;
    }
    istream &operator>>(long double &x) {
        char text[80];
        if (__number(text, -1)) x = atof(text);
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
istream cin(__file(5));
class iostream : public istream, public ostream {};
