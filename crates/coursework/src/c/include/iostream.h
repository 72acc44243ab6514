/* The streams of Turbo C++, from before namespaces. A program that also uses today's library gets
 * today's streams. */
#ifndef FANGKUAI_IOSTREAM_H
#define FANGKUAI_IOSTREAM_H

#ifdef FANGKUAI_WINBGIM
#include <iostream>
using namespace std;
#else

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef long streampos, streamoff;

class ios {
  public:
    enum io_state { goodbit = 0, eofbit = 1, failbit = 2, badbit = 4 };
    enum open_mode {
        in = 1, out = 2, ate = 4, app = 8, trunc = 16, nocreate = 32, noreplace = 64, binary = 128
    };
    enum seek_dir { beg, cur, end };
    enum {
        skipws = 1, left = 2, right = 4, internal = 8, dec = 0x10, oct = 0x20, hex = 0x40,
        showbase = 0x80, showpoint = 0x100, uppercase = 0x200, showpos = 0x400,
        scientific = 0x800, fixed = 0x1000, unitbuf = 0x2000, stdio = 0x4000,
        adjustfield = left | right | internal, basefield = dec | oct | hex,
        floatfield = scientific | fixed
    };

    int rdstate() const { return state_; }
    int good() const { return !state_; }
    int eof() const { return !!(state_ & eofbit); }
    int fail() const { return !!(state_ & (failbit | badbit)); }
    int bad() const { return !!(state_ & badbit); }
    void clear(int state = 0) { state_ = state; }
    operator void *() const { return fail() ? 0 : (void *)this; }
    int operator!() const { return fail(); }

    long flags() const { return flags_; }
    long flags(long flags) { return replace(flags_, flags); }
    long setf(long bits, long field) { return flags((flags_ & ~field) | (bits & field)); }
    long setf(long bits) {
        long fields = (bits & adjustfield ? adjustfield : 0) | (bits & basefield ? basefield : 0) |
                      (bits & floatfield ? floatfield : 0);
        return setf(bits, bits | fields);
    }
    long unsetf(long bits) { return setf(0, bits); }
    int width() const { return width_; }
    int width(int width) { return replace(width_, width); }
    int precision() const { return precision_; }
    int precision(int digits) { return replace(precision_, digits); }
    char fill() const { return fill_; }
    char fill(char c) { return replace(fill_, c); }
    static void sync_with_stdio(int = 1) {}

  protected:
    /* Without a file, a stream is the screen and keyboard if `console_` is set, and closed if not. */
    FILE *file_ = 0;
    bool console_ = false, wrote_last_ = false;
    int state_ = 0, width_ = 0, precision_ = 0;
    long flags_ = skipws;
    char fill_ = ' ';

    template <class Value> static Value replace(Value &place, Value value) {
        Value old = place;
        place = value;
        return old;
    }
    /* C wants a seek between reading a file and writing it. */
    bool turn_to(bool writing) {
        if (file_ && replace(wrote_last_, writing) != writing) fseek(file_, 0, SEEK_CUR);
        return file_;
    }
    void seek(long offset, seek_dir from) {
        int origin = from == beg ? SEEK_SET : from == cur ? SEEK_CUR : SEEK_END;
        if (!file_ || fseek(file_, offset, origin)) state_ |= failbit;
    }
    long tell() { return file_ ? ftell(file_) : -1; }
};

class ostream : virtual public ios {
  public:
    explicit ostream(bool console = false) { console_ = console; }

    ostream &write(const void *data, int length) {
        if (console_) fangkuai_write_screen((const char *)data, length);
        else if (fail() || !turn_to(true) || fwrite(data, 1, length, file_) < (size_t)length)
            state_ |= failbit;
        return *this;
    }
    ostream &put(char c) { return write(&c, 1); }
    ostream &flush() {
        if (file_) fflush(file_);
        return *this;
    }
    ostream &seekp(long offset, seek_dir from = beg) { return seek(offset, from), *this; }
    long tellp() { return tell(); }

