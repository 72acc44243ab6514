// What all streams share. They work on stdio's files.

typedef long streampos;
typedef long streamoff;
typedef int streamsize;
// A stream's file, as `rdbuf` gives it.
class streambuf {
  public:
    FILE *__file;
    int sgetc() { return __file ? __peek(__file) : EOF; }
    int sbumpc() { return __file ? __get(__file) : EOF; }
    int snextc() { return sbumpc() == EOF ? EOF : sgetc(); }
    int sputbackc(char c) { return __file ? __unget(__file, c & 0xFF) : EOF; }
    int sputc(int c) { return __file ? __put(__file, c) : EOF; }
    int sgetn(char *text, int count) { return __file ? __read(__file, text, count) : 0; }
    int sputn(const char *text, int count) { return __file ? __write(__file, text, count) : 0; }
};
class filebuf : public streambuf {
  public:
    enum { openprot = 0644 };
    filebuf() { __file = 0; }
    ~filebuf() { close(); }
    int is_open() { return __file != 0; }
    int fd() { return __file ? fileno(__file) : EOF; }
    filebuf *open(const char *path, int mode, int sharing = 0) {
        if (__file) return 0;
        __file = __open_stream(path, mode);
        return __file ? this : 0;
    }
    filebuf *close() {
        if (!__file) return 0;
        __close(__file);
        __file = 0;
        return this;
    }
};

class ios {
  public:
    enum io_state { goodbit, eofbit, failbit, badbit = 4 };
    enum open_mode {
        in = 1,
        out = 2,
        ate = 4,
        app = 8,
        trunc = 16,
        nocreate = 32,
        noreplace = 64,
        binary = 128
    };
    enum seek_dir { beg, cur, end };
    enum {
        skipws = 1,
        left = 2,
        right = 4,
        internal = 8,
        dec = 16,
        oct = 32,
        hex = 64,
        showbase = 128,
        showpoint = 256,
        uppercase = 512,
        showpos = 1024,
        scientific = 2048,
        fixed = 4096,
        unitbuf = 8192,
        boolalpha = 16384,
        adjustfield = left | right | internal,
        basefield = dec | oct | hex,
        floatfield = scientific | fixed
    };
    FILE *__file;
    int __state, __width, __precision, __count;
    long __flags;
    char __fill;
    ios() {
        __file = 0;
        __state = __width = __count = 0;
        __precision = __TURBO ? 0 : 6;
        __flags = skipws;
        __fill = ' ';
    }
    // A `filebuf` holds nothing but a file, so this one's serves as one.
    filebuf *rdbuf() { return (filebuf *)&__file; }
    int rdstate() { return __state; }
    int good() { return !__state; }
    int eof() { return __state & eofbit; }
    int fail() { return __TURBO ? __state & (failbit | badbit) : __state >= failbit; }
    int bad() { return __state & badbit; }
    void setstate(int state) { __state |= state; }
    void clear(int state = 0) { __state = state; }
    operator void *() { return fail() ? 0 : this; }
    int operator!() { return fail(); }
    long flags() { return __flags; }
    long flags(long all) {
        long old = __flags;
        __flags = all;
        return old;
    }
    long setf(long bits, long field) { return flags(__flags & ~field | bits & field); }
    // A flag of one of the three fields clears the others in it.
    long setf(long bits) {
        long field = bits;
        if (bits & basefield) field |= basefield;
        if (bits & adjustfield) field |= adjustfield;
        if (bits & floatfield) field |= floatfield;
        return setf(bits, field);
    }
    long unsetf(long bits) { return setf(0, bits); }
    int width() { return __width; }
    int width(int count) {
        int old = __width;
        __width = count;
        return old;
    }
    int precision() { return __precision; }
    int precision(int count) {
        int old = __precision;
        __precision = count;
        return old;
    }
    char fill() { return __fill; }
    char fill(char c) {
        char old = __fill;
        __fill = c;
        return old;
    }
    void tie(void *other) {}
    static void sync_with_stdio(int is_on = 1) {}
    int __radix() { return __flags & hex ? 16 : __flags & oct ? 8 : 10; }
    void __move_to(long offset, int origin) {
        if (!__TURBO) __state &= ~eofbit;
        if (!__file || __seek(__file, offset, origin) < 0) __state |= failbit;
    }
    long __position() { return __file ? ftell(__file) : -1; }
};
typedef ios ios_base;
