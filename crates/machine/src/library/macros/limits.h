/* The library has these as constants too. As macros, an #if can test them. */
#define CHAR_BIT 8
#define LONG_MAX 0x7FFFFFFFL
#ifdef __TURBOC__
#define INT_MAX 0x7FFF
#define UINT_MAX 0xFFFFU
#else
#define INT_MAX 0x7FFFFFFF
#define UINT_MAX 0xFFFFFFFFU
#endif
