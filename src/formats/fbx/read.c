/* The order of the stages. Those that plan mark the arrays that they need, so that all of these are
 * decoded side by side and the others never are. */
#include "formats/fbx/read.h"

#include "base/lfs.h"
#include "formats/fbx/animation/clips.h"
#include "formats/fbx/frames.h"
#include "formats/fbx/geometry/meshes.h"
#include "formats/fbx/losses.h"
#include "formats/fbx/moved_skins.h"
#include "formats/fbx/syntax/arrays.h"
#include "formats/fbx/syntax/parsers.h"
#include "formats/import/import.h"

enum { BYTES_WORTH_A_THREAD = 1 << 18 };

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

format_match fbx_sniff(const char *head)
{
    const char *text = text_skip_bom_and_space(head);
    if (starts_with(head, FBX_BINARY_MAGIC) || starts_with(text, "; FBX ") ||
        starts_with(fbx_skip_space(text), "FBXHeaderExtension:"))
        return FORMAT_CERTAIN;
    return FORMAT_NO_MATCH;
}

/* What a failed download or checkout leaves under the name of an FBX, or NULL. */
static const char *mistaken_for_fbx(const char *bytes, size_t size)
{
    const char *text = text_skip_bom_and_space(bytes);
    if (text == bytes + size)
        return "empty";
    if (lfs_is_pointer(bytes, size))
        return LFS_POINTER_ADVICE;
    if (starts_with(bytes, "PK\3\4"))
        return "a zip archive; unpack it";
    return *text == '<' ? "HTML or XML, not FBX; download it again" : NULL;
}

static bool make_scene(fbx_reader *reader, fbx_meshes *meshes, fbx_stacks *stacks,
                       fbx_lost_curves *lost)
{
    if (!fbx_plan_meshes(reader, meshes) || !fbx_plan_stacks(reader, stacks))
        return false;
    if (!fbx_plan_losses(reader, lost) || !fbx_decode_arrays(&reader->document, reader->threads))
        return false;
    if (!fbx_read_stacks(reader, stacks) || !fbx_make_frames(reader))
        return false;
    fbx_keep_precision(reader, meshes);
    fbx_place_frames(reader);
    return fbx_make_meshes(reader, meshes) && fbx_make_clips(reader, stacks) &&
           fbx_follow_moved_skins(reader, meshes);
}

static void check_floats(tally *faults, const float *numbers, size_t count, xm_location location)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            tally_add(faults, location);
}

static void check_animation(tally *faults, const xm_animation *animation)
{
    for (size_t t = 0; t < animation->track_count; t++) {
        for (size_t c = 0; c < animation->tracks[t].channel_count; c++) {
            const xm_channel *keys = &animation->tracks[t].channels[c];
            check_floats(faults, keys->values, keys->key_count * xm_key_floats(keys->type),
                         animation->location);
        }
    }
}

/* Finite doubles can still multiply to more than a float holds. */
static bool check_transforms(const fbx_reader *reader)
{
    const xm_scene *scene = reader->scene;
    tally faults = {0};
    for (size_t i = 0; i < scene->frame_count; i++)
        check_floats(&faults, scene->frames[i].matrix.m, 16, scene->frames[i].location);
    for (size_t m = 0; m < scene->mesh_count; m++) {
        const xm_bone *bones = scene->meshes[m].bones;
        for (size_t b = 0; b < scene->meshes[m].bone_count; b++)
            check_floats(&faults, bones[b].offset.m, 16, bones[b].location);
    }
    for (size_t i = 0; i < scene->animation_count; i++)
        check_animation(&faults, &scene->animations[i]);
    if (faults.count == 0 && xm_validate(scene, NULL))
        return true;
    return report_error(reader->report, AT(reader->document.name, faults.first),
                        "a transform or key is nan, or too large for a 32-bit float");
}

static bool finish_scene(const fbx_reader *reader)
{
    xm_scene *scene = reader->scene;
    if (!check_transforms(reader))
        return false;
    if (!import_name_frames(scene) || !import_face_outward(scene) ||
        !import_finish_animations(scene))
        return report_no_memory(reader->report);
    return true;
}

static bool read_document(fbx_reader *reader)
{
    reader->scene = array_zeroed(1, sizeof *reader->scene);
    if (!reader->scene)
        return report_no_memory(reader->report);
    reader->scene->format = XM_FORMAT_FBX;
    reader->settings = fbx_read_settings(&reader->document);
    if (!fbx_read_objects(&reader->objects, &reader->document) || !fbx_read_nodes(reader))
        return false;
    fbx_meshes meshes = {0};
    fbx_stacks stacks = {0};
    fbx_lost_curves lost = {0};
    bool ok = make_scene(reader, &meshes, &stacks, &lost);
    fbx_meshes_free(&meshes);
    fbx_stacks_free(&stacks);
    ok = ok && finish_scene(reader);
    if (ok)
        fbx_report_losses(reader, &lost);
    free(lost.items);
    return ok;
}

xm_scene *fbx_read(source *in, const xm_load_options *options, xm_report *report)
{
    const char *bytes = source_contents(in, report);
    if (!bytes)
        return NULL;
    const char *other = mistaken_for_fbx(bytes, in->size);
    if (other) {
        report_error(report, IN_FILE(in->name), "the file is %s", other);
        return NULL;
    }
    fbx_reader reader = {.options = options,
                         .path = in->path,
                         .file_size = in->size,
                         .threads = in->size < BYTES_WORTH_A_THREAD ? 1 : options->threads,
                         .report = report,
                         .document = {.name = in->name, .report = report}};
    const bool ok = fbx_parse(&reader.document, bytes, in->size) && read_document(&reader);
    free(reader.spaces);
    free(reader.nodes.items);
    fbx_objects_free(&reader.objects);
    fbx_document_free(&reader.document);
    if (ok)
        return reader.scene;
    xm_free(reader.scene);
    return NULL;
}
