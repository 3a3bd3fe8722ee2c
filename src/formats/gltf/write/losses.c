/* The messages about all that was left out or repaired. */
#include "formats/format.h"
#include "formats/gltf/counts.h"
#include "formats/gltf/write/writer.h"

typedef enum loss {
    STREAMS,
    LAYERS,
    SPHERE_MAPS,
    EMPTY_MESHES,
    EMPTY_CLIPS,
    UNUSED_MATERIALS,
    OBJECTS,
    LOSS_COUNT
} loss;

/* A Header describes only the old file, so nothing is lost with it. */
static bool is_header(const xm_object *object)
{
    return object->type && text_equal_nocase(object->type, "Header");
}

static bool is_used(const gltf_writer *writer, size_t material)
{
    for (size_t coloring = 0; coloring < GLTF_COLORING_COUNT; coloring++)
        if (writer->materials[material][coloring] != XM_NONE)
            return true;
    return false;
}

static void count_losses(const gltf_writer *writer, size_t counts[static LOSS_COUNT])
{
    const xm_scene *scene = writer->scene;
    counts[STREAMS] = writer->lost_streams;
    counts[EMPTY_CLIPS] = writer->lost_clips;
    for (size_t i = 0; i < scene->objects.count; i++)
        counts[OBJECTS] += !is_header(&scene->objects.items[i]);
    for (size_t i = 0; i < scene->frame_count; i++)
        counts[OBJECTS] += scene->frames[i].objects.count;
    for (size_t i = 0; i < scene->material_count; i++) {
        counts[UNUSED_MATERIALS] += !is_used(writer, i);
        counts[LAYERS] += scene->materials[i].layer_count;
        counts[SPHERE_MAPS] += scene->materials[i].sphere_map.texture != NULL;
        counts[OBJECTS] += scene->materials[i].objects.count;
    }
    for (size_t i = 0; i < scene->mesh_count; i++) {
        counts[EMPTY_MESHES] += scene->meshes[i].triangle_count == 0;
        counts[OBJECTS] += scene->meshes[i].objects.count;
    }
}

static void report_left_out(const gltf_writer *writer)
{
    static const char *const nouns[LOSS_COUNT][2] = {
        [STREAMS] = {"extra vertex stream", "extra vertex streams"},
        [LAYERS] = {"terrain layer (the baked texture shows it)",
                    "terrain layers (the baked texture shows them)"},
        [SPHERE_MAPS] = {"sphere map", "sphere maps"},
        [EMPTY_MESHES] = {"mesh with no faces", "meshes with no faces"},
        [EMPTY_CLIPS] = {"animation set that moves nothing", "animation sets that move nothing"},
        [UNUSED_MATERIALS] = {"material that no face uses", "materials that no face uses"},
        [OBJECTS] = {"effect or other .X object", "effects or other .X objects"},
    };
    size_t counts[LOSS_COUNT] = {0};
    count_losses(writer, counts);
    char list[LOSS_COUNT * GLTF_LISTED_SIZE];
    if (gltf_list_counts(list, nouns, counts, LOSS_COUNT) > 0)
        report_loss(writer->report, XM_NOTE, NULL, IN_FILE(writer->scene->path),
                    "the glTF leaves out %s", list);
}

static void report_textures(const gltf_writer *writer)
{
    const name_tally *missing = &writer->missing_textures, *unread = &writer->unreadable_textures;
    /* Some readers have warned already, and so has the command that puts textures beside a .gltf.
     */
    const bool is_news = format_of(writer->options->format)->embeds_images &&
                         !format_of(writer->scene->format)->reader_finds_textures;
    if (missing->count > 0)
        report_loss(writer->report, is_news ? XM_WARNING : XM_NOTE, "missing-texture",
                    missing->first, "left out the texture%s %s, which cannot be found",
                    text_plural(missing->count), missing->text);
    if (unread->count > 0)
        report_loss(writer->report, XM_NOTE, "bad-texture", IN_FILE(writer->scene->path),
                    "left out the texture%s %s, as glTF takes only PNG and JPEG",
                    text_plural(unread->count), unread->text);
}

static void report_rig(const gltf_writer *writer)
{
    xm_report *report = writer->report;
    const place at = IN_FILE(writer->scene->path);
    const name_tally *sheared = &writer->sheared_frames, *loose = &writer->loose_bones;
    if (sheared->count > 0)
        report_loss(report, XM_WARNING, "shear", sheared->first,
                    "an animated node cannot shear in glTF, so %s will be a little out of shape",
                    sheared->text);
    if (loose->count > 0)
        report_loss(report, XM_WARNING, "missing-frame", at,
                    "left out the bone%s %s, for which there is no frame",
                    text_plural(loose->count), loose->text);
    if (writer->negative_weights > 0)
        report_loss(report, XM_WARNING, "bad-weights", at,
                    "left out %zu negative bone weight%s, which glTF forbids",
                    writer->negative_weights, text_plural(writer->negative_weights));
    if (writer->crowded_vertices > 0)
        report_loss(report, XM_WARNING, "bad-weights", at,
                    "kept only the %d largest bone weights of %zu %s", GLTF_MAX_INFLUENCES,
                    writer->crowded_vertices, writer->crowded_vertices > 1 ? "vertices" : "vertex");
}

void gltf_report_unwritten(const gltf_writer *writer)
{
    report_textures(writer);
    report_rig(writer);
    if (writer->foreign_names.count > 0)
        report_warning(writer->report, "charset", IN_FILE(writer->scene->path),
                       "glTF needs UTF-8, so %s went in as Latin-1; give the input's character "
                       "set with --charset",
                       writer->foreign_names.text);
    report_left_out(writer);
}
