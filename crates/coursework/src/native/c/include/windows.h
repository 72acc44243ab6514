/* The few calls of Windows that users of WinBGIm need. */
#ifndef FANGKUAI_WINDOWS_H
#define FANGKUAI_WINDOWS_H

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int DWORD, UINT, COLORREF;
typedef short SHORT;
typedef int BOOL, LONG;
typedef char CHAR, *LPSTR;
typedef const char *LPCSTR;
typedef void *HANDLE, *HWND;
typedef struct tagPOINT { LONG x, y; } POINT;
typedef struct tagRECT { LONG left, top, right, bottom; } RECT;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct _SYSTEMTIME {
    WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
} SYSTEMTIME;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define TEXT(text) text
#define RGB(red, green, blue) ((COLORREF)((BYTE)(red) | (BYTE)(green) << 8 | (BYTE)(blue) << 16))
#define GetRValue(rgb) ((BYTE)(rgb))
#define GetGValue(rgb) ((BYTE)((rgb) >> 8))
#define GetBValue(rgb) ((BYTE)((rgb) >> 16))

enum { SM_CXSCREEN, SM_CYSCREEN, SM_CXFULLSCREEN = 16, SM_CYFULLSCREEN };
enum { STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11 };
enum { MB_OK, IDOK, MB_ICONERROR = 0x10, MB_ICONWARNING = 0x30, MB_ICONINFORMATION = 0x40 };
enum { SND_SYNC, SND_ASYNC, SND_LOOP = 8, SND_FILENAME = 0x20000 };
enum {
    WM_MOUSEMOVE = 0x200,
    WM_LBUTTONDOWN, WM_LBUTTONUP, WM_LBUTTONDBLCLK,
    WM_RBUTTONDOWN, WM_RBUTTONUP, WM_RBUTTONDBLCLK,
    WM_MBUTTONDOWN, WM_MBUTTONUP, WM_MBUTTONDBLCLK
};

FANGKUAI_BEGIN
#include "generated/windows.h"
void fangkuai_delay(unsigned milliseconds);
void fangkuai_local_time(void *time);
void fangkuai_skipped(const char *name);
FANGKUAI_END

static inline void Sleep(DWORD milliseconds) { fangkuai_delay(milliseconds); }
static inline int GetSystemMetrics(int which) { return fangkuai_system_metric(which); }
static inline SHORT GetAsyncKeyState(int key) { return (SHORT)fangkuai_key_state(key); }
static inline SHORT GetKeyState(int key) { return (SHORT)(fangkuai_key_state(key) & 0x8000); }
static inline DWORD GetTickCount(void) { return fangkuai_milliseconds(); }
static inline void GetLocalTime(SYSTEMTIME *time) { fangkuai_local_time(time); }
static inline void ExitProcess(UINT code) { exit(code); }
static inline BOOL Beep(DWORD hertz, DWORD milliseconds) {
    fangkuai_tone(hertz);
    fangkuai_delay(milliseconds);
    fangkuai_tone(0);
    return TRUE;
}
static inline BOOL PlaySound(LPCSTR path, HANDLE module, DWORD flags) {
    fangkuai_skipped("PlaySound");
    return FALSE;
}
#define mciSendString(command, reply, room, window) (fangkuai_skipped("mciSendString"), 0)

/* The window is the whole screen, so its points need no converting. */
static inline BOOL GetCursorPos(POINT *point) {
    point->x = fangkuai_pointer(0);
    point->y = fangkuai_pointer(1);
    return TRUE;
}
static inline HWND GetForegroundWindow(void) { return 0; }
static inline HWND GetActiveWindow(void) { return 0; }
static inline HWND GetConsoleWindow(void) { return 0; }
static inline BOOL ScreenToClient(HWND window, POINT *point) { return TRUE; }

static inline HANDLE GetStdHandle(DWORD which) { return 0; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD at) {
    fangkuai_move_cursor(at.X + 1, at.Y + 1);
    return TRUE;
}
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD attribute) {
    fangkuai_console_color(attribute);
    return TRUE;
}
static inline int MessageBox(HWND window, LPCSTR text, LPCSTR title, UINT kind) {
    fangkuai_printf("%s\n", text);
    fangkuai_system("pause");
    return IDOK;
}

#endif
