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
// A year counts from 1900, and a month from 0.
enum { __FIRST_YEAR = 70, __FIRST_WEEKDAY = 4, __FEBRUARY = 1 };
const long __SECONDS_A_DAY = 86400;
int __days_in_year(int year) { return year % 4 == 0 ? 366 : 365; }
int __days_in(int year, int month) {
    static char days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month] + (month == __FEBRUARY && year % 4 == 0);
}
tm *localtime(const time_t *time) {
    static tm own;
    unsigned long seconds = *time;
    long days = seconds / __SECONDS_A_DAY;
    own.tm_sec = seconds % 60;
    own.tm_min = seconds / 60 % 60;
    own.tm_hour = seconds / 3600 % 24;
    own.tm_wday = (days + __FIRST_WEEKDAY) % 7;
    own.tm_year = __FIRST_YEAR;
    while (days >= __days_in_year(own.tm_year))
        days -= __days_in_year(own.tm_year++);
    own.tm_yday = days;
    own.tm_mon = 0;
    while (days >= __days_in(own.tm_year, own.tm_mon))
        days -= __days_in(own.tm_year, own.tm_mon++);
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
    for (int month = 0; month < (own->tm_year - __FIRST_YEAR) * 12 + own->tm_mon; month++)
        days += __days_in(__FIRST_YEAR + month / 12, month % 12);
    time_t time = days * __SECONDS_A_DAY + own->tm_hour * 3600L + own->tm_min * 60L + own->tm_sec;
    *own = *localtime(&time);
    return time;
}
enum { __PART_ROOM = 40 };
// The value of one of strftime's letters that stand for two digits, or -1 for any other letter.
int __two_digits(char letter, const tm *own) {
    int days_from_monday = (own->tm_wday + 6) % 7;
    switch (letter) {
    case 'd': return own->tm_mday;
    case 'm': return own->tm_mon + 1;
    case 'y': return own->tm_year % 100;
    case 'H': return own->tm_hour;
    case 'I': return (own->tm_hour + 11) % 12 + 1;
    case 'M': return own->tm_min;
    case 'S': return own->tm_sec;
    case 'U': return (own->tm_yday + 7 - own->tm_wday) / 7;
    case 'W': return (own->tm_yday + 7 - days_from_monday) / 7;
    }
    return -1;
}
// Writes what one of strftime's letters stands for, and returns its length.
int __time_part(char *part, char letter, const tm *own) {
    static char *days[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                           "Thursday", "Friday", "Saturday"};
    static char *months[] = {"January", "February", "March",     "April",   "May",      "June",
                             "July",    "August",   "September", "October", "November", "December"};
    const char *day = days[own->tm_wday % 7], *month = months[own->tm_mon % 12];
    int number = __two_digits(letter, own), year = own->tm_year + 1900;
    if (number >= 0) return sprintf(part, "%02d", number);
    if (letter == 'x' && __TURBO)
        return sprintf(part, "%.3s %.3s %d, %d", day, month, own->tm_mday, year);
    switch (letter) {
    case 'a': return sprintf(part, "%.3s", day);
    case 'A': return sprintf(part, "%s", day);
    case 'b': return sprintf(part, "%.3s", month);
    case 'B': return sprintf(part, "%s", month);
    case 'c': return strftime(part, __PART_ROOM, "%a %b %d %X %Y", own);
    case 'x':
    case 'D': return strftime(part, __PART_ROOM, "%m/%d/%y", own);
    case 'X':
    case 'T': return strftime(part, __PART_ROOM, "%H:%M:%S", own);
    case 'F': return strftime(part, __PART_ROOM, "%Y-%m-%d", own);
    case 'p': return sprintf(part, own->tm_hour < 12 ? "AM" : "PM");
    case 'Y': return sprintf(part, "%d", year);
    case 'j': return sprintf(part, "%03d", own->tm_yday + 1);
    case 'w': return sprintf(part, "%d", own->tm_wday);
    }
    return sprintf(part, "%%");
}
size_t strftime(char *text, size_t room, const char *format, const tm *own) {
    size_t length = 0;
    for (; *format; format++) {
        char part[__PART_ROOM] = {*format};
        int count = *format == '%' && format[1] ? __time_part(part, *++format, own) : 1;
        if (length + count >= room) return 0;
        strcpy(text + length, part);
        length += count;
    }
    return length;
}
char *asctime(const tm *own) {
    static char text[__PART_ROOM];
    strftime(text, sizeof text, "%c\n", own);
    return text;
}
char *ctime(const time_t *time) { return asctime(localtime(time)); }
char *_strdate(char *text) {
    strftime(text, sizeof "12/31/99", "%D", __now());
    return text;
}
char *_strtime(char *text) {
    strftime(text, sizeof "23:59:59", "%X", __now());
    return text;
}
long timezone;
int daylight;
void tzset() {}
