#include "check/findings.h"

#include "base/text.h"
#include "cli/user.h"
#include "image/convert.h"

#include <stdlib.h>
#include <string.h>

void put_picture(const char *name, size_t width, size_t height)
{
    const image grey = {width, height, owned(malloc(4 * width * height))};
    memset(grey.pixels, 128, 4 * width * height);
    size_t size = 0;
    const image_kind kind = strstr(name, ".bmp") ? IMAGE_BMP : IMAGE_PNG;
    const void *bytes = owned(image_encode(&grey, kind, 1, &size, NULL));
    put_bytes(name, bytes, size);
}

const char *check_path(const char *path, xm_loader loader)
{
    forget_messages();
    const bool ok = xm_check_file(path, &(xm_check_options){.loader = loader}, test_report());
    assert_int_equal(ok, test_report()->errors == 0);
    return test_messages();
}

const char *follow_advice(const char *messages)
{
    const char *lead = "in one command: xmesh ";
    assert_int_equal(occurrences(messages, lead), 1);
    const char *start = strstr(messages, lead) + strlen(lead);
    char *command = owned(text_slice(start, strcspn(start, "\r\n")));
    for (char *quote = command; (quote = strchr(quote, '"'));)
        *quote = '\'';
    expect(0, command, "");
    return command;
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
    assert_contains(said, *expected->options ? expected->options : "xmesh convert");
    const char *fixed = scratch("in_fixed.x");
    if (strstr(said, "note: ") || strstr(said, " if it is dark"))
        /* The one command leaves out what is no fault, or is a matter of taste. */
        expect(0, joined("convert in.x -o in_fixed.x ", expected->options), "");
    else
        follow_advice(messages);
    const char *after = check_path(fixed, expected->loader);
    assert_lacks(after, strrchr(expected->message, ':') + 1);
    assert_lacks(after, "error: ");
    assert_lacks(after, "in one command");
}
