/* The library that a program is linked with, as one object. It passes the calls to fangkuai. */
#define _GNU_SOURCE

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "../include/fangkuai.h"
#include "../include/conio.h"
#include "../include/dos.h"
#include "../include/generated/windows.h"
#include "../include/generated/winbgim.h"
#define FANGKUAI_WINBGIM_H
#include "../include/graphics.h"

#include "generated/numbers.h"

#define fangkuai_max(a, b) ((a) > (b) ? (a) : (b))
#define fangkuai_min(a, b) ((a) < (b) ? (a) : (b))

#ifdef _WIN32
#include "windows.c"
#else
#include "unix.c"
#endif

#include "channel.c"
#include "generated/calls.c"

#include "console.c"
#include "dos.c"
#include "files.c"
#include "graphics.c"
#include "library.c"
