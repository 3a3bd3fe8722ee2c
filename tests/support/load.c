#include "support/support.h"

#include <string.h>

xm_scene *load_text(const char *text)
{
    xm_scene *scene = owned_scene(xm_load_memory(text, strlen(text), NULL, NULL, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return scene;
}
