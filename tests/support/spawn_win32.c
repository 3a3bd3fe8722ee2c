/* Starting a program on Windows. */
#include "support/internal.h"
#include "support/support.h"

#include "base/buffer.h"
#include "base/wide.h"

#include <string.h>
#include <windows.h>

/* Quotes an argument as the C library will unquote it. Wildcards stay bare, as a user types them.
 */
static void add_argument(buffer *line, const char *argument)
{
    const char *quote = !*argument || strpbrk(argument, " \t\n\"") ? "\"" : "";
    buffer_add_text(line, quote);
    for (const char *at = argument; *at; at++) {
        const char next = at[strspn(at, "\\")];
        if (*quote && (next == '"' || !next))
            buffer_add_char(line, '\\');
        buffer_add_char(line, *at);
    }
    buffer_format(line, "%s ", quote);
}

static HANDLE open_stream(const char *path, DWORD access)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    return CreateFileW(owned(wide_from_utf8(path)), access, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       &inherited, OPEN_EXISTING, 0, NULL);
}

int spawn_and_wait(const char *const *arguments, const char *folder, const char *const streams[3])
{
    buffer line = {0};
    for (size_t i = 0; arguments[i]; i++)
        add_argument(&line, arguments[i]);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = open_stream(streams[0], GENERIC_READ),
                            .hStdOutput = open_stream(streams[1], GENERIC_WRITE),
                            .hStdError = open_stream(streams[2], GENERIC_WRITE)};
    PROCESS_INFORMATION child;
    assert_true(CreateProcessW(NULL, owned(wide_from_utf8(owned(buffer_take(&line)))), NULL, NULL,
                               TRUE, 0, NULL, owned(wide_from_utf8(folder)), &startup, &child));
    if (WaitForSingleObject(child.hProcess, 300000) != WAIT_OBJECT_0)
        TerminateProcess(child.hProcess, 127);
    DWORD status = 0;
    GetExitCodeProcess(child.hProcess, &status);
    const HANDLE handles[] = {child.hProcess, child.hThread, startup.hStdInput, startup.hStdOutput,
                              startup.hStdError};
    for (size_t i = 0; i < sizeof handles / sizeof(HANDLE); i++)
        CloseHandle(handles[i]);
    return (int)status;
}
