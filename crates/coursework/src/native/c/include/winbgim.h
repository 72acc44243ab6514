/* What WinBGIm adds to graphics.h. */
#ifndef FANGKUAI_WINBGIM_H
#define FANGKUAI_WINBGIM_H

#include "conio.h"
#include "graphics.h"
#include "windows.h"
#include <limits.h>

#define KEY_HOME 71
#define KEY_UP 72
#define KEY_PGUP 73
#define KEY_LEFT 75
#define KEY_CENTER 76
#define KEY_RIGHT 77
#define KEY_END 79
#define KEY_DOWN 80
#define KEY_PGDN 81
#define KEY_INSERT 82
#define KEY_DELETE 83
#define KEY_F1 59
#define KEY_F2 60
#define KEY_F3 61
#define KEY_F4 62
#define KEY_F5 63
#define KEY_F6 64
#define KEY_F7 65
#define KEY_F8 66
#define KEY_F9 67

#define NO_CLICK (-1)
#define CURRENT_WINDOW (-1)
#define ALL_WINDOWS (-2)
#define NO_CURRENT_WINDOW (-3)

#define IS_BGI_COLOR(color) ((color) >= 0 && (color) < 16)
#define IS_RGB_COLOR(color) ((color) & 0x03000000)
#define RED_VALUE(color) GetRValue(converttorgb(color))
#define GREEN_VALUE(color) GetGValue(converttorgb(color))
#define BLUE_VALUE(color) GetBValue(converttorgb(color))

FANGKUAI_BEGIN
#include "generated/winbgim.h"

int fangkuai_open_window(int width, int height, const char *title, int double_buffered);
void setwindowtitle(const char *title);
void delay(unsigned milliseconds);
int COLOR(int red, int green, int blue);
int converttorgb(int color);
void getmouseclick(int kind, int *x, int *y);
void registermousehandler(int kind, void (*handler)(int x, int y));
void readimagefile(const char *path FANGKUAI_DEFAULT(0), int left FANGKUAI_DEFAULT(0),
                   int top FANGKUAI_DEFAULT(0), int right FANGKUAI_DEFAULT(INT_MAX),
                   int bottom FANGKUAI_DEFAULT(INT_MAX));
FANGKUAI_END

/* There is one window. */
static inline int getcurrentwindow(void) { return 0; }
static inline void setcurrentwindow(int window) {}
static inline int getwindowwidth(void) { return getmaxx() + 1; }
static inline int getwindowheight(void) { return getmaxy() + 1; }
static inline int getmaxwidth(void) { return GetSystemMetrics(SM_CXSCREEN); }
static inline int getmaxheight(void) { return GetSystemMetrics(SM_CYSCREEN); }
static inline int getdisplaycolor(int color) { return color; }

#ifdef __cplusplus
inline int initwindow(int width, int height, const char *title = 0, int left = 0, int top = 0,
                      bool double_buffered = false, bool closable = true) {
    return fangkuai_open_window(width, height, title, double_buffered);
}
inline void closegraph(int window) { closegraph(); }
inline void getmouseclick(int kind, int &x, int &y) { getmouseclick(kind, &x, &y); }
#else
#define fangkuai_initwindow(width, height, title, left, top, double_buffered, ...) \
    fangkuai_open_window(width, height, title, double_buffered)
#define initwindow(...) fangkuai_initwindow(__VA_ARGS__, 0, 0, 0, 0, 0)
#endif

/* WinBGIm always includes <sstream>, which takes longer to compile than most programs. */
#if defined __cplusplus && defined FANGKUAI_STRINGS
#include <sstream>
inline std::ostringstream &fangkuai_bgiout() {
    static std::ostringstream text;
    return text;
}
#define bgiout fangkuai_bgiout()
inline void outstreamxy(int x, int y, std::ostringstream &text = bgiout) {
    std::istringstream lines(text.str());
    text.str("");
    for (std::string line; std::getline(lines, line); y += textheight("X")) {
        moveto(x, y);
        outtext(line.c_str());
    }
}
inline void outstream(std::ostringstream &text = bgiout) { outstreamxy(getx(), gety(), text); }
#endif

#endif
