#include <graphics.h>
#include <conio.h>
#include <stdio.h>
#include <math.h>
void main()
{
    int gd = DETECT, gm, i;
    initgraph(&gd, &gm, "");
    setfillstyle(SOLID_FILL, BLUE);
    bar(0, 0, 639, 479);
    window(1, 1, 40, 3);
    clrscr();
    window(1, 1, 80, 25);
    printf("printf a\tb\bX\rP\n");
    textcolor(RED);
    cprintf("unseen\r\nnext\nrow");
    printf("after %d %d", wherex(), wherey());
    gotoxy(12, 10);
    clreol();
    gotoxy(5, 27);
    printf("row 27 is ignored");
    gotoxy(1, 24);
    for (i = 0; i < 4; i++)
        cprintf("no scrolling\r\n");
    directvideo = 0;
    gotoxy(70, 16);
    cprintf("around the edge\x01");
    textcolor(YELLOW + BLINK);
    cprintf("blinking is xor");
    getch();
}
