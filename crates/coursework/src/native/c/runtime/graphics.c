/* The calls of graphics.h that take more than numbers, and the single pixels. */

/* getpixel's copy of the screen, whose rows are fetched when they are needed. */
static struct {
    int *colors;
    char *has_row;
    int width, height, rows_to_fetch, plain_rows;
    struct viewporttype viewport;
} copy;

static void forget_copy(void) {
    if (copy.width != header[WIDTH] || copy.height != header[HEIGHT]) {
        copy.width = header[WIDTH];
        copy.height = header[HEIGHT];
        copy.colors = realloc(copy.colors, sizeof(int) * copy.width * copy.height);
        copy.has_row = realloc(copy.has_row, copy.height);
    }
    memset(copy.has_row, 0, copy.height);
    copy.rows_to_fetch = 1;
    copy.plain_rows = 0;
    ask(CALL_getviewsettings, NOTHING, &copy.viewport, sizeof copy.viewport);
}

/* Each fetch takes more rows than the last, up to what fits in one reply. */
static void fetch_rows_around(int y) {
    int count = fangkuai_min(copy.rows_to_fetch, copy.height);
    int follows_known_row = y > 0 && copy.has_row[y - 1];
    int first = follows_known_row ? y : fangkuai_max(y - count / 2, 0);
    first = fangkuai_min(first, copy.height - count);
    ask(CALL_read_rows, NUMBERS(first, count), copy.colors + first * copy.width, -1);
    memset(copy.has_row + first, 1, count);
    copy.rows_to_fetch = fangkuai_min(8 * count, fangkuai_max(CALL_WORDS / copy.width, 1));
    struct viewporttype *view = &copy.viewport;
    if (view->left == 0 && view->top == 0 && view->right == copy.width - 1)
        while (copy.plain_rows <= view->bottom && copy.plain_rows < copy.height && copy.has_row[copy.plain_rows])
            copy.plain_rows++;
}

static inline int is_on_screen(int x, int y) {
    return (unsigned)x < copy.width && (unsigned)y < copy.height;
}

/* Whether the copy has a point, and the viewport neither moves nor clips it. */
static inline int is_plain(int x, int y) {
    return (unsigned)x < copy.width && (unsigned)y < copy.plain_rows;
}

__attribute__((noinline)) static unsigned get_any_pixel(int x, int y) {
    unsigned color = 0;
    busy++;
    if (!copy_is_right) forget_copy();
    x += copy.viewport.left;
    y += copy.viewport.top;
    if (is_on_screen(x, y)) {
        if (!copy.has_row[y]) fetch_rows_around(y);
        color = copy.colors[y * copy.width + x];
    }
    copy_is_right = 1;
    busy--;
    return color;
}

unsigned getpixel(int x, int y) {
    return copy_is_right && is_plain(x, y) ? copy.colors[y * copy.width + x] : get_any_pixel(x, y);
}

__attribute__((noinline)) static void put_any_pixel(int x, int y, int color) {
    busy++;
    int *numbers = start_call(CALL_putpixel, 3);
    numbers[0] = x, numbers[1] = y, numbers[2] = color;
    finish_call();
    if (copy_is_right) {
        struct viewporttype *view = &copy.viewport;
        x += view->left;
        y += view->top;
        int drawn = view->clip ? view->left <= x && x <= view->right && view->top <= y && y <= view->bottom
                               : is_on_screen(x, y);
        int is_rgb = (unsigned)color >> 24 == RGB_FLAG >> 24 && header[WINBGIM];
        if (drawn) copy.colors[y * copy.width + x] = is_rgb ? color : color & 15;
    }
    busy--;
}

/* The usual pixel goes in one word, unless a handler could interrupt that. */
void putpixel(int x, int y, int color) {
    int fits = (unsigned)(x | y) < 1024 && (unsigned)color < 16 && written < CALL_WORDS;
    if (fits && !header[HAS_HANDLERS] && (!copy_is_right || is_plain(x, y))) {
        if (copy_is_right) copy.colors[y * copy.width + x] = color;
        calls[written++] = CALL_packed_pixel | color << 8 | y << 12 | (unsigned)x << 22;
        finish_call();
    } else {
        put_any_pixel(x, y, color);
    }
}

int getmaxx(void) { return header[WIDTH] - 1; }
int getmaxy(void) { return header[HEIGHT] - 1; }

void initgraph(int *driver, int *mode, const char *path) {
    int chosen[2];
    ask(CALL_initgraph, NUMBERS(*driver, *driver && mode ? *mode : 0), chosen, sizeof chosen);
    *driver = chosen[0];
    if (mode) *mode = chosen[1];
}

void detectgraph(int *driver, int *mode) { *driver = VGA, *mode = VGAHI; }

void getmoderange(int driver, int *lowest, int *highest) {
    *highest = ask(CALL_highest_mode, NUMBERS(driver), NOTHING);
    *lowest = fangkuai_min(*highest, 0);
}

/* A text that stays until the same call is made again. */
#define RETURN_TEXT(call, ...)                           \
    static char text[80];                                \
    memset(text, 0, sizeof text);                        \
    ask(call, __VA_ARGS__, text, sizeof text - 1);       \
    return text

