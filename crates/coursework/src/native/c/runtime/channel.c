/* The way to fangkuai, which channel.rs describes. */

static volatile int *header;
static int *calls;
static int written;
static int questions, answers;
/* While this is not 0, the program's handlers have to wait. */
static volatile int busy;
/* Whether getpixel's copy of the screen is right. Any call but putpixel may spoil it. */
static int copy_is_right;

__attribute__((constructor(101))) static void open_channel(void) {
    const char *path = getenv(CHANNEL_VARIABLE);
    header = path ? map_file(path, 4 * (HEADER_WORDS + CALL_WORDS)) : 0;
    if (!header) {
        fputs("this program runs only through `fangkuai run`\n", stderr);
        _exit(1);
    }
    calls = (int *)header + HEADER_WORDS;
    answers = take_stream(0);
    questions = take_stream(1);
    dup2(open_nothing(), 0);
    dup2(2, 1);
    prepare_system();
}

/* Waits until fangkuai has made all the calls so far, and answered the last. */
__attribute__((noinline)) static void wait_for_answer(void) {
    char byte = 0;
    long done;
    while ((done = write(questions, &byte, 1)) < 0 && errno == EINTR) {}
    while (done > 0 && (done = read(answers, &byte, 1)) < 0 && errno == EINTR) done = 1;
    if (done <= 0) _exit(0);
    written = 0;
}

/* Room for a call's numbers. `finish_call` sends them. */
static inline int *start_call(int call, int count) {
    if (written + 1 + count > CALL_WORDS) wait_for_answer();
    int *start = calls + written;
    *start = call | count << 8;
    written += 1 + count;
    return start + 1;
}

static inline void finish_call(void) { __atomic_store_n(&header[WRITTEN], written, __ATOMIC_RELEASE); }

/* Sends a call with bytes, which go ahead of it in pieces. */
static void send_with(int call, int count, const int *numbers, const void *data, size_t size) {
    busy++;
    for (size_t sent = 0, piece; sent < size; sent += piece) {
        piece = size - sent < 2 * CALL_WORDS ? size - sent : 2 * CALL_WORDS;
        int *words = start_call(CALL_data, 1 + (piece + 3) / 4);
        words[0] = piece;
        memcpy(words + 1, (const char *)data + sent, piece);
        finish_call();
    }
    int *words = start_call(call, count);
    for (int i = 0; i < count; i++) words[i] = numbers[i];
    finish_call();
    copy_is_right = 0;
    busy--;
}

/* The number that answers the last call. Up to `room` bytes of its reply go to `reply`. */
static int receive(void *reply, size_t room) {
    wait_for_answer();
    int answer = header[ANSWER];
    for (size_t piece; (piece = header[REPLY_BYTES]) && room; room -= piece) {
        int more = piece == 4 * CALL_WORDS && room > piece;
        piece = piece < room ? piece : room;
        memcpy(reply, calls, piece);
        reply = (char *)reply + piece;
        if (!more) break;
        start_call(CALL_more, 0);
        finish_call();
        wait_for_answer();
    }
    return answer;
}

static int ask_with(int call, int count, const int *numbers, const void *data, size_t size,
                    void *reply, size_t room) {
    busy++;
    send_with(call, count, numbers, data, size);
    int answer = receive(reply, room);
    busy--;
    run_handlers();
    return answer;
}

/* NUMBERS(a, b) is a count and an array, and STRING(text) an address and a size. */
#define NUMBERS(...) sizeof((int[]){__VA_ARGS__}) / sizeof(int), (int[]){__VA_ARGS__}
#define STRING(text) (text), (text) ? strlen(text) : 0
#define NOTHING 0, 0

static void send(int call, int count, const int *numbers) { send_with(call, count, numbers, NOTHING); }

static int ask(int call, int count, const int *numbers, void *reply, size_t room) {
    return ask_with(call, count, numbers, NOTHING, reply, room);
}

/* Says once, on the terminal, that something cannot work. */
void fangkuai_skipped(const char *name) { send_with(CALL_skipped, NOTHING, STRING(name)); }
