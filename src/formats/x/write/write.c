/* The steps of writing: plan, write the script, say what was found, and only then send bytes. */
#include "formats/x/write/write.h"

#include "engines/limits.h"
#include "formats/format.h"
#include "formats/x/write/writer.h"

/* Many exporters name only the frame. */
static const char *shown_name(const xm_scene *scene, const xm_mesh *mesh)
{
    if (mesh->name)
        return mesh->name;
    const char *frame = mesh->frame == XM_NONE ? NULL : scene->frames[mesh->frame].name;
    return frame ? frame : "(unnamed)";
}

static void report_omitted_meshes(const x_writer *writer, xm_report *report)
{
    const xm_scene *scene = writer->scene;
    const xm_mesh *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (x_layout_omits(&writer->layout, &scene->meshes[i]) && count++ == 0)
            first = &scene->meshes[i];
    if (first)
        report_loss(report, XM_WARNING, "empty-mesh", AT(scene->path, first->location),
                    "left out %zu mesh%s with no faces, because D3DX would refuse the whole file",
                    count, count == 1 ? "" : "es");
}

static void report_changes(const x_writer *writer, xm_report *report)
{
    const place at = IN_FILE(writer->scene->path);
    const x_findings *found = &writer->found;
    x_names_report(&writer->names, report);
    if (found->changed_strings > 0)
        report_loss(report, XM_WARNING, "changed-string", at,
                    "put '_' for what would end %zu string%s early in text .X, such as '%s'; "
                    "binary .X keeps any string",
                    found->changed_strings, text_plural(found->changed_strings),
                    found->first_changed_string);
    report_omitted_meshes(writer, report);

    const size_t missing = writer->layout.missing_frames.count;
    if (missing > 0)
        report_note(report, at,
                    "added %zu empty frame%s, such as '%s', because animations refer to %s and "
                    "D3DX refuses a reference to nothing",
                    missing, text_plural(missing), writer->layout.missing_frames.items[0],
                    missing == 1 ? "it" : "them");
}

static void report_wine_limits(const x_writer *writer, xm_report *report)
{
    const place at = IN_FILE(writer->scene->path);
    const x_findings *found = &writer->found;
    if (found->most_children > WINE_CHILDREN) {
        const bool materials = text_equal_nocase(found->fullest_type, "MeshMaterialList");
        report_note(report, at,
                    "Wine's D3DX will refuse this file: one %s has %zu %s, and it takes %d%s",
                    materials ? "mesh" : found->fullest_type, found->most_children,
                    materials ? "materials" : "children", WINE_CHILDREN,
                    materials ? "; --split divides such a mesh" : "");
    } else if (found->most_objects > WINE_OBJECTS) {
        report_note(report, at,
                    "Wine's D3DX will refuse this file: one top-level object holds %zu others, "
                    "and it takes %d",
                    found->most_objects - 1, WINE_OBJECTS - 1);
    } else if (found->most_string_bytes > WINE_STRING_BYTES) {
        report_note(report, at,
                    "Wine's D3DX will refuse this file: one top-level object holds %zu bytes of "
                    "strings, and it takes %d",
                    found->most_string_bytes, WINE_STRING_BYTES);
    } else if (found->top_objects > WINE_TOP_OBJECTS) {
        report_note(report, at,
                    "Wine's D3DX will load only the first %d of this file's %zu top-level "
                    "objects; --merge makes fewer",
                    WINE_TOP_OBJECTS, found->top_objects);
    } else if (found->longest_name > WINE_NAME_BYTES) {
        report_note(report, at,
                    "Wine's D3DX may refuse this file: one name has %zu bytes, and it has room "
                    "for %d",
                    found->longest_name, WINE_NAME_BYTES);
    }
}

