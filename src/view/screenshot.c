/* Laying out, labelling and naming the pictures. */
#include "view/screenshot.h"

#include <errno.h>
#include <string.h>

#include "app/console.h"
#include "app/identity.h"
#include "base/path.h"
#include "base/process.h"
#include "scene/references.h"
#include "view/render/color.h"
#include "view/snapshot.h"
#include "view/ui/toolkit/typefaces.h"

enum { LARGEST_FRAME = 2048, SMALLEST_LABELLED_CELL = 96 };
static const double SHARE_OF_PICTURE = 0.88;

typedef struct studio {
    const settings *asked;
    renderer painter;
    snapshot shot;
    typefaces fonts;
    bool lacks_font;
    watch sources; /* no picture may replace one of these */
    xm_report *report;
} studio;

static bool studio_open(studio *set, const settings *asked, xm_report *report)
{
    *set = (studio){.asked = asked,
                    .shot = {&set->painter, &asked->look, LARGEST_FRAME, LARGEST_FRAME, {0}},
                    .report = report};
    const window_options unseen = {.width = 64, .height = 64, .hidden = true};
    return renderer_open(&set->painter, &unseen, asked->sky, &asked->effects, report);
}

static void studio_close(studio *set)
{
    free(set->shot.picture.pixels);
    typefaces_free(&set->fonts);
    watch_free(&set->sources);
    renderer_close(&set->painter);
}

static bool start_picture(studio *set)
{
    free(set->shot.picture.pixels);
    return snapshot_start(&set->shot, set->asked->size[0], set->asked->size[1], set->report);
}

static bool save_picture(const studio *set, const char *path)
{
    if (watch_has_file(&set->sources, file_stat(path)))
        return report_error(set->report, IN_FILE(path),
                            "the screenshot would replace this file, which a model uses; give it "
                            "another name");
    return image_save_png(&set->shot.picture, path, set->report);
}

static bool is_blank(const image *picture, device_area cell)
{
    const uint8_t *first = picture->pixels + 4 * ((size_t)cell.y * picture->width + (size_t)cell.x);
    for (size_t y = 0; y < (size_t)cell.height; y++)
        for (size_t x = 0; x < (size_t)cell.width; x++)
            if (memcmp(first + 4 * (y * picture->width + x), first, 4) != 0)
                return false;
    return cell.width * cell.height > 16; /* fewer pixels may be alike by chance */
}

/* The window has the check to say so, and some readers have said it already. */
static void warn_of_missing_textures(const xm_scene *scene, xm_report *report)
{
    if (format_of(scene->format)->reader_finds_textures)
        return;
    name_map seen = {0};
    for (reference file = references_of_scene(scene); reference_next(&file);) {
        if (file.kind != REFERENCE_TEXTURE || reference_exists(scene, &file) ||
            name_map_get(&seen, *file.written) != XM_NONE)
            continue;
        report_warning(
            report, "missing-texture", AT(scene->path, file.material->location),
            "cannot find the texture '%s', so it is drawn as pink squares; put it beside "
            "the model",
            *file.written);
        name_map_set(&seen, *file.written, 0);
    }
    name_map_free(&seen);
}

static bool pose(document *item, const animation_options *moment, xm_report *report)
{
    const xm_scene *scene = item->fixed;
    if (!moment->name && !(moment->has_time && scene->animation_count))
        return true;
    const xm_animation *animation =
        moment->name ? animation_find(scene, moment->name, report) : scene->animations;
    return animation && model_pose(&item->model, animation, moment->time, report);
}

static bool load(studio *set, document *item, char *const *paths, size_t count, xm_report *report)
{
    const settings *asked = set->asked;
    const document_source from = settings_source(asked, paths, count, asked->steps.loading);
    return document_load(item, &from, &set->sources, report);
}

static bool prepare(studio *set, document *item, char *const *paths, size_t count)
{
    if (!load(set, item, paths, count, set->report))
        return false;
    console_configure(set->asked->common.quiet, item->charset);
    warn_of_missing_textures(item->loaded, set->report);
    xm_scene *made = document_make_scene(item, &set->asked->steps, set->report);
    return made && document_show(item, &set->painter, made, set->report) &&
           effects_are_as_asked(item->model.effects) &&
           pose(item, &set->asked->moment, set->report);
}

/* The files make one scene. */
static bool draw_cell(studio *set, char *const *paths, size_t count, device_area cell)
{
    document item;
    bool ok = prepare(set, &item, paths, count);
    if (ok) {
        camera view = settings_first_view(set->asked, &item);
        model_frame(&item.model, &view, (double)cell.width / cell.height, SHARE_OF_PICTURE);
        ok = snapshot_draw(&set->shot, cell, &item, &view, set->report);
    }
    if (ok && !item.model.triangle_count && !item.has_skeleton)
        report_warning(set->report, "no-faces", IN_FILE(*paths), "there are no triangles to draw");
    else if (ok && is_blank(&set->shot.picture, cell))
        report_warning(set->report, "blank-picture", IN_FILE(*paths),
                       "nothing shows from this side; try --mode backfaces, or another --camera");
    document_free(&item);
    return ok;
}

