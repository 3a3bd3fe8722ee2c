/* The scratch folder, and running our programs in it. */
#include "support/support.h"

#include "base/array.h"
#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "base/source.h"
#include "base/system.h"
#include "support/internal.h"

#include <string.h>

#ifdef _WIN32
#define PROGRAM_ENDING ".exe"
#else
#define PROGRAM_ENDING ""
#endif

/* Holds the scratch folder, and beside it the streams of the last program that was run. */
static const char *root;

static const char *in_root(const char *name)
{
    if (!root) {
        const char *wanted = owned(text_format(BUILD_FOLDER "/scratch/%u", system_process_id()));
        root = owned(file_real_path(wanted));
        assert_true(file_make_folders(owned(path_join(root, "files"))));
    }
    return owned(path_join(root, name));
}

const char *scratch(const char *name)
{
    return owned(text_format("%s%s%s", in_root("files"), *name ? "/" : "", name));
}

static void remove_tree(const char *path)
{
    file_names names;
    if (file_remove(path) || !file_list(path, &names))
        return;
    for (size_t i = 0; i < names.count; i++)
        remove_tree(owned(path_join(path, names.items[i])));
    file_names_free(&names);
    file_remove(path);
}

void remove_scratch_folder(void)
{
    if (root)
        remove_tree(root);
    root = NULL;
}

const char *put_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch(name);
    assert_true(file_make_folders(owned(path_folder(path))));
    assert_true(output_file(path, bytes, size, NULL));
    return path;
}

const char *put_text(const char *name, const char *text)
{
    return put_bytes(name, text, strlen(text));
}

const char *get_bytes(const char *path, size_t *size)
{
    source in;
    if (!source_open(&in, path, NULL))
        fail_msg("cannot open %s", path);
    const char *contents = source_contents(&in, NULL);
    assert_non_null(contents);
    const char *copy = owned(text_slice(contents, in.size));
    if (size)
        *size = in.size;
    source_close(&in);
    return copy;
}

bool exists(const char *path)
{
    return file_stat(path).kind != FILE_MISSING;
}

const char *program_path(const char *program)
{
    return owned(file_real_path(owned(text_format(BUILD_FOLDER "/%s" PROGRAM_ENDING, program))));
}

run_result run_program(const char *program, const char *input, const char *const *arguments)
{
    size_t count = 0;
    while (arguments[count])
        count++;
    const char **command = owned(array_zeroed(count + 2, sizeof(char *)));
    command[0] = program_path(program);
    for (size_t i = 0; i < count; i++)
        command[i + 1] = arguments[i];

    const char *const streams[] = {input ? input : in_root("in"), in_root("out"), in_root("err")};
    for (size_t i = input ? 1 : 0; i < COUNT_OF(streams); i++)
        assert_true(output_file(streams[i], "", 0, NULL));
    run_result result = {.status = spawn_and_wait(command, scratch(""), streams)};
    result.out = get_bytes(streams[1], &result.out_size);
    result.err = get_bytes(streams[2], NULL);
    assert_lacks(result.err, "Sanitizer");
    return result;
}
