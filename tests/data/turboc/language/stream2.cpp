// A stream's buffer, a stream in memory, and complex numbers.
#include <complex.h>
#include <fstream.h>
#include <strstrea.h>

void main()
{
    ofstream out("lines.txt");
    out << "one\ntwo\n";
    out.close();

    ifstream in("lines.txt", ios::in, filebuf::openprot);
    cout << in.rdbuf()->is_open() << endl;
    cout << in.rdbuf();

    filebuf buffer;
    buffer.open("lines.txt", ios::in);
    istream words(&buffer);
    char word[9];
    words >> word;
    cout << word << " " << buffer.sgetc() << endl;

    ofstream fresh("lines.txt", ios::noreplace);
    cout << !fresh << endl;

    strstream both;
    int number;
    both << 45 << " apples";
    both >> number;
    cout << number + 1 << endl;

    complex a(1, 2), b(3, -1);
    cout << pow(a, 2) << " " << sqrt(complex(3, 4)) << " " << (a != b) << endl;
    a /= b;
    cout << a << " " << sqrt(4) << endl;
}
