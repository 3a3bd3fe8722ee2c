/* The file system on Windows, through its UTF-16 calls. */
#include "base/array.h"
#include "base/file_native.h"
#include "base/path.h"
#include "base/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>
#include <windows.h>
#include <winioctl.h>

enum { LONGEST_PATH = 32768, LONGEST_TRANSFER = 1 << 24 };
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* Passes a call's result through, setting errno when it failed. */
static bool succeeded(BOOL result)
{
    static const struct {
        DWORD error;
        int number;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_ACCESS_DENIED, EACCES},  {ERROR_SHARING_VIOLATION, EBUSY},
                  {ERROR_FILE_EXISTS, EEXIST},    {ERROR_ALREADY_EXISTS, EEXIST},
                  {ERROR_DISK_FULL, ENOSPC},      {ERROR_HANDLE_DISK_FULL, ENOSPC},
                  {ERROR_BROKEN_PIPE, EPIPE},     {ERROR_NO_DATA, EPIPE},
                  {ERROR_INVALID_NAME, EINVAL},   {ERROR_WRITE_PROTECT, EROFS},
                  {ERROR_DIRECTORY, ENOTDIR},     {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG}};
    if (result)
        return true;
    const DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].error == error)
            errno = causes[i].number;
    return false;
}

/* The path in the \\?\ form, which is not limited to 260 characters. */
static wchar_t *native(const char *path)
{
    enum { PREFIX_ROOM = 6 };
    wchar_t *given = wide_from_utf8(path);
    const DWORD length = given ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    if (length < MAX_PATH - 12)
        return given;
    wchar_t *result = array_new(PREFIX_ROOM + length, sizeof *result);
    if (result) {
        wchar_t *full = result + PREFIX_ROOM;
        GetFullPathNameW(given, length, full, NULL);
        const bool on_drive = full[0] != L'\\', on_network = !on_drive && full[2] != L'?';
        const wchar_t *prefix = L"";
        if (on_drive)
            prefix = L"\\\\?\\";
        else if (on_network)
            prefix = L"\\\\?\\UNC";
        wmemmove(result + wcslen(prefix), full + on_network, wcslen(full + on_network) + 1);
        wmemcpy(result, prefix, wcslen(prefix));
    }
    free(given);
    return result;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t *name = native(path);
    if (!name)
        return INVALID_HANDLE_VALUE;
    HANDLE handle = CreateFileW(name, access, SHARE_ALL, NULL, disposition, flags, NULL);
    succeeded(handle != INVALID_HANDLE_VALUE);
    free(name);
    return handle;
}

static HANDLE open_to_ask(const char *path)
{
    return open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* A FILETIME counts tenths of a microsecond from 1601, which would overflow as nanoseconds. */
static int64_t nanoseconds_since_1970(FILETIME time)
{
    return (int64_t)((joined(time.dwHighDateTime, time.dwLowDateTime) - 116444736000000000U) * 100);
}

file_status native_stat(const char *path)
{
    /* Opening a pipe to ask about it would use up its one connection. */
    if (path_is_separator(path[0]) && path_is_separator(path[1]) && path[2] == '.')
        return (file_status){.kind = FILE_SPECIAL};
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE)
        return (file_status){.kind = FILE_MISSING};
    file_status status = {.kind = FILE_SPECIAL};
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &info)) {
        status = (file_status){
            .kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
            .size = joined(info.nFileSizeHigh, info.nFileSizeLow),
            .modified = nanoseconds_since_1970(info.ftLastWriteTime),
            .device = info.dwVolumeSerialNumber,
            .number = joined(info.nFileIndexHigh, info.nFileIndexLow),
        };
    }
    CloseHandle(handle);
    return status;
}

static char *portable(wchar_t *path)
{
    for (wchar_t *at = path; *at; at++)
        if (*at == L'\\')
            *at = L'/';
    if (wcsncmp(path, L"//?/UNC/", 8) == 0) {
        path[6] = L'/';
        return wide_to_utf8(path + 6);
    }
    return wide_to_utf8(wcsncmp(path, L"//?/", 4) == 0 ? path + 4 : path);
}

/* The start of a REPARSE_DATA_BUFFER, which only the driver kit declares. */
typedef struct symbolic_link {
    DWORD tag;
    WORD data_size, reserved, substitute_offset, substitute_size, print_offset, print_size;
    DWORD flags;
    wchar_t names[MAXIMUM_REPARSE_DATA_BUFFER_SIZE / sizeof(wchar_t)];
} symbolic_link;

char *native_read_link(const char *path)
{
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    symbolic_link link;
    DWORD size = 0;
    const bool read = DeviceIoControl(handle, FSCTL_GET_REPARSE_POINT, NULL, 0, &link,
                                      MAXIMUM_REPARSE_DATA_BUFFER_SIZE, &size, NULL);
    CloseHandle(handle);
    if (!read || link.tag != IO_REPARSE_TAG_SYMLINK || link.print_size == 0)
        return NULL;
    wchar_t *target = link.names + link.print_offset / sizeof(wchar_t);
    target[link.print_size / sizeof(wchar_t)] = L'\0';
    return portable(target);
}

