// Turns today's cin, cout and cerr to the window.
#include <iostream>

#include "../include/fangkuai.h"

namespace {

class Console : public std::streambuf {
    char line[256];

    int_type underflow() override {
        int length = fangkuai_read_line(line, sizeof line);
        setg(line, line, line + length);
        return length ? traits_type::to_int_type(line[0]) : traits_type::eof();
    }

    int_type overflow(int_type c) override {
        char byte = c;
        if (c != traits_type::eof()) fangkuai_write_screen(&byte, 1);
        return traits_type::not_eof(c);
    }

    std::streamsize xsputn(const char *text, std::streamsize length) override {
        fangkuai_write_screen(text, length);
        return length;
    }
};

// Before the program's own objects are made. The console outlives them all.
__attribute__((constructor(102))) void turn_streams() {
    new std::ios_base::Init;
    Console *console = new Console;
    std::cin.rdbuf(console);
    std::cout.rdbuf(console);
    std::cerr.rdbuf(console);
    std::clog.rdbuf(console);
}

}
