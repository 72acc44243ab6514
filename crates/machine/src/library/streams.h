// iostream.h, fstream.h and iomanip.h, on stdio's files. Where today's streams differ from Turbo C++'s, the size of an int tells.

int __guessed_exponent(double number);
typedef long streampos;
typedef long streamoff;
typedef int streamsize;
class ios {
  public:
    enum io_state { goodbit, eofbit, failbit, badbit = 4 };
    enum open_mode { in = 1, out = 2, ate = 4, app = 8, trunc = 16, nocreate = 32, noreplace = 64, binary = 128 };
    enum seek_dir { beg, cur, end };
    enum { skipws = 1, left = 2, right = 4, internal = 8, dec = 16, oct = 32, hex = 64, showbase = 128, showpoint = 256, uppercase = 512, showpos = 1024,
        scientific = 2048, fixed = 4096, unitbuf = 8192, boolalpha = 16384, adjustfield = 14, basefield = 112, floatfield = 6144 };
    FILE *__file;
    int __state, __width, __precision, __count;
    long __flags;
    char __fill;
    ios() { __file = 0; __state = __width = __count = 0; __precision = sizeof(int) == 2 ? 0 : 6; __flags = skipws; __fill = ' '; }
    int rdstate() { return __state; }
    int good() { return !__state; }
    int eof() { return __state & eofbit; }
    int fail() { return sizeof(int) == 2 ? __state & (failbit | badbit) : __state >= failbit; }
    int bad() { return __state & badbit; }
    void clear(int state = 0) { __state = state; }
    operator void *() { return fail() ? 0 : this; }
    int operator!() { return fail(); }
    long flags() { return __flags; }
    long flags(long all) { long old = __flags; __flags = all; return old; }
    long setf(long bits, long field) { return flags(__flags & ~field | bits & field); }
    long setf(long bits) { return setf(bits, bits | (bits & basefield ? basefield : 0) | (bits & adjustfield ? adjustfield : 0) | (bits & floatfield ? floatfield : 0)); }
    long unsetf(long bits) { return setf(0, bits); }
    int width() { return __width; }
    int width(int count) { int old = __width; __width = count; return old; }
    int precision() { return __precision; }
    int precision(int count) { int old = __precision; __precision = count; return old; }
    char fill() { return __fill; }
    char fill(char c) { char old = __fill; __fill = c; return old; }
    void tie(void *other) {}
    static void sync_with_stdio(int is_on = 1) {}
    int __radix() { return __flags & hex ? 16 : __flags & oct ? 8 : 10; }
    void __move_to(long offset, int origin) { if (sizeof(int) > 2) __state &= ~eofbit; if (!__file || __seek(__file, offset, origin) < 0) __state |= failbit; }
    long __position() { return __file ? ftell(__file) : -1; }
};
typedef ios ios_base;

struct __setting { int kind; long value; };
__setting __set(int kind, long value) { __setting own = {kind, value}; return own; }
__setting setw(int count) { return __set(0, count); }
__setting setprecision(int count) { return __set(1, count); }
__setting setfill(int c) { return __set(2, c); }
__setting setiosflags(long bits) { return __set(3, bits); }
__setting resetiosflags(long bits) { return __set(4, bits); }
__setting setbase(int radix) { return __set(3, radix == 16 ? ios::hex : radix == 8 ? ios::oct : ios::dec); }
void __apply(ios &own, __setting &setting) {
    if (setting.kind == 0) own.width(setting.value);
    if (setting.kind == 1) own.precision(setting.value);
    if (setting.kind == 2) own.fill(setting.value);
    if (setting.kind == 3) own.setf(setting.value);
    if (setting.kind == 4) own.unsetf(setting.value);
}
ios &dec(ios &own) { own.setf(ios::dec); return own; }
ios &hex(ios &own) { own.setf(ios::hex); return own; }
ios &oct(ios &own) { own.setf(ios::oct); return own; }

