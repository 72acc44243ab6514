// iomanip.h.

struct __setting {
    int kind;
    long value;
};
__setting __set(int kind, long value) {
    __setting own = {kind, value};
    return own;
}
__setting setw(int count) { return __set(0, count); }
__setting setprecision(int count) { return __set(1, count); }
__setting setfill(int c) { return __set(2, c); }
__setting setiosflags(long bits) { return __set(3, bits); }
__setting resetiosflags(long bits) { return __set(4, bits); }
__setting setbase(int radix) {
    return __set(3, radix == 16 ? ios::hex : radix == 8 ? ios::oct : ios::dec);
}
void __apply(ios &own, __setting &setting) {
    if (setting.kind == 0) own.width(setting.value);
    if (setting.kind == 1) own.precision(setting.value);
    if (setting.kind == 2) own.fill(setting.value);
    if (setting.kind == 3) own.setf(setting.value);
    if (setting.kind == 4) own.unsetf(setting.value);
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