static void label(studio *set, const char *path, device_area area)
{
    const look *style = &set->asked->look;
    argb ink = color_is_light(style->background) ? 0x1c2028 : 0xd3dae5;
    if (style->transparent)
        ink = 0x808a99; /* which can be read on any page */
    buffer name = {0};
    console_add_text(&name, path_name(path));
    char *text = buffer_take(&name);
    if (text && !typefaces_paint(&set->fonts, &set->shot.picture, area, 0.55f * (float)area.height,
                                 ink, text))
        set->lacks_font = true;
    free(text);
}

static size_t row_height(const image *picture, size_t count, size_t columns)
{
    const size_t rows = (count + columns - 1) / columns;
    return picture->height / MAX_OF(rows, 1);
}

/* The number of columns that leaves room for the largest square in each cell. */
static size_t best_columns(const image *picture, size_t count)
{
    size_t best = 1, best_side = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        const size_t side = MIN_OF(picture->width / columns, row_height(picture, count, columns));
        if (side > best_side) {
            best = columns;
            best_side = side;
        }
    }
    return best;
}

static bool draw_sheet(studio *set, char *const *paths, size_t count)
{
    const image *picture = &set->shot.picture;
    const size_t columns = best_columns(picture, count);
    const int width = (int)(picture->width / columns);
    const int height = (int)row_height(picture, count, columns), side = MIN_OF(width, height);
    if (side == 0)
        return report_error(set->report, NOWHERE, "%zu files need a larger --size", count);
    const int band = side < SMALLEST_LABELLED_CELL ? 0 : MAX_OF(20, side / 12);
    size_t drawn = 0;
    for (size_t i = 0; i < count; i++) {
        const int x = (int)(i % columns) * width, y = (int)(i / columns) * height;
        drawn += draw_cell(set, &paths[i], 1, (device_area){x, y, width, height - band});
        if (band)
            label(set, paths[i], (device_area){x + 2, y + height - band, width - 4, band});
    }
    if (set->lacks_font)
        report_note(set->report, NOWHERE, "the models are not named, as no font is installed");
    return drawn && save_picture(set, set->asked->screenshot) && drawn == count;
}

static device_area whole_picture(const studio *set)
{
    return (device_area){0, 0, (int)set->asked->size[0], (int)set->asked->size[1]};
}

bool screenshot_take(const settings *asked, char *const *paths, size_t count, xm_report *report)
{
    studio set;
    bool ok = studio_open(&set, asked, report) && start_picture(&set);
    if (ok && (count == 1 || asked->together))
        ok = draw_cell(&set, paths, count, whole_picture(&set)) &&
             save_picture(&set, asked->screenshot);
    else if (ok)
        ok = draw_sheet(&set, paths, count);
    studio_close(&set);
    return ok;
}

/* NAME.png or, for the second of a.obj and a.x, a.x.png. */
static char *picture_path(const char *folder, const input *file, name_map *taken)
{
    char *mirrored = path_join(folder, file->tail);
    char *path = mirrored ? path_with_ending(mirrored, ".png") : NULL;
    for (unsigned attempt = 1; path; attempt++) {
        char *key = process_fold_case(path);
        const bool is_free = key && name_map_get(taken, key) == XM_NONE;
        const bool ok = key && (!is_free || name_map_set(taken, key, 0));
        free(key);
        if (ok && is_free)
            break;
        free(path);
        path = NULL;
        if (ok)
            path = attempt == 1 ? text_format("%s.png", mirrored)
                                : text_format("%s.%u.png", mirrored, attempt);
    }
    free(mirrored);
    return path;
}

/* A picture that is in the way may be the texture of any of the models. */
static void find_all_sources(studio *set, const input_list *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        document item;
        load(set, &item, &inputs->items[i].path, 1, NULL);
        document_free(&item);
    }
}

static bool draw_into_folder(studio *set, const input *file, const char *path)
{
    if (!start_picture(set) || !draw_cell(set, &file->path, 1, whole_picture(set)))
        return false;
    char *folder = path_folder(path);
    bool ok = folder || report_no_memory(set->report);
    if (ok && !file_make_folders(folder))
        ok = report_error(set->report, IN_FILE(folder), "cannot make this folder: %s",
                          strerror(errno));
    free(folder);
    return ok && save_picture(set, path);
}

bool screenshot_take_each(const settings *asked, const input_list *inputs, xm_report *report)
{
    studio set;
    name_map taken = {0};
    const bool opened = studio_open(&set, asked, report);
    bool ok = opened, knows_all_sources = false;
    for (size_t i = 0; opened && i < inputs->count; i++) {
        char *path = picture_path(asked->screenshot_folder, &inputs->items[i], &taken);
        if (path && !knows_all_sources && file_stat(path).kind != FILE_MISSING) {
            find_all_sources(&set, inputs);
            knows_all_sources = true;
        }
        ok &= path ? draw_into_folder(&set, &inputs->items[i], path) : report_no_memory(report);
        free(path);
    }
    name_map_free(&taken);
    studio_close(&set);
    return ok;
}
