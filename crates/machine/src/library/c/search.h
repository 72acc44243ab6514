// search.h: sorting and searching.

void __exchange(char *a, char *b, size_t size) {
    while (size--) {
        char c = *a;
        *a++ = *b;
        *b++ = c;
    }
}
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *first = items;
    while (count > 1) {
        char *low = first + size, *high = first + (long)(count - 1) * size;
        __exchange(first, first + (long)(count / 2) * size, size);
        for (;; low += size, high -= size) {
            while (low <= high && compare(low, first) < 0)
                low += size;
            while (low <= high && compare(high, first) > 0)
                high -= size;
            if (low >= high) break;
            __exchange(low, high, size);
        }
        __exchange(first, high, size);
        size_t before = ((long)high - (long)first) / size;
        qsort(first, before, size, compare);
        first = high + size;
        count -= before + 1;
    }
}
void *bsearch(const void *key, const void *items, size_t count, size_t size,
              int (*compare)(const void *, const void *)) {
    for (char *first = items; count;) {
        char *middle = first + (long)(count / 2) * size;
        int order = compare(key, middle);
        if (!order) return middle;
        if (order > 0) first = middle + size;
        count = order > 0 ? count - count / 2 - 1 : count / 2;
    }
    return 0;
}
void *lfind(const void *key, const void *items, size_t *count, size_t size,
            int (*compare)(const void *, const void *)) {
    for (long i = 0; i < *count; i++)
        if (!compare(key, (char *)items + i * size)) return (char *)items + i * size;
    return 0;
}
void *lsearch(const void *key, void *items, size_t *count, size_t size,
              int (*compare)(const void *, const void *)) {
    void *found = lfind(key, items, count, size, compare);
    return found ? found : memcpy((char *)items + (long)size * (*count)++, key, size);
}
