#include "cli/user.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"
#include "base/warnings.h"
#include "support/internal.h"

#include <string.h>

static void check_warning_ids(const char *err)
{
    for (const char *at = err; (at = strstr(at, ": warning: ")); at++) {
        const char *line = owned(text_slice(at, strcspn(at, "\r\n"))), *id = strrchr(line, '[');
        if (!id || !warning_is_known(id + 1, strcspn(id + 1, "]")))
            fail_msg("base/warnings.c lacks the ID of%s", line);
    }
}

run_result check_result(run_result result, int status, const char *command, const char *part,
                        const char *file, int line)
{
    if (result.status != status || !strstr(result.err, part)) {
        print_error("%s\nshould give %d and \"%s\", but gave %d and:\n%s%s", command, status, part,
                    result.status, result.err, result.out);
        _fail(file, line);
    }
    return result;
}

run_result expect_at(int status, const char *command, const char *part, const char *file, int line)
{
    const char *words[32] = {0}, *input = NULL;
    size_t count = 0;
    for (const char *at = command; *at; at += strspn(at, " ")) {
        const bool quoted = *at == '\'';
        const size_t length = strcspn(at + quoted, quoted ? "'" : " ");
        const char *word = owned(text_slice(at + quoted, length));
        assert_true(count + 1 < COUNT_OF(words));
        if (*at == '<')
            input = scratch(word + 1);
        else
            words[count++] = word;
        at += length + (quoted ? 2 : 0);
    }
    const run_result result = run_program("xmesh", input, words);
    check_warning_ids(result.err);
    return check_result(result, status, command, part, file, line);
}

run_result run_script(const char *script)
{
    const char *programs = owned(path_folder(program_path("xmesh")));
#ifdef _WIN32
    const char *text =
        owned(text_format("@echo off\nset PATH=%s;%%PATH%%\n%s\n", programs, script));
    const char *const command[] = {"cmd.exe", "/c", "..\\script.bat", NULL};
    put_text("../script.bat", text);
#else
    /* The make that runs the tests must not pass its variables to one that a script runs. */
    const char *text = owned(text_format("PATH=$0:$PATH; unset MAKEFLAGS MAKELEVEL\n%s", script));
    const char *const command[] = {"/bin/bash", "-c", text, programs, NULL};
#endif
    const char *const streams[] = {put_text("../in", ""), put_text("../out", ""),
                                   put_text("../err", "")};
    run_result result = {.status = spawn_and_wait(command, scratch(""), streams)};
    result.out = get_bytes(streams[1], &result.out_size);
    result.err = get_bytes(streams[2], NULL);
    assert_lacks(result.err, "Sanitizer");
    return result;
}

void put_model(const char *stem, const char *texture)
{
    put_text(owned(text_format("%s.obj", stem)),
             owned(text_format("mtllib %s.mtl\n" TRIANGLE_OBJ, path_name(stem))));
    put_text(owned(text_format("%s.mtl", stem)),
             owned(text_format("newmtl paint\nKd 1 0.5 0.25\n%s%s\n", texture ? "map_Kd " : "",
                               texture ? texture : "")));
}

void put_grid(const char *name, unsigned side)
{
    buffer text = {0};
    for (unsigned i = 0; i < (side + 1) * (side + 1); i++)
        buffer_format(&text, "v %u 0.%02u %u\n", i % (side + 1), i * 7 % 10, i / (side + 1));
    for (unsigned i = 0; i < side * side; i++) {
        const unsigned first = i + i / side + 1;
        buffer_format(&text, "f %u %u %u %u\n", first, first + side + 1, first + side + 2,
                      first + 1);
    }
    put_text(name, owned(buffer_take(&text)));
}

const char *text_of(const char *name)
{
    return get_bytes(scratch(name), NULL);
}

static void add_files(buffer *listing, const char *root, const char *below)
{
    file_names names;
    assert_true(file_list(owned(path_join(root, below)), &names));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = owned(path_join(below, names.items[i]));
        if (file_stat(owned(path_join(root, name))).kind == FILE_FOLDER &&
            strcmp(names.items[i], ".xmesh") != 0)
            add_files(listing, root, name);
        else
            buffer_format(listing, "%s%s", listing->size ? " " : "", name);
    }
    file_names_free(&names);
}

const char *files_in(const char *folder)
{
    buffer listing = {0};
    add_files(&listing, scratch(folder), "");
    return owned(buffer_take(&listing));
}

size_t count_in(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

void assert_same_file(const char *name, const char *other)
{
    size_t size = 0, other_size = 0;
    const char *bytes = get_bytes(scratch(name), &size);
    const char *other_bytes = get_bytes(scratch(other), &other_size);
    assert_int_equal(size, other_size);
    assert_memory_equal(bytes, other_bytes, size);
}
