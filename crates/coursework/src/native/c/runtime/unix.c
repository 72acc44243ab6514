/* What the runtime needs of Linux and macOS. */
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>

static void run_handlers(void);

static void *map_file(const char *path, size_t size) {
    int file = open(path, O_RDWR);
    void *memory = mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return memory == MAP_FAILED ? 0 : memory;
}

/* Takes a standard stream for the runtime alone. */
static int take_stream(int number) { return fcntl(number, F_DUPFD_CLOEXEC, 3); }

static int open_nothing(void) { return open("/dev/null", O_RDONLY); }

static void on_alarm(int signal) {
    int error = errno;
    run_handlers();
    errno = error;
}

/* Runs the program's handlers from now on, even in a loop that calls nothing. */
static void start_interrupting(void) {
    struct sigaction action = {.sa_handler = on_alarm, .sa_flags = SA_RESTART};
    struct itimerval often = {{0, 5000}, {0, 5000}};
    sigaction(SIGALRM, &action, 0);
    setitimer(ITIMER_REAL, &often, 0);
}

#ifdef __linux__
#include <link.h>

static int unprotect_constants(struct dl_phdr_info *program, size_t size, void *unused) {
    size_t page = sysconf(_SC_PAGESIZE);
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &program->dlpi_phdr[i];
        size_t start = program->dlpi_addr + part->p_vaddr;
        int access = PROT_READ | PROT_WRITE | (part->p_flags & PF_X ? PROT_EXEC : 0);
        if (part->p_type == PT_LOAD && !(part->p_flags & PF_W))
            mprotect((void *)(start - start % page), part->p_memsz + start % page, access);
    }
    return 1; /* The program comes first; its libraries stay as they are. */
}

/* Old programs write to string constants. */
static void prepare_system(void) { dl_iterate_phdr(unprotect_constants, 0); }
#else
static void prepare_system(void) {}
#endif