class ostream : virtual public ios {
  public:
    // An ostrstream copies what is written to its array with this.
    void (*__on_write)(ostream *, const void *, long);
    ostream(FILE *file = 0) { if (file) __file = file; __on_write = 0; }
    ostream &write(const void *bytes, long count) {
        if (!fail() && (!__file || __write(__file, bytes, count) != count)) __state |= badbit;
        else if (__on_write) __on_write(this, bytes, count);
        return *this;
    }
    ostream &put(char c) { return write(&c, 1); }
    ostream &flush() { return *this; }
    ostream &seekp(long offset, int origin = beg) { __move_to(offset, origin); return *this; }
    long tellp() { return __position(); }
    ostream &__padded(const char *text, long length, int prefix = 0) {
        long room = width(0) - length, before = __flags & left ? length : __flags & internal ? prefix : 0;
        if (room <= 0) return write(text, length);
        write(text, before);
        while (room-- > 0) put(__fill);
        return write(text + before, length - before);
    }
    ostream &__whole(long long number, int size) {
        char digits[30], *text = digits + 30;
        int radix = __radix(), is_negative = size > 0 && number < 0 && radix == 10;
        unsigned long long rest = is_negative ? -number : radix == 10 || abs(size) == 8 ? number : number & 0xFFFFFFFF;
        do *--text = (__flags & uppercase ? "0123456789ABCDEF" : "0123456789abcdef")[rest % radix]; while (rest /= radix);
        char *first = text;
        if (radix == 16 && __flags & showbase) *--text = __flags & uppercase ? 'X' : 'x';
        if (radix != 10 && __flags & showbase) *--text = '0';
        if (is_negative || (radix == 10 && __flags & showpos && (number || sizeof(int) > 2))) *--text = is_negative ? '-' : '+';
        return __padded(text, digits + 30 - text, first - text);
    }
    ostream &__float(double number) {
        char text[400], format[8] = "%", *letter = "g";
        int digits = __precision > 40 ? 40 : __precision > 0 || sizeof(int) > 2 ? __precision : 6;
        if (sizeof(int) == 2) letter = __exponent(number) < -4 || __guessed_exponent(number) > digits ? "e" : "f";
        if (__flags & floatfield) letter = __flags & fixed ? "f" : "e";
        if (__flags & showpos) strcat(format, "+");
        if (__flags & showpoint) strcat(format, "#");
        strcat(strcat(format, ".*"), letter);
        // Where Turbo C++ has guessed too low, it works out one digit more and cuts that off.
        int is_cut = sizeof(int) == 2 && *letter == 'e' && __guessed_exponent(number) < __exponent(number);
        sprintf(text, format, digits + is_cut, number);
        if (is_cut && strchr(text, 'e')) strcpy(strchr(text, 'e') - 1, strchr(text, 'e'));
        // Turbo C++ counts the digits after the point, and drops the zeros at their end.
        if (sizeof(int) == 2 && !(__flags & showpoint) && strchr(text, '.')) {
            char *exponent = text + strcspn(text, "e"), *last = exponent;
            while (last[-1] == '0') last--;
            strcpy(last - (last[-1] == '.'), exponent);
        }
        if (__flags & uppercase) strupr(text);
        return __padded(text, strlen(text), *text == '-' || *text == '+');
    }
    ostream &operator<<(const char *text) { return text ? __padded(text, strlen(text)) : *this; }
    ostream &operator<<(char c) { return sizeof(int) == 2 ? put(c) : __padded(&c, 1); }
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
    ostream &operator<<(bool truth) { return __flags & boolalpha ? *this << (truth ? "true" : "false") : *this << (int)truth; }
    ostream &operator<<(float number) { return __float(number); }
    ostream &operator<<(double number) { return __float(number); }
    ostream &operator<<(long double number) { return __float(number); }
    ostream &operator<<(const void *pointer) { char text[12]; sprintf(text, "0x%08lx", pointer); return *this << text; }
    ostream &operator<<(ostream &(*change)(ostream &)) { return change(*this); }
    ostream &operator<<(ios &(*change)(ios &)) { change(*this); return *this; }
    ostream &operator<<(const __setting &setting) { __apply(*this, setting); return *this; }
};
ostream &endl(ostream &own) { return own.put('\n'); }
ostream &ends(ostream &own) { return own.put(0); }
ostream &flush(ostream &own) { return own; }
ostream cout(stdout);
ostream cerr(stderr);
ostream clog(stderr);

