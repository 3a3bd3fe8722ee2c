/* What xmesh itself sees in a model, for comparing with what an engine sees in the file made of it.
 *
 *     reference faces MODEL LIST    is LIST, a face's centre and colour on each line, the model's?
 *     reference poses MODEL OUTPUT  the model's poses and the output's texture paths, as JSON
 */
#include "moments.h"
#include "xmesh.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct face {
    double center[3], color[3];
    double area, key; /* the key is the centre's place along a slanted line, for sorting */
    bool any_color;   /* its mesh has vertex colours, which some loaders show in its place */
    bool matched;
} face;

typedef struct model {
    face *faces;
    size_t count;
    double low[3], high[3];
} model;

static void *checked(void *block)
{
    if (!block)
        exit(2);
    return block;
}

static double key_of(const double center[3])
{
    return 0.4813 * center[0] + 0.3299 * center[1] + 0.1888 * center[2];
}

static void add_face(model *posed, const xm_vec3 *points, const uint32_t *corners, xm_color color,
                     bool any_color)
{
    face made = {.color = {color.r, color.g, color.b}, .any_color = any_color};
    double p[3][3];
    for (size_t i = 0; i < 3; i++) {
        const xm_vec3 point = points[corners[i]];
        memcpy(p[i], (double[]){point.x, point.y, point.z}, sizeof p[i]);
        for (size_t axis = 0; axis < 3; axis++) {
            made.center[axis] += p[i][axis] / 3;
            posed->low[axis] = fmin(posed->low[axis], p[i][axis]);
            posed->high[axis] = fmax(posed->high[axis], p[i][axis]);
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
        const double across =
            (p[1][u] - p[0][u]) * (p[2][v] - p[0][v]) - (p[1][v] - p[0][v]) * (p[2][u] - p[0][u]);
        made.area = hypot(made.area, across / 2);
    }
    made.key = key_of(made.center);
    posed->faces[posed->count++] = made;
}

/* D3DX drops a face that repeats an index, so those count only with `all`. */
static model pose(const xm_scene *scene, const xm_animation *animation, double seconds, bool all)
{
    size_t triangles = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        triangles += scene->meshes[i].triangle_count;
    model posed = {checked(calloc(triangles + 1, sizeof(face))),
                   0,
                   {INFINITY, INFINITY, INFINITY},
                   {-INFINITY, -INFINITY, -INFINITY}};
    xm_matrix *world = checked(calloc(scene->frame_count + 1, sizeof *world));
    xm_pose(scene, animation, seconds, world);
    for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        xm_vec3 *points = checked(calloc(mesh->vertex_count + 1, sizeof *points));
        if (!xm_pose_mesh(mesh, world, points, NULL, NULL))
            exit(2);
        for (size_t i = 0; i < mesh->triangle_count; i++) {
            const uint32_t *at = mesh->indices + 3 * i;
            const xm_color color = scene->materials[mesh->materials[mesh->subsets[i]]].diffuse;
            if (all || (at[0] != at[1] && at[1] != at[2] && at[2] != at[0]))
                add_face(&posed, points, at, color, mesh->colors != NULL);
        }
        free(points);
    }
    free(world);
    return posed;
}

/* ---- Faces ---------------------------------------------------------------------------------- */

static int by_key(const void *a, const void *b)
{
    const face *first = a, *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

static bool are_near(const double a[3], const double b[3], double tolerance)
{
    return fabs(a[0] - b[0]) <= tolerance && fabs(a[1] - b[1]) <= tolerance &&
           fabs(a[2] - b[2]) <= tolerance;
}

typedef enum match { MATCH_NONE, MATCH_PLACE, MATCH_COLOR } match;

/* Marks every face at that place with that colour, since nothing tells such faces apart. */
static match match_face(const model *expected, const face *seen, double tolerance)
{
    size_t low = 0, high = expected->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (expected->faces[middle].key < seen->key - tolerance)
            low = middle + 1;
        else
            high = middle;
    }
    match best = MATCH_NONE;
    for (size_t i = low; i < expected->count && expected->faces[i].key <= seen->key + tolerance;
         i++) {
        face *candidate = &expected->faces[i];
        if (!are_near(candidate->center, seen->center, tolerance))
            continue;
        if (candidate->any_color || are_near(candidate->color, seen->color, 1.0 / 255)) {
            candidate->matched = true;
            best = MATCH_COLOR;
        } else if (best == MATCH_NONE) {
            best = MATCH_PLACE;
        }
    }
    return best;
}

static bool read_face(FILE *list, face *seen)
{
    char line[256], *at = line;
    if (!list || !fgets(line, sizeof line, list))
        return false;
    for (size_t i = 0; i < 3; i++)
        seen->center[i] = strtod(at, &at);
    for (size_t i = 0; i < 3; i++)
        seen->color[i] = strtod(at, &at);
    seen->key = key_of(seen->center);
    return true;
}

