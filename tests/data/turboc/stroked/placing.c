#include <graphics.h>
#include <conio.h>
#include <stdio.h>
#include <math.h>
void main()
{
    int gd = DETECT, gm, way, across, down;
    initgraph(&gd, &gm, "");
    for (way = 0; way < 2; way++)
        for (across = 0; across < 3; across++)
            for (down = 0; down < 3; down++) {
                settextstyle(1 + across + down, way, 1 + (across + 2 * down) % 3);
                settextjustify(across, down);
                outtextxy(60 + across * 100 + way * 310, 60 + down * 110, "Agy1");
            }
    settextjustify(LEFT_TEXT, TOP_TEXT);
    settextstyle(SANS_SERIF_FONT, HORIZ_DIR, 3);
    setlinestyle(DOTTED_LINE, 0, THICK_WIDTH);
    outtextxy(-15, 350, "left edge");
    setwritemode(XOR_PUT);
    outtextxy(200, 350, "xor");
    setwritemode(COPY_PUT);
    moveto(10, 400);
    outtext("ab");
    outtext("c\nd\x82\xDB");
    lineto(200, 470);
    outtextxy(300, 400, "pen");
    lineto(400, 470);
    setviewport(450, 400, 550, 440, 1);
    settextstyle(GOTHIC_FONT, HORIZ_DIR, 6);
    outtextxy(-5, -15, "Clip");
    getch();
}
