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
                   const effect_settings *effects, xm_report *report)
{
    *painter = (renderer){.host = window_open(options, report)};
    if (painter->host)
        painter->gpu = device_open(painter->host, options->hidden, report);
    if (!painter->gpu)
        return false;
    painter->missing = texture_upload(painter->gpu, pattern_missing());
    painter->effects = effect_library_new(painter->gpu, effects);
    if (!painter->missing || !painter->effects)
        return report_no_memory(report);
    return !sky_folder || sky_load(&painter->sky, painter->gpu, sky_folder, report);
}

void renderer_close(renderer *painter)
{
    free(painter->blended.items);
    effect_library_free(painter->effects);
    sky_free(&painter->sky);
    device_texture_free(painter->missing);
    device_texture_free(painter->uv_grid);
    device_close(painter->gpu);
    window_close(painter->host);
    *painter = (renderer){0};
}

const device_texture *renderer_texture(renderer *painter, const model *shape, uint32_t material,
                                       const look *style)
{
    if (style->mode == MODE_UV) {
        if (!painter->uv_grid)
            painter->uv_grid = texture_upload(painter->gpu, pattern_uv_grid());
        return painter->uv_grid;
    }
    if (style->untextured)
        return NULL;
    const char *name = shape->scene->materials[material].texture;
    const device_texture *found = shape->textures[material].main.handle;
    return found || !name || !*name ? found : painter->missing;
}

/* What all the passes of one picture need. */
typedef struct drawing {
    renderer *painter;
    const model *shape;
    const look *style;
    device_view view;
    frustum sides;
} drawing;

static device_light turned(device_light light, const look *style)
{
    const camera_axes axes =
        camera_axes_of(&(camera){.yaw = -style->light_yaw, .pitch = style->light_pitch});
    const xm_vec3 way = light.towards;
    light.towards = vector_rounded(
        vector_add(vector_add(vector_scale(axes.right, way.x), vector_scale(axes.up, way.y)),
                   vector_scale(axes.forward, way.z)));
    return light;
}

/* Direct3D 9 lights only the side that a normal points to. Reversing the lights is the same as
 * reversing the normals, but for the highlights. */
static void draw_backs(const drawing *job, device_style style, const device_geometry *geometry)
{
    device *gpu = job->painter->gpu;
    device_view reversed = job->view;
    for (size_t i = 0; i < DEVICE_LIGHTS; i++) {
        xm_vec3 *way = &reversed.lights[i].towards;
        *way = (xm_vec3){-way->x, -way->y, -way->z};
    }
    style.faces = FACES_BACK;
    style.power = 0;
    device_set_view(gpu, &reversed);
    device_draw(gpu, &style, geometry);
    device_set_view(gpu, &job->view);
}

static const xm_material *material_of(const drawing *job, const mesh_batch *part)
{
    return &job->shape->scene->materials[part->material];
}

/* Draws the sides that the batch's material has, with these colours for its vertices, or none. */
static void draw_surface(const drawing *job, const mesh_batch *part, device_style style,
                         device_buffer *colors)
{
    device_geometry geometry = part->geometry;
    geometry.colors = colors;
    if (material_of(job, part)->double_sided && job->style->mode != MODE_BACKFACES)
        draw_backs(job, style, &geometry);
    device_draw(job->painter->gpu, &style, &geometry);
}

/* Draws a batch in the style's colours and with its faces, whatever the model has. */
static void draw_uncolored(const drawing *job, const mesh_batch *part, device_style style)
{
    device_geometry geometry = part->geometry;
    geometry.colors = NULL;
    device_draw(job->painter->gpu, &style, &geometry);
}

static device_style material_style(const drawing *job, const mesh_batch *part)
{
    const xm_material *material = material_of(job, part);
    return (device_style){
        .texture = renderer_texture(job->painter, job->shape, part->material, job->style),
        .recessed = job->style->mode == MODE_EDGES,
        .diffuse = material->diffuse,
        .specular = material->specular,
        .emissive = material->emissive,
        .power = material->power < 1 ? 0 : fminf(material->power, 128)};
}

/* False if the batch is left to the fixed-function pipeline. */
static bool draw_with_effect(const drawing *job, const mesh_batch *part, device_style style)
{
    if (job->style->without_effects || job->style->untextured)
        return false;
    if (material_of(job, part)->double_sided && job->style->mode != MODE_BACKFACES)
        style.faces = FACES_BOTH;
    return effects_draw(job->shape->effects, (size_t)(part - job->shape->batches.items), &style);
}

/* One pass for each layer, which adds its share. */
static void draw_layers(const drawing *job, const mesh_batch *part, device_style style)
{
    const xm_material *material = material_of(job, part);
    for (size_t i = 0; i < material->layer_count; i++) {
        style.texture = job->shape->textures[part->material].layers[i].handle;
        style.repeat =
            material->layer_repeats[i] != 0 ? material->layer_repeats[i] : material->layer_repeat;
        style.blend = i == 0 ? BLEND_FIRST_SHARE : BLEND_NEXT_SHARE;
        style.least_alpha = i > 0;
        draw_surface(job, part, style, part->layer_colors[i]);
    }
}

static bool is_see_through(const drawing *job, const mesh_batch *part)
{
    const xm_alpha_mode mode = material_of(job, part)->alpha_mode;
    if (job->shape->ignores_alpha || mode == XM_ALPHA_OPAQUE || mode == XM_ALPHA_MASK)
        return false;
    return part->least_alpha < 255 || job->shape->textures[part->material].main.has_alpha;
}

