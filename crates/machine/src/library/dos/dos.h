// dos.h: time, ports and far memory.

struct time {
    unsigned char ti_min, ti_hour, ti_hund, ti_sec;
};
struct date {
    int da_year;
    char da_day, da_mon;
};
struct dostime_t {
    unsigned char hour, minute, second, hsecond;
};
struct dosdate_t {
    unsigned char day, month;
    unsigned year;
    unsigned char dayofweek;
};
unsigned _stklen;
unsigned _heaplen;
unsigned char _8087 = 3;
unsigned char _osmajor = 5;
unsigned char _osminor;

void __delay(long milliseconds);
void delay(unsigned milliseconds) { __delay(milliseconds); }
void sleep(unsigned seconds) { __delay(1000L * seconds); }
void gettime(struct time *own) {
    tm *now = __now();
    own->ti_hour = now->tm_hour;
    own->ti_min = now->tm_min;
    own->ti_sec = now->tm_sec;
    own->ti_hund = __local_time() / 10 % 100;
}
void _dos_gettime(dostime_t *own) {
    struct time now;
    gettime(&now);
    own->hour = now.ti_hour;
    own->minute = now.ti_min;
    own->second = now.ti_sec;
    own->hsecond = now.ti_hund;
}
void getdate(date *own) {
    tm *now = __now();
    own->da_year = now->tm_year + 1900;
    own->da_day = now->tm_mday;
    own->da_mon = now->tm_mon + 1;
}
void _dos_getdate(dosdate_t *own) {
    tm *now = __now();
    own->year = now->tm_year + 1900;
    own->day = now->tm_mday;
    own->month = now->tm_mon + 1;
    own->dayofweek = now->tm_wday;
}
void settime(struct time *own) { __skipped("settime"); }
void setdate(date *own) { __skipped("setdate"); }
void ctrlbrk(int (*handler)()) {}
int setcbrk(int is_on) { return is_on; }
void keep(unsigned char code, unsigned size) {
    __skipped("keep");
    exit(code);
}
int getcbrk() { return 0; }
void harderr(void *handler) {}
void _chain_intr(__handler handler) { handler(); }
long dostounix(date *day, struct time *now) {
    tm own = {now->ti_sec, now->ti_min,     now->ti_hour,
              day->da_day, day->da_mon - 1, day->da_year - 1900};
    return mktime(&own);
}

void *MK_FP(unsigned short segment, unsigned short offset) {
    return (void *)((unsigned long)segment << 16 | offset);
}
unsigned FP_SEG(const void *pointer) { return (unsigned long)pointer >> 16; }
unsigned FP_OFF(const void *pointer) { return (unsigned short)pointer; }
int peek(unsigned segment, unsigned offset) { return *(short *)MK_FP(segment, offset); }
char peekb(unsigned segment, unsigned offset) { return *(char *)MK_FP(segment, offset); }
void poke(unsigned segment, unsigned offset, int value) {
    *(short *)MK_FP(segment, offset) = value;
}
void pokeb(unsigned segment, unsigned offset, char value) {
    *(char *)MK_FP(segment, offset) = value;
}
void movedata(unsigned from_segment, unsigned from, unsigned to_segment, unsigned to, size_t size) {
    __move(MK_FP(to_segment, to), MK_FP(from_segment, from), size);
}

enum { __SPEAKER_PORT = 0x61 };
int __read_port(int port, int has_handler);
void __write_port(int port, int value);
unsigned char inportb(int port) { return __read_port(port, __vectors[__KEYBOARD] != 0); }
int inp(int port) { return inportb(port); }
int inport(int port) { return inportb(port) | inportb(port + 1) << 8; }
int inpw(int port) { return inport(port); }
void outportb(int port, unsigned char value) { __write_port(port, value); }
int outp(int port, int value) {
    __write_port(port, value);
    return value;
}
void outport(int port, int value) {
    __write_port(port, value);
    if (port != __SPEAKER_PORT) __write_port(port + 1, value >> 8);
}
int outpw(int port, int value) {
    outport(port, value);
    return value;
}
