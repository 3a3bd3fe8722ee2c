/* process.h on Windows. */
#include "base/array.h"
#include "base/child.h"
#include "base/file.h"
#include "base/process.h"
#include "base/wide.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

bool process_start(int *argc, char ***argv)
{
    static char **arguments; /* they last as long as the process */
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    arguments = wide ? array_zeroed((size_t)count + 1, sizeof *arguments) : NULL;
    bool ok = arguments != NULL;
    for (int i = 0; ok && i < count; i++) {
        arguments[i] = wide_to_utf8(wide[i]);
        ok = arguments[i] != NULL;
    }
    LocalFree(wide);
    if (ok) {
        *argc = count;
        *argv = arguments;
    }
    return ok;
}

static void (*interrupt_handler)(int signal_number);

static BOOL WINAPI on_console_event(DWORD event)
{
    (void)event;
    interrupt_handler(SIGINT);
    /* This is a thread of its own. Were it to return, closing the window would end us at once. */
    Sleep(INFINITE);
    return TRUE;
}

void process_catch_interrupts(void (*handler)(int signal_number))
{
    interrupt_handler = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void process_end_by(int signal_number)
{
    (void)signal_number;
    ExitProcess(CONTROL_C_EXIT);
}

char *process_own_path(void)
{
    enum { LONGEST_PATH = 32768 };
    wchar_t path[LONGEST_PATH];
    return GetModuleFileNameW(NULL, path, LONGEST_PATH) ? wide_to_utf8(path) : NULL;
}

void process_become(const char *program, char **argv)
{
    wchar_t *wide = child_command_line(program, argv + 1);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    if (wide && CreateProcessW(NULL, wide, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        DWORD status = 1;
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        ExitProcess(status);
    }
    int cause = ENOMEM;
    if (wide)
        cause = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : ENOEXEC;
    free(wide);
    errno = cause;
}

static HANDLE handle_of(int descriptor)
{
    return GetStdHandle(descriptor == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

unsigned terminal_columns(int descriptor)
{
    CONSOLE_SCREEN_BUFFER_INFO info;
    return GetConsoleScreenBufferInfo(handle_of(descriptor), &info) ? (unsigned)info.dwSize.X : 0;
}

bool terminal_closes_with_us(void)
{
    DWORD processes[2];
    return terminal_columns(2) > 0 && GetConsoleProcessList(processes, COUNT_OF(processes)) == 1 &&
           IsWindowVisible(GetConsoleWindow());
}

bool terminal_enable_escapes(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode) &&
           SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* As UTF-16, which leaves the console's code page as the user has it. */
static bool write_to_console(HANDLE console, const char *text, size_t size)
{
    enum { PIECE = 8192 }; /* Windows 7 refuses much more */
    char *copy = text_slice(text, size);
    wchar_t *wide = copy ? wide_from_utf8(copy) : NULL;
    bool ok = wide != NULL;
    DWORD put = 0;
    for (const wchar_t *at = wide; ok && *at; at += put)
        ok = WriteConsoleW(console, at, (DWORD)wcsnlen(at, PIECE), &put, NULL);
    free(copy);
    free(wide);
    return ok;
}

bool terminal_write(int descriptor, const char *text, size_t size)
{
    if (size && terminal_columns(descriptor))
        return write_to_console(handle_of(descriptor), text, size);
    for (size_t done = 0; done < size;) {
        const ptrdiff_t put =
            file_write(file_standard_stream(descriptor), text + done, size - done);
        if (put < 0)
            return false;
        done += (size_t)put;
    }
    return true;
}

char *process_fold_case(const char *path)
{
    wchar_t *wide = wide_from_utf8(path);
    if (!wide)
        return errno == ENOMEM ? NULL : text_copy(path);
    char *folded = wide_to_utf8(CharLowerW(wide));
    free(wide);
    return folded;
}
