/* The whole command, run in this process while each of its allocations fails in turn. */
#include "cli/user.h"

#include "app/options.h"
#include "base/array.h"
#include "cli/commands.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Nothing here may use our allocator, or its own allocations would be the ones to fail. */
static size_t read_into(char *text, size_t room, const char *path)
{
    const int descriptor = open(path, O_RDONLY);
    const ssize_t size = descriptor < 0 ? 0 : read(descriptor, text, room - 1);
    text[MAX_OF(size, 0)] = '\0';
    if (descriptor >= 0)
        close(descriptor);
    return strlen(text);
}

static size_t temporary_files;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    temporary_files += strstr(path, ".tmp") != NULL;
    return remove(path);
}

static int convert(void)
{
    char command[] = "convert @list -d out -j1 -u --json --depfile out/d --textures copy "
                     "--texture art/wood.png";
    char *words[16] = {0};
    int count = 0;
    for (char *word = strtok(command, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    const int log = open("log", O_WRONLY | O_CREAT | O_TRUNC, 0666), out = dup(1), err = dup(2);
    dup2(log, 1);
    dup2(log, 2);
    const int status = command_convert(count, words);
    dup2(out, 1);
    dup2(err, 2);
    close(log);
    close(out);
    close(err);
    return status;
}

typedef struct trial {
    const char *folder, *model; /* the scratch folder, and what out/a.x should hold */
    const char *removed;        /* before each attempt */
    size_t wrong_models;
} trial;

static bool attempt(void *context, xm_report *report)
{
    trial *self = context;
    char text[4096];
    const int home = open(".", O_RDONLY);
    assert_int_equal(chdir(self->folder), 0);
    nftw(self->removed, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    const bool ok = convert() == EXIT_DONE;
    if (read_into(text, sizeof text, "out/a.x") || ok)
        self->wrong_models += strcmp(text, self->model) != 0;
    read_into(text, sizeof text, "log");
    report->errors += strstr(text, "error: ") != NULL;
    assert_int_equal(fchdir(home), 0);
    close(home);
    return ok;
}

TEST(running_out_of_memory_gives_an_error_and_no_wrong_file)
{
    put_model("art/a", NULL);
    put_text("art/wood.png", "oak");
    put_text("list", "ar?\n");
    expect(0, "convert art -d out --textures copy --texture art/wood.png", "");
    trial run = {.folder = scratch(""), .model = text_of("out/a.x")};
    static const char *const removed[] = {"nothing", "out/a.x", "out"};
    for (size_t i = 0; i < COUNT_OF(removed); i++) {
        run.removed = removed[i];
        fail_each_allocation(attempt, &run);
    }
    assert_int_equal(run.wrong_models, 0);
    assert_int_equal(temporary_files, 0);
}

RUN_CASES(CASE(running_out_of_memory_gives_an_error_and_no_wrong_file))
