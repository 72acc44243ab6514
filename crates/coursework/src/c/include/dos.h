/* DOS: time, sound, interrupts and far memory. */
#ifndef FANGKUAI_DOS_H
#define FANGKUAI_DOS_H

#include "ports.h"

struct WORDREGS { unsigned short ax, bx, cx, dx, si, di, cflag, flags; };
struct BYTEREGS { unsigned char al, ah, bl, bh, cl, ch, dl, dh; };
union REGS { struct WORDREGS x; struct BYTEREGS h; };
struct SREGS { unsigned short es, cs, ss, ds; };
struct REGPACK { unsigned short r_ax, r_bx, r_cx, r_dx, r_bp, r_si, r_di, r_ds, r_es, r_flags; };

struct time { unsigned char ti_min, ti_hour, ti_hund, ti_sec; };
struct date { int da_year; char da_day, da_mon; };
struct dostime_t { unsigned char hour, minute, second, hsecond; };
struct dosdate_t { unsigned char day, month; unsigned year; unsigned char dayofweek; };

FANGKUAI_BEGIN
#include "generated/dos.h"

extern unsigned _stklen;
extern union REGS fangkuai_registers;

void delay(unsigned milliseconds);
void gettime(struct time *time);
void fangkuai_getdate(struct date *date);
void _dos_gettime(struct dostime_t *time);
void _dos_getdate(struct dosdate_t *date);

int int86(int number, const union REGS *in, union REGS *out);
int int86x(int number, const union REGS *in, union REGS *out, struct SREGS *segments);
int intdos(const union REGS *in, union REGS *out);
void intr(int number, struct REGPACK *registers);
void geninterrupt(int number);
void segread(struct SREGS *segments);
void enable(void);
void disable(void);

typedef void (*fangkuai_handler)(void);
fangkuai_handler fangkuai_get_vector(int number);
void fangkuai_set_vector(int number, fangkuai_handler handler);
void *fangkuai_far_memory(unsigned segment, unsigned offset);
FANGKUAI_END

#define _AX fangkuai_registers.x.ax
#define _BX fangkuai_registers.x.bx
#define _CX fangkuai_registers.x.cx
#define _DX fangkuai_registers.x.dx
#define _AL fangkuai_registers.h.al
#define _AH fangkuai_registers.h.ah
#define _BL fangkuai_registers.h.bl
#define _BH fangkuai_registers.h.bh
#define _CL fangkuai_registers.h.cl
#define _CH fangkuai_registers.h.ch
#define _DL fangkuai_registers.h.dl
#define _DH fangkuai_registers.h.dh

#define MK_FP(segment, offset) fangkuai_far_memory(segment, offset)
#define FP_SEG(pointer) ((unsigned short)((__SIZE_TYPE__)(pointer) >> 16))
#define FP_OFF(pointer) ((unsigned short)(__SIZE_TYPE__)(pointer))
static inline int peek(unsigned segment, unsigned offset) {
    return *(short *)MK_FP(segment, offset);
}
static inline char peekb(unsigned segment, unsigned offset) {
    return *(char *)MK_FP(segment, offset);
}
static inline void poke(unsigned segment, unsigned offset, int value) {
    *(short *)MK_FP(segment, offset) = value;
}
static inline void pokeb(unsigned segment, unsigned offset, char value) {
    *(char *)MK_FP(segment, offset) = value;
}

#ifdef __cplusplus
/* Programs declare their handlers with (), (void) or (...). */
struct fangkuai_any_handler {
    fangkuai_handler handler;
    template <class Function> operator Function *() const { return (Function *)handler; }
};
#define getvect(number) (fangkuai_any_handler{fangkuai_get_vector(number)})
#else
#define getvect(number) fangkuai_get_vector(number)
#endif
#define setvect(number, handler) fangkuai_set_vector(number, (fangkuai_handler)(handler))
#define _dos_getvect getvect
#define _dos_setvect setvect

#endif
