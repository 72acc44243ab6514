// mem.h: blocks of bytes.

void *__move(void *to, const void *from, unsigned long size);
void *__fill(void *to, int byte, unsigned long size);

void *memcpy(void *to, const void *from, size_t size) { return __move(to, from, size); }
void *memmove(void *to, const void *from, size_t size) { return __move(to, from, size); }
void *_fmemcpy(void *to, const void *from, size_t size) { return __move(to, from, size); }
void *_fmemmove(void *to, const void *from, size_t size) { return __move(to, from, size); }
void movmem(const void *from, void *to, size_t size) { __move(to, from, size); }
void *memset(void *to, int byte, size_t size) { return __fill(to, byte, size); }
void *_fmemset(void *to, int byte, size_t size) { return __fill(to, byte, size); }
void setmem(void *to, size_t size, char byte) { __fill(to, byte, size); }
int memcmp(const void *first, const void *second, size_t size) {
    for (unsigned char *a = first, *b = second; size--; a++, b++)
        if (*a != *b) return *a - *b;
    return 0;
}
void *memchr(const void *block, int byte, size_t size) {
    for (char *at = block; size--; at++)
        if (*at == (char)byte) return at;
    return 0;
}
void *memccpy(void *to, const void *from, int last, size_t size) {
    char *end = (char *)memchr(from, last, size);
    if (end) size = end + 1 - (char *)from;
    __move(to, from, size);
    return end ? (char *)to + size : 0;
}
void swab(const char *from, char *to, int count) {
    for (int i = 0; i + 1 < count; i += 2) {
        char c = from[i];
        to[i] = from[i + 1];
        to[i + 1] = c;
    }
}
