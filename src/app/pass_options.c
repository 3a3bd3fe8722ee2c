/* From options to calls of the library's passes. */
#include "app/pass_options.h"

#include "formats/format.h"
#include "passes/motion.h"
#include "scene/matrix.h"

static void add_up_option(command_line *line, const char *heading, xm_axis *up)
{
    OPTIONS_ADD(line, heading, {"up", "y|z", "the input's up axis (default: y)", .choice = up});
}

static void add_flip_options(command_line *line, const char *heading, xm_flip_options *flip)
{
    OPTIONS_ADD(
        line, heading,
        {"flip-z", NULL, "mirror in Z; faces and normals stay outward", .given = &flip->z},
        {"flip-winding", NULL, "reverse the order of each face's corners", .given = &flip->winding},
        {"flip-normals", NULL, "reverse the normals", .given = &flip->normals},
        {"flip-u", NULL, "mirror textures left to right", .given = &flip->u},
        {"flip-v", NULL, "mirror textures top to bottom", .given = &flip->v});
}

void pass_options_add_opaque(command_line *line, const char *heading, bool *opaque)
{
    OPTIONS_ADD(line, heading, {"opaque", NULL, "make every material's alpha 1", .given = opaque});
}

void pass_options_add_fixes(command_line *line, const char *heading, xm_axis *up,
                            xm_flip_options *flip, bool *opaque)
{
    add_up_option(line, heading, up);
    add_flip_options(line, heading, flip);
    pass_options_add_opaque(line, heading, opaque);
}

void pass_options_add(command_line *line, pass_options *passes)
{
    enum { MOST_LODS = 16 };
    const char *heading = "Passes, always applied in this order";
    OPTIONS_ADD(
        line, heading,
        {"as-is", NULL,
         "the OBJ read or written is already in Direct3D's convention: no mirror, winding or V "
         "change",
         .given = &passes->as_is});
    add_up_option(line, heading, &passes->up);
    OPTIONS_ADD(
        line, heading,
        {"scale", "S|X,Y,Z", "scale; a negative factor mirrors, and faces stay outward",
         .given = &passes->scaled, .reals = passes->scale},
        {"rotate", "X,Y,Z", "turn by these degrees about each axis in turn",
         .reals = passes->rotate},
        {"fit", "HEIGHT", "scale evenly to that height", .reals = &passes->fit, .positive = true},
        {"center", NULL, "move the middle of the bounding box to the origin",
         .given = &passes->center},
        {"ground", NULL, "move the middle of the box's floor to the origin",
         .given = &passes->ground},
        {"translate", "X,Y,Z", "move by that much", .reals = passes->translate});
    add_flip_options(line, heading, &passes->flip);
    OPTIONS_ADD(
        line, heading,
        {"merge", NULL, "make one Mesh, with the transforms baked in", .given = &passes->merge},
        {"weld", "DISTANCE", "join equal vertices, or near ones, but never across a seam",
         .given = &passes->weld, .reals = &passes->weld_distance, .not_negative = true,
         .optional = true},
        {"normals", "keep|smooth|flat|none", "default: keep, and generate those that are missing",
         .choice = &passes->normals.mode},
        {"crease", "DEGREES", "generated normals keep a hard edge where faces meet at more",
         .given = &passes->normals.use_crease, .reals = &passes->normals.crease, .most = 180},
        {"simplify", "RATIO", "keep that share of the triangles, such as 0.25",
         .reals = &passes->simplify, .positive = true, .most = 1},
        {"lod", "N", "also write NAME_lod1.x to NAME_lodN.x, each with half the last's triangles",
         .wholes = &passes->lods, .most = MOST_LODS},
        {"cross-seams", NULL, "--simplify and --lod may move UV, colour and material seams",
         .given = &passes->cross_seams},
        {"double-sided", NULL, "add back faces to materials that the input marks so",
         .given = &passes->double_sided},
        {"max-weights", "N", "keep each vertex's N largest bone weights, scaled to sum to 1",
         .wholes = &passes->max_weights, .least = 1},
        {"tangents", NULL, "add tangents and binormals, in DeclData", .given = &passes->tangents},
        {"optimize", NULL,
         "weld exactly, drop degenerate triangles, and sort by material and for the GPU's caches",
         .given = &passes->optimize},
        {"max-bones", "N", "meshes of at most N bones", .wholes = &passes->max_bones, .least = 1},
        {"split", "N", "meshes of at most N vertices and triangles (65535), for 16-bit indices",
         .given = &passes->split, .wholes = &passes->split_limit, .least = 3, .optional = true},
        {"ticks", "N", "write N ticks a second, at the same speed", .wholes = &passes->ticks,
         .least = 1},
        {"layout", "sets|timeline|files",
         "named animation sets (default); one set with the clips in a row, and NAME.clips.txt; or "
         "the model alone, and NAME_CLIP.x for each clip",
         .choice = &passes->layout});
}