char *native_real_path(const char *path)
{
    HANDLE handle = open_to_ask(path);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    wchar_t found[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(handle, found, LONGEST_PATH, 0);
    CloseHandle(handle);
    if (!length) { /* RAM disks and some shared folders cannot say */
        wchar_t *name = native(path);
        if (!name)
            return NULL;
        length = GetFullPathNameW(name, LONGEST_PATH, found, NULL);
        free(name);
    }
    return succeeded(length != 0) ? portable(found) : NULL;
}

bool native_make_folder(const char *path)
{
    wchar_t *name = native(path);
    const bool ok = name && succeeded(CreateDirectoryW(name, NULL));
    free(name);
    return ok;
}

bool native_list(const char *folder, file_names *names)
{
    char *everything = path_join(folder, "*");
    wchar_t *pattern = everything ? native(everything) : NULL;
    free(everything);
    if (!pattern) {
        errno = ENOMEM;
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    bool ok = succeeded(search != INVALID_HANDLE_VALUE);
    free(pattern);
    if (!ok)
        return false;
    do {
        char *name = wide_to_utf8(entry.cFileName);
        ok = name && file_names_add(names, name);
        free(name);
    } while (ok && FindNextFileW(search, &entry));
    FindClose(search);
    return ok;
}

bool file_remove(const char *path)
{
    /* A short path needs no allocation, so cleaning up works when memory has run out. */
    wchar_t brief[MAX_PATH];
    const bool is_brief = MultiByteToWideChar(CP_UTF8, 0, path, -1, brief, MAX_PATH - 12) > 0;
    if (is_brief && DeleteFileW(brief))
        return true;
    wchar_t *name = native(path);
    const bool ok = name && succeeded(DeleteFileW(name) || RemoveDirectoryW(name));
    free(name);
    return ok;
}

/* Virus scanners, indexers and viewers hold a file open for a moment, which blocks replacing it. */
static bool move_patiently(const wchar_t *from, const wchar_t *to)
{
    enum { LONGEST_PAUSE_MS = 512 };
    for (DWORD pause = 1; !succeeded(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
         pause *= 2) {
        if ((errno != EACCES && errno != EBUSY) || pause > LONGEST_PAUSE_MS)
            return false;
        Sleep(pause);
    }
    return true;
}

bool file_rename(const char *from, const char *to)
{
    wchar_t *old_name = native(from), *new_name = old_name ? native(to) : NULL;
    const bool ok = new_name && move_patiently(old_name, new_name);
    free(old_name);
    free(new_name);
    return ok;
}

static int open_descriptor(const char *path, DWORD access, DWORD disposition)
{
    HANDLE handle = open_handle(path, access, disposition, FILE_ATTRIBUTE_NORMAL);
    return handle == INVALID_HANDLE_VALUE ? -1 : _open_osfhandle((intptr_t)handle, _O_BINARY);
}

int file_open_to_read(const char *path)
{
    return open_descriptor(path, GENERIC_READ, OPEN_EXISTING);
}

int file_open_to_write(const char *path)
{
    return open_descriptor(path, GENERIC_WRITE, OPEN_EXISTING);
}

int file_create(const char *path)
{
    return open_descriptor(path, GENERIC_WRITE, CREATE_NEW);
}

int file_standard_stream(int descriptor)
{
    return descriptor; /* reads and writes go to its handle, past the C library's text mode */
}

bool file_close(int descriptor)
{
    return _close(descriptor) == 0;
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr): as defined */
}

static ptrdiff_t read_handle(int descriptor, void *into, size_t size, OVERLAPPED *position)
{
    DWORD got = 0;
    if (ReadFile(handle_of(descriptor), into, (DWORD)MIN_OF(size, LONGEST_TRANSFER), &got,
                 position))
        return (ptrdiff_t)got;
    const DWORD error = GetLastError();
    return succeeded(error == ERROR_HANDLE_EOF || error == ERROR_BROKEN_PIPE) ? 0 : -1;
}

ptrdiff_t file_read(int descriptor, void *into, size_t size)
{
    return read_handle(descriptor, into, size, NULL);
}

ptrdiff_t file_read_at(int descriptor, void *into, size_t size, uint64_t offset)
{
    OVERLAPPED position = {0};
    position.Offset = (DWORD)offset;
    position.OffsetHigh = (DWORD)(offset >> 32);
    return read_handle(descriptor, into, size, &position);
}

ptrdiff_t file_write(int descriptor, const void *bytes, size_t size)
{
    DWORD put = 0;
    const DWORD wanted = (DWORD)MIN_OF(size, LONGEST_TRANSFER);
    return succeeded(WriteFile(handle_of(descriptor), bytes, wanted, &put, NULL)) ? (ptrdiff_t)put
                                                                                  : -1;
}

void file_mark_in_use(int descriptor)
{
    (void)descriptor; /* being open is mark enough */
}

bool file_is_in_use(const char *path)
{
    wchar_t *name = native(path);
    if (!name)
        return true;
    HANDLE handle = CreateFileW(name, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    const bool in_use = handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION;
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    free(name);
    return in_use;
}

void file_inherit_mode(int descriptor, const char *old_path)
{
    (void)descriptor; /* permissions come from the folder */
    (void)old_path;
}
