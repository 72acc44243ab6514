// strstream.h: streams on arrays of characters.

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
    char *str() {
        if (__array) return __array;
        char *text = new char[pcount() + 1];
        __contents(__file);
        __reply(text);
        return text;
    }
};
