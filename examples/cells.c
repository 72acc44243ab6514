/* Cells: steer the green cell with the arrows, take the yellow ones, and keep off the red.
 *
 *     fangkuai run examples/cells.c
 *
 * It is plain Turbo C, so it also compiles under DOS. */
#include <conio.h>
#include <dos.h>
#include <graphics.h>
#include <stdio.h>
#include <stdlib.h>

#define COLUMNS 30
#define ROWS 20
#define SIDE 20
#define MARGIN 20

#define ESC 27
/* After a 0, getch gives one of these. */
#define UP 72
#define LEFT 75
#define RIGHT 77
#define DOWN 80

/* Each cell of the field holds its colour. */
int field[COLUMNS][ROWS];
int x, y, dx, dy, score;

/* Draws one cell: a square with a white edge. */
void fang_kuai(int column, int row, int color)
{
    int left = MARGIN + column * SIDE, top = 3 * MARGIN + row * SIDE;
    field[column][row] = color;
    setfillstyle(SOLID_FILL, color);
    bar(left, top, left + SIDE - 1, top + SIDE - 1);
    setcolor(color == BLACK ? BLACK : WHITE);
    rectangle(left, top, left + SIDE - 1, top + SIDE - 1);
}

void clr_fang_kuai(int column, int row)
{
    fang_kuai(column, row, BLACK);
}

/* Puts a cell on a free place, away from the player's row and column. */
void scatter(int color)
{
    int column, row, tries;
    for (tries = 0; tries < 1000; tries++) {
        column = random(COLUMNS);
        row = random(ROWS);
        if (field[column][row] == BLACK && column != x && row != y) {
            fang_kuai(column, row, color);
            return;
        }
    }
}

void say(char *message)
{
    char text[80];
    sprintf(text, "Score %d   %s", score, message);
    setfillstyle(SOLID_FILL, BLACK);
    bar(0, 0, getmaxx(), 2 * MARGIN + 10);
    setcolor(YELLOW);
    settextstyle(SANS_SERIF_FONT, HORIZ_DIR, 3);
    outtextxy(MARGIN, 10, text);
}

/* Turns by the key that is waiting. Returns 0 for Esc. */
int steer(void)
{
    int key = getch();
    if (key != 0)
        return key != ESC;
    key = getch();
    if (key == UP || key == DOWN || key == LEFT || key == RIGHT) {
        dx = (key == RIGHT) - (key == LEFT);
        dy = (key == DOWN) - (key == UP);
    }
    return 1;
}

/* Moves one cell on, around the edges. Returns 0 on meeting a red cell. */
int step(void)
{
    int met;
    clr_fang_kuai(x, y);
    x = (x + dx + COLUMNS) % COLUMNS;
    y = (y + dy + ROWS) % ROWS;
    met = field[x][y];
    fang_kuai(x, y, met == LIGHTRED ? WHITE : LIGHTGREEN);
    if (met == YELLOW) {
        score++;
        say("");
        scatter(YELLOW);
        scatter(LIGHTRED);
        sound(880);
    }
    return met != LIGHTRED;
}

int main(void)
{
    int driver = DETECT, mode, alive = 1;
    initgraph(&driver, &mode, "C:\\TC\\BGI");
    randomize();
    setcolor(LIGHTBLUE);
    rectangle(MARGIN - 2, 3 * MARGIN - 2, MARGIN + COLUMNS * SIDE + 1, 3 * MARGIN + ROWS * SIDE + 1);
    x = COLUMNS / 2;
    y = ROWS / 2;
    scatter(YELLOW);
    say("Arrows steer, Esc ends");

    while (alive && (!kbhit() || steer())) {
        alive = step();
        delay(120);
        nosound();
    }
    if (!alive) {
        say("Game over. Press Esc");
        while (getch() != ESC)
            ;
    }
    closegraph();
    return 0;
}