static int compare_faces(const xm_scene *scene, const char *path)
{
    const model expected = pose(scene, NULL, 0, true);
    qsort(expected.faces, expected.count, sizeof(face), by_key);
    double tolerance = 0;
    for (size_t axis = 0; axis < 3; axis++)
        tolerance = fmax(tolerance, 1e-5 * fmax(-expected.low[axis], expected.high[axis]));

    size_t counts[MATCH_COLOR + 1] = {0}, missing = 0;
    FILE *list = fopen(path, "r");
    for (face seen; read_face(list, &seen);)
        counts[match_face(&expected, &seen, tolerance)]++;
    if (list)
        (void)fclose(list);
    /* A loader may leave out a face with no area. */
    for (size_t i = 0; i < expected.count; i++)
        missing += !expected.faces[i].matched && expected.faces[i].area > tolerance * tolerance;
    free(expected.faces);

    if (counts[MATCH_PLACE] > 0)
        printf("%zu faces of %zu have the wrong colour\n", counts[MATCH_PLACE], expected.count);
    else if (counts[MATCH_NONE] > 0)
        printf("%zu faces of %zu are out of place\n", counts[MATCH_NONE], expected.count);
    else if (missing > 0)
        printf("%zu faces of %zu are missing\n", missing, expected.count);
    return counts[MATCH_PLACE] + counts[MATCH_NONE] + missing > 0;
}

/* ---- Poses ---------------------------------------------------------------------------------- */

/* Bytes as Latin-1, as the player prints them. */
static void print_string(const char *text)
{
    putchar('"');
    for (; text && *text; text++)
        printf("\\u%04x", (unsigned char)*text);
    putchar('"');
}

static void print_pose(const xm_scene *scene, const xm_animation *animation, double seconds)
{
    const model posed = pose(scene, animation, seconds, false);
    double area = 0, sums[3] = {0};
    for (size_t i = 0; i < posed.count; i++) {
        area += posed.faces[i].area;
        for (size_t axis = 0; axis < 3; axis++)
            sums[axis] += posed.faces[i].area * posed.faces[i].center[axis];
    }
    area = area > 0 ? area : 1;
    printf("{\"box\":[%.9g,%.9g,%.9g,%.9g,%.9g,%.9g],\"center\":[%.9g,%.9g,%.9g]}", posed.low[0],
           posed.low[1], posed.low[2], posed.high[0], posed.high[1], posed.high[2], sums[0] / area,
           sums[1] / area, sums[2] / area);
    free(posed.faces);
}

static bool has_keys(const xm_animation *animation)
{
    for (size_t t = 0; t < animation->track_count; t++)
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++)
            if (animation->tracks[t].frame_name && animation->tracks[t].channels[c].key_count > 0)
                return true;
    return false;
}

static void print_animations(const xm_scene *scene)
{
    const char *comma = "";
    for (size_t i = 0; i < scene->animation_count; i++) {
        const xm_animation *animation = &scene->animations[i];
        if (!has_keys(animation))
            continue;
        const double seconds = xm_animation_seconds(animation);
        printf("%s{\"name\":", comma);
        print_string(animation->name);
        printf(",\"seconds\":%.9g,\"poses\":[", seconds);
        for (size_t moment = 0; moment < MOMENT_COUNT; moment++) {
            printf("%s", moment > 0 ? "," : "");
            print_pose(scene, animation, moments[moment] * seconds);
        }
        printf("]}");
        comma = ",";
    }
}

static bool is_embedded(const xm_scene *scene, const char *texture)
{
    for (size_t i = 0; i < scene->image_count; i++)
        if (strcmp(scene->images[i].name, texture) == 0)
            return true;
    return false;
}

/* As a game would open it: just as it is written, from the model's folder. */
static bool leads_to_file(const char *model_path, const char *texture)
{
    const char *slash = strrchr(model_path, '/');
    char path[8192];
    (void)snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - model_path) : 0,
                   model_path, texture);
    struct stat status;
    return stat(path, &status) == 0;
}

/* The triangles whose texture is there. With `written`, its path must lead to it, and is printed.
 */
static size_t count_textured(const xm_scene *scene, bool written)
{
    size_t *uses = checked(calloc(scene->material_count + 1, sizeof *uses)), count = 0;
    for (const xm_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++)
        for (size_t i = 0; i < mesh->triangle_count; i++)
            uses[mesh->materials[mesh->subsets[i]]]++;
    const char *comma = "";
    for (size_t i = 0; i < scene->material_count; i++) {
        const xm_material *material = &scene->materials[i];
        if (!uses[i] || !material->texture || !*material->texture)
            continue;
        if (!written) {
            count += material->texture_path || is_embedded(scene, material->texture) ? uses[i] : 0;
            continue;
        }
        count += leads_to_file(scene->path, material->texture) ? uses[i] : 0;
        printf("%s", comma);
        print_string(material->texture);
        comma = ",";
    }
    free(uses);
    return count;
}

static int print_poses(const xm_scene *scene, const char *output_path)
{
    xm_scene *output = checked(xm_load(output_path, NULL, NULL));
    printf("{\"textures\":[");
    const size_t textured = count_textured(output, true);
    printf("],\"textured_before\":%zu,\"textured_after\":%zu,\"rest\":",
           count_textured(scene, false), textured);
    print_pose(scene, NULL, 0);
    printf(",\"animations\":[");
    print_animations(scene);
    printf("]}\n");
    xm_free(output);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    xm_scene *scene = checked(xm_load(argv[2], NULL, NULL));
    const int status =
        strcmp(argv[1], "faces") == 0 ? compare_faces(scene, argv[3]) : print_poses(scene, argv[3]);
    xm_free(scene);
    return status;
}