static void report_advice(const x_writer *writer, xm_report *report)
{
    const char *path = writer->scene->path;
    const x_findings *found = &writer->found;
    if (found->large_meshes == 1)
        report_note(report, IN_FILE(path),
                    "mesh '%s' has %zu vertices, and loaders with 16-bit indices take %d; "
                    "--split divides it",
                    shown_name(writer->scene, found->first_large_mesh),
                    found->first_large_mesh->vertex_count, MAX_16_BIT_VERTICES);
    else if (found->large_meshes > 1)
        report_note(report, IN_FILE(path),
                    "%zu meshes, such as '%s', have more than the %d vertices that loaders "
                    "with 16-bit indices take; --split divides them",
                    found->large_meshes, shown_name(writer->scene, found->first_large_mesh),
                    MAX_16_BIT_VERTICES);
    if (found->undeclared > 0)
        report_note(report, AT(path, found->first_undeclared->location),
                    "kept %zu object%s with no template, such as a %s; D3DX loads the file only "
                    "for a program that registers the template itself",
                    found->undeclared, text_plural(found->undeclared),
                    found->first_undeclared->type);
    report_wine_limits(writer, report);
}

/* The first part of a divided frame keeps its name. */
static bool name_groups(x_writer *writer)
{
    const x_layout *layout = &writer->layout;
    writer->group_names = array_new(layout->groups.count, sizeof *writer->group_names);
    for (size_t i = 0; writer->group_names && i < layout->groups.count; i++) {
        const x_group *group = &layout->groups.items[i];
        const bool divided = group->frame != XM_NONE;
        const char *model = divided ? x_frame_name(&writer->names, group->frame) : "group";
        const bool first = divided && group->first == layout->links[group->frame].first_child;
        writer->group_names[i] = first ? model : x_names_make(&writer->names, model);
    }
    return writer->group_names != NULL;
}

static bool plan(x_writer *writer)
{
    const xm_scene *scene = writer->scene;
    const bool from_x = format_of(scene->format)->native;
    const x_naming own = writer->script.emit == &x_text_emitter ? X_NAMING_TEXT : X_NAMING_BINARY;
    x_names_start(&writer->names, scene, from_x ? own : X_NAMING_PORTABLE);
    writer->declare = array_zeroed(x_known_template_count, sizeof *writer->declare);
    bool ok = !writer->names.failed && writer->declare &&
              x_layout_make(&writer->layout, scene, from_x) && name_groups(writer);
    for (size_t i = 0; ok && i < scene->template_count; i++)
        ok = x_templates_add(&writer->templates, i);
    return ok;
}

/* The templates, which the body decides, are left in the writer's own script. */
static bool write_scripts(x_writer *writer, x_script *body)
{
    x_script_free(body);
    x_script_free(&writer->script);
    writer->found = (x_findings){0};
    x_write_scene(writer);
    *body = writer->script;
    writer->script = (x_script){.emit = body->emit};
    x_write_templates(writer);
    return !body->bytes.failed && !writer->script.bytes.failed && !writer->names.failed;
}

static void writer_free(x_writer *writer)
{
    x_layout_free(&writer->layout);
    x_names_free(&writer->names);
    free(writer->group_names);
    x_templates_free(&writer->templates);
    free(writer->declare);
    x_script_free(&writer->script);
    free(writer->open.items);
}

bool x_write(const xm_scene *scene, output *out, const xm_save_options *options, xm_report *report)
{
    const bool binary = format_of(options->format)->binary;
    x_writer writer = {.scene = scene,
                       .templates = {.scene = scene},
                       .script = {.emit = binary ? &x_binary_emitter : &x_text_emitter}};
    x_script body = {0};
    bool ok = plan(&writer) && write_scripts(&writer, &body);
    if (ok && x_names_settle(&writer.names))
        ok = write_scripts(&writer, &body);

    if (!ok) {
        report_no_memory(report);
    } else if (body.list_too_long) {
        ok = report_error(report, IN_FILE(scene->path),
                          "a mesh needs a list of more than 2^32 numbers, which .X cannot count; "
                          "--split divides it");
    } else {
        report_changes(&writer, report);
        report_advice(&writer, report);
        ok = x_script_render(&writer.script, &body, out, options, report);
    }
    x_script_free(&body);
    writer_free(&writer);
    return ok;
}
