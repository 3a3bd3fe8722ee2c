/* Git LFS leaves a few lines of text in place of each file that it has not fetched. */
#ifndef BASE_LFS_H
#define BASE_LFS_H

#include <stdbool.h>
#include <string.h>

/* Ends a message that says what a file is. */
#define LFS_POINTER_ADVICE "a Git LFS pointer; run 'git lfs pull'"

/* Whether the first `size` bytes of a file are such a pointer. */
static inline bool lfs_is_pointer(const void *bytes, size_t size)
{
    static const char start[] = "version https://git-lfs";
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

#endif
