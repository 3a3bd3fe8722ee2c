#include "base/file_native.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static file_kind kind_of(mode_t mode)
{
    if (S_ISREG(mode))
        return FILE_REGULAR;
    return S_ISDIR(mode) ? FILE_FOLDER : FILE_SPECIAL;
}

file_status native_stat(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return (file_status){.kind = FILE_MISSING};
    return (file_status){
        .kind = kind_of(info.st_mode),
        .size = (uint64_t)info.st_size,
        .modified = (int64_t)((uint64_t)info.st_mtim.tv_sec * 1000000000U) + info.st_mtim.tv_nsec,
        .device = info.st_dev,
        .number = info.st_ino,
    };
}

char *native_read_link(const char *path)
{
    char target[PATH_MAX];
    const ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0)
        return NULL;
    char *copy = text_slice(target, (size_t)length);
    if (!copy)
        errno = ENOMEM;
    return copy;
}

char *native_real_path(const char *path)
{
    return realpath(path, NULL);
}

bool native_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool native_list(const char *folder, file_names *names)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(entries));)
        ok = file_names_add(names, entry->d_name);
    closedir(entries);
    return ok;
}

bool file_remove(const char *path)
{
    return remove(path) == 0;
}

bool file_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

int file_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

int file_open_to_write(const char *path)
{
    return open(path, O_WRONLY | O_CLOEXEC);
}

int file_create(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int file_standard_stream(int descriptor)
{
    return descriptor;
}

bool file_close(int descriptor)
{
    return close(descriptor) == 0;
}

ptrdiff_t file_read(int descriptor, void *into, size_t size)
{
    return read(descriptor, into, size);
}

ptrdiff_t file_read_at(int descriptor, void *into, size_t size, uint64_t offset)
{
    return pread(descriptor, into, size, (off_t)offset);
}

ptrdiff_t file_write(int descriptor, const void *bytes, size_t size)
{
    return write(descriptor, bytes, size);
}

void file_mark_in_use(int descriptor)
{
    flock(descriptor, LOCK_EX | LOCK_NB);
}

bool file_is_in_use(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return locked;
}

void file_inherit_mode(int descriptor, const char *old_path)
{
    struct stat old;
    if (stat(old_path, &old) == 0)
        fchmod(descriptor, old.st_mode & 0777);
}
