/* The keyboard and clock of the BIOS. */
#ifndef FANGKUAI_BIOS_H
#define FANGKUAI_BIOS_H

#include "dos.h"

enum { _KEYBRD_READ, _KEYBRD_READY, _KEYBRD_SHIFTSTATUS };

FANGKUAI_BEGIN
int bioskey(int command);
long biostime(int command, long ticks);
FANGKUAI_END

#define _bios_keybrd bioskey

#endif
