/* The passes that make up each mode. */
#include "view/render/render.h"

#include "view/render/color.h"
#include "view/render/guides.h"
#include "view/render/patterns.h"

/* They move with the camera and both shine from its side, so a normal that points away is dark. */
static const device_light LIGHTS[DEVICE_LIGHTS] = {
    {{-0.64f, 0.48f, -0.6f}, {0.78f, 0.755f, 0.71f, 1}},
    {{0.6f, 0, -0.8f}, {0.26f, 0.28f, 0.32f, 1}},
};

static const xm_color WHITE = {1, 1, 1, 1};

struct see_through {
    const mesh_batch *part;
    double distance;
};

bool renderer_open(renderer *painter, const window_options *options, const char *sky_folder,
                   xm_report *report)
{
    *painter = (renderer){.host = window_open(options, report)};
    if (painter->host)
        painter->gpu = device_open(painter->host, options->hidden, report);
    if (!painter->gpu)
        return false;
    painter->missing = texture_upload(painter->gpu, pattern_missing());
    if (!painter->missing)
        return report_no_memory(report);
    return !sky_folder || sky_load(&painter->sky, painter->gpu, sky_folder, report);
}

void renderer_close(renderer *painter)
{
    free(painter->blended.items);
    sky_free(&painter->sky);
    device_texture_free(painter->missing);
    device_texture_free(painter->uv_grid);
    device_close(painter->gpu);
    window_close(painter->host);
    *painter = (renderer){0};
}

const device_texture *renderer_texture(renderer *painter, const model *shape, uint32_t material,
                                       view_mode mode)
{
    if (mode == MODE_UV) {
        if (!painter->uv_grid)
            painter->uv_grid = texture_upload(painter->gpu, pattern_uv_grid());
        return painter->uv_grid;
    }
    const char *name = shape->scene->materials[material].texture;
    const device_texture *found = shape->textures[material].main.handle;
    return found || !name || !*name ? found : painter->missing;
}

/* Draws a batch in the style's colours, whatever its vertices have. */
static void draw_uncolored(const renderer *painter, const mesh_batch *part, device_style style)
{
    device_geometry geometry = part->geometry;
    geometry.colors = NULL;
    device_draw(painter->gpu, &style, &geometry);
}

static device_style material_style(renderer *painter, const model *shape, const mesh_batch *part,
                                   view_mode mode)
{
    const xm_material *material = &shape->scene->materials[part->material];
    return (device_style){.texture = renderer_texture(painter, shape, part->material, mode),
                          .recessed = mode == MODE_EDGES,
                          .diffuse = material->diffuse,
                          .specular = material->specular,
                          .emissive = material->emissive,
                          .power = material->power < 1 ? 0 : fminf(material->power, 128)};
}

/* One pass for each layer, which adds its share. */
static void draw_layers(const renderer *painter, const model *shape, const mesh_batch *part,
                        device_style style)
{
    const xm_material *material = &shape->scene->materials[part->material];
    device_geometry geometry = part->geometry;
    style.repeat = material->layer_repeat;
    for (size_t i = 0; i < material->layer_count; i++) {
        style.texture = shape->textures[part->material].layers[i].handle;
        style.blend = i == 0 ? BLEND_FIRST_SHARE : BLEND_NEXT_SHARE;
        style.least_alpha = i > 0;
        geometry.colors = part->layer_colors[i];
        device_draw(painter->gpu, &style, &geometry);
    }
}

static bool is_see_through(const model *shape, const mesh_batch *part)
{
    return !shape->ignores_alpha &&
           (part->least_alpha < 255 || shape->textures[part->material].main.has_alpha);
}

/* Draws all that is solid, and returns whether some of the batch is left to be blended. */
static bool draw_solid(renderer *painter, const model *shape, const mesh_batch *part,
                       view_mode mode)
{
    device_style style = material_style(painter, shape, part, mode);
    if (mode == MODE_UV && shape->scene->meshes[part->mesh].uvs) {
        draw_uncolored(painter, part, (device_style){.texture = style.texture, .diffuse = WHITE});
        return false;
    }
    if (mode == MODE_UV || mode == MODE_NORMALS) {
        draw_uncolored(painter, part, (device_style){.diffuse = {0.45f, 0.46f, 0.48f, 1}});
        return false;
    }
    if (part->layer_colors[0]) {
        draw_layers(painter, shape, part, style);
        return false;
    }
    const bool see_through = is_see_through(shape, part);
    style.least_alpha = see_through ? 230 : 0;
    device_draw(painter->gpu, &style, &part->geometry);
    return see_through;
}

