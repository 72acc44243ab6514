// ctype.h. Turbo C's tests give the bits of their table.

int isspace(int c) { return c == ' ' || (c >= 9 && c <= 13); }
int isdigit(int c) { return c >= '0' && c <= '9' ? 2 : 0; }
int isupper(int c) { return c >= 'A' && c <= 'Z' ? 4 : 0; }
int islower(int c) { return c >= 'a' && c <= 'z' ? 8 : 0; }
int isalpha(int c) { return isupper(c) | islower(c); }
int isalnum(int c) { return isalpha(c) | isdigit(c); }
int isxdigit(int c) { return (c | 32) >= 'a' && (c | 32) <= 'f' ? 16 : isdigit(c); }
int iscntrl(int c) { return (c >= 0 && c < 32) || c == 127 ? 32 : 0; }
int isprint(int c) { return c >= 32 && c < 127; }
int isgraph(int c) { return c > 32 && c < 127; }
int ispunct(int c) { return isgraph(c) && !isalnum(c) ? 64 : 0; }
int isascii(int c) { return (unsigned)c < 128; }
int toascii(int c) { return c & 127; }
int toupper(int c) { return islower(c) ? c - 32 : c; }
int tolower(int c) { return isupper(c) ? c + 32 : c; }
int _toupper(int c) { return c - 32; }
int _tolower(int c) { return c + 32; }