    ostream &operator<<(const char *text) { return padded(text ? text : "", text ? strlen(text) : 0); }
    ostream &operator<<(const unsigned char *text) { return *this << (const char *)text; }
    ostream &operator<<(char c) { return put(c); }
    ostream &operator<<(signed char c) { return *this << (char)c; }
    ostream &operator<<(unsigned char c) { return *this << (char)c; }
    ostream &operator<<(int number) { return *this << (long long)number; }
    ostream &operator<<(unsigned number) { return *this << (long long)number; }
    ostream &operator<<(long number) { return *this << (long long)number; }
    ostream &operator<<(unsigned long number) { return *this << (long long)number; }
    ostream &operator<<(long long number) {
        char text[32];
        if (number < 0 && flags_ & (ios::hex | ios::oct)) number &= 0xFFFFFFFF;
        const char *format = flags_ & ios::hex   ? (flags_ & uppercase ? "%#llX" : "%#llx")
                             : flags_ & ios::oct ? "%#llo"
                             : flags_ & showpos  ? "%+lld"
                                                 : "%lld";
        snprintf(text, sizeof text, format, number);
        int base = !number || flags_ & showbase ? 0 : flags_ & ios::hex ? 2 : !!(flags_ & ios::oct);
        return *this << text + base;
    }
    ostream &operator<<(long double number) { return *this << (double)number; }
    /* The precision counts the digits after the point, and zeros at the end are dropped. */
    ostream &operator<<(double number) {
        char text[400];
        int digits = precision_ > 0 && precision_ < 40 ? precision_ : 6;
        double size = number < 0 ? -number : number, large = 10;
        for (int power = precision_ > 0 ? digits : 7; power; power--) large *= 10;
        bool is_extreme = size >= large || (size && size < 1e-4);
        bool exponent = flags_ & scientific || (is_extreme && !(flags_ & fixed));
        snprintf(text, sizeof text, exponent ? "%.*e" : "%.*f", digits, number);
        char *tail = text + strcspn(text, "e"), *last = tail;
        if (!(flags_ & showpoint) && strchr(text, '.')) {
            while (last[-1] == '0') last--;
            memmove(last - (last[-1] == '.'), tail, strlen(tail) + 1);
        }
        return *this << text;
    }
    ostream &operator<<(const void *pointer) {
        char text[32];
        snprintf(text, sizeof text, "%p", pointer);
        return *this << text;
    }
    ostream &operator<<(ostream &(*change)(ostream &)) { return change(*this); }
    ostream &operator<<(ios &(*change)(ios &)) { return change(*this), *this; }

  private:
    ostream &padded(const char *text, int length) {
        int padding = width(0) - length;
        if (flags_ & left) write(text, length);
        while (padding-- > 0) put(fill_);
        return flags_ & left ? *this : write(text, length);
    }
};

class istream : virtual public ios {
  public:
    explicit istream(bool console = false) { console_ = console; }

    int peek() {
        if (console_) {
            if (next_ == length_) length_ = fangkuai_read_line(line_, sizeof line_), next_ = 0;
            if (length_) return (unsigned char)line_[next_];
        } else if (!fail() && turn_to(false)) {
            int c = fgetc(file_);
            if (c != EOF) return ungetc(c, file_);
        }
        state_ |= eofbit;
        return EOF;
    }
    int get() {
        int c = peek();
        if (c != EOF) console_ ? next_++ : fgetc(file_);
        return c;
    }
    istream &putback(char c) {
        if (file_) ungetc(c, file_);
        else if (next_) line_[--next_] = c;
        return *this;
    }
    istream &get(char &c) { return read(&c, 1); }
    istream &get(unsigned char &c) { return read(&c, 1); }
    istream &get(char *text, int size, char end = '\n') {
        for (count_ = 0; count_ < size - 1 && peek() != EOF && peek() != (unsigned char)end;)
            text[count_++] = get();
        text[count_] = 0;
        return failed_if(!count_ && eof());
    }
    istream &getline(char *text, int size, char end = '\n') {
        if (get(text, size, end).good() && peek() == (unsigned char)end) get(), count_++;
        return *this;
    }
    istream &read(void *data, int length) {
        for (count_ = 0; count_ < length && peek() != EOF;) ((char *)data)[count_++] = get();
        return failed_if(count_ < length);
    }
    istream &ignore(int count = 1, int end = EOF) {
        while (count-- > 0 && get() != end && !eof()) {}
        return *this;
    }
    int gcount() const { return count_; }
    int sync() { return next_ = length_ = 0; }
    istream &seekg(long offset, seek_dir from = beg) { return seek(offset, from), *this; }
    long tellg() { return tell(); }
    void eatwhite() {
        while (isspace(peek())) get();
    }

