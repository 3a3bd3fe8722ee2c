/* What the support files ask of each other. */
#ifndef TESTS_SUPPORT_INTERNAL_H
#define TESTS_SUPPORT_INTERNAL_H

void remove_scratch_folder(void);
void stop_failing_allocations(void);

/* Runs arguments[0] in a folder with its three streams on files, and returns its status. */
int spawn_and_wait(const char *const *arguments, const char *folder, const char *const streams[3]);

#endif
