// conio.h. The calls that take only numbers come from the PC's table.

enum text_modes { LASTMODE = -1, BW40, C40, BW80, C80, MONO = 7, C4350 = 64 };
enum { _NOCURSOR, _SOLIDCURSOR, _NORMALCURSOR, BLINK = 128 };
struct text_info {
    unsigned char winleft, wintop, winright, winbottom, attribute, normattr, currmode, screenheight,
        screenwidth, curx, cury;
};
int directvideo = 1;
int _wscroll = 1;

// A call's bytes go ahead of it, and its reply is fetched after it.
void __text(const char *text, int is_drawn = 0);
void __bytes(const void *bytes, long count);
void __ints(const int *numbers, long count);
long __reply(void *bytes);
void __reply_ints(void *numbers);
int __format_data(const char *format, char *arguments);

long __read_key();
long __next_key();
int __shift_keys();
int __read_line(int room);
void __write_in_color(int is_direct, int scrolls, int is_echo);
void __gettextinfo();
int __gettext(int left, int top, int right, int bottom);
int __puttext(int left, int top, int right, int bottom);
int __movetext(int left, int top, int right, int bottom, int to_left, int to_top);

// The second half of an arrow or function key, or what ungetch gave back.
int __waiting_key = -1;
int getch() {
    long key = __waiting_key;
    __waiting_key = -1;
    if (key >= 0) return key;
    key = __read_key();
    if (!(key & 0xFF)) __waiting_key = key >> 8;
    return key & 0xFF;
}
int getche() {
    char c = getch();
    if (c) {
        __bytes(&c, 1);
        __write_in_color(directvideo, _wscroll, 1);
    }
    return c & 0xFF;
}
int kbhit() {
    if (__waiting_key < 0 && !__next_key()) return 0;
    return __WINBGIM ? 1 : -1;
}
int ungetch(int c) { return __waiting_key = c & 0xFF; }
int _getch() { return getch(); }
int _getche() { return getche(); }
int _kbhit() { return kbhit(); }

int putch(int c) {
    __bytes(&c, 1);
    __write_in_color(directvideo, _wscroll, 0);
    return c;
}
int cputs(const char *text) {
    __text(text, 1);
    __write_in_color(directvideo, _wscroll, 0);
    return 0;
}
int cprintf(const char *format, ...) {
    int length = __format_data(format, __arguments);
    __write_in_color(directvideo, _wscroll, 0);
    return length;
}
int cscanf(const char *format, ...) { return vfscanf(stdin, format, __arguments); }
// The first byte is the room. The second gets the length, and the text follows.
char *cgets(char *buffer) {
    __read_line(*buffer ? (*buffer & 0xFF) - 1 : 0);
    int length = __reply(buffer + 2) - 1;
    buffer[1] = length;
    buffer[2 + length] = 0;
    return buffer + 2;
}
char *getpass(const char *prompt) {
    static char password[9];
    int length = 0;
    fputs(prompt, stdout);
    for (int c; (c = getch()) != '\r';)
        if (length < sizeof password - 1) password[length++] = c;
    password[length] = 0;
    putchar('\n');
    return password;
}
void gettextinfo(text_info *info) {
    __gettextinfo();
    __reply(info);
}
int gettext(int left, int top, int right, int bottom, void *cells) {
    int fits = __gettext(left, top, right, bottom);
    __reply(cells);
    return fits;
}
enum { __MOST_CELLS = 200 };
int puttext(int left, int top, int right, int bottom, const void *cells) {
    if (right < left || bottom < top || right > __MOST_CELLS || bottom > __MOST_CELLS || left < 1 ||
        top < 1)
        return 0;
    __bytes(cells, 2L * (right - left + 1) * (bottom - top + 1));
    return __puttext(left, top, right, bottom);
}
int movetext(int left, int top, int right, int bottom, int to_left, int to_top) {
    return __movetext(left, top, right, bottom, to_left, to_top);
}