class istream : virtual public ios {
  public:
    istream(FILE *file = 0) { if (file) __file = file; }
    // Returns whether there is something to read, after any spaces.
    int __start(int skips) {
        __count = 0;
        if (!__state && __file && skips && __flags & skipws) __skip_spaces(__file);
        if (!__state && __file && peek() != EOF) return 1;
        __state |= failbit;
        return 0;
    }
    int peek() { if (__state || !__file) return EOF; int c = __peek(__file); if (c == EOF) __state |= eofbit; return c; }
    int get() { return __start(0) ? (__count = 1, __get(__file)) : EOF; }
    istream &get(char &c) { int was_good = good(), got = get(); if (got != EOF || (sizeof(int) == 2 && was_good)) c = got; return *this; }
    istream &get(unsigned char &c) { return get((char &)c); }
    istream &get(char *text, int size, char end = '\n') {
        if (__start(0)) for (int c; __count < size - 1 && (c = peek()) != EOF && c != (end & 255);) text[__count++] = __get(__file);
        if (size > 0) text[__count] = 0;
        return *this;
    }
    istream &getline(char *text, int size, char end = '\n') {
        get(text, size, end);
        if (sizeof(int) == 2 && __count == size - 1) return *this;
        if (peek() == (end & 255)) __get(__file), __count++;
        else if (!__state) __state |= failbit;
        return *this;
    }
    istream &ignore(long count = 1, int end = EOF) { while (count-- > 0 && peek() != EOF && __get(__file) != end) {} return *this; }
    istream &read(void *bytes, long count) {
        if (__start(0) && (__count = __read(__file, bytes, count)) < count) __state |= eofbit | failbit;
        return *this;
    }
    int gcount() { return __count; }
    istream &putback(char c) { if (__file) __unget(__file, c & 255); return *this; }
    istream &unget() { return seekg(-1, cur); }
    int sync() { if (__file) __drop_line(__file); return 0; }
    istream &seekg(long offset, int origin = beg) { __move_to(offset, origin); return *this; }
    long tellg() { return __position(); }
    int __number(char *text, int radix) {
        if (!__start(1)) return 0;
        int digits = __number_text(__file, text, 79, radix);
        if (!digits || radix < 0 || sizeof(int) > 2) peek();
        if (!digits) __state |= failbit;
        if (!digits) *text = 0;
        return digits || sizeof(int) > 2;
    }
    int __whole(long long &number) {
        char text[80];
        int radix = sizeof(int) == 2 && !(__flags & basefield) ? 0 : __radix();
        return __number(text, radix) && (number = strtoll(text, 0, radix), 1);
    }
    istream &operator>>(char *text) {
        long length = 0, room = width(0) - 1;
        if (__start(1)) while (length != room && peek() != EOF && !isspace(peek())) text[length++] = __get(__file);
        if (length || sizeof(int) == 2) text[length] = 0;
        return *this;
    }
    istream &operator>>(char &c) { if (__start(1)) c = __get(__file); return *this; }
    istream &operator>>(unsigned char &c) { return *this >> (char &)c; }
    istream &operator>>(short &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(unsigned short &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(int &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(unsigned &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(long &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(unsigned long &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(long long &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(unsigned long long &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(bool &n) { long long own; if (__whole(own)) n = own; return *this; }
    istream &operator>>(float &x) { char text[80]; if (__number(text, -1)) x = atof(text); return *this; }
    istream &operator>>(double &x) { char text[80]; if (__number(text, -1)) x = atof(text); return *this; }
    istream &operator>>(long double &x) { char text[80]; if (__number(text, -1)) x = atof(text); return *this; }
    istream &operator>>(istream &(*change)(istream &)) { return change(*this); }
    istream &operator>>(ios &(*change)(ios &)) { change(*this); return *this; }
    istream &operator>>(const __setting &setting) { __apply(*this, setting); return *this; }
};
istream &ws(istream &own) { while (isspace(own.peek())) own.get(); return own; }
istream cin(__file(5));
class iostream : public istream, public ostream {};

class fstreambase : virtual public ios {
  public:
    ~fstreambase() { if (__file) __close(__file); }
    int is_open() { return __file != 0; }
    void close() { if (!__file) __state |= failbit; else if (__close(__file), sizeof(int) == 2) clear(); __file = 0; }
    void __open_file(const char *path, int mode) {
        if (mode & app) mode |= out;
        int bits = (mode & in ? __READ : 0) | (mode & out ? __WRITE : 0) | (mode & app ? __APPEND : 0) | (mode & binary ? 0 : __TEXT);
        if (mode & out && !(mode & nocreate) && (sizeof(int) == 2 || !(mode & in) || mode & (app | trunc))) bits |= __CREATE;
        if (mode & trunc || (mode & out && !(mode & (in | app | (sizeof(int) == 2 ? ate : 0))))) bits |= __TRUNCATE;
        int may_open = !__file && !(mode & noreplace && !access(path, 0));
        if (may_open) __file = ::__file(__open(path, bits));
        clear(may_open && __file ? goodbit : sizeof(int) == 2 && may_open ? badbit : failbit);
        if (good() && mode & ate) __seek(__file, 0, SEEK_END);
    }
};
class ifstream : public fstreambase, public istream {
  public:
    ifstream() {}
    ifstream(__path path, int mode = in, int sharing = 0) { open(path, mode); }
    void open(__path path, int mode = in, int sharing = 0) { __open_file(path, mode | in); }
};
class ofstream : public fstreambase, public ostream {
  public:
    ofstream() {}
    ofstream(__path path, int mode = out, int sharing = 0) { open(path, mode); }
    void open(__path path, int mode = out, int sharing = 0) { __open_file(path, mode | out); }
};
class fstream : public fstreambase, public iostream {
  public:
    fstream() {}
    fstream(__path path, int mode = in | out, int sharing = 0) { open(path, mode); }
    void open(__path path, int mode = in | out, int sharing = 0) { __open_file(path, mode); }
};
