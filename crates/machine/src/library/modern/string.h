// <string>.

class string {
    enum { __FIRST_ROOM = 15 };
    char *__text;
    size_t __size, __room;
    void __start() {
        __text = (char *)malloc(__FIRST_ROOM + 1);
        __size = 0;
        __room = __FIRST_ROOM;
    }
    size_t __found(const char *at) const { return at ? at - __text : npos; }

  public:
    static const size_t npos = -1;
    typedef char *iterator;
    typedef size_t size_type;
    string() { __start(); }
    string(const char *text) {
        __start();
        append(text, strlen(text));
    }
    string(const char *text, size_t count) {
        __start();
        append(text, count);
    }
    string(const char *first, const char *end) {
        __start();
        append(first, end - first);
    }
    string(size_t count, char c) {
        __start();
        resize(count, c);
    }
    string(const string &other) {
        __start();
        append(other);
    }
    ~string() { free(__text); }
    string &operator=(const string &other) {
        if (this != &other) {
            clear();
            append(other);
        }
        return *this;
    }
    string &operator=(char c) {
        clear();
        return *this += c;
    }
    size_t size() const { return __size; }
    size_t length() const { return __size; }
    bool empty() const { return !__size; }
    char *c_str() const { return __text; }
    char *data() const { return __text; }
    char *begin() const { return __text; }
    char *end() const { return __text + __size; }
    char &operator[](size_t index) const { return __text[index]; }
    char &at(size_t index) const {
        if (index >= __size) __out_of_range(index, __size);
        return __text[index];
    }
    char &front() const { return *__text; }
    char &back() const { return at(__size - 1); }
    void reserve(size_t room) {
        if (room > __room) __text = (char *)realloc(__text, (__room = 2 * room) + 1);
    }
    void resize(size_t count, char c = 0) {
        reserve(count);
        if (count > __size) memset(end(), c, count - __size);
        __text[__size = count] = 0;
    }
    void clear() { resize(0); }
    string &append(const char *text, size_t count) {
        resize(__size + count);
        memcpy(end() - count, text, count);
        return *this;
    }
    string &append(const string &other) { return append(other.__text, other.__size); }
    string &operator+=(const string &other) { return append(other); }
    string &operator+=(char c) {
        resize(__size + 1, c);
        return *this;
    }
    void push_back(char c) { *this += c; }
    void pop_back() {
        if (__size) resize(__size - 1);
    }
    string substr(size_t first = 0, size_t count = npos) const {
        if (first > __size) __out_of_range(first, __size);
        return string(__text + first, min(count, __size - first));
    }
    string &replace(size_t first, size_t count, const string &other) {
        return *this = substr(0, first).append(other).append(
                   substr(first + min(count, __size - first)));
    }
    string &insert(size_t first, const string &other) { return replace(first, 0, other); }
    string &erase(size_t first = 0, size_t count = npos) { return replace(first, count, ""); }
    char *erase(char *at) {
        size_t index = at - __text;
        erase(index, 1);
        return __text + index;
    }
    size_t find(const string &part, size_t first = 0) const {
        return first > __size ? npos : __found(strstr(__text + first, part.__text));
    }
    size_t find(char c, size_t first = 0) const {
        return first > __size ? npos : __found(strchr(__text + first, c));
    }
    size_t rfind(char c) const { return __found(strrchr(__text, c)); }
    int compare(const string &other) const { return strcmp(__text, other.__text); }
};
string operator+(const string &a, const string &b) {
    string sum = a;
    return sum += b;
}
string operator+(const string &a, char b) {
    string sum = a;
    return sum += b;
}
string operator+(char a, const string &b) {
    string sum(1, a);
    return sum += b;
}
bool operator==(const string &a, const string &b) { return a.compare(b) == 0; }
bool operator!=(const string &a, const string &b) { return a.compare(b) != 0; }
bool operator<(const string &a, const string &b) { return a.compare(b) < 0; }
bool operator>(const string &a, const string &b) { return a.compare(b) > 0; }
bool operator<=(const string &a, const string &b) { return a.compare(b) <= 0; }
bool operator>=(const string &a, const string &b) { return a.compare(b) >= 0; }
ostream &operator<<(ostream &out, const string &text) {
    return out.__padded(text.c_str(), text.size());
}
istream &operator>>(istream &in, string &text) {
    if (in.__start(1))
        for (text.clear(); in.peek() != EOF && !isspace(in.peek());)
            text += (char)in.get();
    return in;
}
istream &getline(istream &in, string &text, char end = '\n') {
    text.clear();
    if (in.__start(0))
        for (int c; in.peek() != EOF && (c = in.get()) != (end & 0xFF);)
            text += (char)c;
    return in;
}
string to_string(int number) {
    char text[__FLOAT_ROOM];
    sprintf(text, "%d", number);
    return text;
}
string to_string(unsigned number) {
    char text[__FLOAT_ROOM];
    sprintf(text, "%u", number);
    return text;
}
string to_string(long number) {
    char text[__FLOAT_ROOM];
    sprintf(text, "%ld", number);
    return text;
}
string to_string(unsigned long number) {
    char text[__FLOAT_ROOM];
    sprintf(text, "%lu", number);
    return text;
}
string to_string(long long number) {
    char text[__FLOAT_ROOM];
    sprintf(text, "%lld", number);
    return text;
}
string to_string(double number) {
    char text[__FLOAT_ROOM];
    sprintf(text, "%f", number);
    return text;
}
int stoi(const string &text) { return atoi(text.c_str()); }
long stol(const string &text) { return atol(text.c_str()); }
long long stoll(const string &text) { return atoll(text.c_str()); }
float stof(const string &text) { return atof(text.c_str()); }
double stod(const string &text) { return atof(text.c_str()); }
