/* The vertices on a tile's side depend only on that line of samples and on the level, so neighbours
 * meet exactly. The inside then gets the rest of the level's triangles. */
#include "terrain/tile.h"

#include "terrain/assemble.h"
#include "terrain/mesher/budget.h"
#include "terrain/water.h"

typedef struct making {
    const tile_plan *plan;
    const field *land;
    size_t number;
    region area;
    mesher *refiner;
    float limits[XM_MAX_TILE_LEVELS + 1][SIDE_COUNT]; /* of the error on each side */
    canvas sheet;                                     /* 0 wide if there are no pictures */
    size_t last_triangles;
} making;

/* Half the triangles are as fine as the root of a half of the vertices along a line. */
static bool plan_sides(making *work)
{
    for (unsigned level = 0; level <= work->plan->options->levels; level++) {
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            float *limit = &work->limits[level][side];
            *limit = work->plan->allowed.limit;
            if (level > 0 &&
                !seam_find_limit(work->land, &work->plan->allowed, seam_of_side(work->area, side),
                                 sqrt(ldexp(1, -(int)level)), limit))
                return false;
        }
    }
    return true;
}

/* An edge is at most its own error above the samples, and the neighbour's at most the coarsest
 * level's below them. A little more also covers the specks where two edges agree but for rounding.
 */
static float skirt_depth(const making *work, unsigned level)
{
    const field *land = work->land;
    if (!land->skirts || land->options.skirt > 0)
        return land->options.skirt;
    const float *own = work->limits[level], *coarsest = work->limits[work->plan->options->levels];
    double gap = 0;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        gap = fmax(gap, (double)own[side] + coarsest[side]);
    gap = fmin(gap, (double)land->map->max - land->map->min) * fabs(land->scale);
    return (float)(gap + fminf(land->options.spacing_x, land->options.spacing_z) / 16);
}

/* The error is in the samples' units. */
static bool triangulate(making *work, unsigned level, patch *piece, float *error)
{
    const tile_plan *plan = work->plan;
    *error = 0;
    if (level == 0 && plan->finest) {
        *piece = plan->finest[work->number];
        plan->finest[work->number] = (patch){0};
        *error = plan->allowed.limit;
        return true;
    }
    if (level == 0 && !work->land->options.use_error)
        return patch_grid(piece, work->land, work->area);
    if (!mesher_start_block(work->refiner, work->area, work->limits[level]))
        return false;
    const bool refined = level == 0 ? mesher_refine(work->refiner, SIZE_MAX)
                                    : budget_spend(work->refiner, work->last_triangles / 2, NULL);
    if (!refined)
        return false;
    *error = mesher_error(work->refiner);
    return mesher_collect(work->refiner, piece);
}

static void use_own_uvs(const making *work, xm_mesh *mesh, const point *points)
{
    const canvas *sheet = &work->sheet;
    for (size_t i = 0; sheet->width > 0 && i < mesh->vertex_count; i++) {
        const double x = (points[i].x - sheet->left) / sheet->step_x + 0.5;
        const double y = (points[i].y - sheet->top) / sheet->step_y + 0.5;
        mesh->uvs[i] =
            (xm_vec2){(float)(x / (double)sheet->width), (float)(y / (double)sheet->height)};
    }
}

static bool add_ground(making *work, xm_tile *tile, patch *piece)
{
    xm_scene *scene = tile->scene;
    xm_mesh *mesh = &scene->meshes[scene->mesh_count++];
    if (!patch_to_mesh(mesh, piece, work->land, work->area, skirt_depth(work, tile->level), 1))
        return false;
    work->last_triangles = mesh->triangle_count;
    use_own_uvs(work, mesh, piece->points);
    return assemble_name_mesh(scene, mesh) &&
           layering_add_stream(&work->plan->brush.layers, mesh, piece->points, 1);
}

static bool make_level(making *work, xm_tile *tile)
{
    tile->scene = assemble_scene(work->land, 1, false);
    if (!tile->scene ||
        !assemble_frame(tile->scene, assemble_tile_name(work->land, work->number), XM_NONE))
        return false;
    patch piece = {0};
    float error = 0;
    bool ok = triangulate(work, tile->level, &piece, &error);
    tile->error = (float)(error * fabs(work->land->scale));
    if (ok && piece.triangle_count > 0)
        ok = add_ground(work, tile, &piece);
    patch_clear(&piece);
    return ok;
}

