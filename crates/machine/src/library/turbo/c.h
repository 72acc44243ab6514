// What only Turbo C has.

const double CLK_TCK = 18.2;
const double CLOCKS_PER_SEC = 18.2;

// For far pointers, which all pointers are here.
size_t _fstrlen(const char *text) { return strlen(text); }
char *_fstrcpy(char *to, const char *from) { return strcpy(to, from); }
char *_fstrcat(char *to, const char *from) { return strcat(to, from); }
char *_fstrncpy(char *to, const char *from, size_t count) { return strncpy(to, from, count); }
char *_fstrncat(char *to, const char *from, size_t count) { return strncat(to, from, count); }
int _fstrcmp(const char *a, const char *b) { return strcmp(a, b); }
int _fstricmp(const char *a, const char *b) { return stricmp(a, b); }
int _fstrncmp(const char *a, const char *b, size_t count) { return strncmp(a, b, count); }
char *_fstrchr(const char *text, int c) { return strchr(text, c); }
char *_fstrstr(const char *text, const char *part) { return strstr(text, part); }
char *_fstrdup(const char *text) { return strdup(text); }
char *_fstrupr(char *text) { return strupr(text); }
char *_fstrlwr(char *text) { return strlwr(text); }
int _fmemcmp(const void *a, const void *b, size_t size) { return memcmp(a, b, size); }
void *_fmemchr(const void *block, int byte, size_t size) { return memchr(block, byte, size); }
