/* The summary that `xmesh info` prints for people. */
#include "app/console.h"
#include "base/array.h"
#include "cli/info/summary.h"
#include "scene/animation.h"
#include "scene/effects.h"
#include "scene/matrix.h"
#include "scene/references.h"

#include <inttypes.h>

/* Deeper frames are indented no further, so that the text grows no faster than the file. */
enum { MAX_INDENT = 40 };

static void add_styled(buffer *out, console_style style, const char *text)
{
    console_add_style(out, CONSOLE_OUT, style);
    console_add_text(out, text);
    console_add_style(out, CONSOLE_OUT, STYLE_PLAIN);
}

static void add_name(buffer *out, const char *name)
{
    if (name && *name)
        console_add_text(out, name);
    else
        add_styled(out, STYLE_DIM, "(unnamed)");
}

static void add_count(buffer *out, const char *before, size_t count, const char *one,
                      const char *many)
{
    buffer_add_text(out, before);
    console_add_count(out, count);
    buffer_format(out, " %s", count == 1 ? one : many);
}

static void add_heading(buffer *out, const char *heading)
{
    buffer_add_char(out, '\n');
    add_styled(out, STYLE_BOLD, heading);
    buffer_add_char(out, '\n');
}

/* ---- Totals --------------------------------------------------------------------------------- */

static void add_geometry(buffer *out, const xm_measures *measures)
{
    const vector min = vector_add(vector_of(measures->min), (vector){0}); /* -0 becomes 0 */
    const vector max = vector_add(vector_of(measures->max), (vector){0});
    const vector size = vector_sub(max, min);
    buffer_format(out, "  box       %g, %g, %g to %g, %g, %g\n", min.x, min.y, min.z, max.x, max.y,
                  max.z);
    buffer_format(out, "  size      %g x %g x %g\n", size.x, size.y, size.z);
    buffer_format(out, "  surface   area %g, signed volume %g\n", measures->area,
                  measures->signed_volume + 0.0);
    if (measures->has_normals)
        buffer_format(out, "  normals   %g%% agree with the winding\n",
                      floor(1000 * measures->normals_agree) / 10);
    else
        buffer_add_text(out, "  normals   none\n");
}

static void add_totals(buffer *out, const summary *facts)
{
    const xm_scene *scene = facts->scene;
    add_styled(out, STYLE_BOLD, scene->path);
    buffer_format(out, "\n  format    %s%s\n", facts->format->name,
                  facts->format->native ? " .X" : ", measured as it would be in .X");
    add_count(out, "  contents  ", scene->frame_count, "frame", "frames");
    add_count(out, ", ", facts->meshes, "mesh", "meshes");
    if (facts->instances > 0)
        add_count(out, ", ", facts->instances, "instance", "instances");
    add_count(out, ", ", facts->materials, "material", "materials");
    if (facts->bones > 0)
        add_count(out, ", ", facts->bones, "bone", "bones");
    if (facts->distinct_bones < facts->bones)
        add_count(out, " (", facts->distinct_bones, "distinct)", "distinct)");
    if (scene->animation_count > 0)
        add_count(out, ", ", scene->animation_count, "animation", "animations");
    add_count(out, "\n  geometry  ", facts->measures.vertices, "vertex", "vertices");
    add_count(out, ", ", facts->measures.triangles, "triangle", "triangles");
    buffer_add_char(out, '\n');
    if (facts->animation) {
        buffer_format(out, "  pose      %g s into ", facts->seconds);
        add_name(out, facts->animation->name);
        buffer_add_char(out, '\n');
    }
    if (facts->measures.triangles > 0)
        add_geometry(out, &facts->pose);
}

/* ---- The frame tree ------------------------------------------------------------------------- */

