// bios.h.

enum { _KEYBRD_READ, _KEYBRD_READY, _KEYBRD_SHIFTSTATUS };

// The calls for the enhanced keyboard have 16 added, and are the same here.
int bioskey(int command) {
    if (command % 16 == _KEYBRD_READ) return __read_key();
    return command % 16 == _KEYBRD_READY ? __next_key() : __shift_keys();
}
unsigned _bios_keybrd(unsigned command) { return bioskey(command); }
enum { _NKEYBRD_READ = 16, _NKEYBRD_READY, _NKEYBRD_SHIFTSTATUS };
enum { _TIME_GETCLOCK, _TIME_SETCLOCK };
long biostime(int command, long ticks) {
    static long start;
    // This counts as a look at the clock, which moves it on.
    __milliseconds();
    if (command == _TIME_SETCLOCK) start = ticks - __ticks();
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
// 640 KiB, a coprocessor and a colour screen.
int biosmemory() { return 640; }
int biosequip() { return 0x22; }