    istream &operator>>(char &c) { return start() ? get(c) : *this; }
    istream &operator>>(unsigned char &c) { return *this >> (char &)c; }
    istream &operator>>(unsigned char *text) { return *this >> (char *)text; }
    istream &operator>>(char *text) {
        if (!start()) return *this;
        for (int room = width(0); --room && peek() != EOF && !isspace(peek());) *text++ = get();
        *text = 0;
        return *this;
    }
    istream &operator>>(short &number) { return read_number(number, false); }
    istream &operator>>(unsigned short &number) { return read_number(number, false); }
    istream &operator>>(int &number) { return read_number(number, false); }
    istream &operator>>(unsigned &number) { return read_number(number, false); }
    istream &operator>>(long &number) { return read_number(number, false); }
    istream &operator>>(unsigned long &number) { return read_number(number, false); }
    istream &operator>>(long long &number) { return read_number(number, false); }
    istream &operator>>(float &number) { return read_number(number, true); }
    istream &operator>>(double &number) { return read_number(number, true); }
    istream &operator>>(long double &number) { return read_number(number, true); }
    istream &operator>>(istream &(*change)(istream &)) { return change(*this); }
    istream &operator>>(ios &(*change)(ios &)) { return change(*this), *this; }

  private:
    /* The keyboard's line is this stream's own: stdio has another. */
    char line_[256];
    int next_ = 0, length_ = 0, count_ = 0;

    istream &failed_if(bool failed) { return state_ |= failed ? failbit : 0, *this; }
    bool start() {
        if (!fail() && flags_ & skipws) eatwhite();
        return !failed_if(fail() || peek() == EOF).fail();
    }
    template <class Number> istream &read_number(Number &number, bool fraction) {
        if (!start()) return *this;
        int base = flags_ & ios::hex ? 16 : flags_ & ios::oct ? 8 : 10;
        char text[64], *end;
        int length = 0;
        for (int c; length < 63 && (c = peek()) > 0; text[length++] = get()) {
            bool sign = strchr("+-", c) && (!length || (fraction && tolower(text[length - 1]) == 'e'));
            bool digit = base == 16 && !fraction ? isxdigit(c) : isdigit(c);
            if (!sign && !digit && !(fraction && (c == '.' || (length && tolower(c) == 'e')))) break;
        }
        text[length] = 0;
        Number read = fraction ? (Number)strtod(text, &end) : (Number)strtoll(text, &end, base);
        if (end != text) number = read;
        return failed_if(end == text);
    }
};

class iostream : public istream, public ostream {};

/* One of each for all the files of a program, made before any of its own objects. */
template <int> struct fangkuai_console {
    static istream &input() { static istream stream(true); return stream; }
    static ostream &output() { static ostream stream(true); return stream; }
};
static istream &cin = fangkuai_console<0>::input();
static ostream &cout = fangkuai_console<1>::output();
static ostream &cerr = fangkuai_console<2>::output(), &clog = cerr;

inline ostream &endl(ostream &stream) { return stream.put('\n').flush(); }
inline ostream &ends(ostream &stream) { return stream.put(0); }
inline ostream &flush(ostream &stream) { return stream.flush(); }
inline istream &ws(istream &stream) { return stream.eatwhite(), stream; }
inline ios &dec(ios &stream) { return stream.setf(ios::dec), stream; }
inline ios &hex(ios &stream) { return stream.setf(ios::hex), stream; }
inline ios &oct(ios &stream) { return stream.setf(ios::oct), stream; }

#endif
#endif
