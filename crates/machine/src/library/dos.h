// dos.h: time, interrupts, ports and far memory.

struct WORDREGS { unsigned short ax, bx, cx, dx, si, di, cflag, flags; };
struct BYTEREGS { unsigned char al, ah, bl, bh, cl, ch, dl, dh; };
union REGS { WORDREGS x; BYTEREGS h; };
struct SREGS { unsigned short es, cs, ss, ds; };
struct REGPACK { unsigned short r_ax, r_bx, r_cx, r_dx, r_bp, r_si, r_di, r_ds, r_es, r_flags; };
struct time { unsigned char ti_min, ti_hour, ti_hund, ti_sec; };
struct date { int da_year; char da_day, da_mon; };
struct dostime_t { unsigned char hour, minute, second, hsecond; };
struct dosdate_t { unsigned char day, month; unsigned year; unsigned char dayofweek; };
unsigned _stklen;
unsigned char _osmajor = 5;
unsigned char _osminor;

void __delay(long milliseconds);
void delay(unsigned milliseconds) { __delay(milliseconds); }
void sleep(unsigned seconds) { __delay(1000L * seconds); }
void gettime(struct time *own) {
    tm *now = __now();
    own->ti_hour = now->tm_hour, own->ti_min = now->tm_min, own->ti_sec = now->tm_sec, own->ti_hund = __local_time() / 10 % 100;
}
void _dos_gettime(dostime_t *own) { struct time now; gettime(&now); own->hour = now.ti_hour, own->minute = now.ti_min, own->second = now.ti_sec, own->hsecond = now.ti_hund; }
void getdate(date *own) { tm *now = __now(); own->da_year = now->tm_year + 1900, own->da_day = now->tm_mday, own->da_mon = now->tm_mon + 1; }
void _dos_getdate(dosdate_t *own) { tm *now = __now(); own->year = now->tm_year + 1900, own->day = now->tm_mday, own->month = now->tm_mon + 1, own->dayofweek = now->tm_wday; }
void settime(struct time *own) { __skipped("settime"); }
void setdate(date *own) { __skipped("setdate"); }
void ctrlbrk(int (*handler)()) {}
int setcbrk(int is_on) { return is_on; }
void keep(unsigned char code, unsigned size) { __skipped("keep"); exit(code); }
enum { SIG_DFL, SIG_IGN, SIGINT, SIGFPE = 8 };
void *signal(int number, void *handler) { return 0; }
enum { P_WAIT, P_NOWAIT, P_OVERLAY };
int spawnl(int mode, const char *path, ...) { __skipped("spawnl"); return -1; }
int spawnv(int mode, const char *path, char **arguments) { __skipped("spawnv"); return -1; }
int spawnvp(int mode, const char *path, char **arguments) { __skipped("spawnvp"); return -1; }
int spawnlp(int mode, const char *path, ...) { __skipped("spawnlp"); return -1; }
int getcbrk() { return 0; }
void harderr(void *handler) {}
void _chain_intr(__handler handler) { handler(); }
long dostounix(date *day, struct time *now) { tm own = {now->ti_sec, now->ti_min, now->ti_hour, day->da_day, day->da_mon - 1, day->da_year - 1900}; return mktime(&own); }
int execl(const char *path, ...) { __skipped("execl"); return -1; }

void *MK_FP(unsigned short segment, unsigned short offset) { return (void *)((unsigned long)segment << 16 | offset); }
unsigned FP_SEG(const void *pointer) { return (unsigned long)pointer >> 16; }
unsigned FP_OFF(const void *pointer) { return (unsigned short)pointer; }
int peek(unsigned segment, unsigned offset) { return *(short *)MK_FP(segment, offset); }
char peekb(unsigned segment, unsigned offset) { return *(char *)MK_FP(segment, offset); }
void poke(unsigned segment, unsigned offset, int value) { *(short *)MK_FP(segment, offset) = value; }
void pokeb(unsigned segment, unsigned offset, char value) { *(char *)MK_FP(segment, offset) = value; }
void movedata(unsigned from_segment, unsigned from, unsigned to_segment, unsigned to, size_t size) { __move(MK_FP(to_segment, to), MK_FP(from_segment, from), size); }

int __read_port(int port, int has_handler);
void __write_port(int port, int value);
unsigned char inportb(int port) { return __read_port(port, __vectors[9] != 0); }
int inp(int port) { return inportb(port); }
int inport(int port) { return inportb(port) | inportb(port + 1) << 8; }
int inpw(int port) { return inport(port); }
void outportb(int port, unsigned char value) { __write_port(port, value); }
int outp(int port, int value) { __write_port(port, value); return value; }
void outport(int port, int value) { __write_port(port, value); if (port != 0x61) __write_port(port + 1, value >> 8); }
int outpw(int port, int value) { outport(port, value); return value; }

// Handlers. The machine calls `__run_handlers` between two of the program's instructions.

