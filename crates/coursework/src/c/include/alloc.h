/* Borland's heaps, which are all the one heap here. */
#ifndef FANGKUAI_ALLOC_H
#define FANGKUAI_ALLOC_H

#include <stdlib.h>

#define farmalloc malloc
#define farcalloc calloc
#define farrealloc realloc
#define farfree free
#define coreleft() 65000UL
#define farcoreleft() 500000UL

#endif
