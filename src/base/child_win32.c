/* child.h on Windows. */
#include "base/child.h"

#include "base/wide.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* The inverse of CommandLineToArgvW, in which backslashes are special only before a quote. */
static void add_quoted(buffer *line, const char *argument)
{
    buffer_add_char(line, '"');
    for (const char *at = argument; *at; at++) {
        const char after_backslashes = at[strspn(at, "\\")];
        if (*at == '"' || (*at == '\\' && (after_backslashes == '"' || !after_backslashes)))
            buffer_add_char(line, '\\');
        buffer_add_char(line, *at);
    }
    buffer_add_text(line, "\" ");
}

wchar_t *child_command_line(const char *program, char *const *arguments)
{
    buffer line = {0};
    add_quoted(&line, program);
    for (; *arguments; arguments++)
        add_quoted(&line, *arguments);
    char *text = buffer_take(&line);
    wchar_t *wide = text ? wide_from_utf8(text) : NULL;
    free(text);
    return wide;
}

int child_run(char *const *argv, buffer *printed)
{
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    wchar_t *line = child_command_line(argv[0], argv + 1);
    HANDLE reading, writing;
    if (!line || !CreatePipe(&reading, &writing, &inherited, 0)) {
        free(line);
        errno = ENOMEM;
        return -1;
    }
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = writing,
                          .hStdError = writing};
    PROCESS_INFORMATION child;
    const bool started =
        CreateProcessW(NULL, line, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &start, &child);
    const int cause = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : ENOEXEC;
    free(line);
    CloseHandle(writing);
    char piece[4096];
    for (DWORD size; ReadFile(reading, piece, sizeof piece, &size, NULL);)
        buffer_add(printed, piece, size);
    CloseHandle(reading);
    if (!started) {
        errno = cause;
        return -1;
    }
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hProcess);
    CloseHandle(child.hThread);
    return (int)(status & INT_MAX);
}
