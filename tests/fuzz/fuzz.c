#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void read_through(const xm_message *message, void *user)
{
    (void)user;
    require(strlen(message->text) > 0);
    require(!message->excerpt || strcspn(message->excerpt, "\r\n") == strlen(message->excerpt));
}

xm_report fuzz_report(void)
{
    return (xm_report){.on_message = read_through};
}

static size_t triangles_in(const xm_scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        count += scene->meshes[i].triangle_count;
    return count;
}

void fuzz_check_scene(xm_scene *scene, xm_format format, xm_report *report)
{
    require((scene == NULL) == (report->errors > 0));
    if (!scene)
        return;
    require(xm_validate(scene, report));
    size_t size;
    void *bytes = xm_save_memory(scene, &size, &(xm_save_options){.format = format}, report);
    require(bytes != NULL);
    xm_scene *again = xm_load_memory(bytes, size, NULL, NULL, report);
    require(again && triangles_in(again) == triangles_in(scene));
    xm_free(again);
    free(bytes);
    xm_free(scene);
}