static int farthest_first(const void *a, const void *b)
{
    const struct see_through *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? 1 : -1;
    return first->part < second->part ? -1 : first->part > second->part;
}

static void draw_blended(renderer *painter, const model *shape, view_mode mode)
{
    if (painter->blended.count > 1)
        qsort(painter->blended.items, painter->blended.count, sizeof *painter->blended.items,
              farthest_first);
    for (size_t i = 0; i < painter->blended.count; i++) {
        const mesh_batch *part = painter->blended.items[i].part;
        device_style style = material_style(painter, shape, part, mode);
        style.blend = BLEND_OVER;
        style.depth = DEPTH_TEST;
        device_draw(painter->gpu, &style, &part->geometry);
    }
    painter->blended.count = 0;
}

static bool is_light(argb color)
{
    const xm_color parts = color_unpack(color);
    return 0.3f * parts.r + 0.6f * parts.g + 0.1f * parts.b > 0.5f;
}

/* A black material shows only its emissive colour, whatever the light and the normals. */
static void draw_wires(const renderer *painter, const model *shape, const look *style,
                       const frustum *sides)
{
    const bool alone = style->mode == MODE_WIRE;
    const device_style wire = {
        .wire = true,
        .faces = alone ? FACES_BOTH : FACES_FRONT,
        .depth = DEPTH_TEST,
        .blend = alone ? BLEND_NONE : BLEND_OVER,
        .diffuse.a = 0.8f,
        .emissive = color_unpack(alone && !is_light(style->background) ? 0xd5e2f2 : 0x10141c)};
    for (size_t i = 0; i < shape->batches.count; i++)
        if (frustum_meets(sides, shape->batches.items[i].bounds))
            draw_uncolored(painter, &shape->batches.items[i], wire);
}

size_t renderer_draw(renderer *painter, const model *shape, const look *style, const camera *view,
                     const lens *part)
{
    sky_draw(&painter->sky, painter->gpu, view, part);
    if (!shape->scene)
        return 0;
    const camera local = model_camera(shape, *view);
    const frustum sides = camera_frustum(&local, part);
    device_set_view(painter->gpu, &(device_view){camera_view_matrix(&local),
                                                 camera_projection(&local, part, shape->bounds),
                                                 style->ambient,
                                                 {LIGHTS[0], LIGHTS[1]}});
    /* Recessed, so that a face which is modelled twice, once each way, shows its front. */
    const device_style warning = {.faces = FACES_BACK,
                                  .recessed = true,
                                  .diffuse = {0.25f, 0.1f, 0.05f, 1},
                                  .emissive = {0.8f, 0.06f, 0.04f, 1}};
    size_t in_sight = 0;
    for (size_t i = 0; i < shape->batches.count; i++) {
        const mesh_batch *piece = &shape->batches.items[i];
        if (!frustum_meets(&sides, piece->bounds))
            continue;
        in_sight += piece->geometry.triangle_count;
        if (style->mode == MODE_BACKFACES)
            draw_uncolored(painter, piece, warning);
        if (style->mode != MODE_WIRE && draw_solid(painter, shape, piece, style->mode))
            (void)LIST_PUSH(
                painter->blended,
                (struct see_through){
                    piece, vector_length(vector_sub(box_center(piece->bounds), sides.eye))});
    }
    if (style->ground)
        guides_draw_ground(painter->gpu, shape);
    draw_blended(painter, shape, style->mode);
    if (style->mode == MODE_WIRE || style->mode == MODE_EDGES)
        draw_wires(painter, shape, style, &sides);
    if (style->mode == MODE_NORMALS)
        guides_draw_normals(painter->gpu, shape, &sides);
    return in_sight;
}
