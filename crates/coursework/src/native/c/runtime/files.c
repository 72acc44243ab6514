/* stdio.h. The standard streams are the window, and names are those of DOS. As under DOS, using a
 * file that failed to open does no harm. */

static int is_screen(void *file) { return file == stderr || (file == stdout && !output_is_file); }

int fangkuai_vfprintf(void *file, const char *format, va_list arguments) {
    if (is_screen(file)) return print(fangkuai_write_screen, format, arguments);
    return file ? vfprintf(file, format, arguments) : EOF;
}

size_t fangkuai_fwrite(const void *data, size_t size, size_t count, void *file) {
    if (!is_screen(file)) return file ? fwrite(data, size, count, file) : 0;
    fangkuai_write_screen(data, size * count);
    return count;
}

int fangkuai_fputs(const char *text, void *file) {
    return fangkuai_fwrite(text, 1, strlen(text), file) == strlen(text) ? 0 : EOF;
}

int fangkuai_fputc(int c, void *file) { return fangkuai_fwrite(&(char){c}, 1, 1, file) ? c & 0xFF : EOF; }
int fangkuai_putc(int c, void *file) { return fangkuai_fputc(c, file); }
int fangkuai_putchar(int c) { return fangkuai_fputc(c, stdout); }
int fangkuai_fputchar(int c) { return fangkuai_fputc(c, stdout); }
int fangkuai_puts(const char *text) { return fangkuai_printf("%s\n", text); }
void fangkuai_perror(const char *text) { fangkuai_printf("%s: %s\n", text, strerror(errno)); }

int fangkuai_vprintf(const char *format, va_list arguments) {
    return fangkuai_vfprintf(stdout, format, arguments);
}

int fangkuai_printf(const char *format, ...) { WITH_ARGUMENTS(fangkuai_vprintf(format, arguments)); }

int fangkuai_fprintf(void *file, const char *format, ...) {
    WITH_ARGUMENTS(fangkuai_vfprintf(file, format, arguments));
}

int fangkuai_scanf(const char *format, ...) { WITH_ARGUMENTS(scan_typed(format, arguments)); }

int fangkuai_fscanf(void *file, const char *format, ...) {
    WITH_ARGUMENTS(file == stdin ? scan_typed(format, arguments)
                   : file        ? vfscanf(file, format, arguments)
                                 : EOF);
}

int fangkuai_fgetc(void *file) { return file == stdin ? read_typed() : file ? fgetc(file) : EOF; }
int fangkuai_getc(void *file) { return fangkuai_fgetc(file); }
int fangkuai_getchar(void) { return read_typed(); }
int fangkuai_fgetchar(void) { return read_typed(); }

int fangkuai_ungetc(int c, void *file) {
    if (file != stdin) return file ? ungetc(c, file) : EOF;
    return typed_next && c != EOF ? (unsigned char)(typed[--typed_next] = c) : EOF;
}

char *fangkuai_fgets(char *text, int size, void *file) {
    int length = 0, c = 0;
    while (length < size - 1 && c != '\n' && (c = fangkuai_fgetc(file)) != EOF) text[length++] = c;
    if (length) text[length] = 0;
    return length ? text : 0;
}

char *fangkuai_gets(char *text) {
    if (!fangkuai_fgets(text, sizeof typed, stdin)) return 0;
    text[strcspn(text, "\n")] = 0;
    return text;
}

size_t fangkuai_fread(void *data, size_t size, size_t count, void *file) {
    if (file != stdin) return file ? fread(data, size, count, file) : 0;
    size_t length = 0;
    while (length < size * count && peek_typed() != EOF) ((char *)data)[length++] = read_typed();
    return size ? length / size : 0;
}

/* Flushing the keyboard drops the rest of its line. */
int fangkuai_fflush(void *file) {
    if (file != stdin) return fflush(file);
    if (!input_is_file) typed_next = typed_length;
    return 0;
}

int fangkuai_flushall(void) { return fangkuai_fflush(stdin) | fflush(0); }
int fangkuai_fcloseall(void) { return fflush(0); }

enum { LONGEST_PATH = 4096 };

static char *find_file(const char *path, int only_read, char found[LONGEST_PATH]) {
    memset(found, 0, LONGEST_PATH);
    ask_with(CALL_find_file, NUMBERS(only_read), STRING(path), found, LONGEST_PATH - 1);
    return found;
}

void *fangkuai_open_file(const char *path, const char *mode, void *reused) {
    char found[LONGEST_PATH];
    find_file(path, mode[0] == 'r' && !strchr(mode, '+'), found);
    if (!reused) return fopen(found, mode);
    FILE *file = freopen(found, mode, reused);
    if (reused == stdin) input_is_file = file != 0;
    if (reused == stdout) output_is_file = file != 0;
    return file;
}

int fangkuai_fclose(void *file) { return file && !is_screen(file) ? fclose(file) : EOF; }
int fangkuai_feof(void *file) { return !file || feof((FILE *)file); }
int fangkuai_fseek(void *file, long offset, int origin) { return file ? fseek(file, offset, origin) : -1; }
long fangkuai_ftell(void *file) { return file ? ftell(file) : -1; }

void fangkuai_rewind(void *file) {
    if (file == stdin) fangkuai_fflush(stdin);
    else if (file) rewind(file);
}

int fangkuai_remove(const char *path) {
    char found[LONGEST_PATH];
    return remove(find_file(path, 0, found));
}

int fangkuai_rename(const char *from, const char *to) {
    char found[2][LONGEST_PATH];
    return rename(find_file(from, 0, found[0]), find_file(to, 0, found[1]));
}
