// <vector>, <stack> and <queue>.

void __out_of_range(long index, long size);
template <class T> class vector {
    T *__items;
    size_t __size, __room;

  public:
    typedef T *iterator;
    typedef const T *const_iterator;
    typedef size_t size_type;
    vector() {
        __items = 0;
        __size = __room = 0;
    }
    explicit vector(size_t count) {
        __items = 0;
        __size = __room = 0;
        resize(count);
    }
    vector(size_t count, const T &value) {
        __items = 0;
        __size = __room = 0;
        resize(count, value);
    }
    vector(const vector &other) {
        __items = 0;
        __size = __room = 0;
        *this = other;
    }
    vector(const T *first, const T *end) {
        __items = 0;
        __size = __room = 0;
        while (first < end)
            push_back(*first++);
    }
    ~vector() {
        clear();
        free(__items);
    }
    vector &operator=(const vector &other) {
        if (this != &other) {
            clear();
            for (size_t i = 0; i < other.__size; i++)
                push_back(other.__items[i]);
        }
        return *this;
    }
    bool operator==(const vector &other) const {
        size_t same = 0;
        while (same < __size && same < other.__size && __items[same] == other.__items[same])
            same++;
        return same == __size && same == other.__size;
    }
    bool operator!=(const vector &other) const { return !(*this == other); }
    size_t size() const { return __size; }
    bool empty() const { return !__size; }
    T *begin() const { return __items; }
    T *end() const { return __items + __size; }
    T *data() const { return __items; }
    T &operator[](size_t index) const { return __items[index]; }
    T &at(size_t index) const {
        if (index >= __size) __out_of_range(index, __size);
        return __items[index];
    }
    T &front() const { return at(0); }
    T &back() const { return at(__size - 1); }
    void reserve(size_t room) {
        if (room <= __room) return;
        T *items = (T *)__allocate(room, sizeof(T));
        for (size_t i = 0; i < __size; i++) {
            new (items + i) T(__items[i]);
            __items[i].~T();
        }
        free(__items);
        __items = items;
        __room = room;
    }
    void push_back(const T &value) {
        if (__size < __room) {
            new (__items + __size) T(value);
            __size++;
            return;
        }
        T copy = value;
        reserve(2 * __room + 4);
        push_back(copy);
    }
    void __append(const T &value) { push_back(value); }
    void emplace_back(const T &value) { push_back(value); }
    void pop_back() {
        if (__size) __items[--__size].~T();
    }
    void clear() {
        while (__size)
            pop_back();
    }
    void resize(size_t count, const T &value) {
        while (__size > count)
            pop_back();
        while (__size < count)
            push_back(value);
    }
    void resize(size_t count) { resize(count, T()); }
    void assign(size_t count, const T &value) {
        clear();
        resize(count, value);
    }
    T *erase(T *first, T *last) {
        for (T *to = first, *from = last; from < end();)
            *to++ = *from++;
        for (int count = last - first; count > 0; count--)
            pop_back();
        return first;
    }
    T *erase(T *item) { return erase(item, item + 1); }
    T *insert(T *place, const T &value) {
        size_t index = place - __items;
        push_back(value);
        for (size_t i = __size - 1; i > index; i--)
            std::swap(__items[i], __items[i - 1]);
        return __items + index;
    }
};
template <class T> class stack {
    vector<T> __items;

  public:
    size_t size() const { return __items.size(); }
    bool empty() const { return __items.empty(); }
    T &top() { return __items.back(); }
    void push(const T &value) { __items.push_back(value); }
    void pop() { __items.pop_back(); }
};
template <class T> class queue {
    vector<T> __items;
    size_t __first;

  public:
    queue() { __first = 0; }
    size_t size() const { return __items.size() - __first; }
    bool empty() const { return !size(); }
    T &front() { return __items.at(__first); }
    T &back() { return __items.back(); }
    void push(const T &value) { __items.push_back(value); }
    void pop() {
        if (++__first > size()) {
            __items.erase(__items.begin(), __items.begin() + __first);
            __first = 0;
        }
    }
};
