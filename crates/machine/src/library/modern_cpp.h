// The small part of today's C++ library that coursework uses.

// A string or a text, where a file's name is wanted.
struct __path { const char *text; __path(const char *own) { text = own; } __path(const string &own) { text = own.c_str(); } operator const char *() { return text; } };
ios &left(ios &own) { own.setf(ios::left); return own; }
ios &right(ios &own) { own.setf(ios::right); return own; }
ios &fixed(ios &own) { own.setf(ios::fixed); return own; }
ios &scientific(ios &own) { own.setf(ios::scientific); return own; }
ios &showpoint(ios &own) { own.setf(ios::showpoint); return own; }
ios &showpos(ios &own) { own.setf(ios::showpos); return own; }
ios &boolalpha(ios &own) { own.setf(ios::boolalpha); return own; }
ios &uppercase(ios &own) { own.setf(ios::uppercase); return own; }
ios &noskipws(ios &own) { own.unsetf(ios::skipws); return own; }
ios &noshowpoint(ios &own) { own.unsetf(ios::showpoint); return own; }
long abs(long n) { return n < 0 ? -n : n; }
long long abs(long long n) { return n < 0 ? -n : n; }
float abs(float n) { return n < 0 ? -n : n; }
double abs(double n) { return n < 0 ? -n : n; }
long double abs(long double n) { return n < 0 ? -n : n; }
template <class T> T min(T a, T b) { return b < a ? b : a; }
template <class T> T max(T a, T b) { return a < b ? b : a; }
template <class T> void swap(T &a, T &b) { T old = a; a = b; b = old; }
template <class T> T __gcd(T a, T b) { return b ? __gcd(b, a % b) : a; }
template <class T> void reverse(T *first, T *end) { while (first + 1 < end) swap(*first++, *--end); }
template <class T, class U> U *copy(T *first, T *end, U *to) { while (first < end) *to++ = *first++; return to; }
template <class T, class U> void fill(T *first, T *end, U value) { while (first < end) *first++ = value; }
template <class T, class U> T *find(T *first, T *end, U value) { while (first < end && !(*first == value)) first++; return first; }
template <class T, class U> int count(T *first, T *end, U value) { int n = 0; while (first < end) n += *first++ == value; return n; }
template <class T, class U> U accumulate(T *first, T *end, U sum) { while (first < end) sum = sum + *first++; return sum; }
template <class T> T *min_element(T *first, T *end) { T *best = first; for (; first < end; first++) if (*first < *best) best = first; return best; }
template <class T> T *max_element(T *first, T *end) { T *best = first; for (; first < end; first++) if (*best < *first) best = first; return best; }
template <class T> struct less { bool operator()(const T &a, const T &b) { return a < b; } };
template <class T> struct greater { bool operator()(const T &a, const T &b) { return b < a; } };
template <class T, class F> void sort(T *first, T *end, F is_before) {
    int count = end - first, gap = 1;
    while (gap < count / 9) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        for (int i = gap; i < count; i++)
            for (int j = i; j >= gap && is_before(first[j], first[j - gap]); j -= gap) swap(first[j], first[j - gap]);
}
template <class T> void sort(T *first, T *end) { sort(first, end, less<T>()); }

template <class A, class B> struct pair {
    A first;
    B second;
    pair() : first(), second() {}
    pair(const A &a, const B &b) : first(a), second(b) {}
    bool operator==(const pair &other) const { return first == other.first && second == other.second; }
    bool operator!=(const pair &other) const { return !(*this == other); }
    bool operator<(const pair &other) const { return first < other.first || (!(other.first < first) && second < other.second); }
};
template <class A, class B> pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }

