// strstream.h: streams on arrays of characters.

// All that has been written to a stream, as a text that the program may `delete`.
char *__copy_of(FILE *file) {
    char *text = new char[__length(file) + 1];
    __contents(file);
    __reply(text);
    return text;
}
class istrstream : public istream {
  public:
    istrstream(const char *text, int size = 0) {
        __file = ::__file(__open_memory());
        __write(__file, text, size ? size : strlen(text));
    }
    ~istrstream() { __close(__file); }
};
class ostrstream : public ostream {
    char *__array;
    int __room;

  public:
    ostrstream(char *array = 0, int room = 0, int mode = out) {
        __file = ::__file(__open_memory());
        __array = array;
        __room = room;
        __on_write = array ? __copy : 0;
    }
    ~ostrstream() { __close(__file); }
    static void __copy(ostream *stream, const void *bytes, long count) {
        ostrstream *own = (ostrstream *)stream;
        long start = own->pcount() - count, fits = own->__room - start;
        if (fits > 0) __move(own->__array + start, bytes, fits < count ? fits : count);
    }
    int pcount() { return __length(__file); }
    char *str() { return __array ? __array : __copy_of(__file); }
};
class strstream : public iostream {
  public:
    strstream() { __file = ::__file(__open_memory()); }
    ~strstream() { __close(__file); }
    int pcount() { return __length(__file); }
    char *str() { return __copy_of(__file); }
};
