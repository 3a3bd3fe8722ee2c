/* process.h on POSIX. */
#include "base/array.h"
#include "base/process.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool process_start(int *argc, char ***argv) // NOLINT(readability-non-const-parameter): for Windows
{
    (void)argc;
    (void)argv;
    /* An output file would take a closed stream's number, and with it our messages. Opened the
     * wrong way round, the stand-in fails as the closed stream would. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

void process_catch_interrupts(void (*handler)(int signal_number))
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction old, action = {.sa_handler = handler, .sa_flags = SA_RESTART};
        sigemptyset(&action.sa_mask);
        /* What nohup has ignored stays ignored. */
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

void process_end_by(int signal_number)
{
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

char *process_own_path(void)
{
    return realpath("/proc/self/exe", NULL);
}

void process_become(const char *program, char **argv)
{
    execvp(program, argv);
}

unsigned terminal_columns(int descriptor)
{
    struct winsize size;
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : 80;
}

bool terminal_closes_with_us(void)
{
    return false;
}

bool terminal_enable_escapes(int descriptor)
{
    return isatty(descriptor);
}

bool terminal_write(int descriptor, const char *text, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t put = write(descriptor, text + done, size - done);
        if (put >= 0)
            done += (size_t)put;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

char *process_fold_case(const char *path)
{
    char *folded = text_copy(path);
    for (char *at = folded; at && *at; at++)
        *at = text_lower(*at);
    return folded;
}
