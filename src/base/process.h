/* What a program, unlike the library, needs from the operating system: its arguments, signals, the
 * terminal and other programs. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

/* Gives the arguments as UTF-8 on Windows, and turns a closed pipe or a file size limit from a
 * fatal signal into a failed write. False when memory runs out. */
bool process_start(int *argc, char ***argv);

/* Calls `handler`, as a signal handler, on Ctrl-C and other requests to end. */
void process_catch_interrupts(void (*handler)(int signal_number));
/* Ends the process as that signal would have. A handler may call it. */
void process_end_by(int signal_number);

/* The running program's file, as a new string, or NULL. */
char *process_own_path(void);

/* Runs a program in our place, from PATH if its name has no folder. It returns only when the
 * program could not be started, with the cause in errno. */
void process_become(const char *program, char **argv);

/* The width of the terminal behind descriptor 1 or 2, or 0 if there is none. */
unsigned terminal_columns(int descriptor);
/* Whether that terminal obeys escape sequences, which on Windows it is hereby asked to. */
bool terminal_enable_escapes(int descriptor);
/* Whether our messages go to a visible window that no other program uses, as when Explorer starts
 * us. It is never so outside Windows. */
bool terminal_closes_with_us(void);
/* Writes all of some UTF-8 text to descriptor 1 or 2, whether a terminal or not. */
bool terminal_write(int descriptor, const char *text, size_t size);

/* A path in the one letter case by which a file system that ignores case would know it. */
char *process_fold_case(const char *path);

#endif