bool pass_options_check(const pass_options *passes, const command_line *line)
{
    const float *scale = passes->scale;
    if (passes->scaled && (scale[0] == 0 || scale[1] == 0 || scale[2] == 0))
        options_error(line, "--scale cannot be 0, which would flatten the model");
    else if (passes->tangents && passes->normals.mode == XM_NORMALS_NONE)
        options_error(line, "--tangents needs normals, so it cannot go with --normals none");
    else
        return true;
    return false;
}

static xm_vec3 vec3_of(const float values[3])
{
    return (xm_vec3){values[0], values[1], values[2]};
}

static bool turn_and_scale(xm_scene *scene, const pass_options *passes, xm_report *report)
{
    const bool read_as_is = passes->as_is && scene->format == XM_FORMAT_OBJ;
    const bool mirrored = format_of(scene->format)->mirrored && !read_as_is;
    const xm_transform_options options = {
        .up = passes->up == XM_AXIS_Z && mirrored ? XM_AXIS_MINUS_Z : passes->up,
        .scale = vec3_of(passes->scale),
        .rotate = vec3_of(passes->rotate),
    };
    return xm_transform(scene, &options, report);
}

static bool place_first(xm_scene *scene, const pass_options *passes, fitting *found,
                        xm_report *report)
{
    const xm_transform_options options = {
        .fit = passes->fit, .center = passes->center, .ground = passes->ground};
    xm_measures before = {0};
    if (passes->fit > 0 && !xm_measure_pose(scene, NULL, 0, &before, report))
        return false;
    if (!xm_transform(scene, &options, report))
        return false;
    *found = (fitting){.is_known = true, .factor = 1};
    if (passes->fit > 0)
        found->factor = (float)(passes->fit / ((double)before.max.y - before.min.y));
    if (passes->center || passes->ground)
        found->offset = vector_clamped(scene_origin(scene));
    return true;
}

static bool place_alike(xm_scene *scene, const fitting *first, xm_report *report)
{
    const xm_transform_options options = {
        .scale = {first->factor, first->factor, first->factor},
        .translate = {-first->offset.x, -first->offset.y, -first->offset.z}};
    return xm_transform(scene, &options, report);
}

static bool transform(xm_scene *scene, const pass_options *passes, fitting *shared,
                      xm_report *report)
{
    if (!turn_and_scale(scene, passes, report))
        return false;
    const bool placed = shared->is_known ? place_alike(scene, shared, report)
                                         : place_first(scene, passes, shared, report);
    const xm_transform_options move = {.translate = vec3_of(passes->translate)};
    return placed && xm_transform(scene, &move, report);
}

static bool flip(xm_scene *scene, const xm_flip_options *flips, const xm_normals_options *normals,
                 xm_report *report)
{
    /* Normals made afterwards would follow the new winding, and neither flip would do one thing. */
    const bool flips_one_side = flips->winding || flips->normals;
    if (flips_one_side && normals->mode == XM_NORMALS_KEEP && !xm_normals(scene, normals, report))
        return false;
    return !(flips_one_side || flips->z || flips->u || flips->v) || xm_flip(scene, flips, report);
}

bool passes_shape_level(xm_scene *scene, const pass_options *passes, fitting *shared,
                        unsigned threads, xm_report *report)
{
    xm_normals_options normals = passes->normals;
    normals.threads = threads;
    /* Normals that are about to be replaced must not make seams. */
    const xm_normals_options none = {.mode = XM_NORMALS_NONE, .threads = threads};
    const xm_weld_options weld = {.distance = passes->weld_distance, .threads = threads};
    const xm_simplify_options simplify = {
        .ratio = passes->simplify, .threads = threads, .cross_seams = passes->cross_seams};
    const bool replaces_normals = passes->normals.mode != XM_NORMALS_KEEP;
    return transform(scene, passes, shared, report) &&
           flip(scene, &passes->flip, &normals, report) &&
           (!replaces_normals || xm_normals(scene, &none, report)) &&
           (!passes->merge || xm_merge(scene, report)) &&
           (!passes->weld || xm_weld(scene, &weld, report)) &&
           xm_normals(scene, &normals, report) &&
           (passes->simplify == 0 || xm_simplify(scene, &simplify, report));
}

bool passes_shape(xm_scene *scene, const pass_options *passes, unsigned threads, xm_report *report)
{
    return passes_shape_level(scene, passes, &(fitting){0}, threads, report);
}

bool passes_finish(xm_scene *scene, const pass_options *passes, unsigned threads, xm_report *report)
{
    const xm_optimize_options optimize = {.threads = threads};
    const xm_split_options split = {.limit = passes->split_limit};
    if (passes->double_sided && !xm_add_back_faces(scene, report))
        return false;
    if (passes->max_weights > 0 && !xm_limit_weights(scene, passes->max_weights, report))
        return false;
    if (passes->tangents && !xm_tangents(scene, report))
        return false;
    if (passes->optimize && !xm_optimize(scene, &optimize, report))
        return false;
    if (passes->max_bones > 0 && !xm_limit_bones(scene, passes->max_bones, report))
        return false;
    if (passes->split && !xm_split(scene, &split, report))
        return false;
    return passes->ticks == 0 || xm_set_ticks(scene, passes->ticks, report);
}
