// iomanip.h.

enum { __WIDTH, __PRECISION, __FILL, __SET_FLAGS, __RESET_FLAGS };
struct __setting {
    int kind;
    long value;
};
__setting __set(int kind, long value) {
    __setting own = {kind, value};
    return own;
}
__setting setw(int count) { return __set(__WIDTH, count); }
__setting setprecision(int count) { return __set(__PRECISION, count); }
__setting setfill(int c) { return __set(__FILL, c); }
__setting setiosflags(long bits) { return __set(__SET_FLAGS, bits); }
__setting resetiosflags(long bits) { return __set(__RESET_FLAGS, bits); }
__setting setbase(int radix) {
    if (radix == 16) return setiosflags(ios::hex);
    return setiosflags(radix == 8 ? ios::oct : ios::dec);
}
void __apply(ios &own, const __setting &setting) {
    if (setting.kind == __WIDTH) own.width(setting.value);
    if (setting.kind == __PRECISION) own.precision(setting.value);
    if (setting.kind == __FILL) own.fill(setting.value);
    if (setting.kind == __SET_FLAGS) own.setf(setting.value);
    if (setting.kind == __RESET_FLAGS) own.unsetf(setting.value);
}
ios &dec(ios &own) {
    own.setf(ios::dec);
    return own;
}
ios &hex(ios &own) {
    own.setf(ios::hex);
    return own;
}
ios &oct(ios &own) {
    own.setf(ios::oct);
    return own;
}
