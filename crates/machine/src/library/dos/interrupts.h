// Interrupts, and the registers that `asm` lines and names such as _AX work on.

struct WORDREGS {
    unsigned short ax, bx, cx, dx, si, di, cflag, flags;
};
struct BYTEREGS {
    unsigned char al, ah, bl, bh, cl, ch, dl, dh;
};
union REGS {
    WORDREGS x;
    BYTEREGS h;
};
struct SREGS {
    unsigned short es, cs, ss, ds;
};
struct REGPACK {
    unsigned short r_ax, r_bx, r_cx, r_dx, r_bp, r_si, r_di, r_ds, r_es, r_flags;
};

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

// The stack of `asm push` and `asm pop`.
enum { __MOST_PUSHED = 64 };
unsigned __pushed[__MOST_PUSHED];
unsigned char __pushed_count;
void __push(unsigned value) { __pushed[__pushed_count++ % __MOST_PUSHED] = value; }
unsigned __pop() { return __pushed[--__pushed_count % __MOST_PUSHED]; }

enum { __BIOS_VIDEO = 0x10, __BIOS_KEYBOARD = 0x16, __BIOS_CLOCK = 0x1A, __DOS = 0x21 };
enum {
    __ZERO_FLAG = 0x40,
    __SET_COLORS = 0x1012,
    __COLOR_INDEX_PORT = 0x3C8,
    __COLOR_LEVEL_PORT = 0x3C9
};
enum {
    __DOS_READ_ECHOED = 0x01,
    __DOS_READ_RAW = 0x07,
    __DOS_READ = 0x08,
    __DOS_PRINT = 0x09,
    __DOS_HAS_KEY = 0x0B,
    __DOS_DROP_KEYS = 0x0C,
    __DOS_DRIVE = 0x19,
    __DOS_DATE = 0x2A,
    __DOS_TIME = 0x2C,
    __DOS_VERSION = 0x30,
    __DOS_EXIT = 0x4C
};
// The PC has the other interrupts. Those here need the program's memory, or the library.
void __interrupt(int number, long ax, long bx, long cx, long dx);
void __call_pc(int number, REGS &r) {
    int words[4];
    __interrupt(number, r.x.ax, r.x.bx, r.x.cx, r.x.dx);
    __reply_ints(words);
    r.x.ax = words[0];
    r.x.bx = words[1];
    r.x.cx = words[2];
    r.x.dx = words[3];
}
void __call_dos(REGS &r, SREGS *segments) {
    dosdate_t day;
    dostime_t now;
    switch (r.h.ah) {
    case __DOS_READ_ECHOED: r.h.al = getche(); break;
    case __DOS_READ_RAW:
    case __DOS_READ: r.h.al = getch(); break;
    case __DOS_HAS_KEY: r.h.al = kbhit(); break;
    case __DOS_DRIVE: r.h.al = getdisk(); break;
    case __DOS_VERSION: r.x.ax = _osmajor; break;
    case __DOS_EXIT: exit(r.h.al); break;
    case __DOS_PRINT:
        for (char *text = (char *)MK_FP(segments->ds, r.x.dx); *text && *text != '$'; text++)
            putchar(*text);
        break;
    case __DOS_DROP_KEYS:
        while (kbhit())
            getch();
        break;
    case __DOS_DATE:
        _dos_getdate(&day);
        r.x.cx = day.year;
        r.h.dh = day.month;
        r.h.dl = day.day;
        r.h.al = day.dayofweek;
        break;
    case __DOS_TIME:
        _dos_gettime(&now);
        r.h.ch = now.hour;
        r.h.cl = now.minute;
        r.h.dh = now.second;
        r.h.dl = now.hsecond;
        break;
    default: __call_pc(__DOS, r);
    }
}
int int86x(int number, const REGS *in, REGS *out, SREGS *segments) {
    REGS r = *in;
    r.x.cflag = r.x.flags = 0;
    number &= 0xFF;
    if (__vectors[number]) {
        __vectors[number]();
    } else if (number == __BIOS_KEYBOARD) {
        r.x.ax = bioskey(r.h.ah);
        r.x.flags = r.x.ax ? 0 : __ZERO_FLAG;
    } else if (number == __BIOS_CLOCK && r.h.ah == _TIME_GETCLOCK) {
        long ticks = biostime(_TIME_GETCLOCK, 0);
        r.x.cx = ticks >> 16;
        r.x.dx = ticks;
    } else if (number == __BIOS_VIDEO && r.x.ax == __SET_COLORS) {
        outportb(__COLOR_INDEX_PORT, r.x.bx);
        for (unsigned i = 0; i < 3 * r.x.cx; i++)
            outportb(__COLOR_LEVEL_PORT, peekb(segments->es, r.x.dx + i));
    } else if (number == __DOS) {
        __call_dos(r, segments);
    } else {
        __call_pc(number, r);
    }
    *out = r;
    return r.x.ax;
}
int int86(int number, const REGS *in, REGS *out) { return int86x(number, in, out, &__segments); }
int intdos(const REGS *in, REGS *out) { return int86(__DOS, in, out); }
int intdosx(const REGS *in, REGS *out, SREGS *segments) { return int86x(__DOS, in, out, segments); }
int bdos(int function, unsigned dx, unsigned al) {
    REGS r = {{function << 8 | al, 0, 0, dx}};
    return intdos(&r, &r);
}
void geninterrupt(int number) { int86(number, &__registers, &__registers); }
void segread(SREGS *segments) { *segments = __segments; }
void intr(int number, REGPACK *pack) {
    REGS r = {{pack->r_ax, pack->r_bx, pack->r_cx, pack->r_dx}};
    SREGS segments = {pack->r_es, 0, 0, pack->r_ds};
    int86x(number, &r, &r, &segments);
    pack->r_ax = r.x.ax;
    pack->r_bx = r.x.bx;
    pack->r_cx = r.x.cx;
    pack->r_dx = r.x.dx;
    pack->r_flags = r.x.flags;
}
