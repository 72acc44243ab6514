/* Read before every program: what stands in for the calls that the system's C library lacks, or
 * would make on the terminal. source/names.rs renames them in the program's copy.
 *
 * It includes nothing, so that a program gets only the names that it asks for. A FILE is a void. */
#ifndef FANGKUAI_H
#define FANGKUAI_H

#ifdef __cplusplus
#define FANGKUAI_BEGIN extern "C" {
#define FANGKUAI_END }
#define FANGKUAI_DEFAULT(value) = value
#else
#define FANGKUAI_BEGIN
#define FANGKUAI_END
#define FANGKUAI_DEFAULT(value)
#endif

#define fangkuai_RAND_MAX 32767
#define fangkuai_CLK_TCK 1000
#define fangkuai_CLOCKS_PER_SEC fangkuai_CLK_TCK

FANGKUAI_BEGIN
int fangkuai_printf(const char *format, ...);
int fangkuai_vprintf(const char *format, __builtin_va_list arguments);
int fangkuai_fprintf(void *file, const char *format, ...);
int fangkuai_vfprintf(void *file, const char *format, __builtin_va_list arguments);
int fangkuai_puts(const char *text);
int fangkuai_fputs(const char *text, void *file);
int fangkuai_putchar(int c);
int fangkuai_fputchar(int c);
int fangkuai_putc(int c, void *file);
int fangkuai_fputc(int c, void *file);
__SIZE_TYPE__ fangkuai_fwrite(const void *data, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void *file);
void fangkuai_perror(const char *text);

int fangkuai_scanf(const char *format, ...);
int fangkuai_fscanf(void *file, const char *format, ...);
char *fangkuai_gets(char *text);
char *fangkuai_fgets(char *text, int size, void *file);
int fangkuai_getchar(void);
int fangkuai_fgetchar(void);
int fangkuai_getc(void *file);
int fangkuai_fgetc(void *file);
int fangkuai_ungetc(int c, void *file);
__SIZE_TYPE__ fangkuai_fread(void *data, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void *file);
int fangkuai_fflush(void *file);
int fangkuai_flushall(void);

void *fangkuai_open_file(const char *path, const char *mode, void *reused);
#define fangkuai_fopen(path, mode) ((FILE *)fangkuai_open_file(path, mode, 0))
#define fangkuai_freopen(path, mode, file) ((FILE *)fangkuai_open_file(path, mode, file))
int fangkuai_fclose(void *file);
int fangkuai_fcloseall(void);
int fangkuai_feof(void *file);
int fangkuai_fseek(void *file, long offset, int origin);
long fangkuai_ftell(void *file);
void fangkuai_rewind(void *file);
int fangkuai_remove(const char *path);
int fangkuai_rename(const char *from, const char *to);

int fangkuai_rand(void);
void fangkuai_srand(unsigned seed);
int fangkuai_random(int limit);
void fangkuai_randomize(void);
long fangkuai_clock(void);
unsigned fangkuai_sleep(unsigned seconds);
int fangkuai_usleep(unsigned microseconds);
int fangkuai_system(const char *command);

char *fangkuai_itoa(int number, char *text, int radix);
char *fangkuai_ltoa(long number, char *text, int radix);
char *fangkuai_ultoa(unsigned long number, char *text, int radix);
char *fangkuai_strupr(char *text);
char *fangkuai_strlwr(char *text);
char *fangkuai_strrev(char *text);
char *fangkuai_strset(char *text, int c);
char *fangkuai_strnset(char *text, int c, __SIZE_TYPE__ count);
int fangkuai_stricmp(const char *a, const char *b);
int fangkuai_strcmpi(const char *a, const char *b);
int fangkuai_strnicmp(const char *a, const char *b, __SIZE_TYPE__ count);
int fangkuai_strncmpi(const char *a, const char *b, __SIZE_TYPE__ count);
char *fangkuai__strdate(char *text);
char *fangkuai__strtime(char *text);

/* The screen and keyboard as bytes, for the streams of C++. */
void fangkuai_write_screen(const char *text, __SIZE_TYPE__ length);
int fangkuai_read_line(char *text, int size);
FANGKUAI_END

#endif
