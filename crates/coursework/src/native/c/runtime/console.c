/* The keyboard and the screen: conio.h, and the standard streams. */

int directvideo = 1, _wscroll = 1;

/* Whether freopen has given a standard stream a file. */
static int input_is_file, output_is_file;
/* The second half of an arrow or function key, or what ungetch gave back. */
static int waiting_key = -1;

/* A scan code and a character, as the BIOS gives them. */
static int read_key(void) {
    int key;
    while ((key = ask(CALL_read_key, NOTHING, NOTHING)) == NOT_YET) {}
    return key;
}

static int next_key(void) { return ask(CALL_next_key, NOTHING, NOTHING); }

static int read_character(void) {
    int key = waiting_key;
    waiting_key = -1;
    if (key >= 0) return key;
    key = read_key();
    if (!(key & 0xFF)) waiting_key = key >> 8;
    return key & 0xFF;
}

static void write_in_color(const char *text, size_t length) {
    send_with(CALL_write_in_color, NUMBERS(directvideo, _wscroll), text, length);
}

int getch(void) { return read_character(); }
int kbhit(void) { return waiting_key >= 0 || next_key() ? (header[WINBGIM] ? 1 : -1) : 0; }
int ungetch(int c) { return waiting_key = c & 0xFF; }

int getche(void) {
    char c = read_character();
    if (c) write_in_color(&c, 1);
    return (unsigned char)c;
}

int putch(int c) {
    write_in_color(&(char){c}, 1);
    return c;
}

int cputs(const char *text) {
    write_in_color(text, strlen(text));
    return 0;
}

void fangkuai_write_screen(const char *text, size_t length) {
    if (output_is_file) fwrite(text, 1, length, stdout);
    else send_with(CALL_write, NOTHING, text, length);
}

/* A typed line with its '\n', and its length. */
int fangkuai_read_line(char *text, int size) {
    int length;
    if (input_is_file) return fgets(text, size, stdin) ? strlen(text) : 0;
    while ((length = ask(CALL_read_line, NUMBERS(size - 2), text, size - 1)) == NOT_YET) {}
    text[length] = 0;
    return length;
}

static int print(void (*output)(const char *, size_t), const char *format, va_list arguments) {
    char brief[256], *text = brief;
    va_list again;
    va_copy(again, arguments);
    busy++;
    int length = vsnprintf(brief, sizeof brief, format, arguments);
    if (length >= (int)sizeof brief && (text = malloc(length + 1)))
        vsnprintf(text, length + 1, format, again);
    if (text && length > 0) output(text, length);
    if (text != brief) free(text);
    busy--;
    va_end(again);
    return length;
}

/* The body of a function whose last named parameter is `format`. */
#define WITH_ARGUMENTS(call)       \
    va_list arguments;             \
    va_start(arguments, format);   \
    int result = call;             \
    va_end(arguments);             \
    return result

int cprintf(const char *format, ...) { WITH_ARGUMENTS(print(write_in_color, format, arguments)); }

/* The line that stdio is reading. */
static char typed[256];
static int typed_next, typed_length;

static int peek_typed(void) {
    if (typed_next == typed_length) {
        typed_length = fangkuai_read_line(typed, sizeof typed);
        typed_next = 0;
    }
    return typed_length ? (unsigned char)typed[typed_next] : EOF;
}

static int read_typed(void) {
    int c = peek_typed();
    typed_next += c != EOF;
    return c;
}

static void skip_typed_spaces(void) {
    while (isspace(peek_typed())) typed_next++;
}

/* The length of the conversion that starts at a '%'. */
static size_t conversion_length(const char *format) {
    size_t length = 1 + strspn(format + 1, "*0123456789hlL");
    if (format[length] == '[') {
        length += 1 + (format[length + 1] == '^');
        length += format[length] == ']';
        length += strcspn(format + length, "]");
    }
    return length + (format[length] != 0);
}

/* scanf, which asks for a line only when a conversion needs one. */
static int scan_typed(const char *format, va_list arguments) {
    int assigned = 0;
    while (*format) {
        if (isspace((unsigned char)*format)) {
            skip_typed_spaces();
            format++;
        } else if (*format != '%' || format[1] == '%') {
            format += *format == '%';
            if (peek_typed() != (unsigned char)*format++) break;
            typed_next++;
        } else {
            char conversion[300];
            int length = conversion_length(format), used = -1, skips = format[1] == '*';
            snprintf(conversion, sizeof conversion, "%.*s%%n", length, format);
            format += length;
            if (!strchr("c]", format[-1])) skip_typed_spaces();
            if (peek_typed() == EOF) return assigned ? assigned : EOF;
            if (skips) sscanf(typed + typed_next, conversion, &used);
            else sscanf(typed + typed_next, conversion, va_arg(arguments, void *), &used);
            if (used < 0) break;
            typed_next += used;
            assigned += !skips;
        }
    }
    return assigned;
}

int cscanf(const char *format, ...) { WITH_ARGUMENTS(scan_typed(format, arguments)); }

/* The first byte is the room. The second gets the length, and the text follows. */
char *cgets(char *buffer) {
    char line[258];
    int room = (unsigned char)buffer[0];
    fangkuai_read_line(line, (room ? room : 1) + 1);
    line[strcspn(line, "\n")] = 0;
    buffer[1] = strlen(line);
    return strcpy(buffer + 2, line);
}

char *fangkuai_getpass(const char *prompt) {
    static char password[9];
    int length = 0, c;
    fangkuai_write_screen(prompt, strlen(prompt));
    while ((c = read_character()) != '\r')
        if (length < 8) password[length++] = c;
    password[length] = 0;
    fangkuai_write_screen("\n", 1);
    return password;
}

void gettextinfo(struct text_info *info) { ask(CALL_gettextinfo, NOTHING, info, sizeof *info); }

int fangkuai_gettext(int left, int top, int right, int bottom, void *cells) {
    return ask(CALL_gettext, NUMBERS(left, top, right, bottom), cells, -1);
}

int puttext(int left, int top, int right, int bottom, const void *cells) {
    if (right < left || bottom < top) return 0;
    size_t size = 2 * (right - left + 1) * (bottom - top + 1);
    return ask_with(CALL_puttext, NUMBERS(left, top, right, bottom), cells, size, NOTHING);
}

int movetext(int left, int top, int right, int bottom, int to_left, int to_top) {
    return ask(CALL_movetext, NUMBERS(left, top, right, bottom, to_left, to_top), NOTHING);
}
