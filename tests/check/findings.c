#include "check/findings.h"

#include "base/text.h"

const char *check_path(const char *path, xm_loader loader)
{
    forget_messages();
    const bool ok = xm_check_file(path, &(xm_check_options){.loader = loader}, test_report());
    assert_int_equal(ok, test_report()->errors == 0);
    return test_messages();
}

/* Each option must stand in the finding's own words. */
static void convert_with(const char *options, const char *said)
{
    const char *arguments[10] = {"convert", "in.x", "-o", "out.x"};
    size_t count = 4;
    for (const char *at = options; *at; at += strcspn(at, " "), at += *at == ' ')
        arguments[count++] = owned(text_slice(at, strcspn(at, " ")));
    assert_contains(said, options);
    assert_int_equal(run_program("xmesh", NULL, arguments).status, 0);
}

void assert_finding(const finding *expected, const written *file)
{
    const written bytes = file ? *file : text_file(expected->sample);
    const char *path = put_bytes("in.x", bytes.bytes, bytes.size);
    const char *messages = check_path(path, expected->loader);
    assert_contains(messages, expected->message);
    if (!expected->options)
        return;

    const char *line = strstr(messages, expected->message);
    const char *said = owned(text_slice(line, strcspn(line, "\n")));
    if (*expected->options) {
        convert_with(expected->options, said);
    } else {
        assert_contains(said, "xmesh convert");
        assert_true(xm_save(load_file(path), scratch("out.x"), NULL, NULL));
    }
    const char *after = check_path(scratch("out.x"), expected->loader);
    assert_lacks(after, strrchr(expected->message, ':') + 1);
    assert_lacks(after, "error: ");
}
