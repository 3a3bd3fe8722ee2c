/* The few calls behind file.c that differ between systems. */
#ifndef BASE_FILE_NATIVE_H
#define BASE_FILE_NATIVE_H

#include "base/file.h"

/* As file_real_path, for a path that exists. */
char *native_real_path(const char *path);
bool native_make_folder(const char *path);
/* Passes each entry of the folder to file_names_add. */
bool native_list(const char *folder, file_names *names);

bool file_names_add(file_names *names, const char *name);

#endif
