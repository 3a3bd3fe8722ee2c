/* Loading: picks the reader, applies the fixes that were asked for, and finds the textures. */
#include "formats/load.h"

#include "base/array.h"
#include "base/charset.h"
#include "base/finder.h"
#include "base/path.h"
#include "formats/format.h"
#include "formats/x/read/read.h"
#include "scene/animation.h"
#include "scene/references.h"

#include <stdlib.h>

static bool find_textures(xm_scene *scene, const char *path, const xm_load_options *options)
{
    char *folder = path_folder(path);
    if (!folder)
        return false;
    finder search = finder_start(options);
    const char *const folders[] = {folder};
    for (reference file = references_of_scene(scene); reference_next(&file);)
        *file.found = finder_find_anywhere(&search, folders, 1, *file.written);
    finder_hand_over(&search, scene);
    finder_end(&search);
    free(folder);
    return !search.failed;
}

/* A vertex with no weight stays so, as nothing tells which bone it follows. */
static bool fix_weights(xm_mesh *mesh)
{
    double *sums = array_zeroed(mesh->vertex_count, sizeof *sums);
    if (!sums)
        return false;
    for (xm_bone *bone = mesh->bones; bone < mesh->bones + mesh->bone_count; bone++) {
        for (size_t i = 0; i < bone->weight_count; i++) {
            bone->weights[i] = MAX_OF(bone->weights[i], 0);
            sums[bone->vertices[i]] += bone->weights[i];
        }
    }
    for (xm_bone *bone = mesh->bones; bone < mesh->bones + mesh->bone_count; bone++)
        for (size_t i = 0; i < bone->weight_count; i++)
            if (bone->weights[i] > 0)
                bone->weights[i] = (float)(bone->weights[i] / sums[bone->vertices[i]]);
    free(sums);
    return true;
}

static bool apply_fixes(xm_scene *scene, const xm_load_options *options)
{
    for (size_t i = 0; options->opaque && i < scene->material_count; i++)
        scene->materials[i].diffuse.a = 1;
    for (size_t i = 0; options->fix_weights && i < scene->mesh_count; i++)
        if (scene->meshes[i].bone_count > 0 && !fix_weights(&scene->meshes[i]))
            return false;
    return true;
}

xm_scene *load_source(source *in, const xm_load_options *options, const x_inspector *inspector,
                      xm_report *report)
{
    if (!charset_check(options->charset, report))
        return NULL;
    in->threads = options->threads;
    if (!source_decode_utf16(in, report))
        return NULL;
    const format_info *format = format_to_read(in);
    xm_scene *scene = format->native && inspector ? x_inspect(in, options, inspector, report)
                                                  : format->read(in, options, report);
    if (!scene)
        return NULL;
    for (size_t i = 0; i < scene->animation_count; i++)
        animation_settle_rate(&scene->animations[i]);
    bool ok = apply_fixes(scene, options);
    ok = ok && text_assign(&scene->path, in->path ? in->name : NULL);
    if (ok && in->path && !format->reader_finds_textures)
        ok = find_textures(scene, in->path, options);
    if (ok)
        return scene;
    report_no_memory(report);
    xm_free(scene);
    return NULL;
}

static xm_scene *load(source *in, const xm_load_options *options, xm_report *report)
{
    xm_scene *scene = load_source(in, options ? options : &(xm_load_options){0}, NULL, report);
    source_close(in);
    return scene;
}

xm_scene *xm_load(const char *path, const xm_load_options *options, xm_report *report)
{
    source in;
    return source_open(&in, path, report) ? load(&in, options, report) : NULL;
}

xm_scene *xm_load_memory(const void *data, size_t size, const char *path,
                         const xm_load_options *options, xm_report *report)
{
    source in = source_from_memory(data, size, path);
    return load(&in, options, report);
}