/* Draws all that is solid, and returns whether some of the batch is left to be blended. */
static bool draw_solid(const drawing *job, const mesh_batch *part)
{
    const view_mode mode = job->style->mode;
    const xm_material *material = material_of(job, part);
    device_style style = material_style(job, part);
    if (mode == MODE_UV && job->shape->scene->meshes[part->mesh].uvs) {
        draw_surface(job, part, (device_style){.texture = style.texture, .diffuse = WHITE}, NULL);
        return false;
    }
    if (mode == MODE_UV || mode == MODE_NORMALS) {
        draw_surface(job, part, (device_style){.diffuse = {0.45f, 0.46f, 0.48f, 1}}, NULL);
        return false;
    }
    if (part->weight_colors) {
        draw_surface(job, part, (device_style){.recessed = style.recessed}, part->weight_colors);
        return false;
    }
    if (part->layer_colors[0] && !job->style->untextured) {
        if (!draw_with_effect(job, part, style))
            draw_layers(job, part, style);
        return false;
    }
    const bool see_through = is_see_through(job, part);
    if (see_through)
        style.least_alpha = 230;
    else if (material->alpha_mode == XM_ALPHA_MASK)
        style.least_alpha = (uint8_t)color_byte(material->alpha_cutoff);
    if (!draw_with_effect(job, part, style))
        draw_surface(job, part, style, part->geometry.colors);
    return see_through;
}

static int farthest_first(const void *a, const void *b)
{
    const struct see_through *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? 1 : -1;
    return first->part < second->part ? -1 : first->part > second->part;
}

static void draw_blended(const drawing *job)
{
    renderer *painter = job->painter;
    if (painter->blended.count > 1)
        qsort(painter->blended.items, painter->blended.count, sizeof *painter->blended.items,
              farthest_first);
    for (size_t i = 0; i < painter->blended.count; i++) {
        const mesh_batch *part = painter->blended.items[i].part;
        device_style style = material_style(job, part);
        style.blend = BLEND_OVER;
        style.depth = DEPTH_TEST;
        if (!draw_with_effect(job, part, style))
            draw_surface(job, part, style, part->geometry.colors);
    }
    painter->blended.count = 0;
}

/* A black material shows only its emissive colour, whatever the light and the normals. */
static void draw_wires(const drawing *job)
{
    const bool alone = job->style->mode == MODE_WIRE;
    const bool pale = alone && !color_is_light(job->style->background);
    const device_style wire = {.wire = true,
                               .faces = alone ? FACES_BOTH : FACES_FRONT,
                               .depth = DEPTH_TEST,
                               .blend = alone ? BLEND_NONE : BLEND_OVER,
                               .diffuse.a = 0.8f,
                               .emissive = color_unpack(pale ? 0xd5e2f2 : 0x10141c)};
    const batch_list *batches = &job->shape->batches;
    for (size_t i = 0; i < batches->count; i++)
        if (batch_in_sight(&batches->items[i], &job->sides))
            draw_uncolored(job, &batches->items[i], wire);
}

static void draw_solids(const drawing *job)
{
    /* Recessed, so that a face which is modelled twice, once each way, shows its front. */
    const device_style warning = {.faces = FACES_BACK,
                                  .recessed = true,
                                  .diffuse = {0.25f, 0.1f, 0.05f, 1},
                                  .emissive = {0.8f, 0.06f, 0.04f, 1}};
    for (size_t i = 0; i < job->shape->batches.count; i++) {
        const mesh_batch *part = &job->shape->batches.items[i];
        if (!batch_in_sight(part, &job->sides))
            continue;
        if (job->style->mode == MODE_BACKFACES)
            draw_uncolored(job, part, warning);
        if (!draw_solid(job, part))
            continue;
        const double distance = vector_length(vector_sub(box_center(part->bounds), job->sides.eye));
        (void)LIST_PUSH(job->painter->blended, (struct see_through){part, distance});
    }
}

void renderer_draw(renderer *painter, const model *shape, const look *style, const camera *view,
                   const lens *part)
{
    sky_draw(&painter->sky, painter->gpu, view, part);
    if (!shape->scene)
        return;
    const camera local = model_camera(shape, *view);
    const drawing job = {painter,
                         shape,
                         style,
                         {camera_view_matrix(&local),
                          camera_projection(&local, part, shape->bounds),
                          style->ambient,
                          {turned(LIGHTS[0], style), turned(LIGHTS[1], style)}},
                         camera_frustum(&local, part)};
    device_set_view(painter->gpu, &job.view);
    effects_begin(shape->effects, shape, &job.view, style->seconds);
    if (style->mode != MODE_WIRE)
        draw_solids(&job);
    if (style->ground)
        guides_draw_ground(painter->gpu, shape);
    draw_blended(&job);
    if (style->mode == MODE_WIRE || style->mode == MODE_EDGES)
        draw_wires(&job);
    if (style->mode == MODE_NORMALS)
        guides_draw_normals(painter->gpu, shape, &job.sides);
}

size_t renderer_triangles_in_sight(const model *shape, const camera *view, const lens *part)
{
    if (!shape->scene)
        return 0;
    const camera local = model_camera(shape, *view);
    const frustum sides = camera_frustum(&local, part);
    size_t count = 0;
    for (size_t i = 0; i < shape->batches.count; i++)
        if (batch_in_sight(&shape->batches.items[i], &sides))
            count += shape->batches.items[i].geometry.triangle_count;
    return count;
}