void __out_of_range(long index, long size);
template <class T> class vector {
    T *__items;
    size_t __size, __room;
  public:
    typedef T *iterator;
    typedef const T *const_iterator;
    typedef size_t size_type;
    vector() { __items = 0; __size = __room = 0; }
    explicit vector(size_t count) { __items = 0; __size = __room = 0; resize(count); }
    vector(size_t count, const T &value) { __items = 0; __size = __room = 0; resize(count, value); }
    vector(const vector &other) { __items = 0; __size = __room = 0; *this = other; }
    ~vector() { clear(); free(__items); }
    vector &operator=(const vector &other) {
        if (this != &other) { clear(); for (size_t i = 0; i < other.__size; i++) push_back(other.__items[i]); }
        return *this;
    }
    size_t size() const { return __size; }
    bool empty() const { return !__size; }
    T *begin() const { return __items; }
    T *end() const { return __items + __size; }
    T *data() const { return __items; }
    T &operator[](size_t index) const { return __items[index]; }
    T &at(size_t index) const { if (index >= __size) __out_of_range(index, __size); return __items[index]; }
    T &front() const { return at(0); }
    T &back() const { return at(__size - 1); }
    void reserve(size_t room) {
        if (room <= __room) return;
        T *items = (T *)__allocate(room, sizeof(T));
        for (size_t i = 0; i < __size; i++) { new (items + i) T(__items[i]); __items[i].~T(); }
        free(__items);
        __items = items, __room = room;
    }
    void push_back(const T &value) {
        if (__size < __room) { new (__items + __size) T(value); __size++; return; }
        T copy = value;
        reserve(2 * __room + 4);
        push_back(copy);
    }
    void __append(const T &value) { push_back(value); }
    void emplace_back(const T &value) { push_back(value); }
    void pop_back() { if (__size) __items[--__size].~T(); }
    void clear() { while (__size) pop_back(); }
    void resize(size_t count, const T &value) { while (__size > count) pop_back(); while (__size < count) push_back(value); }
    void resize(size_t count) { resize(count, T()); }
    void assign(size_t count, const T &value) { clear(); resize(count, value); }
    T *erase(T *first, T *last) {
        for (T *to = first, *from = last; from < end();) *to++ = *from++;
        for (int count = last - first; count > 0; count--) pop_back();
        return first;
    }
    T *erase(T *item) { return erase(item, item + 1); }
    T *insert(T *place, const T &value) {
        size_t index = place - __items;
        push_back(value);
        for (size_t i = __size - 1; i > index; i--) std::swap(__items[i], __items[i - 1]);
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
    void pop() { if (++__first > size()) { __items.erase(__items.begin(), __items.begin() + __first); __first = 0; } }
};

class string {
    char *__text;
    size_t __size, __room;
    void __start() { __text = (char *)malloc(16); __size = 0; __room = 15; }
    size_t __found(const char *at) const { return at ? at - __text : npos; }
  public:
    static const size_t npos = -1;
    typedef char *iterator;
    typedef size_t size_type;
    string() { __start(); }
    string(const char *text) { __start(); append(text, strlen(text)); }
    string(const char *text, size_t count) { __start(); append(text, count); }
    string(const char *first, const char *end) { __start(); append(first, end - first); }
    string(size_t count, char c) { __start(); resize(count, c); }
    string(const string &other) { __start(); append(other); }
    ~string() { free(__text); }
    string &operator=(const string &other) { if (this != &other) { clear(); append(other); } return *this; }
    string &operator=(char c) { clear(); return *this += c; }
    size_t size() const { return __size; }
    size_t length() const { return __size; }
    bool empty() const { return !__size; }
    char *c_str() const { return __text; }
    char *data() const { return __text; }
    char *begin() const { return __text; }
    char *end() const { return __text + __size; }
    char &operator[](size_t index) const { return __text[index]; }
    char &at(size_t index) const { if (index >= __size) __out_of_range(index, __size); return __text[index]; }
    char &front() const { return *__text; }
    char &back() const { return at(__size - 1); }
    void reserve(size_t room) { if (room > __room) __text = (char *)realloc(__text, (__room = 2 * room) + 1); }
    void resize(size_t count, char c = 0) { reserve(count); if (count > __size) memset(end(), c, count - __size); __text[__size = count] = 0; }
    void clear() { resize(0); }
    string &append(const char *text, size_t count) { resize(__size + count); memcpy(end() - count, text, count); return *this; }
    string &append(const string &other) { return append(other.__text, other.__size); }
    string &operator+=(const string &other) { return append(other); }
    string &operator+=(char c) { resize(__size + 1, c); return *this; }
    void push_back(char c) { *this += c; }
    void pop_back() { if (__size) resize(__size - 1); }
    string substr(size_t first = 0, size_t count = npos) const {
        if (first > __size) __out_of_range(first, __size);
        return string(__text + first, min(count, __size - first));
    }
    string &replace(size_t first, size_t count, const string &other) { return *this = substr(0, first).append(other).append(substr(first + min(count, __size - first))); }
    string &insert(size_t first, const string &other) { return replace(first, 0, other); }
    string &erase(size_t first = 0, size_t count = npos) { return replace(first, count, ""); }
    char *erase(char *at) { size_t index = at - __text; erase(index, 1); return __text + index; }
    size_t find(const string &part, size_t first = 0) const { return first > __size ? npos : __found(strstr(__text + first, part.__text)); }
    size_t find(char c, size_t first = 0) const { return first > __size ? npos : __found(strchr(__text + first, c)); }
    size_t rfind(char c) const { return __found(strrchr(__text, c)); }
    int compare(const string &other) const { return strcmp(__text, other.__text); }
};
string operator+(const string &a, const string &b) { string sum = a; return sum += b; }
string operator+(const string &a, char b) { string sum = a; return sum += b; }
string operator+(char a, const string &b) { string sum(1, a); return sum += b; }
bool operator==(const string &a, const string &b) { return a.compare(b) == 0; }
bool operator!=(const string &a, const string &b) { return a.compare(b) != 0; }
bool operator<(const string &a, const string &b) { return a.compare(b) < 0; }
bool operator>(const string &a, const string &b) { return a.compare(b) > 0; }
bool operator<=(const string &a, const string &b) { return a.compare(b) <= 0; }
bool operator>=(const string &a, const string &b) { return a.compare(b) >= 0; }
ostream &operator<<(ostream &out, const string &text) { return out.__padded(text.c_str(), text.size()); }
istream &operator>>(istream &in, string &text) {
    if (in.__start(1)) for (text.clear(); in.peek() != EOF && !isspace(in.peek());) text += (char)in.get();
    return in;
}
istream &getline(istream &in, string &text, char end = '\n') {
    text.clear();
    if (in.__start(0)) for (int c; in.peek() != EOF && (c = in.get()) != (end & 255);) text += (char)c;
    return in;
}
string to_string(int number) { char text[400]; sprintf(text, "%d", number); return text; }
string to_string(unsigned number) { char text[400]; sprintf(text, "%u", number); return text; }
string to_string(long number) { char text[400]; sprintf(text, "%ld", number); return text; }
string to_string(unsigned long number) { char text[400]; sprintf(text, "%lu", number); return text; }
string to_string(long long number) { char text[400]; sprintf(text, "%lld", number); return text; }
string to_string(double number) { char text[400]; sprintf(text, "%f", number); return text; }
int stoi(const string &text) { return atoi(text.c_str()); }
long stol(const string &text) { return atol(text.c_str()); }
long long stoll(const string &text) { return atoll(text.c_str()); }
float stof(const string &text) { return atof(text.c_str()); }
double stod(const string &text) { return atof(text.c_str()); }
class stringstream : public iostream {
  public:
    stringstream() { __file = ::__file(__open_memory()); }
    stringstream(const string &text) { __file = 0; str(text); }
    ~stringstream() { __close(__file); }
    string str() { string text(__length(__file), 0); __contents(__file); __reply(text.data()); return text; }
    void str(const string &text) { if (__file) __close(__file); __file = ::__file(__open_memory()); __write(__file, text.data(), text.size()); }
};
typedef stringstream ostringstream;
typedef stringstream istringstream;

// WinBGIm's stream of text for the picture.
stringstream bgiout;
void outstreamxy(int x, int y, stringstream &text = bgiout) {
    for (string line; getline(text, line); y += textheight("X")) { moveto(x, y); outtext(line.c_str()); }
    text.str("");
    text.clear();
}
void outstream(stringstream &text = bgiout) { outstreamxy(getx(), gety(), text); }
