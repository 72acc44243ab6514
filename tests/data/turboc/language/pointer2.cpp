// Pointers to virtual members and to overloaded functions, `?:` as a target, and loops' variables.
#include <stdio.h>

struct Size { int width, height; };
struct Shape {
    virtual Size scaled(int times) { Size size = {times, times}; return size; }
    virtual char *name() = 0;
};
struct Bar : Shape {
    Size scaled(int times) { Size size = {4 * times, times}; return size; }
    char *name() { return "bar"; }
};

int half(int number) { return number / 2; }
float half(float number) { return number / 2; }

int row = 50, column = 60;

void main()
{
    Bar bar;
    Shape *shape = &bar;
    Size (Shape::*scale)(int) = &Shape::scaled;
    char *(Shape::*label)() = &Shape::name;
    printf("%d ", (shape->*scale)(3).width);
    printf("%s\n", (shape->*label)());

    float (*exact)(float) = half;
    int (*whole)(int) = half;
    printf("%g %d\n", exact(3), whole(3));

    int low = 1, high = 5;
    (low > high ? low : high) = 9;
    (low < high ? low : high) += 2;
    printf("%d %d\n", low, high);

    for (int turn = 0; turn < 2; turn++)
        for (int row = 0; row < 3; row++)
            low++;
    if (low)
        for (int column = 0; column < 4; column++)
            low++;
    printf("%d %d\n", row, column);
}
