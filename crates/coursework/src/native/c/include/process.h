/* Programs include this for exit and system. */
#ifdef _WIN32
#include_next <process.h>
#endif
#include <stdlib.h>
