// bios.h.

enum { _KEYBRD_READ, _KEYBRD_READY, _KEYBRD_SHIFTSTATUS };

int bioskey(int command) {
    return (command & 15) == 0 ? __read_key() : (command & 15) == 1 ? __next_key() : __shift_keys();
}
unsigned _bios_keybrd(unsigned command) { return bioskey(command); }
long biostime(int command, long ticks) {
    static long start;
    __milliseconds();
    if (command == 1) start = ticks - __ticks();
    return start + __ticks();
}
unsigned _bios_timeofday(int command, long *ticks) {
    *ticks = biostime(command, *ticks);
    return 0;
}
int biosprint(int command, int byte, int port) {
    __skipped("biosprint");
    return 0;
}
int bioscom(int command, char byte, int port) {
    __skipped("bioscom");
    return 0;
}
int biosmemory() { return 640; }
int biosequip() { return 0x22; }
