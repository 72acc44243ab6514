// A program's interrupt handlers. The machine calls `__run_handlers` between two instructions.

enum { __TIMER = 0x08, __KEYBOARD = 0x09, __USER_TIMER = 0x1C, __VECTORS = 256 };
// WinBGIm's kinds of mouse event, from WM_MOUSEMOVE on.
enum { __FIRST_MOUSE_EVENT = 0x200, __MOUSE_EVENTS = 10 };
typedef void (*__handler)(...);
__handler __vectors[__VECTORS];
void (*__mouse_handlers[__MOUSE_EVENTS])(int, int);
long __handled_ticks;

void enable();
void disable();
void __handle_with(void (*function)());
int __next_scan_code();
int __getmouseclick(int kind);
void __run_handlers() {
    REGS registers = __registers;
    for (long now = __ticks(); __handled_ticks < now; __handled_ticks++) {
        if (__vectors[__TIMER]) __vectors[__TIMER]();
        if (__vectors[__USER_TIMER]) __vectors[__USER_TIMER]();
    }
    while (__vectors[__KEYBOARD] && __next_scan_code())
        __vectors[__KEYBOARD]();
    for (int kind = 0; kind < __MOUSE_EVENTS; kind++) {
        while (__mouse_handlers[kind] && __getmouseclick(__FIRST_MOUSE_EVENT + kind)) {
            int at[2];
            __reply_ints(at);
            __mouse_handlers[kind](at[0], at[1]);
        }
    }
    __registers = registers;
}
void __start_handlers() {
    __handled_ticks = __ticks();
    __handle_with(__run_handlers);
}

// It stands for DOS's own handler, which a program calls from its own and puts back at the end.
void __no_handler(...) {}
__handler getvect(int number) {
    __handler handler = __vectors[number & 0xFF];
    return handler ? handler : __no_handler;
}
void setvect(int number, __handler handler) {
    __vectors[number & 0xFF] = handler == __no_handler ? 0 : handler;
    __start_handlers();
}
__handler _dos_getvect(int number) { return getvect(number); }
void _dos_setvect(int number, __handler handler) { setvect(number, handler); }
void _enable() { enable(); }
void _disable() { disable(); }
