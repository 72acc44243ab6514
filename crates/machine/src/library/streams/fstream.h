// fstream.h.

class fstreambase : virtual public ios {
  public:
    ~fstreambase() {
        if (__file) __close(__file);
    }
    int is_open() { return __file != 0; }
    void close() {
        if (!__file)
            __state |= failbit;
        else if (__close(__file), __TURBO)
            clear();
        __file = 0;
    }
    void __open_file(const char *path, int mode) {
        if (mode & app) mode |= out;
        int bits = (mode & in ? __READ : 0) | (mode & out ? __WRITE : 0) |
                   (mode & app ? __APPEND : 0) | (mode & binary ? 0 : __TEXT);
        if (mode & out && !(mode & nocreate) && (__TURBO || !(mode & in) || mode & (app | trunc)))
            bits |= __CREATE;
        if (mode & trunc || (mode & out && !(mode & (in | app | (__TURBO ? ate : 0)))))
            bits |= __TRUNCATE;
        int may_open = !__file && !(mode & noreplace && !access(path, 0));
        if (may_open) __file = ::__file(__open(path, bits));
        clear(may_open && __file ? goodbit : __TURBO && may_open ? badbit : failbit);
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
