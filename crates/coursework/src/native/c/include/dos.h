/* The time and the sound of DOS. */
#ifndef FANGKUAI_DOS_H
#define FANGKUAI_DOS_H

struct time { unsigned char ti_min, ti_hour, ti_hund, ti_sec; };
struct date { int da_year; char da_day, da_mon; };
struct dostime_t { unsigned char hour, minute, second, hsecond; };
struct dosdate_t { unsigned char day, month; unsigned year; unsigned char dayofweek; };

FANGKUAI_BEGIN
#include "generated/dos.h"

void delay(unsigned milliseconds);
void gettime(struct time *time);
void fangkuai_getdate(struct date *date);
void _dos_gettime(struct dostime_t *time);
void _dos_getdate(struct dosdate_t *date);
FANGKUAI_END

#endif
