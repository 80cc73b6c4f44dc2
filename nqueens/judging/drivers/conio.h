/* Courses on Windows use this header to clear the screen and to wait for a key. Here, neither is
   needed. support.c has getch, which C programs often call without any header. */
#pragma once
#define clrscr() ((void)0)
#define gotoxy(x, y) ((void)0)
#define kbhit() 1
#define _kbhit kbhit
#define _getch getch
#define getche getch
#ifdef __cplusplus
extern "C"
#endif
int getch(void);
