// <sstream>.

class stringstream : public iostream {
  public:
    stringstream() { __file = ::__file(__open_memory()); }
    stringstream(const string &text) {
        __file = 0;
        str(text);
    }
    ~stringstream() { __close(__file); }
    string str() {
        string text(__length(__file), 0);
        __contents(__file);
        __reply(text.data());
        return text;
    }
    void str(const string &text) {
        if (__file) __close(__file);
        __file = ::__file(__open_memory());
        __write(__file, text.data(), text.size());
    }
};
typedef stringstream ostringstream;
typedef stringstream istringstream;

// WinBGIm's stream of text for the picture.
stringstream bgiout;
void outstreamxy(int x, int y, stringstream &text = bgiout) {
    for (string line; getline(text, line); y += textheight("X")) {
        moveto(x, y);
        outtext(line.c_str());
    }
    text.str("");
    text.clear();
}
void outstream(stringstream &text = bgiout) { outstreamxy(getx(), gety(), text); }
