#include "formats/load_steps.h"

#include "base/array.h"
#include "base/charset.h"
#include "base/finder.h"
#include "base/path.h"
#include "base/report.h"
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

bool load_begin(source *in, const xm_load_options *options, xm_report *report)
{
    in->threads = options->threads;
    return charset_check(options->charset, report) && source_decode_utf16(in, report);
}

xm_scene *load_finish(xm_scene *scene, const source *in, const xm_load_options *options,
                      bool reader_found_textures, xm_report *report)
{
    if (!scene)
        return NULL;
    for (size_t i = 0; i < scene->animation_count; i++)
        animation_settle_rate(&scene->animations[i]);
    bool ok = apply_fixes(scene, options);
    ok = ok && text_assign(&scene->path, in->path ? in->name : NULL);
    if (ok && in->path && !reader_found_textures)
        ok = find_textures(scene, in->path, options);
    if (ok)
        return scene;
    report_no_memory(report);
    xm_free(scene);
    return NULL;
}
