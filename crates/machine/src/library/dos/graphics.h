// graphics.h. The calls that take only numbers, and the named numbers, come from the PC's table.

enum { MAXCOLORS = 15 };
struct palettetype {
    unsigned char size;
    signed char colors[16];
};
struct linesettingstype {
    int linestyle;
    unsigned upattern;
    int thickness;
};
struct textsettingstype {
    int font, direction, charsize, horiz, vert;
};
struct fillsettingstype {
    int pattern, color;
};
struct pointtype {
    int x, y;
};
struct viewporttype {
    int left, top, right, bottom, clip;
};
struct arccoordstype {
    int x, y, xstart, ystart, xend, yend;
};

void putpixel(int x, int y, int color);
unsigned getpixel(int x, int y);
int getmaxx();
int getmaxy();

void __initgraph(int driver, int mode);
void initgraph(int *driver, int *mode, const char *path) {
    int chosen[2];
    __initgraph(*driver, *driver && mode ? *mode : 0);
    __reply_ints(chosen);
    *driver = chosen[0];
    if (mode) *mode = chosen[1];
}
void detectgraph(int *driver, int *mode) { *driver = VGA, *mode = VGAHI; }
int __highest_mode(int driver);
void getmoderange(int driver, int *lowest, int *highest) {
    *highest = __highest_mode(driver);
    *lowest = *highest < 0 ? -1 : 0;
}

enum { __NAME_LINE = 80 };
void __getdrivername();
char *getdrivername() {
    static char text[__NAME_LINE];
    __getdrivername();
    text[__reply(text)] = 0;
    return text;
}
void __getmodename(int mode);
char *getmodename(int mode) {
    static char text[__NAME_LINE];
    __getmodename(mode);
    text[__reply(text)] = 0;
    return text;
}
void __grapherrormsg(int error);
char *grapherrormsg(int error) {
    static char text[__NAME_LINE];
    __grapherrormsg(error);
    text[__reply(text)] = 0;
    return text;
}
void __drawpoly(int count);
void drawpoly(int count, const int *points) {
    if (count > 0) {
        __ints(points, 2L * count);
        __drawpoly(count);
    }
}
void __fillpoly(int count);
void fillpoly(int count, const int *points) {
    if (count > 0) {
        __ints(points, 2L * count);
        __fillpoly(count);
    }
}
void __getarccoords();
void getarccoords(arccoordstype *own) {
    __getarccoords();
    __reply_ints(own);
}
void __getfillsettings();
void getfillsettings(fillsettingstype *own) {
    __getfillsettings();
    __reply_ints(own);
}
void __getlinesettings();
void getlinesettings(linesettingstype *own) {
    __getlinesettings();
    __reply_ints(own);
}
void __gettextsettings();
void gettextsettings(textsettingstype *own) {
    __gettextsettings();
    __reply_ints(own);
}
void __getviewsettings();
void getviewsettings(viewporttype *own) {
    __getviewsettings();
    __reply_ints(own);
}
void __getaspectratio();
void getaspectratio(int *x, int *y) {
    int ratio[2];
    __getaspectratio();
    __reply_ints(ratio);
    *x = ratio[0];
    *y = ratio[1];
}
void __getfillpattern();
void getfillpattern(char *rows) {
    __getfillpattern();
    __reply(rows);
}
void __getpalette();
void getpalette(palettetype *palette) {
    __getpalette();
    __reply(palette);
}
void __getdefaultpalette();
palettetype *getdefaultpalette() {
    static palettetype palette;
    __getdefaultpalette();
    __reply(&palette);
    return &palette;
}
void __setfillpattern(int, int, int, int, int, int, int, int, int color);
void setfillpattern(const char *r, int color) {
    __setfillpattern(r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], color);
}
void setallpalette(const palettetype *palette) {
    for (int index = 0; index <= MAXCOLORS; index++)
        setpalette(index, palette->colors[index]);
}

void __outtext();
void outtext(const char *text) {
    __text(text, 1);
    __outtext();
}
void __outtextxy(int x, int y);
void outtextxy(int x, int y, const char *text) {
    __text(text, 1);
    __outtextxy(x, y);
}
int __textwidth();
int textwidth(const char *text) {
    __text(text);
    return __textwidth();
}
int __textheight();
int textheight(const char *text) {
    __text(text);
    return __textheight();
}

// An image starts with its last column and row. Turbo C's sizes end at 64 KiB, so a larger image
// holds only the address of a block of its own.
enum { __LONGEST_SIDE = 8192, __IS_ELSEWHERE = -1 };
long __imagesize(int left, int top, int right, int bottom);
int __is_large(long size) { return __TURBO && size > 0xFFFF; }
unsigned imagesize(int left, int top, int right, int bottom) {
    long size = __imagesize(left, top, right, bottom);
    return __is_large(size) ? 0xFFFF : size;
}
void __getimage(int left, int top, int right, int bottom);
void getimage(int left, int top, int right, int bottom, void *image) {
    long size = __imagesize(left, top, right, bottom), *words = image;
    if (!image) return;
    if (__is_large(size)) {
        words[1] = (long)farrealloc(words[0] == __IS_ELSEWHERE ? (void *)words[1] : 0, size);
        words[0] = __IS_ELSEWHERE;
        image = (void *)words[1];
    }
    __getimage(left, top, right, bottom);
    __reply(image);
}
void __putimage(int left, int top, int operation);
void putimage(int left, int top, const void *image, int operation) {
    if (image && *(long *)image == __IS_ELSEWHERE) image = ((void **)image)[1];
    unsigned short *last = image;
    if (!image || last[0] >= __LONGEST_SIDE || last[1] >= __LONGEST_SIDE) return;
    // A row has four bytes for each pixel or, in Borland's four planes, for each eight.
    long row = 4L * (__WINBGIM ? last[0] + 1 : last[0] / 8 + 1);
    __bytes(image, 2 * sizeof *last + row * (last[1] + 1));
    __putimage(left, top, operation);
}

// Every driver and font is always there, so these have nothing to do.
int __installuserfont();
int installuserfont(const char *name) {
    __text(name);
    return __installuserfont();
}
int installuserdriver(const char *name, int (*detect)()) {
    __skipped("installuserdriver");
    return DETECT;
}
unsigned setgraphbufsize(unsigned size) { return 4096; }
int registerbgidriver(const void *own) { return 0; }
int registerbgifont(const void *own) { return 0; }
int registerfarbgidriver(const void *own) { return 0; }
int registerfarbgifont(const void *own) { return 0; }
enum {
    EGAVGA_driver = 0,
    CGA_driver = 0,
    Herc_driver = 0,
    ATT_driver = 0,
    PC3270_driver = 0,
    IBM8514_driver = 0
};
enum { triplex_font = 0, small_font = 0, sansserif_font = 0, gothic_font = 0 };
enum {
    EGAVGA_driver_far = 0,
    CGA_driver_far = 0,
    Herc_driver_far = 0,
    ATT_driver_far = 0,
    PC3270_driver_far = 0,
    IBM8514_driver_far = 0
};
enum { triplex_font_far = 0, small_font_far = 0, sansserif_font_far = 0, gothic_font_far = 0 };