void enable();
void disable();
void __handle_with(void (*function)());
int __next_scan_code();
int __getmouseclick(int kind);
void (*__vectors[256])(...);
void (*__mouse_handlers[10])(int, int);
long __handled_ticks;
void __no_handler(...) {}
void __run_handlers() {
    REGS registers = __registers;
    for (long now = __ticks(); __handled_ticks < now; __handled_ticks++) {
        if (__vectors[8]) __vectors[8]();
        if (__vectors[0x1C]) __vectors[0x1C]();
    }
    while (__vectors[9] && __next_scan_code()) __vectors[9]();
    for (int kind = 0, at[2]; kind < 10; kind++)
        while (__mouse_handlers[kind] && __getmouseclick(0x200 + kind)) { __reply_ints(at); __mouse_handlers[kind](at[0], at[1]); }
    __registers = registers;
}
void __start_handlers() { __handled_ticks = __ticks(); __handle_with(__run_handlers); }
typedef void (*__handler)(...);
__handler getvect(int number) { return __vectors[number & 255] ? __vectors[number & 255] : __no_handler; }
void setvect(int number, __handler handler) { __vectors[number & 255] = handler == __no_handler ? 0 : handler; __start_handlers(); }
__handler _dos_getvect(int number) { return getvect(number); }
void _dos_setvect(int number, __handler handler) { setvect(number, handler); }

// Interrupts, and the registers that `asm` lines and names such as _AX work on.

REGS __registers;
SREGS __segments;
unsigned short _BP;
unsigned short &_AX = __registers.x.ax;
unsigned short &_BX = __registers.x.bx;
unsigned short &_CX = __registers.x.cx;
unsigned short &_DX = __registers.x.dx;
unsigned short &_SI = __registers.x.si;
unsigned short &_DI = __registers.x.di;
unsigned short &_FLAGS = __registers.x.flags;
unsigned char &_AL = __registers.h.al;
unsigned char &_AH = __registers.h.ah;
unsigned char &_BL = __registers.h.bl;
unsigned char &_BH = __registers.h.bh;
unsigned char &_CL = __registers.h.cl;
unsigned char &_CH = __registers.h.ch;
unsigned char &_DL = __registers.h.dl;
unsigned char &_DH = __registers.h.dh;
unsigned short &_ES = __segments.es;
unsigned short &_CS = __segments.cs;
unsigned short &_SS = __segments.ss;
unsigned short &_DS = __segments.ds;
unsigned __pushed[64];
unsigned char __pushed_count;
void __push(unsigned value) { __pushed[__pushed_count++ % 64] = value; }
unsigned __pop() { return __pushed[--__pushed_count % 64]; }
void __interrupt(int number, long ax, long bx, long cx, long dx);
int int86x(int number, const REGS *in, REGS *out, SREGS *segments) {
    REGS r = *in;
    int function = r.h.ah, words[4];
    r.x.cflag = r.x.flags = 0;
    if (__vectors[number &= 255]) __vectors[number]();
    else if (number == 0x16) r.x.flags = (r.x.ax = bioskey(function)) ? 0 : 0x40;
    else if (number == 0x1A && function == 0) { long ticks = biostime(0, 0); r.x.cx = ticks >> 16, r.x.dx = ticks; }
    else if (number == 0x10 && r.x.ax == 0x1012) {
        outportb(0x3C8, r.x.bx);
        for (unsigned i = 0; i < 3 * r.x.cx; i++) outportb(0x3C9, peekb(segments->es, r.x.dx + i));
    } else if (number == 0x21 && function == 0x2C) { struct time now; gettime(&now); r.h.ch = now.ti_hour, r.h.cl = now.ti_min, r.h.dh = now.ti_sec, r.h.dl = now.ti_hund; }
    else if (number == 0x21 && function == 0x2A) { dosdate_t now; _dos_getdate(&now); r.x.cx = now.year, r.h.dh = now.month, r.h.dl = now.day, r.h.al = now.dayofweek; }
    else if (number == 0x21 && (function == 1 || function == 7 || function == 8)) r.h.al = function == 1 ? getche() : getch();
    else if (number == 0x21 && function == 9) for (char *text = (char *)MK_FP(segments->ds, r.x.dx); *text && *text != '$'; text++) putchar(*text);
    else if (number == 0x21 && function == 0x0B) r.h.al = kbhit();
    else if (number == 0x21 && function == 0x0C) while (kbhit()) getch();
    else if (number == 0x21 && function == 0x30) r.x.ax = 5;
    else if (number == 0x21 && function == 0x4C) exit(r.h.al);
    else {
        __interrupt(number, r.x.ax, r.x.bx, r.x.cx, r.x.dx);
        __reply_ints(words);
        r.x.ax = words[0], r.x.bx = words[1], r.x.cx = words[2], r.x.dx = words[3];
    }
    *out = r;
    return r.x.ax;
}
int int86(int number, const REGS *in, REGS *out) { return int86x(number, in, out, &__segments); }
int intdos(const REGS *in, REGS *out) { return int86(0x21, in, out); }
int intdosx(const REGS *in, REGS *out, SREGS *segments) { return int86x(0x21, in, out, segments); }
int bdos(int function, unsigned dx, unsigned al) { REGS r = {{function << 8 | al, 0, 0, dx}}; return intdos(&r, &r); }
void geninterrupt(int number) { int86(number, &__registers, &__registers); }
void segread(SREGS *segments) { *segments = __segments; }
void intr(int number, REGPACK *pack) {
    REGS r = {{pack->r_ax, pack->r_bx, pack->r_cx, pack->r_dx}};
    SREGS segments = {pack->r_es, 0, 0, pack->r_ds};
    int86x(number, &r, &r, &segments);
    pack->r_ax = r.x.ax, pack->r_bx = r.x.bx, pack->r_cx = r.x.cx, pack->r_dx = r.x.dx, pack->r_flags = r.x.flags;
}
