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
unsigned __pushed[64];
unsigned char __pushed_count;
void __push(unsigned value) { __pushed[__pushed_count++ % 64] = value; }
unsigned __pop() { return __pushed[--__pushed_count % 64]; }
void __interrupt(int number, long ax, long bx, long cx, long dx);
int int86x(int number, const REGS *in, REGS *out, SREGS *segments) {
    REGS r = *in;
    int function = r.h.ah, words[4];
    r.x.cflag = r.x.flags = 0;
    if (__vectors[number &= 255])
        __vectors[number]();
    else if (number == 0x16)
        r.x.flags = (r.x.ax = bioskey(function)) ? 0 : 0x40;
    else if (number == 0x1A && function == 0) {
        long ticks = biostime(0, 0);
        r.x.cx = ticks >> 16, r.x.dx = ticks;
    } else if (number == 0x10 && r.x.ax == 0x1012) {
        outportb(0x3C8, r.x.bx);
        for (unsigned i = 0; i < 3 * r.x.cx; i++)
            outportb(0x3C9, peekb(segments->es, r.x.dx + i));
    } else if (number == 0x21 && function == 0x2C) {
        struct time now;
        gettime(&now);
        r.h.ch = now.ti_hour, r.h.cl = now.ti_min, r.h.dh = now.ti_sec, r.h.dl = now.ti_hund;
    } else if (number == 0x21 && function == 0x2A) {
        dosdate_t now;
        _dos_getdate(&now);
        r.x.cx = now.year, r.h.dh = now.month, r.h.dl = now.day, r.h.al = now.dayofweek;
    } else if (number == 0x21 && (function == 1 || function == 7 || function == 8))
        r.h.al = function == 1 ? getche() : getch();
    else if (number == 0x21 && function == 9)
        for (char *text = (char *)MK_FP(segments->ds, r.x.dx); *text && *text != '$'; text++)
            putchar(*text);
    else if (number == 0x21 && function == 0x0B)
        r.h.al = kbhit();
    else if (number == 0x21 && function == 0x0C)
        while (kbhit())
            getch();
    else if (number == 0x21 && function == 0x30)
        r.x.ax = 5;
    else if (number == 0x21 && function == 0x4C)
        exit(r.h.al);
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
    pack->r_ax = r.x.ax, pack->r_bx = r.x.bx, pack->r_cx = r.x.cx, pack->r_dx = r.x.dx,
    pack->r_flags = r.x.flags;
}
