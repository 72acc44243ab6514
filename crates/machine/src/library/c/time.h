// time.h. There are no zones: the time is the local one.

typedef long time_t;
typedef long clock_t;

long __ticks();
long __milliseconds();
long long __local_time();
struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};
struct timeb {
    long time;
    short millitm, timezone, dstflag;
};
time_t time(time_t *copy) {
    time_t now = __local_time() / 1000;
    if (copy) *copy = now;
    return now;
}
void ftime(timeb *now) {
    long long all = __local_time();
    now->time = all / 1000;
    now->millitm = all % 1000;
}
clock_t clock() {
    long milliseconds = __milliseconds();
    return __TURBO ? __ticks() : milliseconds;
}
double difftime(time_t end, time_t start) { return end - start; }
int __days_in(int year, int month) {
    return month == 1 ? 28 + (year % 4 == 0) : 30 + (0xAD5 >> month & 1);
}
tm *localtime(const time_t *time) {
    static tm own;
    unsigned long seconds = *time;
    long days = seconds / 86400;
    own.tm_sec = seconds % 60, own.tm_min = seconds / 60 % 60, own.tm_hour = seconds / 3600 % 24,
    own.tm_wday = (days + 4) % 7;
    for (own.tm_year = 70; days >= 365 + (own.tm_year % 4 == 0); own.tm_year++)
        days -= 365 + (own.tm_year % 4 == 0);
    own.tm_yday = days;
    for (own.tm_mon = 0; days >= __days_in(own.tm_year, own.tm_mon); own.tm_mon++)
        days -= __days_in(own.tm_year, own.tm_mon);
    own.tm_mday = days + 1;
    return &own;
}
tm *gmtime(const time_t *time) { return localtime(time); }
tm *__now() {
    time_t now = time(0);
    return localtime(&now);
}
time_t mktime(tm *own) {
    long days = own->tm_mday - 1;
    for (int month = 0; month < (own->tm_year - 70) * 12 + own->tm_mon; month++)
        days += __days_in(70 + month / 12, month % 12);
    time_t time = days * 86400 + own->tm_hour * 3600L + own->tm_min * 60L + own->tm_sec;
    *own = *localtime(&time);
    return time;
}
size_t strftime(char *text, size_t room, const char *format, const tm *own) {
    static char *days[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                           "Thursday", "Friday", "Saturday"};
    static char *months[] = {"January", "February", "March",     "April",   "May",      "June",
                             "July",    "August",   "September", "October", "November", "December"};
    size_t length = 0;
    for (; *format; format++) {
        char part[40] = {*format};
        int two = -1;
        if (*format == '%' && format[1]) switch (*++format) {
            case 'a':
            case 'A':
                sprintf(part, *format == 'a' ? "%.3s" : "%s", days[own->tm_wday % 7]);
                break;
            case 'b':
            case 'B':
                sprintf(part, *format == 'b' ? "%.3s" : "%s", months[own->tm_mon % 12]);
                break;
            case 'c':
                strftime(part, 40, "%a %b %d %X %Y", own);
                break;
            case 'x':
            case 'D':
                strftime(part, 40, "%m/%d/%y", own);
                break;
            case 'X':
            case 'T':
                strftime(part, 40, "%H:%M:%S", own);
                break;
            case 'F':
                strftime(part, 40, "%Y-%m-%d", own);
                break;
            case 'p':
                strcpy(part, own->tm_hour < 12 ? "AM" : "PM");
                break;
            case 'Y':
                itoa(own->tm_year + 1900, part, 10);
                break;
            case 'j':
                sprintf(part, "%03d", own->tm_yday + 1);
                break;
            case 'w':
                itoa(own->tm_wday, part, 10);
                break;
            case 'd':
                two = own->tm_mday;
                break;
            case 'm':
                two = own->tm_mon + 1;
                break;
            case 'y':
                two = own->tm_year % 100;
                break;
            case 'H':
                two = own->tm_hour;
                break;
            case 'I':
                two = (own->tm_hour + 11) % 12 + 1;
                break;
            case 'M':
                two = own->tm_min;
                break;
            case 'S':
                two = own->tm_sec;
            }
        if (two >= 0) sprintf(part, "%02d", two);
        if (length + strlen(part) >= room) return 0;
        length += strlen(strcpy(text + length, part));
    }
    return length;
}
char *asctime(const tm *own) {
    static char text[40];
    strftime(text, 40, "%c\n", own);
    return text;
}
char *ctime(const time_t *time) { return asctime(localtime(time)); }
char *_strdate(char *text) {
    strftime(text, 9, "%x", __now());
    return text;
}
char *_strtime(char *text) {
    strftime(text, 9, "%X", __now());
    return text;
}
void tzset() {}
