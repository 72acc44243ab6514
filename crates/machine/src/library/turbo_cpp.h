// What only Turbo C++ has.

typedef const char *__path;
template <class T> T min(T a, T b) { return a < b ? a : b; }
template <class T> T max(T a, T b) { return a > b ? a : b; }
class istrstream : public istream {
  public:
    istrstream(const char *text, int size = 0) { __file = ::__file(__open_memory()); __write(__file, text, size ? size : strlen(text)); }
    ~istrstream() { __close(__file); }
};
