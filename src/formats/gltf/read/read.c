#include "formats/gltf/read/read.h"

#include "base/path.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/read/container.h"
#include "formats/gltf/read/reader.h"
#include "formats/import/import.h"

#include <errno.h>
#include <string.h>

format_match glb_sniff(const char *head)
{
    return strncmp(head, GLB_MAGIC, strlen(GLB_MAGIC)) == 0 ? FORMAT_CERTAIN : FORMAT_NO_MATCH;
}

format_match gltf_sniff(const char *head)
{
    const char *start = text_skip_bom_and_space(head);
    const bool is_json = *start == '{' && start[1 + strspn(start + 1, " \t\r\n")] == '"';
    return is_json ? FORMAT_PLAUSIBLE : FORMAT_NO_MATCH;
}

static bool start(gltf_reader *reader)
{
    gltf_document *file = reader->file;
    reader->buffer_count = gltf_top_count(file, "buffers");
    reader->view_count = gltf_top_count(file, "bufferViews");
    reader->node_count = gltf_top_count(file, "nodes");
    reader->material_count = gltf_top_count(file, "materials");
    reader->picture_count = gltf_top_count(file, "images");
    const size_t mesh_count = gltf_top_count(file, "meshes");
    if (!gltf_spend(file, NULL, reader->material_count, sizeof(xm_material)))
        return false;

    reader->buffers = array_zeroed(reader->buffer_count, sizeof *reader->buffers);
    reader->views = array_zeroed(reader->view_count, sizeof *reader->views);
    reader->nodes = array_zeroed(reader->node_count, sizeof *reader->nodes);
    reader->looks = array_zeroed(reader->material_count + 1, sizeof *reader->looks);
    reader->pictures = array_zeroed(reader->picture_count, sizeof *reader->pictures);
    reader->meshes_seen = array_zeroed(mesh_count, sizeof *reader->meshes_seen);
    reader->folder = file->in->path ? path_folder(file->in->path) : NULL;
    xm_scene *scene = reader->scene = calloc(1, sizeof *scene);
    if (!reader->buffers || !reader->views || !reader->nodes || !reader->looks ||
        !reader->pictures || !reader->meshes_seen || (file->in->path && !reader->folder) || !scene)
        return gltf_allocated(file, false);
    scene->format = file->is_glb ? XM_FORMAT_GLB : XM_FORMAT_GLTF;
    scene->materials = array_new(reader->material_count + 1, sizeof *scene->materials);
    scene->libraries = array_new(reader->buffer_count, sizeof *scene->libraries);
    return gltf_allocated(file, scene->materials && scene->libraries);
}

static void free_bytes(gltf_bytes *items, size_t count)
{
    for (size_t i = 0; items && i < count; i++)
        free(items[i].owned);
    free(items);
}

static void end(gltf_reader *reader)
{
    free_bytes(reader->buffers, reader->buffer_count);
    free_bytes(reader->views, reader->view_count);
    for (size_t i = 0; reader->pictures && i < reader->picture_count; i++) {
        free(reader->pictures[i].map.texture);
        free(reader->pictures[i].map.texture_path);
    }
    free(reader->pictures);
    free(reader->nodes);
    free(reader->looks);
    free(reader->meshes_seen);
    free(reader->frames.items);
    free(reader->instances.items);
    free(reader->folder);
    finder_end(&reader->search);
}

static bool read_scene(gltf_reader *reader)
{
    if (!gltf_read_nodes(reader) || !gltf_read_meshes(reader) || !gltf_settle_origin(reader) ||
        !gltf_read_animations(reader))
        return false;
    xm_scene *scene = reader->scene;
    finder_hand_over(&reader->search, scene);
    const bool ok =
        !reader->search.failed && import_name_frames(scene) && import_finish_animations(scene);
    if (!gltf_allocated(reader->file, ok))
        return false;
    gltf_report_losses(reader);
    return true;
}

xm_scene *gltf_read_within(source *in, const xm_load_options *options, uint64_t allowance,
                           xm_report *report)
{
    gltf_document file = {
        .in = in, .report = report, .budget = allowance + (uint64_t)GLTF_GROWTH * in->size};
    gltf_reader reader = {.file = &file, .options = options, .search = finder_start(options)};
    reader.search.charset = NULL; /* glTF's paths are UTF-8, whatever the options say */
    const bool ok =
        gltf_open(&file) && gltf_check_extensions(&file) && start(&reader) && read_scene(&reader);
    end(&reader);
    json_decref(file.root);
    if (ok)
        return reader.scene;
    xm_free(reader.scene);
    return NULL;
}

xm_scene *gltf_read(source *in, const xm_load_options *options, xm_report *report)
{
    return gltf_read_within(in, options, (uint64_t)GLTF_ALLOWANCE_MIB << 20, report);
}

bool gltf_survey(source *in, unsigned threads, format_holdings *found)
{
    (void)threads;
    gltf_document file = {.in = in};
    errno = 0;
    const bool has_memory = gltf_open(&file) || errno != ENOMEM;
    found->has_bones |= json_array_size(json_object_get(file.root, "skins")) > 0;
    found->animation_count += json_array_size(json_object_get(file.root, "animations"));
    json_decref(file.root);
    return has_memory;
}
