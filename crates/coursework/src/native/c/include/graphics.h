/* Borland's graphics library. Its numbers, and the calls that take only numbers, are written from
 * the tables that `.bgi` scripts use. */
#ifndef FANGKUAI_GRAPHICS_H
#define FANGKUAI_GRAPHICS_H

#include "generated/colors.h"

#ifndef NULL
#define __need_NULL
#include <stddef.h>
#endif

#define MAXCOLORS 15

struct palettetype { unsigned char size; signed char colors[MAXCOLORS + 1]; };
struct linesettingstype { int linestyle; unsigned upattern; int thickness; };
struct textsettingstype { int font, direction, charsize, horiz, vert; };
struct fillsettingstype { int pattern, color; };
struct pointtype { int x, y; };
struct viewporttype { int left, top, right, bottom, clip; };
struct arccoordstype { int x, y, xstart, ystart, xend, yend; };

FANGKUAI_BEGIN
#include "generated/graphics.h"

void initgraph(int *driver, int *mode, const char *path);
void detectgraph(int *driver, int *mode);
void getmoderange(int driver, int *lowest, int *highest);
char *getdrivername(void);
char *getmodename(int mode);
char *grapherrormsg(int error);
int getmaxx(void);
int getmaxy(void);

void putpixel(int x, int y, int color);
unsigned getpixel(int x, int y);
void drawpoly(int count, const int *points);
void fillpoly(int count, const int *points);
void outtext(const char *text);
void outtextxy(int x, int y, const char *text);
int textwidth(const char *text);
int textheight(const char *text);
void getimage(int left, int top, int right, int bottom, void *image);
void putimage(int left, int top, const void *image, int operation);
void setfillpattern(const char *rows, int color);
void setallpalette(const struct palettetype *palette);

void getarccoords(struct arccoordstype *arc);
void getaspectratio(int *x, int *y);
void getfillpattern(char *rows);
void getfillsettings(struct fillsettingstype *fill);
void getlinesettings(struct linesettingstype *line);
void gettextsettings(struct textsettingstype *text);
void getviewsettings(struct viewporttype *viewport);
void getpalette(struct palettetype *palette);
struct palettetype *getdefaultpalette(void);

/* Every driver and font is always there, so these have nothing to do. */
int installuserdriver(const char *name, int (*detect)(void));
int installuserfont(const char *name);
unsigned setgraphbufsize(unsigned size);
#define registerbgidriver(driver) fangkuai_registered()
#define registerbgifont(font) fangkuai_registered()
#define registerfarbgidriver(driver) fangkuai_registered()
#define registerfarbgifont(font) fangkuai_registered()
int fangkuai_registered(void);
FANGKUAI_END

#include "winbgim.h"

#endif
