/* What small console programs use from Windows' own header. */
#pragma once
#include <stdlib.h>
#define Sleep(milliseconds) ((void)0)
#define SetConsoleOutputCP(page) 1
#define SetConsoleCP(page) 1
