/* Finding, loading and drawing the faces of a skybox. */
#include "view/render/sky.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "view/render/sketch.h"
#include "view/render/textures.h"

enum { BOTTOM = 3 };

static const struct face {
    const char *names[6]; /* a file's name ends in one of them, before its extension */
    vector center, across, down;
} FACES[SKY_FACES] = {
    {{"right", "px", "posx", "xpos", "rt"}, {1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{"left", "nx", "negx", "xneg", "lt", "lf"}, {-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{"top", "py", "posy", "ypos", "up"}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{"bottom", "ny", "negy", "yneg", "down", "dn"}, {0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{"front", "pz", "posz", "zpos", "ft"}, {0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
    {{"back", "nz", "negz", "zneg", "bk"}, {0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};

static bool is_picture(const char *name)
{
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds", ".ppm"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with_nocase(name, endings[i]))
            return true;
    return false;
}

/* Two letters count only as a word of their own, since "sunny" is no -Y. */
static bool ends_in_word(const char *name, const char *word)
{
    const size_t stem = (size_t)(path_extension(name) - name), length = strlen(word);
    if (stem < length || !text_slice_is_nocase(name + stem - length, length, word))
        return false;
    if (length > 2 || stem == length)
        return true;
    const char *start = name + stem - length;
    return start[-1] < 'a' || *start < 'a';
}

static const char *find_face(const file_names *files, const struct face *wanted)
{
    for (size_t i = 0; i < files->count; i++)
        for (size_t n = 0; n < COUNT_OF(wanted->names) && wanted->names[n]; n++)
            if (is_picture(files->items[i]) && ends_in_word(files->items[i], wanted->names[n]))
                return files->items[i];
    return NULL;
}

static bool load_face(device_texture **face, device *gpu, const char *folder, const char *name,
                      xm_report *report)
{
    char *path = path_join(folder, name);
    image picture;
    const bool loaded = path ? image_load(&picture, path, report) : report_no_memory(report);
    free(path);
    if (!loaded)
        return false;
    *face = texture_upload(gpu, picture);
    return *face || report_no_memory(report);
}

bool sky_load(sky *cube, device *gpu, const char *folder, xm_report *report)
{
    file_names files = {0};
    if (!file_list(folder, &files))
        return report_error(report, IN_FILE(folder), "cannot read the sky's folder: %s",
                            strerror(errno));
    bool ok = true;
    for (size_t i = 0; ok && i < SKY_FACES; i++) {
        const char *name = find_face(&files, &FACES[i]), *const *names = FACES[i].names;
        if (name)
            ok = load_face(&cube->faces[i], gpu, folder, name, report);
        else if (i != BOTTOM)
            ok = report_error(report, IN_FILE(folder),
                              "the sky has no %s face: no picture's name ends in %s, %s, %s or %s",
                              names[0], names[0], names[1], names[2], names[3]);
    }
    file_names_free(&files);
    return ok;
}

void sky_free(sky *cube)
{
    for (size_t i = 0; i < SKY_FACES; i++)
        device_texture_free(cube->faces[i]);
    *cube = (sky){0};
}

void sky_draw(const sky *cube, device *gpu, const camera *view, const lens *part)
{
    camera inside = {.yaw = view->yaw, .pitch = view->pitch, .distance = 1};
    camera_move(&inside, (vector){0, 0, 1});
    const box nothing = {{0, 0, 0}, {0, 0, 0}};
    device_set_view(gpu,
                    &(device_view){.view = camera_view_matrix(&inside),
                                   .projection = camera_projection(&inside, part, nothing),
                                   .lights = {{.towards = {0, 0, 1}}, {.towards = {0, 0, 1}}}});
    for (size_t i = 0; i < SKY_FACES; i++) {
        if (!cube->faces[i])
            continue;
        const struct face *side = &FACES[i];
        sketch pad;
        sketch_begin(
            &pad, gpu, PRIMITIVE_TRIANGLES,
            (device_style){.texture = cube->faces[i], .clamp = true, .depth = DEPTH_IGNORE});
        sketch_quad(&pad, vector_sub(side->center, vector_add(side->across, side->down)),
                    vector_scale(side->across, 2), vector_scale(side->down, 2), 0xffffffff,
                    (xm_vec2){0, 0}, (xm_vec2){1, 1});
        sketch_flush(&pad);
    }
}
