/* Borland's own parts of stdlib.h, string.h and time.h. */

static unsigned seed = 1;

/* Borland's generator, or Microsoft's for a program written for Windows. */
int fangkuai_rand(void) {
    seed = header[WINBGIM] ? seed * 214013 + 2531011 : seed * 22695477 + 1;
    return seed >> 16 & 0x7FFF;
}

void fangkuai_srand(unsigned start) { seed = header[WINBGIM] ? start : start & 0xFFFF; }
int fangkuai_random(int limit) { return (long long)fangkuai_rand() * limit / 32768; }
void fangkuai_randomize(void) { fangkuai_srand(time(0)); }

long fangkuai_clock(void) { return fangkuai_milliseconds(); }

unsigned fangkuai_sleep(unsigned seconds) {
    fangkuai_delay(1000 * (seconds & 0xFFFF));
    return 0;
}

int fangkuai_usleep(unsigned microseconds) {
    fangkuai_delay((microseconds + 999) / 1000);
    return 0;
}

/* The commands that act on the screen act on ours. The others go to the system. */
int fangkuai_system(const char *command) {
    unsigned attribute;
    if (!command) return 1;
    if (!fangkuai_stricmp(command, "cls") || !strcmp(command, "clear")) {
        send(CALL_clrscr, NOTHING);
    } else if (!fangkuai_strnicmp(command, "pause", 5)) {
        if (!strchr(command, '>')) fangkuai_printf("Press any key to continue . . .\n");
        read_key();
    } else if (!fangkuai_strnicmp(command, "color ", 6) && sscanf(command + 6, "%x", &attribute)) {
        fangkuai_console_color(attribute);
    } else {
        return system(command);
    }
    return 0;
}

char *fangkuai_ultoa(unsigned long number, char *text, int radix) {
    int length = 0;
    if (radix >= 2 && radix <= 36) {
        do text[length++] = "0123456789abcdefghijklmnopqrstuvwxyz"[number % radix];
        while (number /= radix);
    }
    text[length] = 0;
    return fangkuai_strrev(text);
}

char *fangkuai_ltoa(long number, char *text, int radix) {
    if (radix != 10) return fangkuai_ultoa(number & 0xFFFFFFFF, text, radix);
    sprintf(text, "%ld", number);
    return text;
}

char *fangkuai_itoa(int number, char *text, int radix) { return fangkuai_ltoa(number, text, radix); }

char *fangkuai_strupr(char *text) {
    for (char *c = text; *c; c++) *c = toupper((unsigned char)*c);
    return text;
}

char *fangkuai_strlwr(char *text) {
    for (char *c = text; *c; c++) *c = tolower((unsigned char)*c);
    return text;
}

char *fangkuai_strrev(char *text) {
    for (char *first = text, *end = text + strlen(text); first + 1 < end; first++, end--) {
        char c = *first;
        *first = end[-1];
        end[-1] = c;
    }
    return text;
}

char *fangkuai_strset(char *text, int c) { return memset(text, c, strlen(text)); }

char *fangkuai_strnset(char *text, int c, size_t count) {
    return memset(text, c, fangkuai_min(count, strlen(text)));
}

int fangkuai_strnicmp(const char *a, const char *b, size_t count) { return strncasecmp(a, b, count); }
int fangkuai_strncmpi(const char *a, const char *b, size_t count) { return strncasecmp(a, b, count); }
int fangkuai_stricmp(const char *a, const char *b) { return strcasecmp(a, b); }
int fangkuai_strcmpi(const char *a, const char *b) { return strcasecmp(a, b); }

char *fangkuai__strdate(char *text) {
    strftime(text, 9, "%m/%d/%y", local_time(&(int){0}));
    return text;
}

char *fangkuai__strtime(char *text) {
    strftime(text, 9, "%H:%M:%S", local_time(&(int){0}));
    return text;
}
