#include <graphics.h>
#include <conio.h>
#include <stdio.h>
#include <math.h>
void main()
{
    int gd = DETECT, gm, font, size;
    initgraph(&gd, &gm, "");
    for (font = 1; font <= 10; font++)
        for (size = 1; size <= 11; size++) {
            setcolor(1 + (font + size) % 15);
            settextstyle(font, (font + size) % 4 == 0, size);
            outtextxy(size * 55 - 40 + font, font * 42 - 40, "Q&g");
        }
    settextstyle(TRIPLEX_FONT, VERT_DIR, USER_CHAR_SIZE);
    setusercharsize(3, 2, 1, 2);
    outtextxy(30, 300, "User");
    getch();
}
