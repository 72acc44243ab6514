/* Files by their numbers, and folders. */
#ifdef _WIN32
#include_next <io.h>
#else
#include <unistd.h>
#endif
