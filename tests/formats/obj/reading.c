#include "formats/obj/reading.h"

#include <string.h>

static xm_scene *checked(xm_scene *scene)
{
    assert_true(xm_validate(owned_scene(scene), test_report()));
    return scene;
}

xm_scene *load_as_is(const char *text)
{
    const xm_load_options options = {.as_is = true};
    return checked(xm_load_memory(text, strlen(text), NULL, &options, test_report()));
}

xm_scene *load_file(const char *path)
{
    return checked(xm_load(path, NULL, test_report()));
}

const char *load_errors(const char *text)
{
    forget_messages();
    assert_null(xm_load_memory(text, strlen(text), NULL, NULL, test_report()));
    assert_int_equal(test_report()->errors, 1);
    return test_messages();
}

const char *as_x_text(const xm_scene *scene)
{
    size_t size;
    return owned(xm_save_memory(scene, &size, &(xm_save_options){.format = XM_FORMAT_TEXT}, NULL));
}
