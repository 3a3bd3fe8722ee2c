/* child.h on POSIX. */
#include "base/child.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns 0 or an error number. */
static int start(pid_t *child, char *const *argv, int output)
{
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    failure = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int stream = STDOUT_FILENO; !failure && stream <= STDERR_FILENO; stream++)
        failure = posix_spawn_file_actions_adddup2(&actions, output, stream);
    if (!failure)
        failure = posix_spawnp(child, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

int child_run(char *const *argv, buffer *printed)
{
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    pid_t child = 0;
    const int failure = start(&child, argv, ends[1]);
    close(ends[1]);
    char piece[4096];
    for (ptrdiff_t size; (size = file_read(ends[0], piece, sizeof piece)) > 0;)
        buffer_add(printed, piece, (size_t)size);
    close(ends[0]);
    if (failure) {
        errno = failure;
        return -1;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
