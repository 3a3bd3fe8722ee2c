/* The file system, the same on POSIX and Windows. Failures leave their cause in errno. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum file_kind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } file_kind;

typedef struct file_status {
    file_kind kind;
    uint64_t size;
    int64_t modified;        /* in nanoseconds since 1970 */
    uint64_t device, number; /* together, the file's identity */
} file_status;

/* Follows links. "" is the current folder. */
file_status file_stat(const char *path);

/* Whether both are regular files of the same size and time. */
bool file_is_unchanged(file_status before, file_status now);

/* Whether two files are in one folder. When memory runs out, they count as being so. */
bool file_share_folder(const char *a, const char *b);

/* An absolute path with links resolved, also one that leads to no file yet, and '/' for a
 * separator. */
char *file_real_path(const char *path);

typedef struct file_names {
    char **items;
    size_t count, capacity;
} file_names;

/* The entries of a folder, without "." and "..", in byte order. */
bool file_list(const char *folder, file_names *names);
void file_names_free(file_names *names);

/* Creates the folder and its missing parents. */
bool file_make_folders(const char *folder);
/* Removes a file, a link or an empty folder. */
bool file_remove(const char *path);
/* Replaces `to` in one step. */
bool file_rename(const char *from, const char *to);

/* These return a descriptor in binary mode, or -1. Creating fails if the name is taken. */
int file_open_to_read(const char *path);
int file_open_to_write(const char *path);
int file_create(const char *path);
int file_standard_stream(int descriptor);
bool file_close(int descriptor);

/* As read(), pread() and write(). */
ptrdiff_t file_read(int descriptor, void *into, size_t size);
ptrdiff_t file_read_at(int descriptor, void *into, size_t size, uint64_t offset);
ptrdiff_t file_write(int descriptor, const void *bytes, size_t size);

/* Marks a file as in use for as long as it is open, where the system does not by itself. */
void file_mark_in_use(int descriptor);
/* Whether any program has that mark on it, on this machine or another. */
bool file_is_in_use(const char *path);

/* Gives a new file the permissions of the one that it will replace. */
void file_inherit_mode(int descriptor, const char *old_path);

#endif
