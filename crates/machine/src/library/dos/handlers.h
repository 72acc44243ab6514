// A program's interrupt handlers. The machine calls `__run_handlers` between two instructions.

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
    while (__vectors[9] && __next_scan_code())
        __vectors[9]();
    for (int kind = 0, at[2]; kind < 10; kind++)
        while (__mouse_handlers[kind] && __getmouseclick(0x200 + kind)) {
            __reply_ints(at);
            __mouse_handlers[kind](at[0], at[1]);
        }
    __registers = registers;
}
void __start_handlers() {
    __handled_ticks = __ticks();
    __handle_with(__run_handlers);
}
typedef void (*__handler)(...);
__handler getvect(int number) {
    return __vectors[number & 255] ? __vectors[number & 255] : __no_handler;
}
void setvect(int number, __handler handler) {
    __vectors[number & 255] = handler == __no_handler ? 0 : handler;
    __start_handlers();
}
__handler _dos_getvect(int number) { return getvect(number); }
void _dos_setvect(int number, __handler handler) { setvect(number, handler); }
