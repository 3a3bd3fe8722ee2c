/* The surface is a coarse grid without its dry squares. One rectangle would do inside the map, but
 * from outside it shows beneath the hills. */
#include "terrain/water.h"

#include "base/array.h"
#include "scene/scene.h"

#include <math.h>

enum { MOST_SQUARES = 48, MOST_CORNERS = MOST_SQUARES + 1 }; /* along a side */

static bool is_wet(const field *land, point at, double level)
{
    return field_height(land, field_sample(land, at)) <= level ||
           (land->holes && isnan(land->map->samples[field_index(land, at)]));
}

bool water_find(const field *land, region *area, double error)
{
    const double level = land->options.water + error;
    region wet = {area->high, area->low};
    bool found = false;
    for (point at = area->low; at.y <= area->high.y; at.y++) {
        for (at.x = area->low.x; at.x <= area->high.x; at.x++) {
            if (!is_wet(land, at, level))
                continue;
            wet.low = (point){MIN_OF(wet.low.x, at.x - 1), MIN_OF(wet.low.y, at.y - 1)};
            wet.high = (point){MAX_OF(wet.high.x, at.x + 1), MAX_OF(wet.high.y, at.y + 1)};
            found = true;
        }
    }
    if (found)
        *area = (region){{MAX_OF(wet.low.x, area->low.x), MAX_OF(wet.low.y, area->low.y)},
                         {MIN_OF(wet.high.x, area->high.x), MIN_OF(wet.high.y, area->high.y)}};
    return found;
}

static bool describe_water(xm_material *material)
{
    *material = material_default();
    material->diffuse = (xm_color){0.13F, 0.40F, 0.56F, 0.55F};
    material->specular = (xm_color){0.25F, 0.25F, 0.25F, 1};
    material->power = 96;
    return text_assign(&material->name, "water_surface");
}

size_t water_triangles(size_t terrain_triangles)
{
    const size_t most = 2 * (size_t)MOST_SQUARES * MOST_SQUARES;
    return MIN_OF(MAX_OF(terrain_triangles / 50, 2), most);
}

typedef struct grid {
    region area;
    int32_t across, down;
    bool is_wet[MOST_SQUARES][MOST_SQUARES];
    size_t wet_count;
} grid;

static point corner_of(const grid *squares, int32_t x, int32_t y)
{
    const point low = squares->area.low, high = squares->area.high;
    return (point){low.x + (high.x - low.x) * x / squares->across,
                   low.y + (high.y - low.y) * y / squares->down};
}

/* Around an island every outer square is wet, and one large square looks the same. */
static grid lay_out(const field *land, region area, size_t triangles, double error)
{
    const grid single = {area, 1, 1, .is_wet = {{true}}, .wet_count = 1};
    const int32_t side = (int32_t)fmin(sqrt((double)triangles / 2), MOST_SQUARES);
    if (side <= 1)
        return single;
    grid squares = {area, .across = MIN_OF(side, area.high.x - area.low.x),
                    .down = MIN_OF(side, area.high.y - area.low.y)};
    bool has_dry_rim = false;
    for (int32_t y = 0; y < squares.down; y++) {
        for (int32_t x = 0; x < squares.across; x++) {
            region square = {corner_of(&squares, x, y), corner_of(&squares, x + 1, y + 1)};
            const bool on_rim =
                x == 0 || y == 0 || x == squares.across - 1 || y == squares.down - 1;
            squares.is_wet[y][x] = water_find(land, &square, error);
            squares.wet_count += squares.is_wet[y][x];
            has_dry_rim |= on_rim && !squares.is_wet[y][x];
        }
    }
    return has_dry_rim && squares.wet_count > 0 ? squares : single;
}

static void add_vertex(xm_mesh *mesh, const field *land, point at)
{
    const size_t i = mesh->vertex_count++;
    mesh->positions[i] = field_position(land, at);
    mesh->positions[i].y = land->options.water;
    mesh->normals[i] = (xm_vec3){0, 1, 0};
    mesh->uvs[i] = field_uv(land, at);
}

static void add_squares(xm_mesh *mesh, const field *land, const grid *squares)
{
    static const point CORNERS[] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    uint32_t numbers[MOST_CORNERS][MOST_CORNERS] = {{0}}; /* of each corner's vertex, plus one */
    uint32_t *index = mesh->indices;
    for (int32_t y = 0; y < squares->down; y++) {
        for (int32_t x = 0; x < squares->across; x++) {
            for (size_t i = 0; squares->is_wet[y][x] && i < COUNT_OF(CORNERS); i++) {
                const point at = {x + CORNERS[i].x, y + CORNERS[i].y};
                if (numbers[at.y][at.x] == 0) {
                    add_vertex(mesh, land, corner_of(squares, at.x, at.y));
                    numbers[at.y][at.x] = (uint32_t)mesh->vertex_count;
                }
                *index++ = numbers[at.y][at.x] - 1;
            }
        }
    }
}

bool water_add(xm_scene *scene, const field *land, region area, size_t triangles, double error)
{
    const grid squares = lay_out(land, area, triangles, error);
    const size_t most_vertices = 4 * squares.wet_count, count = 2 * squares.wet_count;
    const uint32_t material = (uint32_t)scene->material_count++;
    xm_mesh *mesh = &scene->meshes[scene->mesh_count++];
    *mesh = (xm_mesh){.name = text_copy("water"),
                      .positions = array_new(most_vertices, sizeof *mesh->positions),
                      .normals = array_new(most_vertices, sizeof *mesh->normals),
                      .uvs = array_new(most_vertices, sizeof *mesh->uvs),
                      .triangle_count = count,
                      .indices = array_new(3 * count, sizeof *mesh->indices),
                      .subsets = array_zeroed(count, sizeof *mesh->subsets),
                      .materials = array_copy(&material, 1, sizeof material),
                      .material_count = 1};
    if (!describe_water(&scene->materials[material]) || !mesh->name || !mesh->positions ||
        !mesh->normals || !mesh->uvs || !mesh->indices || !mesh->subsets || !mesh->materials)
        return false;
    add_squares(mesh, land, &squares);
    return true;
}
