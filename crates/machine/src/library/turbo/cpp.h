// What only Turbo C++ has.

typedef const char *__path;
template <class T> T min(T a, T b) { return a < b ? a : b; }
template <class T> T max(T a, T b) { return a > b ? a : b; }
void set_new_handler(void (*handler)()) {}