/* Rounds a coordinate down to the precision of the furthest one, so that the difference between it
 * and any that lies between them is exact. */
static float coarsen(float nearest, float furthest)
{
    const double unit = (double)nextafterf(furthest, INFINITY) - furthest;
    return (float)(floor(nearest / unit) * unit);
}

static void move_to_origin(const making *work, xm_tile *tile)
{
    const xm_vec3 north_west = field_position(work->land, work->area.low);
    const xm_vec3 south_east = field_position(work->land, work->area.high);
    tile->origin =
        (xm_vec3){coarsen(north_west.x, south_east.x), 0, coarsen(south_east.z, north_west.z)};
    for (size_t m = 0; m < tile->scene->mesh_count; m++) {
        const xm_mesh *mesh = &tile->scene->meshes[m];
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            mesh->positions[i].x -= tile->origin.x;
            mesh->positions[i].z -= tile->origin.z;
        }
    }
}

size_t tile_picture_side(const tile_plan *plan, int32_t cells)
{
    const size_t given = plan->land->options.bake_size;
    return given ? MAX_OF(given, 2) : painter_round_side(plan->density * cells);
}

/* The outer pixels lie on the tile's edges. So neighbours agree there, and filtering never reads
 * beyond the picture. */
static canvas canvas_of(const tile_plan *plan, region area)
{
    const int32_t across = area.high.x - area.low.x, down = area.high.y - area.low.y;
    const size_t width = tile_picture_side(plan, across), height = tile_picture_side(plan, down);
    return (canvas){.width = width,
                    .height = height,
                    .left = area.low.x,
                    .top = area.low.y,
                    .step_x = across / (double)(width - 1),
                    .step_y = down / (double)(height - 1)};
}

static bool paint_pictures(const making *work, made_tile *made)
{
    const tile_plan *plan = work->plan;
    const bool colors = field_is_painted(work->land), normals = plan->options->normal_maps;
    size_t sizes[2] = {0};
    if (colors)
        made->texture = painter_paint(&plan->brush, PAINT_COLORS, work->sheet, &sizes[0], 1, NULL);
    if (normals)
        made->normal_map =
            painter_paint(&plan->brush, PAINT_NORMALS, work->sheet, &sizes[1], 1, NULL);
    for (unsigned level = 0; level <= plan->options->levels; level++) {
        xm_tile *tile = &made->levels[level];
        tile->texture = made->texture;
        tile->texture_size = sizes[0];
        tile->normal_map = made->normal_map;
        tile->normal_map_size = sizes[1];
    }
    return (!colors || made->texture) && (!normals || made->normal_map);
}

bool tile_make(made_tile *made, const tile_plan *plan, size_t number, mesher *refiner)
{
    const field *land = plan->land;
    const size_t across = (size_t)field_tile_counts(land).x;
    making work = {plan, land, number, field_tile(land, number), .refiner = refiner};
    if (field_is_painted(land) || plan->options->normal_maps)
        work.sheet = canvas_of(plan, work.area);
    if (!plan_sides(&work))
        return false;
    float largest_error = 0;
    for (unsigned level = 0; level <= plan->options->levels; level++) {
        xm_tile *tile = &made->levels[level];
        *tile = (xm_tile){.column = number % across, .row = number / across, .level = level};
        if (!make_level(&work, tile))
            return false;
        largest_error = fmaxf(largest_error, tile->error);
    }
    made->has_ground = made->levels[0].scene->mesh_count > 0;
    region wet = work.area;
    const bool has_water = land->options.use_water && water_find(land, &wet, largest_error);
    if (!made->has_ground && !has_water) {
        tile_clear(made);
        return true;
    }
    for (unsigned level = 0; level <= plan->options->levels; level++) {
        if (has_water &&
            !water_add(made->levels[level].scene, land, work.area, TILE_WATER_TRIANGLES, 0))
            return false;
        move_to_origin(&work, &made->levels[level]);
    }
    return !made->has_ground || paint_pictures(&work, made);
}

void tile_clear(made_tile *made)
{
    for (size_t level = 0; level < COUNT_OF(made->levels); level++)
        xm_free(made->levels[level].scene);
    free(made->texture);
    free(made->normal_map);
    *made = (made_tile){0};
}
