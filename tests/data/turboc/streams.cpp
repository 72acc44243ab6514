#include <graphics.h>
#include <conio.h>
#include <stdio.h>
#include <math.h>
#include <iostream.h>
#include <iomanip.h>
void main()
{
    int gd = DETECT, gm;
    initgraph(&gd, &gm, "");
    double numbers[] = {0, 100.0 / 3, 12345678.9, 999999.5, 1e10, 0.0001, 0.00001234, -2.5, 1234.5678};
    for (int i = 0; i < 9; i++)
        cout << numbers[i] << ' ';
    cout << endl << setprecision(2);
    for (i = 0; i < 9; i++)
        cout << numbers[i] << ' ';
    cout << endl << setiosflags(ios::fixed | ios::showpoint);
    for (i = 0; i < 9; i++)
        cout << numbers[i] << ' ';
    cout << endl << setw(5) << 'c' << "|" << setw(5) << 12 << setfill('.') << setw(6) << "ab";
    cout << hex << 255 << ' ' << -1 << dec << endl;
    cout << "one";
    printf("two");
    getch();
}
