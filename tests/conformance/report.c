#include "report.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Measuring ------------------------------------------------------------------------------ */

static point add(point a, point b)
{
    return (point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static point scale(point a, double factor)
{
    return (point){a.x * factor, a.y * factor, a.z * factor};
}

static double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point unit(point a)
{
    return dot(a, a) > 0 ? scale(a, 1 / sqrt(dot(a, a))) : a;
}

static point cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static point combine(point weights, point x, point y, point z)
{
    return add(add(scale(x, weights.x), scale(y, weights.y)), scale(z, weights.z));
}

corner corner_transformed(corner local, const float *matrix)
{
    const float *m = matrix;
    const point x = {m[0], m[1], m[2]}, y = {m[4], m[5], m[6]}, z = {m[8], m[9], m[10]};
    const double sign = dot(x, cross(y, z)) < 0 ? -1 : 1;
    local.position = add(combine(local.position, x, y, z), (point){m[12], m[13], m[14]});
    local.normal = scale(combine(local.normal, cross(y, z), cross(z, x), cross(x, y)), sign);
    return local;
}

static bool same_floats(const float *a, const float *b, size_t count)
{
    while (count > 0 && a[count - 1] == b[count - 1])
        count--;
    return count == 0;
}

static bool same_surface(const surface *a, const surface *b)
{
    return same_floats(a->diffuse, b->diffuse, 4) && same_floats(a->specular, b->specular, 3) &&
           same_floats(a->emissive, b->emissive, 3) && a->power == b->power &&
           strcmp(a->texture, b->texture) == 0;
}

void report_material(report *seen, const float *diffuse, const float *specular,
                     const float *emissive, float power, const char *texture)
{
    surface material = {.power = power};
    memcpy(material.diffuse, diffuse, sizeof material.diffuse);
    memcpy(material.specular, specular, sizeof material.specular);
    memcpy(material.emissive, emissive, sizeof material.emissive);
    snprintf(material.texture, sizeof material.texture, "%s", texture ? texture : "");

    size_t at = 0;
    while (at < seen->material_count && !same_surface(&seen->materials[at].material, &material))
        at++;
    seen->current_material = at;
    if (at < seen->material_count)
        return;
    material_use *grown = realloc(seen->materials, (at + 1) * sizeof *grown);
    if (!grown)
        abort();
    seen->materials = grown;
    seen->materials[seen->material_count++] = (material_use){material, 0};
}

static void widen_box(report *seen, point p)
{
    seen->low = (point){fmin(seen->low.x, p.x), fmin(seen->low.y, p.y), fmin(seen->low.z, p.z)};
    seen->high = (point){fmax(seen->high.x, p.x), fmax(seen->high.y, p.y), fmax(seen->high.z, p.z)};
}

void report_triangle(report *seen, corner a, corner b, corner c)
{
    const point back = scale(a.position, -1);
    const point facing = cross(add(b.position, back), add(c.position, back));
    const point normal = add(add(unit(a.normal), unit(b.normal)), unit(c.normal));
    const double area = sqrt(dot(facing, facing)) / 2;

    if (seen->triangles++ == 0)
        seen->low = seen->high = a.position;
    widen_box(seen, a.position);
    widen_box(seen, b.position);
    widen_box(seen, c.position);
    seen->area += area;
    seen->volume += dot(a.position, facing) / 6;
    seen->agreeing += dot(normal, facing) > 0;
    seen->unlit += !(dot(normal, normal) > 0);
    seen->facing_down += facing.y < 0;
    seen->u_sum += area * (a.u + b.u + c.u) / 3;
    seen->v_sum += area * (a.v + b.v + c.v) / 3;
    if (seen->material_count > 0)
        seen->materials[seen->current_material].triangles++;
}

/* ---- Printing ------------------------------------------------------------------------------- */

/* Bytes outside ASCII go out as they are, for jq to take as UTF-8 or replace. */
static void print_string(const char *key, const char *text)
{
    printf("%s\"", key);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == '"' || *c == '\\')
            printf("\\u%04x", *c);
        else
            putchar(*c);
    }
    putchar('"');
}

static void print_number(const char *key, double value)
{
    if (fabs(value) <= DBL_MAX)
        printf("%s%.9g", key, value + 0.0); /* adding 0 turns -0 into 0 */
    else
        printf("%snull", key);
}

static void print_point(const char *key, point p)
{
    printf("%s", key);
    print_number("[", p.x);
    print_number(",", p.y);
    print_number(",", p.z);
    putchar(']');
}

static void print_materials(const report *seen)
{
    printf(",\"materials\":[");
    for (size_t i = 0; i < seen->material_count; i++) {
        const surface *material = &seen->materials[i].material;
        const float *rgba = material->diffuse;
        printf("%s{\"triangles\":%zu", i > 0 ? "," : "", seen->materials[i].triangles);
        print_point(",\"diffuse\":", (point){rgba[0], rgba[1], rgba[2]});
        print_number(",\"alpha\":", rgba[3]);
        print_string(",\"texture\":", material->texture);
        putchar('}');
    }
    putchar(']');
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void print_measures(const report *seen)
{
    printf(",\"triangles\":%zu,\"agreeing\":%zu,\"facing_down\":%zu", seen->triangles,
           seen->agreeing, seen->facing_down);
    printf(",\"unlit\":%zu", seen->unlit);
    print_point(",\"bbox_min\":", seen->low);
    print_point(",\"bbox_max\":", seen->high);
    print_number(",\"area\":", seen->area);
    print_number(",\"signed_volume\":", seen->volume);
    printf(",\"has_normals\":%s,\"has_uvs\":%s,\"has_colors\":%s", truth(seen->has_normals),
           truth(seen->has_uvs), truth(seen->has_colors));
    print_number(",\"uv_mean\":[", seen->u_sum / seen->area);
    print_number(",", seen->v_sum / seen->area);
    printf("],\"bones\":%zu,\"weights\":%zu,\"keys\":%zu", seen->bones, seen->weights, seen->keys);
    printf(",\"frameless_tracks\":%zu", seen->frameless_tracks);
    print_number(",\"skin_sum\":", seen->skin_sum);
    print_number(",\"key_sum\":", seen->key_sum);
    print_materials(seen);
}

bool report_file(const char *file, const char *loader, load_function *load)
{
    report seen = {0};
    const char *error = load(file, &seen);
    if (!error && !(seen.area > 0))
        error = "no surface: the triangles are missing, degenerate or not finite";
    print_string("{\"file\":", file);
    printf(",\"loader\":\"%s\",\"ok\":%s", loader, truth(!error));
    if (error)
        print_string(",\"error\":", error);
    else
        print_measures(&seen);
    puts("}");
    fflush(stdout);
    free(seen.materials);
    return !error;
}