/* Names each type once for a run of objects, as in ", 3 EffectParamDWord". */
static void add_objects(buffer *out, const xm_objects *objects, const char *before)
{
    for (size_t i = 0, run = 1; i < objects->count; i += run, before = ", ") {
        const xm_object *first = &objects->items[i];
        for (run = 1; first->type && i + run < objects->count && first[run].type &&
                      text_equal_nocase(first[run].type, first->type);)
            run++;
        buffer_add_text(out, before);
        if (run > 1)
            buffer_format(out, "%zu ", run);
        buffer_add_text(out, first->type ? "" : "reference to ");
        console_add_text(out, first->type ? first->type : first->name);
    }
}

static void add_mesh(buffer *out, const xm_mesh *mesh)
{
    add_styled(out, STYLE_CYAN, mesh->instance ? "instance of mesh " : "mesh ");
    add_name(out, mesh->name);
    add_count(out, ": ", mesh->vertex_count, "vertex", "vertices");
    add_count(out, ", ", mesh->triangle_count, "triangle", "triangles");
    if (mesh->material_count > 1)
        add_count(out, ", ", mesh->material_count, "material", "materials");
    if (mesh->bone_count > 0)
        add_count(out, ", ", mesh->bone_count, "bone", "bones");
    if (mesh->normals)
        buffer_add_text(out, mesh->normal_recipe.generated ? ", generated normals" : ", normals");
    buffer_add_text(out, mesh->uvs ? ", UVs" : "");
    buffer_add_text(out, mesh->colors ? ", colours" : "");
    if (mesh->stream_count > 0)
        add_count(out, ", ", mesh->stream_count, "further stream", "further streams");
    add_objects(out, &mesh->objects, ", ");
}

/* A node is a frame's index, or the frame count plus a mesh's. */
typedef struct links {
    uint32_t parent, first_child, next_sibling;
} links;

/* The last item stands for the top level. Meshes come first among siblings. */
static links *link_nodes(const xm_scene *scene)
{
    const size_t frames = scene->frame_count, count = frames + scene->mesh_count;
    links *nodes = array_new(count + 1, sizeof *nodes);
    for (size_t i = 0; nodes && i <= count; i++)
        nodes[i] = (links){XM_NONE, XM_NONE, XM_NONE};
    for (size_t i = 1; nodes && i <= count; i++) {
        const size_t node = i <= frames ? frames - i : count + frames - i;
        const uint32_t parent =
            node < frames ? scene->frames[node].parent : scene->meshes[node - frames].frame;
        links *owner = &nodes[parent == XM_NONE ? count : parent];
        nodes[node].parent = parent;
        nodes[node].next_sibling = owner->first_child;
        owner->first_child = (uint32_t)node;
    }
    return nodes;
}

static void add_node(buffer *out, const xm_scene *scene, uint32_t node, int depth)
{
    buffer_format(out, "%*s", 2 * MIN_OF(depth, MAX_INDENT), "");
    if (node < scene->frame_count) {
        add_name(out, scene->frames[node].name);
        add_objects(out, &scene->frames[node].objects, ": ");
    } else {
        add_mesh(out, &scene->meshes[node - scene->frame_count]);
    }
    buffer_add_char(out, '\n');
}

static void add_tree(buffer *out, const xm_scene *scene)
{
    links *nodes = link_nodes(scene);
    out->failed |= !nodes;
    uint32_t node = nodes ? nodes[scene->frame_count + scene->mesh_count].first_child : XM_NONE;
    if (node != XM_NONE)
        add_heading(out, scene->frame_count > 0 ? "Frames" : "Meshes");
    for (int depth = 1; node != XM_NONE;) {
        add_node(out, scene, node, depth);
        if (nodes[node].first_child != XM_NONE) {
            node = nodes[node].first_child;
            depth++;
            continue;
        }
        for (; nodes[node].next_sibling == XM_NONE && depth > 1; depth--)
            node = nodes[node].parent;
        node = nodes[node].next_sibling;
    }
    free(nodes);
}

/* ---- Materials and animations --------------------------------------------------------------- */

