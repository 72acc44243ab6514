#include <graphics.h>
#include <conio.h>
#include <stdio.h>
#include <math.h>
#include <stdlib.h>
void main()
{
    int gd = DETECT, gm, i;
    unsigned char *image;
    initgraph(&gd, &gm, "");
    for (i = 0; i < 22; i++)
        putpixel(600 + i % 11, i / 11, i);
    image = malloc(imagesize(600, 0, 610, 1));
    getimage(600, 0, 610, 1, image);
    for (i = 0; i < 20; i++)
        printf("%02x ", image[i]);
    for (i = 0; i < 5; i++)
        putimage(20 * i, 2, image, i);
    setviewport(100, 100, 109, 109, 1);
    getpixel(0, 0);
    for (i = 0; i < 20; i++)
        putpixel(i, i, RED);
    for (i = 8; i < 12; i++)
        printf("%d ", getpixel(i, i));
    getch();
}
