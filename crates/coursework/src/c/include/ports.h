/* The hardware ports, which both conio.h and dos.h declare. */
#ifndef FANGKUAI_PORTS_H
#define FANGKUAI_PORTS_H

FANGKUAI_BEGIN
#include "generated/ports.h"
int fangkuai_read_port(int port);
FANGKUAI_END

#define inportb(port) fangkuai_read_port(port)
#define inport(port) fangkuai_read_port(port)
#define inp(port) fangkuai_read_port(port)
#define outportb(port, value) fangkuai_write_port(port, value)
#define outport(port, value) fangkuai_write_port(port, value)
#define outp(port, value) fangkuai_write_port(port, value)

#endif
