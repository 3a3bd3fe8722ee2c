/* An effect's file and those that it includes, as the compiler is given them. */
#ifndef VIEW_EFFECTS_SOURCES_H
#define VIEW_EFFECTS_SOURCES_H

#include "base/array.h"
#include "base/file.h"
#include "base/report.h"

typedef struct effect_source {
    char *path;
    file_status status; /* from before it was read */
    char *text;         /* NULL where a file was looked for and could not be read */
    size_t size;
} effect_source;

/* Zero is an empty one. */
typedef struct effect_sources {
    LIST(effect_source) files; /* the effect's own is the first */
    bool is_compiled;
    bool failed; /* they did not compile, so the next load tries them again */
    size_t depth;
} effect_sources;

/* Reads the effect's own file. Free the sources either way. */
bool effect_sources_open(effect_sources *sources, const char *path, xm_report *report);
void effect_sources_free(effect_sources *sources);

/* The file that an #include names, or NULL. It is looked for in any letter case: beside the file
 * whose text is `parent`, and then beside the effect. The result lasts until the next call, and its
 * text as long as the sources. Each one that is entered must be left. */
const effect_source *effect_sources_enter(effect_sources *sources, const char *written,
                                          const void *parent);
void effect_sources_leave(effect_sources *sources);

/* Whether they compiled, and each is still as it was. */
bool effect_sources_are_current(const effect_sources *sources);

/* Sends each error in the compiler's output, with its file and line. Returns whether it had any. */
bool effect_sources_report(const effect_sources *sources, const char *output, xm_report *report);

#endif
