/* Finding, loading and drawing the faces of a skybox. */
#include "view/render/sky.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "view/render/sketch.h"
#include "view/render/textures.h"

enum { RIGHT, LEFT, TOP, BOTTOM, FRONT, BACK };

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

/* The longer names come first, since LEFT ends in FT. */
static const char *find_face(const file_names *files, const struct face *wanted)
{
    for (size_t n = 0; n < COUNT_OF(wanted->names) && wanted->names[n]; n++)
        for (size_t i = 0; i < files->count; i++)
            if (is_picture(files->items[i]) && ends_in_word(files->items[i], wanted->names[n]))
                return files->items[i];
    return NULL;
}

/* The face's place, with its picture turned by so many quarters. */
static struct face turned(size_t face, unsigned quarters)
{
    struct face side = FACES[face];
    for (unsigned i = 0; i < quarters; i++) {
        const vector across = side.across;
        side.across = side.down;
        side.down = vector_scale(across, -1);
    }
    return side;
}

static const uint8_t *pixel_towards(const image *picture, const struct face *side, vector point)
{
    const double u = (1 + vector_dot(point, side->across)) / 2,
                 v = (1 + vector_dot(point, side->down)) / 2;
    const size_t x = MIN_OF((size_t)(u * (double)picture->width), picture->width - 1);
    const size_t y = MIN_OF((size_t)(v * (double)picture->height), picture->height - 1);
    return picture->pixels + 4 * (y * picture->width + x);
}

/* How much a picture in a face's place differs from the four walls, along the edges with those. */
static long seam_error(const image pictures[SKY_FACES], const image *picture,
                       const struct face *side)
{
    enum { SAMPLES = 64 };
    static const size_t walls[] = {RIGHT, LEFT, FRONT, BACK};
    long error = 0;
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        const struct face *wall = &FACES[walls[i]];
        const vector along = vector_cross(side->center, wall->center);
        for (int step = 0; vector_length(along) > 0 && step < SAMPLES; step++) {
            const vector point = vector_add(vector_add(side->center, wall->center),
                                            vector_scale(along, (2 * step + 1.0) / SAMPLES - 1));
            const uint8_t *own = pixel_towards(picture, side, point);
            const uint8_t *other = pixel_towards(&pictures[walls[i]], wall, point);
            for (size_t channel = 0; channel < 3; channel++)
                error += abs(own[channel] - other[channel]);
        }
    }
    return error;
}

/* Games that name the faces ft, bk and so on disagree on which side is the left, and on which way
 * the top lies. The pictures themselves tell. */
static void match_seams(sky *cube, image pictures[SKY_FACES])
{
    const image right = pictures[RIGHT], left = pictures[LEFT];
    if (seam_error(pictures, &left, &FACES[RIGHT]) + seam_error(pictures, &right, &FACES[LEFT]) <
        seam_error(pictures, &right, &FACES[RIGHT]) + seam_error(pictures, &left, &FACES[LEFT])) {
        pictures[RIGHT] = left;
        pictures[LEFT] = right;
    }
    for (size_t face = TOP; face <= BOTTOM; face++) {
        long least = LONG_MAX;
        for (unsigned quarters = 0; pictures[face].pixels && quarters < 4; quarters++) {
            const struct face side = turned(face, quarters);
            const long error = seam_error(pictures, &pictures[face], &side);
            if (error < least) {
                least = error;
                cube->quarters[face] = quarters;
            }
        }
    }
}

static bool load_face(image *picture, const char *folder, const file_names *files, size_t face,
                      xm_report *report)
{
    const char *name = find_face(files, &FACES[face]), *const *names = FACES[face].names;
    if (!name)
        return face == BOTTOM ||
               report_error(
                   report, IN_FILE(folder),
                   "the sky has no %s face: no picture's name ends in %s, %s, %s, %s or %s",
                   names[0], names[0], names[1], names[2], names[3], names[4]);
    char *path = path_join(folder, name);
    image loaded;
    const bool ok = path ? image_load(&loaded, path, report) : report_no_memory(report);
    if (ok)
        *picture = loaded;
    free(path);
    return ok;
}

bool sky_load(sky *cube, device *gpu, const char *folder, xm_report *report)
{
    file_names files = {0};
    if (!file_list(folder, &files))
        return report_error(report, IN_FILE(folder), "cannot read the sky's folder: %s",
                            strerror(errno));
    image pictures[SKY_FACES] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < SKY_FACES; i++)
        ok = load_face(&pictures[i], folder, &files, i, report);
    if (ok && ends_in_word(find_face(&files, &FACES[FRONT]), "ft"))
        match_seams(cube, pictures);
    for (size_t i = 0; i < SKY_FACES; i++) {
        if (ok && pictures[i].pixels) {
            cube->faces[i] = texture_upload(gpu, pictures[i]);
            ok = cube->faces[i] || report_no_memory(report);
        } else {
            free(pictures[i].pixels);
        }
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
        const struct face side = turned(i, cube->quarters[i]);
        sketch pad;
        sketch_begin(
            &pad, gpu, PRIMITIVE_TRIANGLES,
            (device_style){.texture = cube->faces[i], .clamp = true, .depth = DEPTH_IGNORE});
        sketch_quad(&pad, vector_sub(side.center, vector_add(side.across, side.down)),
                    vector_scale(side.across, 2), vector_scale(side.down, 2), 0xffffffff,
                    (xm_vec2){0, 0}, (xm_vec2){1, 1});
        sketch_flush(&pad);
    }
}
