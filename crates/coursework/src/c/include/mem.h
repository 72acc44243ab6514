/* Borland's names for copying and setting memory. */
#include <string.h>

#define movmem(from, to, size) memmove(to, from, size)
#define setmem(to, size, value) memset(to, value, size)
