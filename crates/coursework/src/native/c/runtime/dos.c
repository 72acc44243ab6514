/* Time, and the handlers of the mouse. */

enum { MOUSE_EVENTS = 10, FIRST_MOUSE_EVENT = 0x200 };

static void (*mouse_handlers[MOUSE_EVENTS])(int, int);
static int handled_inputs;

/* Runs the handlers of the clicks that have come since the last time. */
static void run_handlers(void) {
    int at[2];
    if (!header[HAS_HANDLERS] || busy || handled_inputs == header[INPUTS]) return;
    busy++;
    handled_inputs = header[INPUTS];
    for (int kind = 0; kind < MOUSE_EVENTS; kind++)
        while (mouse_handlers[kind] && ask(CALL_getmouseclick, NUMBERS(FIRST_MOUSE_EVENT + kind), at, sizeof at))
            mouse_handlers[kind](at[0], at[1]);
    busy--;
}

void registermousehandler(int kind, void (*handler)(int, int)) {
    if (kind < FIRST_MOUSE_EVENT || kind >= FIRST_MOUSE_EVENT + MOUSE_EVENTS) return;
    mouse_handlers[kind - FIRST_MOUSE_EVENT] = handler;
    if (header[HAS_HANDLERS]) return;
    header[HAS_HANDLERS] = 1;
    start_interrupting();
}

void fangkuai_delay(unsigned milliseconds) {
    while (ask(CALL_delay, NUMBERS(milliseconds), NOTHING) == NOT_YET) {}
}

void delay(unsigned milliseconds) { fangkuai_delay(milliseconds); }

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