char *getdrivername(void) { RETURN_TEXT(CALL_getdrivername, NOTHING); }
char *getmodename(int mode) { RETURN_TEXT(CALL_getmodename, NUMBERS(mode)); }
char *grapherrormsg(int error) { RETURN_TEXT(CALL_grapherrormsg, NUMBERS(error)); }

static void send_points(int call, int count, const int *points) {
    if (count > 0) send_with(call, NUMBERS(count), points, 2 * sizeof(int) * count);
}

void drawpoly(int count, const int *points) { send_points(CALL_drawpoly, count, points); }
void fillpoly(int count, const int *points) { send_points(CALL_fillpoly, count, points); }
void outtext(const char *text) { send_with(CALL_outtext, NOTHING, STRING(text)); }
void outtextxy(int x, int y, const char *text) { send_with(CALL_outtextxy, NUMBERS(x, y), STRING(text)); }
int textwidth(const char *text) { return ask_with(CALL_textwidth, NOTHING, STRING(text), NOTHING); }
int textheight(const char *text) { return ask(CALL_textheight, NOTHING, NOTHING); }

void getimage(int left, int top, int right, int bottom, void *image) {
    if (image) ask(CALL_getimage, NUMBERS(left, top, right, bottom), image, -1);
}

/* An image starts with its last column and row. images.rs has the rest of the layout. */
void putimage(int left, int top, const void *image, int operation) {
    unsigned short last[2];
    if (!image) return;
    memcpy(last, image, sizeof last);
    if (last[0] >= MAX_SIDE || last[1] >= MAX_SIDE) return;
    size_t row = header[WINBGIM] ? 4 * (last[0] + 1) : 4 * (last[0] / 8 + 1);
    send_with(CALL_putimage, NUMBERS(left, top, operation), image, sizeof last + row * (last[1] + 1));
}

void setfillpattern(const char *rows, int color) {
    int numbers[9] = {[8] = color};
    for (int row = 0; row < 8; row++) numbers[row] = (unsigned char)rows[row];
    send(CALL_setfillpattern, 9, numbers);
}

void setallpalette(const struct palettetype *palette) {
    int numbers[16];
    for (int index = 0; index < 16; index++) numbers[index] = palette->colors[index];
    send(CALL_setallpalette, 16, numbers);
}

void getarccoords(struct arccoordstype *arc) { ask(CALL_getarccoords, NOTHING, arc, sizeof *arc); }
void getfillpattern(char *rows) { ask(CALL_getfillpattern, NOTHING, rows, 8); }
void getfillsettings(struct fillsettingstype *fill) { ask(CALL_getfillsettings, NOTHING, fill, sizeof *fill); }
void getlinesettings(struct linesettingstype *line) { ask(CALL_getlinesettings, NOTHING, line, sizeof *line); }
void gettextsettings(struct textsettingstype *text) { ask(CALL_gettextsettings, NOTHING, text, sizeof *text); }
void getviewsettings(struct viewporttype *view) { ask(CALL_getviewsettings, NOTHING, view, sizeof *view); }
void getpalette(struct palettetype *palette) { ask(CALL_getpalette, NOTHING, palette, sizeof *palette); }

struct palettetype *getdefaultpalette(void) {
    static struct palettetype palette;
    ask(CALL_getdefaultpalette, NOTHING, &palette, sizeof palette);
    return &palette;
}

void getaspectratio(int *x, int *y) {
    int ratio[2];
    ask(CALL_getaspectratio, NOTHING, ratio, sizeof ratio);
    *x = ratio[0], *y = ratio[1];
}

int installuserdriver(const char *name, int (*detect)(void)) {
    fangkuai_skipped("installuserdriver");
    return DETECT;
}

int installuserfont(const char *name) { return ask_with(CALL_installuserfont, NOTHING, STRING(name), NOTHING); }
unsigned setgraphbufsize(unsigned size) { return 4096; }
int fangkuai_registered(void) { return 0; }

/* WinBGIm */

int fangkuai_open_window(int width, int height, const char *title, int double_buffered) {
    return ask_with(CALL_initwindow, NUMBERS(width, height, double_buffered), STRING(title), NOTHING);
}

void setwindowtitle(const char *title) { send_with(CALL_setwindowtitle, NOTHING, STRING(title)); }

static const int standard_colors[16] = STANDARD_COLORS;

int converttorgb(int color) { return color & RGB_FLAG ? color & 0xFFFFFF : standard_colors[color & 15]; }

/* One of the sixteen colours gets its own number, so that it compares equal to its name. */
int COLOR(int red, int green, int blue) {
    int rgb = (red & 0xFF) | (green & 0xFF) << 8 | (blue & 0xFF) << 16;
    for (int index = 0; index < 16; index++)
        if (standard_colors[index] == rgb) return index;
    return RGB_FLAG | rgb;
}

void getmouseclick(int kind, int *x, int *y) {
    int at[2] = {-1, -1};
    ask(CALL_getmouseclick, NUMBERS(kind), at, sizeof at);
    *x = at[0], *y = at[1];
}

void readimagefile(const char *path, int left, int top, int right, int bottom) {
    send_with(CALL_readimagefile, NUMBERS(left, top, right, bottom), STRING(path));
}
