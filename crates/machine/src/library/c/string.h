// string.h.

size_t strlen(const char *text);
char *strcpy(char *to, const char *from);
void __check_text(const char *text, long room);
int __compare(const char *a, const char *b, unsigned long most, int ignores_case);
char *stpcpy(char *to, const char *from) { return strcpy(to, from) + strlen(from); }
char *strcat(char *to, const char *from) {
    strcpy(to + strlen(to), from);
    return to;
}
char *strncpy(char *to, const char *from, size_t count) {
    for (char *at = to; count--; at++)
        if ((*at = *from)) from++;
    return to;
}
char *strncat(char *to, const char *from, size_t count) {
    char *at = to + strlen(to);
    while (count-- && *from)
        *at++ = *from++;
    *at = 0;
    return to;
}
int strcmp(const char *a, const char *b) { return __compare(a, b, -1L, 0); }
int strcoll(const char *a, const char *b) { return __compare(a, b, -1L, 0); }
int strncmp(const char *a, const char *b, size_t count) { return __compare(a, b, count, 0); }
int stricmp(const char *a, const char *b) { return __compare(a, b, -1L, 1); }
int strcmpi(const char *a, const char *b) { return __compare(a, b, -1L, 1); }
int strcasecmp(const char *a, const char *b) { return __compare(a, b, -1L, 1); }
int strnicmp(const char *a, const char *b, size_t count) { return __compare(a, b, count, 1); }
int strncmpi(const char *a, const char *b, size_t count) { return __compare(a, b, count, 1); }
int strncasecmp(const char *a, const char *b, size_t count) { return __compare(a, b, count, 1); }
int memicmp(const char *a, const char *b, size_t count) { return __compare(a, b, count, 1); }
char *strdup(const char *text) { return strcpy((char *)malloc(strlen(text) + 1), text); }
char *strchr(const char *text, int c) {
    for (;; text++) {
        if (*text == (char)c) return text;
        if (!*text) return 0;
    }
}
char *strrchr(const char *text, int c) {
    for (char *last = 0;; text++) {
        if (*text == (char)c) last = text;
        if (!*text) return last;
    }
}
char *strstr(const char *text, const char *part) {
    for (size_t length = strlen(part);; text++) {
        if (!length || (*text == *part && !memcmp(text, part, length))) return text;
        if (!*text) return 0;
    }
}
size_t strspn(const char *text, const char *set) {
    size_t n = 0;
    while (text[n] && strchr(set, text[n]))
        n++;
    return n;
}
size_t strcspn(const char *text, const char *set) {
    size_t n = 0;
    while (!strchr(set, text[n]))
        n++;
    return n;
}
char *strpbrk(const char *text, const char *set) {
    text += strcspn(text, set);
    return *text ? text : 0;
}
char *strtok(char *text, const char *set) {
    static char *rest = "";
    if (!text) text = rest;
    text += strspn(text, set);
    rest = text + strcspn(text, set);
    if (*rest) *rest++ = 0;
    return *text ? text : 0;
}
char *strupr(char *text) {
    for (char *c = text; *c; c++)
        *c = toupper(*c);
    return text;
}
char *strlwr(char *text) {
    for (char *c = text; *c; c++)
        *c = tolower(*c);
    return text;
}
char *strrev(char *text) {
    for (char *first = text, *end = text + strlen(text); first + 1 < end; first++) {
        char c = *first;
        *first = *--end;
        *end = c;
    }
    return text;
}
char *strset(char *text, int c) { return (char *)memset(text, c, strlen(text)); }
char *strnset(char *text, int c, size_t count) {
    return (char *)memset(text, c, count < strlen(text) ? count : strlen(text));
}
