#include "formats/obj/read/mtl/libraries.h"

#include "base/file.h"
#include "base/name_tally.h"
#include "base/path.h"
#include "formats/obj/read/lossless.h"
#include "formats/obj/read/statement.h"

#include <errno.h>
#include <string.h>

typedef struct librarian {
    const source *in;
    finder *search;
    char *folder;
    place statement;
    LIST(xm_dependency) libraries;
    name_map listed;
    name_tally missing, elsewhere;
} librarian;

/* Takes over the path, which may be NULL if memory ran out. Returns whether it is new. */
static bool list(librarian *all, char *path, bool found)
{
    const bool known = path && name_map_get(&all->listed, path) != XM_NONE;
    const bool added = path && !known && name_map_set(&all->listed, path, 0) &&
                       LIST_PUSH(all->libraries, (xm_dependency){.path = path, .found = found});
    all->search->failed |= !known && !added;
    if (!added)
        free(path);
    return added;
}

/* Lists the library if it is there. Otherwise, if that is the last word on it, lists it as missing.
 */
static bool look_for(librarian *all, span name, bool or_give_up)
{
    char *written = span_copy(span_unquoted(name));
    all->search->failed |= !written;
    char *spelled = written ? finder_spell(all->search, written) : NULL, *found = NULL;
    if (spelled && all->in->path) {
        const char *folder = all->folder;
        found = finder_find_anywhere(all->search, &folder, 1, written);
    }
    if (found) {
        const bool as_written = text_ends_with(found, spelled);
        if (list(all, found, true) && !as_written)
            name_tally_add(&all->elsewhere, all->statement, found);
    } else if (or_give_up && written &&
               list(all, path_join(all->folder, spelled ? spelled : written), false)) {
        name_tally_add(&all->missing, all->statement, written);
    }
    free(spelled);
    free(written);
    return found != NULL;
}

/* A name with spaces, or else several without. */
static void look_for_words(librarian *all, span text)
{
    bool any = false;
    if (look_for(all, text, false))
        return;
    for (span rest = text, word; span_length(word = span_take_word(&rest));)
        any |= span_length(word) < span_length(text) && look_for(all, word, false);
    if (!any)
        look_for(all, text, true);
    for (span rest = text, word; any && span_length(word = span_take_word(&rest));)
        look_for(all, word, true);
}

static bool ends_a_name(span word)
{
    word.end -= word.end[-1] == '"';
    return span_length(word) >= 4 && span_is((span){word.end - 4, word.end}, ".mtl");
}

/* The whole line, or else the pieces that end in ".mtl". */
static void look_for_line(librarian *all, const obj_name *line)
{
    span rest = {line->text, line->text + strlen(line->text)};
    all->statement = AT(all->in->name, ((xm_location){.line = line->line, .column = 1}));
    if (look_for(all, rest, false))
        return;
    char *start = rest.start;
    for (span word; span_length(word = span_take_word(&rest));) {
        if (ends_a_name(word) || !span_length(rest)) {
            look_for_words(all, span_trimmed((span){start, word.end}));
            start = word.end;
        }
    }
}

/* People rename an OBJ and its MTL together, and leave the line inside as it was. Returns the path
 * of the MTL that has the OBJ's own stem, if that is one more to read. */
static const char *look_for_namesake(librarian *all)
{
    char *name = path_with_ending(path_name(all->in->path), ".mtl");
    all->search->failed |= !name;
    char *found = name ? finder_find(all->search, all->folder, name) : NULL;
    const bool added = found && list(all, found, true);
    if (!found && name)
        list(all, path_join(all->folder, name), false);
    free(name);
    return added ? found : NULL;
}

static void look_for_all(librarian *all, const obj_model *model, xm_report *report)
{
    for (size_t i = 1; i < model->libraries.count; i++)
        look_for_line(all, &model->libraries.items[i]);
    const bool names_none = model->libraries.count == 1 && model->materials.count > 1;
    const bool has_file = all->in->path && strcmp(all->in->path, "-") != 0;
    const char *namesake =
        has_file && (all->missing.count || names_none) ? look_for_namesake(all) : NULL;
    if (all->search->failed)
        return;
    if (all->elsewhere.count)
        report_note(report, all->elsewhere.first, "'mtllib' does not match the disk; using %s",
                    all->elsewhere.text);
    if (namesake && names_none)
        report_note(report, IN_FILE(all->in->name), "there is no 'mtllib' line; using '%s'",
                    namesake);
    else if (namesake)
        report_send(report, all->missing.count > 1 ? XM_WARNING : XM_NOTE, "missing-mtl",
                    all->missing.first, "cannot find %s; using '%s'", all->missing.text, namesake);
    else if (all->missing.count)
        report_warning(report, "missing-mtl", all->missing.first,
                       "cannot find the material file%s %s; put %s beside the OBJ",
                       text_plural(all->missing.count), all->missing.text,
                       all->missing.count > 1 ? "them" : "it");
}

/* Rewriting an OBJ makes it name only the MTL of its own stem, and replaces that. */
static void report_lost_libraries(librarian *all, xm_report *report)
{
    if (all->missing.count)
        report_loss(report, XM_NOTE, NULL, all->missing.first,
                    "rewriting would lose the link to %s", all->missing.text);
    char *namesake = all->in->path ? path_with_ending(all->in->path, ".mtl") : NULL;
    char *real = namesake ? file_real_path(namesake) : NULL;
    all->search->failed |= all->in->path && !real && errno == ENOMEM;
    bool unread = real && file_stat(real).kind == FILE_REGULAR;
    for (size_t i = 0; unread && i < all->libraries.count; i++) {
        char *library = file_real_path(all->libraries.items[i].path);
        all->search->failed |= !library && errno == ENOMEM;
        unread = !library || strcmp(library, real) != 0;
        free(library);
    }
    if (unread)
        report_loss(report, XM_NOTE, NULL, IN_FILE(all->in->name),
                    "rewriting would replace '%s', which this OBJ does not use", namesake);
    free(real);
    free(namesake);
}

bool obj_read_libraries(const obj_model *model, const source *in, finder *search, mtl_shelf *shelf,
                        xm_scene *scene, const xm_load_options *options, xm_report *report)
{
    librarian all = {.in = in, .search = search, .folder = path_folder(in->path ? in->path : "")};
    if (!all.folder)
        return report_no_memory(report);
    look_for_all(&all, model, report);
    if (options->lossless)
        report_lost_libraries(&all, report);
    free(all.folder);
    name_map_free(&all.listed);
    scene->libraries = all.libraries.items;
    scene->library_count = all.libraries.count;
    if (search->failed)
        return report_no_memory(report);
    for (size_t i = 0; i < scene->library_count; i++) {
        const char *path = scene->libraries[i].path;
        if (!scene->libraries[i].found)
            continue;
        if (!mtl_shelf_add(shelf, path, options->folder_cache, report))
            return false;
        if (options->lossless && !mtl_report_text_losses(path, report))
            return false;
    }
    return true;
}