static void add_path(buffer *out, const xm_scene *scene, const reference *file)
{
    console_add_text(out, *file->written);
    if (!reference_exists(scene, file))
        add_styled(out, STYLE_YELLOW, " (not found)");
    else if (!*file->found)
        add_styled(out, STYLE_DIM, " (embedded)");
}

static void add_parameter(buffer *out, const effect_parameter *parameter)
{
    enum { MOST_SHOWN = 16 };
    buffer_add_text(out, "    ");
    add_name(out, parameter->name);
    buffer_add_text(out, " = ");
    if (parameter->text)
        console_add_text(out, parameter->text);
    for (size_t i = 0; i < MIN_OF(parameter->number_count, MOST_SHOWN); i++) {
        const xm_value *number = &parameter->numbers[i];
        const double value =
            number->kind == XM_VALUE_FLOAT ? number->real : (double)number->integer;
        buffer_format(out, "%s%g", i > 0 ? ", " : "", value);
    }
    buffer_add_text(out, parameter->number_count > MOST_SHOWN ? ", ...\n" : "\n");
}

static void add_effect_parameters(buffer *out, const xm_objects *objects)
{
    for (size_t i = 0; i < objects->count; i++) {
        const xm_object *effect = &objects->items[i];
        effect_parameter parameter;
        for (size_t j = 0; effect_file(effect) && j < effect->children.count; j++)
            if (effect_parameter_of(&effect->children.items[j], &parameter))
                add_parameter(out, &parameter);
    }
}

static void add_material(buffer *out, const xm_scene *scene, size_t index)
{
    const xm_material *material = &scene->materials[index];
    const xm_color color = material->diffuse;
    buffer_add_text(out, "  ");
    add_name(out, material->name);
    buffer_format(out, ": colour %.3g %.3g %.3g", color.r, color.g, color.b);
    if (color.a != 1)
        buffer_format(out, ", alpha %.3g", color.a);
    for (reference file = references_of_material(scene, index); reference_next(&file);) {
        buffer_format(out, ", %s ", reference_noun(file.kind));
        add_path(out, scene, &file);
    }
    add_objects(out, &material->objects, ", ");
    buffer_add_char(out, '\n');
    add_effect_parameters(out, &material->objects);
}

static void add_animation(buffer *out, const xm_animation *animation)
{
    size_t keys = 0;
    for (size_t i = 0; i < animation->track_count; i++)
        for (size_t j = 0; j < animation->tracks[i].channel_count; j++)
            keys += animation->tracks[i].channels[j].key_count;
    buffer_add_text(out, "  ");
    add_name(out, animation->name);
    buffer_format(out, ": %.4g s", xm_animation_seconds(animation));
    add_count(out, " at ", animation_rate(animation), "tick a second", "ticks a second");
    if (animation->ticks_per_second == 0)
        buffer_add_text(out, " (guessed)");
    const tick_range ticks = animation_ticks(animation);
    buffer_format(out, ", ticks %" PRIu32 " to %" PRIu32, ticks.first, ticks.last);
    add_count(out, ", ", animation->track_count, "track", "tracks");
    add_count(out, ", ", keys, "key", "keys");
    buffer_add_char(out, '\n');
}

void summary_add_text(buffer *out, const summary *facts)
{
    const xm_scene *scene = facts->scene;
    add_totals(out, facts);
    add_tree(out, scene);
    if (facts->materials > 0)
        add_heading(out, "Materials");
    for (size_t i = 0; i < scene->material_count; i++)
        if (!scene->materials[i].placeholder)
            add_material(out, scene, i);
    if (scene->animation_count > 0)
        add_heading(out, "Animations");
    for (size_t i = 0; i < scene->animation_count; i++)
        add_animation(out, &scene->animations[i]);
    if (scene->objects.count > 0) {
        add_heading(out, "Other objects");
        add_objects(out, &scene->objects, "  ");
        buffer_add_char(out, '\n');
    }
}
