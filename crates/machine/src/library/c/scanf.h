// stdio.h's scanf and its kin.

void __skip_spaces(FILE *file) {
    while (isspace(__peek(file)))
        __get(file);
}
// Reads the characters of a number into `text`. A radix of -1 means a float. Returns whether there
// was a digit.
int __number_text(FILE *file, char *text, int width, int radix) {
    int length = 0, digits = 0, has_point = 0, has_exponent = 0;
    for (text[0] = 0; length < width && length < 79; text[++length] = 0) {
        int c = __peek(file), last = length ? text[length - 1] | 32 : 0;
        if (!radix && isdigit(c)) radix = c == '0' ? 8 : 10;
        if (__digit(c) < (radix < 0 ? 10 : radix))
            digits++;
        else if (c == '-' || c == '+') {
            if (length && (radix >= 0 || last != 'e')) break;
        } else if (radix < 0 && c == '.' && !has_point && !has_exponent)
            has_point = 1;
        else if (radix < 0 && (c | 32) == 'e' && digits && !has_exponent)
            has_exponent = 1;
        else if ((c | 32) == 'x' && last == '0' && digits == 1 && (radix == 8 || radix == 16))
            radix = 16;
        else
            break;
        text[length] = __get(file);
    }
    return digits;
}
int __in_set(const char *set, const char *end, int c) {
    int is_negated = *set == '^';
    for (set += is_negated; set < end; set++) {
        if (set[1] == '-' && set + 2 < end) {
            if (c >= *set && c <= set[2]) return !is_negated;
            set += 2;
        } else if ((*set & 255) == c)
            return !is_negated;
    }
    return is_negated;
}
int vfscanf(FILE *file, const char *format, char *arguments) {
    void **next = (void **)arguments;
    int assigned = 0;
    for (; *format; format++) {
        if (isspace(*format)) {
            __skip_spaces(file);
            continue;
        }
        if (*format != '%' || *++format == '%') {
            if (__peek(file) != (*format & 255)) break;
            __get(file);
            continue;
        }
        int skips = *format == '*', width = 0, longs = 0, shorts = 0;
        for (format += skips; isdigit(*format); format++)
            width = 10 * width + *format - '0';
        for (; *format && strchr("hlLFN", *format); format++)
            longs += (*format == 'l') + 2 * (*format == 'L'), shorts += *format == 'h';
        int letter = *format;
        if (!letter) break;
        if (letter == 'n') {
            *(int *)*next++ = ftell(file);
            continue;
        }
        if (letter != 'c' && letter != '[') __skip_spaces(file);
        if (__peek(file) == EOF) return assigned ? assigned : EOF;
        if (!width) width = letter == 'c' ? 1 : INT_MAX;
        char *target = skips ? 0 : (char *)*next++, text[80];
        // A missing `&` passes a number, which may be shorter than a pointer.
        if (__TURBO && !skips && (unsigned long)target < 0x10000 && letter != 's' && letter != '[')
            *(int *)0 = 0;
        if (letter == 'c' || letter == 's' || letter == '[') {
            const char *set = format + 1;
            if (letter == '[')
                for (format += 2 + (*set == '^'); *format && *format != ']';)
                    format++;
            int length = 0;
            for (int c; length < width && (c = __peek(file)) != EOF; length++) {
                if (letter == 's' ? isspace(c) : letter == '[' && !__in_set(set, format, c)) break;
                __get(file);
                if (!skips) target[length] = c;
            }
            if (!length) break;
            if (!skips && letter != 'c') target[length] = 0;
            if (!*format) format--;
        } else if (strchr("feEgG", letter)) {
            if (!__number_text(file, text, width, -1)) break;
            if (skips) continue;
            if (longs > 1)
                *(long double *)target = atof(text);
            else if (longs)
                *(double *)target = atof(text);
            else
                *(float *)target = atof(text);
        } else {
            int radix = (letter | 32) == 'x' || letter == 'p' ? 16
                        : (letter | 32) == 'o'                ? 8
                        : (letter | 32) == 'i'                ? 0
                                                              : 10;
            if (!strchr("diuoxXpDIUO", letter) || !__number_text(file, text, width, radix)) break;
            if (skips) continue;
            long long number = strtoll(text, 0, radix);
            if (longs > 1 && !__TURBO)
                *(long long *)target = number;
            else if (longs || strchr("DIUO", letter))
                *(long *)target = number;
            else if (shorts)
                *(short *)target = number;
            else
                *(int *)target = number;
        }
        assigned += !skips;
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
