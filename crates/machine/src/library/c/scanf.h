// stdio.h's scanf and its kin. The streams read their numbers in the same way.

// What `radix` may be besides a base: whatever a prefix of 0 or 0x says, or a float.
enum { __ANY_RADIX = 0, __FLOAT_RADIX = -1, __NUMBER_ROOM = 80 };

void __skip_spaces(FILE *file) {
    while (isspace(__peek(file)))
        __get(file);
}
// Reads the characters of a number into `text`. Returns how many of them are digits.
int __number_text(FILE *file, char *text, int width, int radix) {
    int length = 0, digits = 0, has_point = 0, has_exponent = 0;
    int is_float = radix == __FLOAT_RADIX;
    while (length < width && length < __NUMBER_ROOM - 1) {
        int c = tolower(__peek(file));
        int last = length ? tolower(text[length - 1]) : 0;
        if (radix == __ANY_RADIX && isdigit(c)) radix = c == '0' ? 8 : 10;
        if (__digit(c) < (is_float ? 10 : radix)) {
            digits++;
        } else if (c == '-' || c == '+') {
            if (length && !(is_float && last == 'e')) break;
        } else if (is_float && c == '.' && !has_point && !has_exponent) {
            has_point = 1;
        } else if (is_float && c == 'e' && digits && !has_exponent) {
            has_exponent = 1;
        } else if (c == 'x' && last == '0' && digits == 1 && (radix == 8 || radix == 16)) {
            radix = 16;
        } else {
            break;
        }
        text[length++] = __get(file);
    }
    text[length] = 0;
    return digits;
}

// One conversion of a format, such as `%5ld` or `%[^,]`.
struct __conversion {
    int skips, width, longs, is_short, letter;
    const char *set, *set_end;
};
// `format` is just after the `%`. Returns the place after the conversion.
const char *__read_conversion(const char *format, __conversion &own) {
    own.skips = *format == '*';
    own.width = own.longs = own.is_short = 0;
    for (format += own.skips; isdigit(*format); format++)
        own.width = 10 * own.width + *format - '0';
    for (; *format && strchr("hlLFN", *format); format++) {
        if (*format == 'l') own.longs += 1;
        if (*format == 'L') own.longs += 2;
        if (*format == 'h') own.is_short = 1;
    }
    own.letter = *format;
    if (!own.width) own.width = own.letter == 'c' ? 1 : INT_MAX;
    if (own.letter == '[') {
        own.set = ++format;
        if (*format == '^') format++;
        // A `]` that comes first is a member.
        if (*format) format++;
        format += strcspn(format, "]");
        own.set_end = format;
    }
    return *format ? format + 1 : format;
}
int __in_set(const char *set, const char *end, int c) {
    int is_negated = *set == '^';
    for (set += is_negated; set < end; set++) {
        int first = *set & 0xFF, last = first;
        if (set[1] == '-' && set + 2 < end) {
            set += 2;
            last = *set & 0xFF;
        }
        if (c >= first && c <= last) return !is_negated;
    }
    return is_negated;
}

// These three return whether there was something to read. `target` is not used after a `*`.
int __scan_text(FILE *file, __conversion &own, char *target) {
    int length = 0;
    for (; length < own.width; length++) {
        int c = __peek(file);
        if (c == EOF || (own.letter == 's' && isspace(c))) break;
        if (own.letter == '[' && !__in_set(own.set, own.set_end, c)) break;
        __get(file);
        if (!own.skips) target[length] = c;
    }
    if (length && !own.skips && own.letter != 'c') target[length] = 0;
    return length > 0;
}
int __scan_float(FILE *file, __conversion &own, void *target) {
    char text[__NUMBER_ROOM];
    if (!__number_text(file, text, own.width, __FLOAT_RADIX)) return 0;
    if (own.skips) return 1;
    if (own.longs > 1)
        *(long double *)target = atof(text);
    else if (own.longs)
        *(double *)target = atof(text);
    else
        *(float *)target = atof(text);
    return 1;
}
int __scan_whole(FILE *file, __conversion &own, void *target) {
    char text[__NUMBER_ROOM];
    int radix = 10;
    if (strchr("xXp", own.letter)) radix = 16;
    if (strchr("oO", own.letter)) radix = 8;
    if (strchr("iI", own.letter)) radix = __ANY_RADIX;
    if (!__number_text(file, text, own.width, radix)) return 0;
    if (own.skips) return 1;
    long long number = strtoll(text, 0, radix);
    if (own.longs > 1 && !__TURBO)
        *(long long *)target = number;
    else if (own.longs || strchr("DIUO", own.letter))
        *(long *)target = number;
    else if (own.is_short)
        *(short *)target = number;
    else
        *(int *)target = number;
    return 1;
}
int __scan(FILE *file, __conversion &own, char *target) {
    if (own.letter == 's' || own.letter == '[') return __scan_text(file, own, target);
    // A missing `&` passes an int, which is shorter than a pointer. It crashes as a null one does.
    if (__TURBO && !own.skips && FP_SEG(target) == 0) *(int *)0 = 0;
    if (own.letter == 'c') return __scan_text(file, own, target);
    if (strchr("feEgG", own.letter)) return __scan_float(file, own, target);
    return strchr("diuoxXpDIUO", own.letter) && __scan_whole(file, own, target);
}

int vfscanf(FILE *file, const char *format, char *arguments) {
    char **targets = (char **)arguments;
    int assigned = 0;
    while (*format) {
        int c = *format++ & 0xFF;
        if (isspace(c)) {
            __skip_spaces(file);
            continue;
        }
        if (c != '%' || *format == '%') {
            if (c == '%') format++;
            if (__peek(file) == EOF && !assigned) return EOF;
            if (__peek(file) != c) break;
            __get(file);
            continue;
        }
        __conversion own;
        format = __read_conversion(format, own);
        if (!own.letter) break;
        char *target = own.skips ? 0 : *targets++;
        if (own.letter == 'n') {
            if (!own.skips) *(int *)target = ftell(file);
            continue;
        }
        if (own.letter != 'c' && own.letter != '[') __skip_spaces(file);
        if (__peek(file) == EOF) return assigned ? assigned : EOF;
        if (!__scan(file, own, target)) break;
        if (!own.skips) assigned++;
    }
    return assigned;
}
int scanf(const char *format, ...) { return vfscanf(stdin, format, __arguments); }
int fscanf(FILE *file, const char *format, ...) { return vfscanf(file, format, __arguments); }
int vscanf(const char *format, char *arguments) { return vfscanf(stdin, format, arguments); }
int vsscanf(const char *text, const char *format, char *arguments) {
    FILE *file = __file(__open_memory());
    fputs(text, file);
    int assigned = vfscanf(file, format, arguments);
    __close(file);
    return assigned;
}
int sscanf(const char *text, const char *format, ...) { return vsscanf(text, format, __arguments); }
