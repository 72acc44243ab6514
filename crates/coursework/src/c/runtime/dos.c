/* dos.h and bios.h: time, interrupts and far memory. */

union REGS fangkuai_registers;

enum { TIMER = 0x08, KEYBOARD = 0x09, KEYS = 0x16, USER_TIMER = 0x1C, DOS = 0x21 };
enum { ZERO_FLAG = 0x40, MOUSE_EVENTS = 10, FIRST_MOUSE_EVENT = 0x200 };

static fangkuai_handler vectors[256];
static void (*mouse_handlers[MOUSE_EVENTS])(int, int);
static int interrupts_are_off, handled_ticks, handled_inputs;
/* The first megabyte. Of the BIOS's data, only the count of ticks is kept up. */
static char far_memory[0x110000];
#define BIOS_TICKS (*(volatile long long *)(far_memory + 0x46C))

static void do_nothing(void) {}

static void run_input_handlers(void) {
    int at[2];
    while (vectors[KEYBOARD] && ask(CALL_next_scan_code, NOTHING, NOTHING)) vectors[KEYBOARD]();
    for (int kind = 0; kind < MOUSE_EVENTS; kind++)
        while (mouse_handlers[kind] && ask(CALL_getmouseclick, NUMBERS(FIRST_MOUSE_EVENT + kind), at, sizeof at))
            mouse_handlers[kind](at[0], at[1]);
}

/* Runs the handlers of the ticks, keys and clicks that have come since the last time. */
static void run_handlers(void) {
    if (!header[HAS_HANDLERS] || busy || interrupts_are_off) return;
    busy++;
    for (; handled_ticks < header[TICKS]; handled_ticks++) {
        if (vectors[TIMER]) vectors[TIMER]();
        if (vectors[USER_TIMER]) vectors[USER_TIMER]();
    }
    BIOS_TICKS = handled_ticks;
    if (handled_inputs != header[INPUTS]) {
        handled_inputs = header[INPUTS];
        run_input_handlers();
    }
    busy--;
}

static void start_handlers(void) {
    if (header[HAS_HANDLERS]) return;
    handled_ticks = header[TICKS];
    header[HAS_HANDLERS] = 1;
    start_interrupting();
}

fangkuai_handler fangkuai_get_vector(int number) {
    return vectors[number & 0xFF] ? vectors[number & 0xFF] : do_nothing;
}

void fangkuai_set_vector(int number, fangkuai_handler handler) {
    vectors[number & 0xFF] = handler == do_nothing ? 0 : handler;
    start_handlers();
}

void registermousehandler(int kind, void (*handler)(int, int)) {
    if (kind < FIRST_MOUSE_EVENT || kind >= FIRST_MOUSE_EVENT + MOUSE_EVENTS) return;
    mouse_handlers[kind - FIRST_MOUSE_EVENT] = handler;
    start_handlers();
}

int fangkuai_read_port(int port) {
    return ask(CALL_read_port, NUMBERS(port, vectors[KEYBOARD] != 0), NOTHING);
}

void enable(void) { interrupts_are_off = 0; }
void disable(void) { interrupts_are_off = !busy; }

void fangkuai_delay(unsigned milliseconds) {
    while (ask(CALL_delay, NUMBERS(milliseconds), NOTHING) == NOT_YET) {}
}

void delay(unsigned milliseconds) { fangkuai_delay(milliseconds); }

void *fangkuai_far_memory(unsigned segment, unsigned offset) {
    unsigned address = 16 * (segment & 0xFFFF) + (offset & 0xFFFF);
    static int noted;
    if (address >= 0xA0000 && address < 0xC0000 && !noted++) send(CALL_video_memory, NOTHING);
    if (address == 0x46C) start_handlers();
    return far_memory + address;
}

static struct tm *local_time(int *milliseconds) {
    struct timeval now;
    gettimeofday(&now, 0);
    *milliseconds = now.tv_usec / 1000;
    return localtime(&(time_t){now.tv_sec});
}

void gettime(struct time *time) {
    int milliseconds;
    struct tm *now = local_time(&milliseconds);
    *time = (struct time){now->tm_min, now->tm_hour, milliseconds / 10, now->tm_sec};
}

void _dos_gettime(struct dostime_t *time) {
    int milliseconds;
    struct tm *now = local_time(&milliseconds);
    *time = (struct dostime_t){now->tm_hour, now->tm_min, now->tm_sec, milliseconds / 10};
}

void fangkuai_getdate(struct date *date) {
    struct tm *now = local_time(&(int){0});
    *date = (struct date){now->tm_year + 1900, now->tm_mday, now->tm_mon + 1};
}

void _dos_getdate(struct dosdate_t *date) {
    struct tm *now = local_time(&(int){0});
    *date = (struct dosdate_t){now->tm_mday, now->tm_mon + 1, now->tm_year + 1900, now->tm_wday};
}

/* Fills a SYSTEMTIME. */
void fangkuai_local_time(void *time) {
    int milliseconds;
    struct tm *now = local_time(&milliseconds);
    unsigned short fields[] = {now->tm_year + 1900, now->tm_mon + 1, now->tm_wday, now->tm_mday,
                               now->tm_hour,        now->tm_min,     now->tm_sec,  milliseconds};
    memcpy(time, fields, sizeof fields);
}

static int bios_key(int command) {
    switch (command & 0x0F) {
    case _KEYBRD_READ: return read_key();
    case _KEYBRD_READY: return next_key();
    default: return ask(CALL_shift_keys, NOTHING, NOTHING);
    }
}

int bioskey(int command) { return bios_key(command); }

long biostime(int command, long ticks) {
    static long start;
    fangkuai_milliseconds();
    if (command == 1) start = ticks - header[TICKS];
    return start + header[TICKS];
}

static void call_interrupt(int number, const union REGS *in, union REGS *out) {
    struct WORDREGS r = in->x;
    r.cflag = r.flags = 0;
    if (number == KEYS) {
        r.ax = bios_key(in->h.ah);
        r.flags = r.ax ? 0 : ZERO_FLAG;
    } else if (number == DOS && in->h.ah == 0x2C) {
        int milliseconds;
        struct tm *now = local_time(&milliseconds);
        r.cx = now->tm_hour << 8 | now->tm_min;
        r.dx = now->tm_sec << 8 | milliseconds / 10;
    } else {
        int words[4] = {r.ax, r.bx, r.cx, r.dx};
        ask(CALL_interrupt, NUMBERS(number, r.ax, r.bx, r.cx, r.dx), words, sizeof words);
        r.ax = words[0], r.bx = words[1], r.cx = words[2], r.dx = words[3];
    }
    out->x = r;
}

int int86(int number, const union REGS *in, union REGS *out) {
    call_interrupt(number, in, out);
    return out->x.ax;
}

int int86x(int number, const union REGS *in, union REGS *out, struct SREGS *segments) {
    return int86(number, in, out);
}

int intdos(const union REGS *in, union REGS *out) { return int86(DOS, in, out); }
void geninterrupt(int number) { call_interrupt(number, &fangkuai_registers, &fangkuai_registers); }
void segread(struct SREGS *segments) { memset(segments, 0, sizeof *segments); }

void intr(int number, struct REGPACK *pack) {
    union REGS r = {{pack->r_ax, pack->r_bx, pack->r_cx, pack->r_dx}};
    call_interrupt(number, &r, &r);
    pack->r_ax = r.x.ax, pack->r_bx = r.x.bx, pack->r_cx = r.x.cx, pack->r_dx = r.x.dx;
    pack->r_flags = r.x.flags;
}
