/* The few calls behind file.c that differ between systems. */
#ifndef BASE_FILE_NATIVE_H
#define BASE_FILE_NATIVE_H

#include "base/file.h"

file_status native_stat(const char *path);
/* Where a symbolic link leads, as it spells that. NULL for anything else. */
char *native_read_link(const char *path);
/* As file_real_path, for a path that exists. */
char *native_real_path(const char *path);
bool native_make_folder(const char *path);
/* Passes each entry of the folder to file_names_add. */
bool native_list(const char *folder, file_names *names);

/* WebDAV, sshfs-win and VirtualBox's shares give every file the number 0 or all ones. This replaces
 * such a number with one that is made from the file's real path. */
file_status file_identified(const char *path, file_status status);

bool file_names_add(file_names *names, const char *name);

#endif
