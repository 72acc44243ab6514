// What WinBGIm adds to graphics.h.

enum {
    KEY_HOME = 71,
    KEY_UP,
    KEY_PGUP,
    KEY_LEFT = 75,
    KEY_CENTER,
    KEY_RIGHT,
    KEY_END = 79,
    KEY_DOWN,
    KEY_PGDN,
    KEY_INSERT,
    KEY_DELETE
};
enum { KEY_F1 = 59, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9 };
enum { NO_CLICK = -1, CURRENT_WINDOW = -1, ALL_WINDOWS = -2, NO_CURRENT_WINDOW = -3 };

int __initwindow(int width, int height, int is_double_buffered);
int initwindow(int width, int height, const char *title = 0, int left = 0, int top = 0,
               bool is_double_buffered = false, bool is_closable = true) {
    __text(title);
    return __initwindow(width, height, is_double_buffered);
}
void closegraph(int window) { closegraph(); }
void setwindowtitle(const char *title) {
    __text(title);
    __setwindowtitle();
}
int getcurrentwindow() { return 0; }
void setcurrentwindow(int window) {}
int getwindowwidth() { return getmaxx() + 1; }
int getwindowheight() { return getmaxy() + 1; }
int getmaxwidth() { return GetSystemMetrics(SM_CXSCREEN); }
int getmaxheight() { return GetSystemMetrics(SM_CYSCREEN); }
int getdisplaycolor(int color) { return color; }
void __readimagefile(int left, int top, int right, int bottom);
void readimagefile(const char *path = 0, int left = 0, int top = 0, int right = INT_MAX,
                   int bottom = INT_MAX) {
    __text(path);
    __readimagefile(left, top, right, bottom);
}
void writeimagefile(const char *path = 0, int left = 0, int top = 0, int right = 0, int bottom = 0,
                    bool is_active = true, void *window = 0) {
    __skipped("writeimagefile");
}

// The sixteen colours as 0xBBGGRR, and the bits that mark any other.
enum { __RGB_FLAG = 0x03000000 };
int __colors[16] = {0,        0xAA0000, 0xAA00,   0xAAAA00, 0xAA,     0xAA00AA, 0x55AA,   0xAAAAAA,
                    0x555555, 0xFF5555, 0x55FF55, 0xFFFF55, 0x5555FF, 0xFF55FF, 0x55FFFF, 0xFFFFFF};
int IS_BGI_COLOR(int color) { return color >= 0 && color < 16; }
int IS_RGB_COLOR(int color) { return color & __RGB_FLAG; }
int converttorgb(int color) {
    return IS_RGB_COLOR(color) ? color & 0xFFFFFF : __colors[color & 15];
}
// One of the sixteen colours gets its own number, so that it compares equal to its name.
int COLOR(int red, int green, int blue) {
    int rgb = RGB(red, green, blue);
    for (int index = 0; index < 16; index++)
        if (__colors[index] == rgb) return index;
    return __RGB_FLAG | rgb;
}
int RED_VALUE(int color) { return GetRValue(converttorgb(color)); }
int GREEN_VALUE(int color) { return GetGValue(converttorgb(color)); }
int BLUE_VALUE(int color) { return GetBValue(converttorgb(color)); }

void getmouseclick(int kind, int &x, int &y) {
    int at[2] = {-1, -1};
    __getmouseclick(kind);
    __reply_ints(at);
    x = at[0];
    y = at[1];
}
void getmouseclick(int kind, int *x, int *y) { getmouseclick(kind, *x, *y); }
void registermousehandler(int kind, void (*handler)(int, int)) {
    if (kind >= WM_MOUSEMOVE && kind <= WM_MBUTTONDBLCLK)
        __mouse_handlers[kind - WM_MOUSEMOVE] = handler;
    __start_handlers();
}
