// ctype.h. Turbo C's tests give the bits of their table, which programs sometimes print.

enum {
    _IS_SP = 1,
    _IS_DIG = 2,
    _IS_UPP = 4,
    _IS_LOW = 8,
    _IS_HEX = 16,
    _IS_CTL = 32,
    _IS_PUN = 64
};
enum { __DELETE = 127 };
int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
int isdigit(int c) { return c >= '0' && c <= '9' ? _IS_DIG : 0; }
int isupper(int c) { return c >= 'A' && c <= 'Z' ? _IS_UPP : 0; }
int islower(int c) { return c >= 'a' && c <= 'z' ? _IS_LOW : 0; }
int isalpha(int c) { return isupper(c) | islower(c); }
int isalnum(int c) { return isalpha(c) | isdigit(c); }
int isxdigit(int c) { return tolower(c) >= 'a' && tolower(c) <= 'f' ? _IS_HEX : isdigit(c); }
int iscntrl(int c) { return (c >= 0 && c < ' ') || c == __DELETE ? _IS_CTL : 0; }
int isprint(int c) { return c >= ' ' && c <= '~'; }
int isgraph(int c) { return c > ' ' && c <= '~'; }
int ispunct(int c) { return isgraph(c) && !isalnum(c) ? _IS_PUN : 0; }
int isascii(int c) { return c >= 0 && c <= __DELETE; }
int toascii(int c) { return c & 0x7F; }
int toupper(int c) { return islower(c) ? _toupper(c) : c; }
int tolower(int c) { return isupper(c) ? _tolower(c) : c; }
int _toupper(int c) { return c - 'a' + 'A'; }
int _tolower(int c) { return c - 'A' + 'a'; }
