#include "formats/obj/read/repair.h"

#include <math.h>
#include <string.h>

static bool is_drawable(const xm_vec3 *positions, const uint32_t *corners, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const xm_vec3 at = positions[corners[i]];
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z))
            return false;
    }
    return true;
}

/* Closes up the run over the faces that have a bad position, and returns how many those were. */
static size_t drop_undrawable(obj_model *model, obj_run *run)
{
    obj_values *values = &model->values;
    const size_t end = obj_run_end(run), size = run->face_size, before = run->face_count;
    run->face_count = 0;
    for (size_t corner = run->first_corner; corner < end; corner += size) {
        if (!is_drawable(values->positions.items, values->corners[OBJ_POSITIONS].items + corner,
                         size))
            continue;
        for (obj_list list = 0; list < OBJ_LIST_COUNT; list++) {
            uint32_t *corners = values->corners[list].items;
            if (model->indexing[list] == OBJ_OWN_INDICES)
                memmove(corners + obj_run_end(run), corners + corner, size * sizeof *corners);
        }
        run->face_count++;
    }
    return before - run->face_count;
}

static bool drop_bad_faces(obj_model *model, const char *file, xm_report *report)
{
    const place first = AT(file, model->oddities[OBJ_BAD_POSITION].first);
    size_t dropped = 0, kept = 0;
    for (size_t i = 0; i < model->runs.count; i++) {
        dropped += drop_undrawable(model, &model->runs.items[i]);
        if (model->runs.items[i].face_count)
            model->runs.items[kept++] = model->runs.items[i];
    }
    model->runs.count = kept;
    if (!kept)
        return report_error(report, first,
                            "nothing to draw: every face has a position that is nan or infinite; "
                            "fix the model and export it again");
    if (dropped)
        report_loss(report, XM_WARNING, "not-finite", first,
                    "dropped %zu face%s with a position that is nan or infinite", dropped,
                    text_plural(dropped));
    return true;
}

static bool explain_no_faces(const obj_model *model, const char *file, xm_report *report)
{
    static const struct {
        obj_oddity oddity;
        const char *instead;
    } causes[] = {
        {OBJ_FREE_FORM, "only curves or free-form surfaces; export it as a polygon mesh"},
        {OBJ_LINE_OR_POINT, "only lines or points, which .X cannot hold"},
        {OBJ_SHORT_FACE, "only faces of fewer than 3 corners"},
    };
    const tally *seen = model->oddities;
    const size_t vertices = model->values.positions.count;
    const place start = AT(file, ((xm_location){.line = 1, .column = 1}));
    for (size_t i = 0; vertices && i < COUNT_OF(causes); i++)
        if (seen[causes[i].oddity].count)
            return report_error(report, AT(file, seen[causes[i].oddity].first),
                                "the file has no polygons, %s", causes[i].instead);
    if (vertices)
        return report_error(
            report, start,
            "the file has %zu 'v' line%s but no faces: it is a point cloud, or cut off", vertices,
            text_plural(vertices));
    for (obj_oddity kind = OBJ_LINE_OR_POINT; kind <= OBJ_STRAY_TEXT; kind++)
        if (seen[kind].count)
            return report_error(report, AT(file, seen[kind].first),
                                "this is not an OBJ or .X file: it has no vertices or faces");
    return report_error(report, start, "the file is empty: it has no vertices or faces");
}

