/* The options that edit a scene before the passes, and the fixed order in which they apply. */
#ifndef APP_EDIT_OPTIONS_H
#define APP_EDIT_OPTIONS_H

#include "app/options.h"
#include "xmesh.h"

/* One --keep, --drop or --rename. */
typedef struct edit_rule {
    xm_kind kind;
    char *pattern;    /* NULL for all of the kind */
    const char *name; /* the NEW of --rename */
} edit_rule;

/* One --clip, or one --clips. */
typedef struct edit_cut {
    char *name;
    uint32_t first, last;
    const char *path; /* of --clips; the rest is then unused */
} edit_cut;

typedef LIST(char *) edit_paths;
typedef LIST(edit_rule) edit_rules;

/* Zero is no edits. */
typedef struct edit_options {
    edit_paths models, animations;
    uint32_t input_ticks;
    LIST(edit_cut) cuts;
    edit_rules keeps, drops, renames;
    bool pose;
    char *pose_animation; /* NULL for the rest pose, and "" for the first animation */
    double pose_seconds;
} edit_options;

/* Parsing checks them too. Free them whatever its result. */
void edit_options_add(command_line *line, edit_options *edits);
void edit_options_free(edit_options *edits);

/* What the edits need to know of the run. */
typedef struct edit_context {
    xm_load_options load; /* for the further models */
    const char *output;   /* the model's file, or NULL; it is not taken for a clip in a folder */
    bool writes_clips;    /* nor are the files of --layout files beside it */
    bool keeps_paths;     /* --textures keep was given, so added textures are not respelled */
    /* Optional. Hears of each further file before it is read, and of each folder that is searched.
     * False means that memory ran out. */
    bool (*depends_on)(const char *path, void *user);
    void *user;
} edit_context;

/* Any number of threads may share the options. */
bool edits_apply(xm_scene *scene, const edit_options *edits, const edit_context *context,
                 xm_report *report);

#endif
