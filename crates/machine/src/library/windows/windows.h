// The few calls of Windows that WinBGIm's users need.

typedef unsigned char BYTE;
typedef unsigned char UCHAR;
typedef unsigned char boolean;
typedef unsigned char byte;
typedef unsigned short WORD;
typedef unsigned short USHORT;
typedef unsigned UINT;
typedef unsigned long DWORD;
typedef unsigned long COLORREF;
typedef unsigned long ULONG;
typedef short SHORT;
typedef int BOOL;
typedef int INT;
typedef long LONG;
typedef float FLOAT;
typedef char CHAR;
typedef char TCHAR;
typedef char *LPSTR;
typedef const char *LPCSTR;
typedef const char *LPCTSTR;
typedef void *HANDLE;
typedef void *HWND;
typedef void *HMODULE;
typedef void *LPVOID;
struct tagPOINT {
    LONG x, y;
};
typedef tagPOINT POINT;
struct tagRECT {
    LONG left, top, right, bottom;
};
typedef tagRECT RECT;
struct _COORD {
    SHORT X, Y;
};
typedef _COORD COORD;
struct _SYSTEMTIME {
    WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
};
typedef _SYSTEMTIME SYSTEMTIME;
struct _CONSOLE_CURSOR_INFO {
    DWORD dwSize;
    BOOL bVisible;
};
typedef _CONSOLE_CURSOR_INFO CONSOLE_CURSOR_INFO;
enum { FALSE, TRUE, MAX_PATH = 260, SW_HIDE = 0, SW_MAXIMIZE = 3, SW_SHOW = 5 };
enum { SM_CXSCREEN, SM_CYSCREEN, SM_CXFULLSCREEN = 16, SM_CYFULLSCREEN };
enum { STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11 };
enum {
    FOREGROUND_BLUE = 1,
    FOREGROUND_GREEN,
    FOREGROUND_RED = 4,
    FOREGROUND_INTENSITY = 8,
    BACKGROUND_BLUE = 16,
    BACKGROUND_GREEN = 32,
    BACKGROUND_RED = 64,
    BACKGROUND_INTENSITY = 128
};
enum {
    MB_OK,
    IDOK,
    MB_ICONERROR = 0x10,
    MB_ICONWARNING = 0x30,
    MB_ICONEXCLAMATION = 0x30,
    MB_ICONINFORMATION = 0x40
};
enum {
    SND_SYNC,
    SND_ASYNC,
    SND_NODEFAULT,
    SND_LOOP = 8,
    SND_NOSTOP = 16,
    SND_PURGE = 64,
    SND_ALIAS = 0x10000,
    SND_FILENAME = 0x20000
};
enum {
    WM_MOUSEMOVE = 0x200,
    WM_LBUTTONDOWN,
    WM_LBUTTONUP,
    WM_LBUTTONDBLCLK,
    WM_RBUTTONDOWN,
    WM_RBUTTONUP,
    WM_RBUTTONDBLCLK,
    WM_MBUTTONDOWN,
    WM_MBUTTONUP,
    WM_MBUTTONDBLCLK
};

COLORREF RGB(BYTE red, BYTE green, BYTE blue) { return red | green << 8 | blue << 16; }
BYTE GetRValue(COLORREF rgb) { return rgb; }
BYTE GetGValue(COLORREF rgb) { return rgb >> 8; }
BYTE GetBValue(COLORREF rgb) { return rgb >> 16; }
void Sleep(DWORD milliseconds) { __delay(milliseconds); }
int GetSystemMetrics(int which) { return fangkuai_system_metric(which); }
SHORT GetAsyncKeyState(int key) { return fangkuai_key_state(key); }
SHORT GetKeyState(int key) { return fangkuai_key_state(key) & 0x8000; }
DWORD GetTickCount() { return __milliseconds(); }
DWORD timeGetTime() { return __milliseconds(); }
void GetLocalTime(SYSTEMTIME *own) {
    tm *now = __now();
    SYSTEMTIME all = {now->tm_year + 1900, now->tm_mon + 1, now->tm_wday, now->tm_mday,
                      now->tm_hour,        now->tm_min,     now->tm_sec,  __local_time() % 1000};
    *own = all;
}
void GetSystemTime(SYSTEMTIME *own) { GetLocalTime(own); }
void ExitProcess(UINT code) { exit(code); }
BOOL Beep(DWORD hertz, DWORD milliseconds) {
    sound(hertz);
    __delay(milliseconds);
    nosound();
    return TRUE;
}
BOOL MessageBeep(UINT kind) { return TRUE; }
BOOL PlaySound(LPCSTR path, HANDLE module, DWORD flags) {
    __skipped("PlaySound");
    return FALSE;
}
BOOL PlaySoundA(LPCSTR path, HANDLE module, DWORD flags) {
    __skipped("PlaySoundA");
    return FALSE;
}
BOOL sndPlaySound(LPCSTR path, UINT flags) {
    __skipped("sndPlaySound");
    return FALSE;
}
BOOL mciSendString(LPCSTR command, LPSTR reply, UINT room, HWND window) {
    __skipped("mciSendString");
    return FALSE;
}
BOOL mciSendStringA(LPCSTR command, LPSTR reply, UINT room, HWND window) {
    __skipped("mciSendStringA");
    return FALSE;
}
// The window is the whole screen, so its points need no converting.
BOOL GetCursorPos(POINT *point) {
    point->x = mousex();
    point->y = mousey();
    return TRUE;
}
BOOL ScreenToClient(HWND window, POINT *point) { return TRUE; }
HWND GetForegroundWindow() { return 0; }
HWND GetActiveWindow() { return 0; }
HWND GetConsoleWindow() { return 0; }
HWND FindWindow(LPCSTR kind, LPCSTR title) { return 0; }
BOOL ShowWindow(HWND window, int how) { return TRUE; }
BOOL FreeConsole() { return TRUE; }
HANDLE GetStdHandle(DWORD which) { return 0; }
BOOL SetConsoleTitle(LPCSTR title) { return TRUE; }
BOOL SetConsoleOutputCP(UINT page) { return TRUE; }
BOOL SetConsoleCursorPosition(HANDLE console, COORD at) {
    fangkuai_move_cursor(at.X + 1, at.Y + 1);
    return TRUE;
}
BOOL SetConsoleTextAttribute(HANDLE console, WORD attribute) {
    fangkuai_console_color(attribute);
    return TRUE;
}
BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *info) { return TRUE; }
BOOL SetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *info) {
    _setcursortype(info->bVisible);
    return TRUE;
}
int MessageBox(HWND window, LPCSTR text, LPCSTR title, UINT kind) {
    puts(text);
    system("pause");
    return IDOK;
}