static void report_oddities(const obj_model *model, const char *file, xm_report *report)
{
    static const struct {
        obj_oddity oddity;
        xm_severity severity;
        bool lost;
        const char *id, *verb, *noun, *rest;
    } forms[] = {
        {OBJ_DECIMAL_COMMA, XM_WARNING, false, "decimal-comma", "read commas as decimal points in",
         "line", ""},
        {OBJ_BAD_UV, XM_WARNING, false, "not-finite", "used 0 for nan or infinity in",
         "texture coordinate", ""},
        {OBJ_BAD_NORMAL, XM_WARNING, false, "not-finite", "recomputed", "normal",
         " with nan or infinity"},
        {OBJ_ZERO_NORMAL, XM_NOTE, false, NULL, "recomputed", "normal", " of zero length"},
        {OBJ_BAD_UV_INDEX, XM_WARNING, true, "bad-index", "dropped the UV of", "corner",
         " whose index matches no 'vt' line"},
        {OBJ_BAD_NORMAL_INDEX, XM_WARNING, true, "bad-index", "generated the normal of", "corner",
         " whose index matches no 'vn' line"},
        {OBJ_BAD_COLOR, XM_WARNING, true, "bad-value", "used white for", "invalid vertex colour",
         ""},
        {OBJ_EXTRA_VALUES, XM_WARNING, true, "extra-data", "skipped the extra numbers on", "line",
         ""},
        {OBJ_SHORT_FACE, XM_WARNING, true, "not-polygons", "skipped", "face",
         " of fewer than 3 corners"},
        {OBJ_LINE_OR_POINT, XM_WARNING, true, "not-polygons", "skipped", "line or point statement",
         ": .X holds only polygons"},
        {OBJ_FREE_FORM, XM_WARNING, true, "not-polygons", "skipped", "free-form statement",
         ": export curves and surfaces as a polygon mesh"},
        {OBJ_STRAY_TEXT, XM_WARNING, true, "extra-data", "skipped", "line",
         " of text that is not OBJ"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const tally *seen = &model->oddities[forms[i].oddity];
        if (seen->count)
            (forms[i].lost ? report_loss : report_send)(
                report, forms[i].severity, forms[i].id, AT(file, seen->first), "%s %zu %s%s%s",
                forms[i].verb, seen->count, forms[i].noun, text_plural(seen->count), forms[i].rest);
    }
    const tally *unknown = &model->oddities[OBJ_UNKNOWN_STATEMENT];
    if (unknown->count)
        report_loss(report, XM_NOTE, NULL, AT(file, unknown->first),
                    "skipped %zu unknown statement%s '%s'", unknown->count,
                    unknown->count > 1 ? "s, such as" : ",", model->first_unknown.text);
}

/* 3D Builder writes 0 to 255. Alpha is judged apart, since a colour without one has 1. */
static void scale_colors(xm_color *colors, size_t count)
{
    const float well_over_one = 2;
    bool color_in_bytes = false, alpha_in_bytes = false;
    for (const xm_color *c = colors; c < colors + count; c++) {
        color_in_bytes |= MAX_OF(c->r, MAX_OF(c->g, c->b)) > well_over_one;
        alpha_in_bytes |= c->a > well_over_one;
    }
    for (xm_color *c = colors; c < colors + count; c++) {
        if (color_in_bytes && c->a >= 0)
            *c = (xm_color){c->r / 255, c->g / 255, c->b / 255, c->a};
        if (alpha_in_bytes && c->a >= 0 && c->a != 1)
            c->a /= 255;
    }
}

static float channel(uint32_t color, int shift)
{
    return (float)(color >> shift & 0xFF) / 255;
}

static bool settle_colors(obj_model *model, const char *file, xm_report *report)
{
    obj_values *values = &model->values;
    const size_t count = values->positions.count, painted = values->painted.count;
    if (!values->colors.count && !painted)
        return true;
    if (!LIST_RESERVE(values->colors, count - values->colors.count))
        return report_no_memory(report);
    while (values->colors.count < count)
        values->colors.items[values->colors.count++] = OBJ_NO_COLOR;
    scale_colors(values->colors.items, count);
    if (painted && painted != count)
        report_warning(report, "wrong-count", IN_FILE(file),
                       "#MRGB gives %zu colour%s, but there are %zu vertices", painted,
                       text_plural(painted), count);
    for (size_t i = 0; i < count; i++) {
        xm_color *color = &values->colors.items[i];
        if (color->a < 0 && i < painted) {
            const uint32_t paint = values->painted.items[i];
            *color = (xm_color){channel(paint, 16), channel(paint, 8), channel(paint, 0), 1};
        } else if (color->a < 0) {
            color->a = 1;
            model->some_uncolored = true;
        }
    }
    return true;
}

bool obj_repair(obj_model *model, const char *file, xm_report *report)
{
    if (!model->runs.count)
        return explain_no_faces(model, file, report);
    if (model->oddities[OBJ_BAD_POSITION].count && !drop_bad_faces(model, file, report))
        return false;
    report_oddities(model, file, report);
    return settle_colors(model, file, report);
}
