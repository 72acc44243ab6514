/* Borland's console: the keyboard, and text in colours. */
#ifndef FANGKUAI_CONIO_H
#define FANGKUAI_CONIO_H

#include "generated/colors.h"

#define BLINK 128

enum text_modes { LASTMODE = -1, BW40, C40, BW80, C80, MONO = 7, C4350 = 64 };
enum { _NOCURSOR, _SOLIDCURSOR, _NORMALCURSOR };

struct text_info {
    unsigned char winleft, wintop, winright, winbottom, attribute, normattr, currmode;
    unsigned char screenheight, screenwidth, curx, cury;
};

FANGKUAI_BEGIN
#include "generated/conio.h"

extern int directvideo, _wscroll;

int getch(void);
int getche(void);
int ungetch(int c);
int kbhit(void);
int putch(int c);
int cputs(const char *text);
int cprintf(const char *format, ...);
int cscanf(const char *format, ...);
char *cgets(char *buffer);
char *fangkuai_getpass(const char *prompt);
void gettextinfo(struct text_info *info);
int fangkuai_gettext(int left, int top, int right, int bottom, void *cells);
int puttext(int left, int top, int right, int bottom, const void *cells);
int movetext(int left, int top, int right, int bottom, int to_left, int to_top);
FANGKUAI_END

#define _getch getch
#define _getche getche
#define _kbhit kbhit

#endif
