// <algorithm> and <utility>, on pointers.

template <class T> T min(T a, T b) { return b < a ? b : a; }
template <class T> T max(T a, T b) { return a < b ? b : a; }
template <class T> void swap(T &a, T &b) {
    T old = a;
    a = b;
    b = old;
}
template <class T> T __gcd(T a, T b) { return b ? __gcd(b, a % b) : a; }
template <class T> void reverse(T *first, T *end) {
    while (first + 1 < end)
        swap(*first++, *--end);
}
template <class T, class U> U *copy(T *first, T *end, U *to) {
    while (first < end)
        *to++ = *first++;
    return to;
}
template <class T, class U> void fill(T *first, T *end, U value) {
    while (first < end)
        *first++ = value;
}
template <class T, class U> T *find(T *first, T *end, U value) {
    while (first < end && !(*first == value))
        first++;
    return first;
}
template <class T, class U> int count(T *first, T *end, U value) {
    int n = 0;
    while (first < end)
        n += *first++ == value;
    return n;
}
template <class T, class U> U accumulate(T *first, T *end, U sum) {
    while (first < end)
        sum = sum + *first++;
    return sum;
}
template <class T> T *min_element(T *first, T *end) {
    T *best = first;
    for (; first < end; first++)
        if (*first < *best) best = first;
    return best;
}
template <class T> T *max_element(T *first, T *end) {
    T *best = first;
    for (; first < end; first++)
        if (*best < *first) best = first;
    return best;
}
template <class T, class F> F for_each(T *first, T *end, F visit) {
    while (first < end)
        visit(*first++);
    return visit;
}
template <class T, class U, class F> U *transform(T *first, T *end, U *to, F change) {
    while (first < end)
        *to++ = change(*first++);
    return to;
}
template <class T, class U> void replace(T *first, T *end, U old, U value) {
    for (; first < end; first++)
        if (*first == old) *first = value;
}
template <class T, class U> T *lower_bound(T *first, T *end, U value) {
    while (first < end) {
        T *middle = first + (end - first) / 2;
        if (*middle < value)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}
template <class T, class U> T *upper_bound(T *first, T *end, U value) {
    while (first < end) {
        T *middle = first + (end - first) / 2;
        if (value < *middle)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}
template <class T, class U> bool binary_search(T *first, T *end, U value) {
    T *found = lower_bound(first, end, value);
    return found < end && !(value < *found);
}
template <class T> struct less {
    bool operator()(const T &a, const T &b) { return a < b; }
};
template <class T> struct greater {
    bool operator()(const T &a, const T &b) { return b < a; }
};
// Shell's sort, with Knuth's gaps.
template <class T, class F> void sort(T *first, T *end, F is_before) {
    int count = end - first, gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        for (int i = gap; i < count; i++)
            for (int j = i; j >= gap && is_before(first[j], first[j - gap]); j -= gap)
                swap(first[j], first[j - gap]);
}
template <class T> void sort(T *first, T *end) { sort(first, end, less<T>()); }

template <class A, class B> struct pair {
    A first;
    B second;
    pair() : first(), second() {}
    pair(const A &a, const B &b) : first(a), second(b) {}
    bool operator==(const pair &other) const {
        return first == other.first && second == other.second;
    }
    bool operator!=(const pair &other) const { return !(*this == other); }
    bool operator<(const pair &other) const {
        return first < other.first || (!(other.first < first) && second < other.second);
    }
};
template <class A, class B> pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }
