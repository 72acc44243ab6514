/* What the runtime needs of Windows. Its own windows.h clashes with Borland's names. */
#include <fcntl.h>
#include <io.h>

#define SYSTEM(type) __declspec(dllimport) type __stdcall
typedef unsigned long Flags;
SYSTEM(void *) CreateFileW(const wchar_t *, Flags, Flags, void *, Flags, Flags, void *);
SYSTEM(void *) CreateFileMappingW(void *, void *, Flags, Flags, Flags, const wchar_t *);
SYSTEM(void *) MapViewOfFile(void *, Flags, Flags, Flags, size_t);
SYSTEM(void *) CreateThread(void *, size_t, Flags(__stdcall *)(void *), void *, Flags, Flags *);
SYSTEM(void *) OpenThread(Flags, int, Flags);
SYSTEM(Flags) GetCurrentThreadId(void);
SYSTEM(Flags) SuspendThread(void *);
SYSTEM(Flags) ResumeThread(void *);
SYSTEM(unsigned) SetErrorMode(unsigned);
SYSTEM(size_t) VirtualQuery(const void *, void *, size_t);
SYSTEM(int) VirtualProtect(void *, size_t, Flags, Flags *);
SYSTEM(void) Sleep(Flags);

enum { READ_WRITE = 0xC0000000, SHARE_ALL = 7, EXISTING = 3, PAGES_READABLE = 2, PAGES_WRITABLE = 4, MAP_WRITABLE = 2 };
enum { MAY_SUSPEND = 2, NO_CRASH_DIALOG = 2 };

static void run_handlers(void);

/* `path` has lost the letters that the code page lacks, so it is read again. */
static void *map_file(const char *path, size_t size) {
    void *file = CreateFileW(_wgetenv(L"" CHANNEL_VARIABLE), READ_WRITE, SHARE_ALL, 0, EXISTING, 0, 0);
    return MapViewOfFile(CreateFileMappingW(file, 0, PAGES_WRITABLE, 0, 0, 0), MAP_WRITABLE, 0, 0, size);
}

/* Takes a standard stream for the runtime alone. */
static int take_stream(int number) {
    _setmode(number, _O_BINARY);
    return dup(number);
}

static int open_nothing(void) { return open("NUL", O_RDONLY); }

static Flags __stdcall interrupt_often(void *program) {
    for (;;) {
        Sleep(5);
        SuspendThread(program);
        run_handlers();
        ResumeThread(program);
    }
    return 0;
}

/* Runs the program's handlers from now on, even in a loop that calls nothing. */
static void start_interrupting(void) {
    CreateThread(0, 0, interrupt_often, OpenThread(MAY_SUSPEND, 0, GetCurrentThreadId()), 0, 0);
}

/* Old programs write to string constants, so the section that holds them is made writable. */
static void prepare_system(void) {
    struct { char *start, *module; Flags first_access; size_t size; Flags state, access, kind; } part;
    Flags old;
    SetErrorMode(NO_CRASH_DIALOG);
    if (!VirtualQuery(CHANNEL_VARIABLE, &part, sizeof part)) return;
    for (char *at = part.module, *module = at; VirtualQuery(at, &part, sizeof part) && part.module == module; at += part.size)
        if (part.access == PAGES_READABLE) VirtualProtect(at, part.size, PAGES_WRITABLE, &old);
}
