/* The commands of `xmesh`. Each gets its own name as argv[0], and returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include <stdbool.h>

int command_convert(int argc, char **argv);
int command_terrain(int argc, char **argv);
int command_shape(int argc, char **argv);
int command_info(int argc, char **argv);
int command_check(int argc, char **argv);
int command_view(int argc, char **argv);

/* With no command: whether the first word is meant as a file, and the run for all the words, which
 * end in NULL. */
bool dropped_is_input(const char *word);
int command_dropped(char **words);

#endif
