/* The steps of writing: plan, write the script, say what was found, and only then send bytes. */
#include "formats/x/write/write.h"

#include "formats/format.h"
#include "formats/x/write/writer.h"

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
    x_names_restart(&writer->names);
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
    writer.omit_identities = writer.found.too_deep;
    if (ok && (x_names_settle(&writer.names) || writer.omit_identities))
        ok = write_scripts(&writer, &body);

    if (!ok || !x_report_script(&writer, report)) {
        ok = report_no_memory(report);
    } else if (body.list_too_long) {
        ok = report_error(report, IN_FILE(scene->path),
                          "a mesh needs a list of more than 2^32 numbers, which .X cannot count; "
                          "--split divides it");
    } else {
        ok = x_script_render(&writer.script, &body, out, options, report);
    }
    x_script_free(&body);
    writer_free(&writer);
    return ok;
}
