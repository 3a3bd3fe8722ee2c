#include "effects/companions.h"

#include "base/finder.h"
#include "base/name_map.h"
#include "base/path.h"
#include "base/source.h"

#include <errno.h>
#include <string.h>

/* Through a link, a folder can hold itself, and so an include can have endless places. */
enum { MOST_COMPANIONS = 1024 };

typedef struct gathering {
    companion_list *list;
    char *folder; /* of the effect */
    finder search;
    name_map places;
} gathering;

/* Takes each "." out of a path with single '/', and each ".." with the folder before it. */
static void tidy(char *path)
{
    char *kept = path, *end = path; /* nothing before `kept` is a folder to take out */
    for (const char *at = path; *at;) {
        size_t length = strcspn(at, "/");
        length += at[length] == '/';
        const bool climbs = strncmp(at, "../", 3) == 0;
        if (climbs && end > kept) {
            do
                end--;
            while (end > kept && end[-1] != '/');
        } else if (strncmp(at, "./", 2) != 0) {
            memmove(end, at, length);
            end += length;
            if (climbs || length == 1)
                kept = end;
        }
        at += length;
    }
    *end = '\0';
}

/* `from` is a folder's place. Free the result's strings. */
static companion locate(gathering *work, const char *from, const char *spelled)
{
    companion file = {.place = text_format("%s%s%s", from, *from ? "/" : "", spelled)};
    work->search.failed |= !file.place;
    if (file.place) {
        tidy(file.place);
        file.found = finder_find(&work->search, work->folder, file.place);
    }
    return file;
}

/* As the compiler does, this looks beside the file that names it, and then beside the effect. */
static bool add(gathering *work, const char *from, const char *written, bool is_include)
{
    char *spelled = finder_spell(&work->search, written);
    if (!spelled)
        return !work->search.failed;
    companion file = locate(work, finder_is_absolute(spelled) ? "" : from, spelled);
    if (!file.found) {
        free(file.place);
        file = locate(work, "", spelled);
    }
    free(spelled);
    file.is_include = is_include;
    const bool is_wanted = !work->search.failed && (file.found || is_include) &&
                           work->list->count < MOST_COMPANIONS &&
                           name_map_get(&work->places, file.place) == XM_NONE;
    if (is_wanted && name_map_set(&work->places, file.place, 0) && LIST_PUSH(*work->list, file))
        return true;
    free(file.place);
    free(file.found);
    return !is_wanted && !work->search.failed;
}

static bool add_named_in(gathering *work, const char *from, const char *text)
{
    bool ok = true;
    size_t length;
    for (const char *at = text; ok && (at = declarations_next_include(at, &length));) {
        char *written = text_slice(at, length);
        at += length + (at[length] != '\0');
        ok = written && add(work, from, written, true);
        free(written);
    }
    declaration_list declared = {0};
    ok = ok && declarations_scan(&declared, text, NULL);
    for (size_t i = 0; ok && i < declared.count; i++)
        ok = !*declared.items[i].file || add(work, "", declared.items[i].file, false);
    declarations_free(&declared);
    return ok;
}

static bool read_source(gathering *work, const char *place_of_file, const char *path)
{
    source file;
    errno = 0;
    const bool opened = source_open(&file, path, NULL) && source_decode_utf16(&file, NULL);
    const char *text = opened ? source_contents(&file, NULL) : NULL;
    char *from = text ? path_folder(place_of_file) : NULL;
    const bool ok = text ? from && add_named_in(work, from, text_skip_bom(text)) : errno != ENOMEM;
    free(from);
    source_close(&file);
    return ok;
}

bool companions_find(companion_list *list, const char *effect, xm_folder_cache *cache)
{
    *list = (companion_list){0};
    gathering work = {.list = list,
                      .folder = path_folder(effect),
                      .search = finder_start(&(xm_load_options){.folder_cache = cache})};
    bool ok = work.folder && name_map_set(&work.places, path_name(effect), 0) &&
              read_source(&work, "", effect);
    for (size_t i = 0; ok && i < list->count; i++) {
        const companion file = list->items[i];
        ok = !file.is_include || !file.found || read_source(&work, file.place, file.found);
    }
    free(work.folder);
    finder_end(&work.search);
    name_map_free(&work.places);
    return ok;
}

void companions_free(companion_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].place);
        free(list->items[i].found);
    }
    free(list->items);
    *list = (companion_list){0};
}

bool companions_declare(declaration_list *declared, const char *effect, xm_report *report)
{
    if (!declarations_load(declared, effect, report))
        return false;
    companion_list files;
    bool ok = companions_find(&files, effect, NULL) || report_no_memory(report);
    for (size_t i = 0; ok && i < files.count; i++)
        if (files.items[i].is_include && files.items[i].found)
            ok = declarations_load(declared, files.items[i].found, report);
    companions_free(&files);
    return ok;
}

bool companion_is_inside(const companion *file)
{
    return !finder_is_absolute(file->place) && strncmp(file->place, "../", 3) != 0;
}
