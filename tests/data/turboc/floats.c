#include <graphics.h>
#include <conio.h>
#include <stdio.h>
#include <math.h>
void main()
{
    int gd = DETECT, gm, i;
    float part;
    initgraph(&gd, &gm, "");
    for (i = 0; i < 50; i++) {
        part = (float)i / 50;
        line(0, 2 * i, (int)(part * 300), 2 * i);
        line(320, 2 * i, 320 + i * 0.1 * 30, 2 * i);
        line(0, 120 + 2 * i, i * .7e+1, 120 + 2 * i);
    }
    for (i = 0; i < 360; i += 15) {
        part = i * 3.14159 / 180;
        line(320, 340, 320 + 100 * cos(part), 340 - 100 * sin(part));
    }
    getch();
}
