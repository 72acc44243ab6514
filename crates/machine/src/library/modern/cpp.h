// What today's C++ adds to the streams and to math.h.

// A string or a text, where a file's name is wanted.
struct __path {
    const char *text;
    __path(const char *own) { text = own; }
    __path(const string &own) { text = own.c_str(); }
    operator const char *() { return text; }
};
ios &left(ios &own) {
    own.setf(ios::left);
    return own;
}
ios &right(ios &own) {
    own.setf(ios::right);
    return own;
}
ios &fixed(ios &own) {
    own.setf(ios::fixed);
    return own;
}
ios &scientific(ios &own) {
    own.setf(ios::scientific);
    return own;
}
ios &defaultfloat(ios &own) {
    own.unsetf(ios::floatfield);
    return own;
}
ios &showpoint(ios &own) {
    own.setf(ios::showpoint);
    return own;
}
ios &showpos(ios &own) {
    own.setf(ios::showpos);
    return own;
}
ios &boolalpha(ios &own) {
    own.setf(ios::boolalpha);
    return own;
}
ios &uppercase(ios &own) {
    own.setf(ios::uppercase);
    return own;
}
ios &internal(ios &own) {
    own.setf(ios::internal);
    return own;
}
ios &showbase(ios &own) {
    own.setf(ios::showbase);
    return own;
}
ios &noboolalpha(ios &own) {
    own.unsetf(ios::boolalpha);
    return own;
}
ios &noshowpos(ios &own) {
    own.unsetf(ios::showpos);
    return own;
}
ios &noskipws(ios &own) {
    own.unsetf(ios::skipws);
    return own;
}
ios &noshowpoint(ios &own) {
    own.unsetf(ios::showpoint);
    return own;
}
long abs(long n) { return n < 0 ? -n : n; }
long long abs(long long n) { return n < 0 ? -n : n; }
float abs(float n) { return n < 0 ? -n : n; }
double abs(double n) { return n < 0 ? -n : n; }
long double abs(long double n) { return n < 0 ? -n : n; }
