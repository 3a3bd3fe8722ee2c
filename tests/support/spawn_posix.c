#include "support/internal.h"
#include "support/support.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

int spawn_and_wait(const char *const *arguments, const char *folder, const char *const streams[3])
{
    const pid_t child = fork();
    if (child == 0) {
        for (int i = 0; i < 3; i++)
            dup2(open(streams[i], (i ? O_WRONLY : O_RDONLY) | O_CLOEXEC), i);
        alarm(300); /* a hang fails the test */
        if (chdir(folder) == 0)
            execv(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
