/* This is built along with each C or C++ program. It is a file apart, so that the headers which it
   includes can't clash with the program's own names. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Leaks and mismatched deletes are not errors. The last three options save time and memory. */
const char* __asan_default_options(void) {
    return "handle_abort=1:handle_sigill=1:allow_addr2line=1:print_legend=0:"
           "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
           "detect_stack_use_after_return=0:malloc_context_size=0:quarantine_size_mb=16";
}

/* On SIGABRT, the sanitizer prints the line that the program had reached. */
static void say_where(int number) { raise(SIGABRT); }

/* This runs after the sanitizer has started, and before any of the program's code. */
__attribute__((constructor(101))) static void begin(void) {
    const char* starting = getenv("JUDGE_STARTING");
    if (starting) remove(starting);
    signal(SIGTERM, say_where);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash loses none of its lines */
}

#ifndef _WIN32
/* Programs from Windows courses wait for a key, and call system to pause or clear the screen. */
__attribute__((weak)) int getch(void) { return '\n'; }
__attribute__((weak)) int system(const char* command) { return 0; }
#endif

#ifdef __linux__
/* The C library's own tmpfile always uses /tmp, where a confined program can't write. */
__attribute__((weak)) FILE* tmpfile(void) {
    char name[] = "tmpXXXXXX";
    FILE* file = fdopen(mkstemp(name), "w+");
    remove(name);
    return file;
}
#endif

#ifdef __cplusplus
}
#endif
