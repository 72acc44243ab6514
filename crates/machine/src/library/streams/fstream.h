// fstream.h.

FILE *__open_stream(const char *path, int mode) {
    if (mode & ios::noreplace && !access(path, 0)) return 0;
    if (mode & ios::app) mode |= ios::out;
    int bits = mode & ios::binary ? 0 : __TEXT;
    if (mode & ios::in) bits |= __READ;
    if (mode & ios::app) bits |= __APPEND;
    if (mode & ios::trunc) bits |= __TRUNCATE;
    if (mode & ios::out) {
        // Today's streams make no file for `in | out`, and empty one for `out | ate`.
        int creates = __TURBO || !(mode & ios::in) || mode & (ios::app | ios::trunc);
        int keeps = mode & (ios::in | ios::app) || (__TURBO && mode & ios::ate);
        bits |= __WRITE;
        if (creates && !(mode & ios::nocreate)) bits |= __CREATE;
        if (!keeps) bits |= __TRUNCATE;
    }
    FILE *file = __file(__open(path, bits));
    if (file && mode & ios::ate) __seek(file, 0, SEEK_END);
    return file;
}

class fstreambase : virtual public ios {
  public:
    ~fstreambase() {
        if (__file) __close(__file);
    }
    int is_open() { return __file != 0; }
    void close() {
        if (!__file) {
            __state |= failbit;
            return;
        }
        __close(__file);
        __file = 0;
        if (__TURBO) clear();
    }
    void __open_file(const char *path, int mode) {
        if (__file) return clear(failbit);
        __file = __open_stream(path, mode);
        if (__file)
            clear();
        else
            clear(__TURBO ? badbit : failbit);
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
