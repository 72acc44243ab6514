/* The manipulators of Turbo C++ that take a number. */
#ifndef FANGKUAI_IOMANIP_H
#define FANGKUAI_IOMANIP_H

#include "iostream.h"

#ifdef FANGKUAI_WINBGIM
#include <iomanip>
#else

struct fangkuai_manipulator {
    void (*change)(ios &, long);
    long value;
};
inline ostream &operator<<(ostream &stream, fangkuai_manipulator by) {
    return by.change(stream, by.value), stream;
}
inline istream &operator>>(istream &stream, fangkuai_manipulator by) {
    return by.change(stream, by.value), stream;
}

inline fangkuai_manipulator setw(int width) {
    return {[](ios &stream, long width) { stream.width(width); }, width};
}
inline fangkuai_manipulator setprecision(int digits) {
    return {[](ios &stream, long digits) { stream.precision(digits); }, digits};
}
inline fangkuai_manipulator setfill(int c) {
    return {[](ios &stream, long c) { stream.fill(c); }, c};
}
inline fangkuai_manipulator setiosflags(long bits) {
    return {[](ios &stream, long bits) { stream.setf(bits); }, bits};
}
inline fangkuai_manipulator resetiosflags(long bits) {
    return {[](ios &stream, long bits) { stream.unsetf(bits); }, bits};
}
inline fangkuai_manipulator setbase(int base) {
    return setiosflags(base == 16 ? ios::hex : base == 8 ? ios::oct : ios::dec);
}

#endif
#endif
