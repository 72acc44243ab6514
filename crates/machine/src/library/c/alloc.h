// alloc.h: the heap.

void *__allocate(long count, long size);
// How many items of this size a block has.
long __count(void *block, long size);
long __heap_left();
void free(void *block);
// The block of `int a[n][m]`: a pointer to each row, and then the rows.
void *__allocate_rows(long rows, long columns, long size) {
    char **all = (char **)__allocate(rows, sizeof(char *) + columns * size);
    for (long row = 0; all && row < rows; row++)
        all[row] = (char *)(all + rows) + row * columns * size;
    return all;
}
void *malloc(size_t size) { return __allocate(size, 1); }
void *calloc(size_t count, size_t size) { return __allocate(count, size); }
void *farmalloc(unsigned long size) { return __allocate(size, 1); }
void *farcalloc(unsigned long count, unsigned long size) { return __allocate(count, size); }
void farfree(void *block) { free(block); }
void *farrealloc(void *old, unsigned long size) {
    void *block = size ? __allocate(size, 1) : 0;
    if (old && block) __move(block, old, __count(old, 1) < size ? __count(old, 1) : size);
    if (block || !size) free(old);
    return block;
}
void *realloc(void *old, size_t size) { return farrealloc(old, size); }
// About what DOS left to a program.
const long __DOS_HEAP = 500000;
unsigned long farcoreleft() { return __heap_left() < __DOS_HEAP ? __heap_left() : __DOS_HEAP; }
unsigned long coreleft() { return farcoreleft(); }
enum { _HEAPOK = 2 };
int heapcheck() { return _HEAPOK; }
int farheapcheck() { return _HEAPOK; }
