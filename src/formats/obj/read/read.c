/* The reader's steps: gather the text into a model, repair it, then make materials and meshes. */
#include "formats/obj/read/read.h"

#include "base/lfs.h"
#include "formats/obj/read/gather.h"
#include "formats/obj/read/lossless.h"
#include "formats/obj/read/meshes.h"
#include "formats/obj/read/mtl/materials.h"
#include "formats/obj/read/origin.h"
#include "formats/obj/read/repair.h"

#include <string.h>

format_match obj_sniff(const char *head)
{
    static const char *const openings[] = {"#", "v ", "o ", "g ", "mtllib "};
    const char *text = text_skip_bom_and_space(head);
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (strncmp(text, openings[i], strlen(openings[i])) == 0)
            return FORMAT_PLAUSIBLE;
    return FORMAT_NO_MATCH;
}

/* What a file is, if its first bytes show that it is not an OBJ. */
static const char *mistaken_for_obj(const char head[static 32], size_t size)
{
    static const struct {
        const char *signature, *kind;
    } kinds[] = {
        {"newmtl ", "an MTL; convert the OBJ that uses it"},
        {"Kaydara FBX", "an FBX model; export it as OBJ"},
        {"; FBX", "an FBX model; export it as OBJ"},
        {"glTF", "a glTF model; export it as OBJ"},
        {"BLENDER", "a Blender file; export it as OBJ"},
        {"solid", "an STL model; export it as OBJ"},
        {"ply", "a PLY model; export it as OBJ"},
        {"PK\3\4", "a zip archive; unpack it"},
        {"\x1F\x8B", "compressed with gzip; unpack it"},
        {"\x89PNG", "a picture; for a heightmap use 'xmesh terrain'"},
        {"\xFF\xD8\xFF", "a picture; for a heightmap use 'xmesh terrain'"},
        {"\x64\x86", "a compiler's object file"},
        {"\x4C\x01", "a compiler's object file"},
        {"<", "HTML or XML"},
        {"{", "JSON or rich text"},
    };
    if (lfs_is_pointer(head, size))
        return LFS_POINTER_ADVICE;
    if (strncmp(head, "<<<<<<<", 7) == 0)
        return NULL; /* a conflict, which parsing names */
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strncmp(head, kinds[i].signature, strlen(kinds[i].signature)) == 0)
            return kinds[i].kind;
    size_t zeros = 0;
    for (size_t i = 0; i < size; i++)
        zeros += !head[i];
    if (size < 8 || zeros < size / 2)
        return NULL;
    return zeros == size / 2 ? "UTF-16 with no byte-order mark; save it as UTF-8" : "binary data";
}

static bool may_be_obj(const source *in, xm_report *report)
{
    char head[33] = {0};
    const size_t size = MIN_OF(in->size, sizeof head - 1);
    const char *kind = source_read(in, 0, size, head) ? mistaken_for_obj(head, size) : NULL;
    return !kind || report_error(report, AT(in->name, ((xm_location){.line = 1, .column = 1})),
                                 "this is not an OBJ or .X file: it is %s", kind);
}

xm_scene *obj_read(source *in, const xm_load_options *options, xm_report *report)
{
    xm_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        report_no_memory(report);
        return NULL;
    }
    scene->format = XM_FORMAT_OBJ;
    obj_model model = {0};
    bool ok = may_be_obj(in, report) && obj_gather(&model, in, options, report);
    ok = ok && obj_repair(&model, in->name, report);
    ok = ok && obj_settle_origin(&model, scene, in, options, report);
    if (ok && options->lossless)
        ok = obj_report_text_losses(&model, in, report);
    ok = ok && obj_make_materials(&model, scene, in, options, report);
    ok = ok && obj_make_meshes(&model, scene, in->name, options, report);
    obj_model_free(&model);
    if (ok)
        return scene;
    xm_free(scene);
    return NULL;
}
