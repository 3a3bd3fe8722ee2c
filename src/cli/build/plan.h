/* Inside the pipeline: what each input will write, and what it depends on. */
#ifndef CLI_BUILD_PLAN_H
#define CLI_BUILD_PLAN_H

#include "base/name_map.h"
#include "base/system.h"
#include "cli/build/pipeline.h"

typedef enum output_role { OUTPUT_MODEL, OUTPUT_LIBRARY, OUTPUT_FURTHER } output_role;

enum { UNNUMBERED = UINT16_MAX }; /* an output that was not announced */

typedef struct planned_output {
    char *path;
    output_role role;
    unsigned number; /* a model's level of detail, or the command's number for a further file */
    void *bytes;     /* of a further file, once supplied */
    size_t size;
    bool written; /* a further file, by task_write_file */
} planned_output;

/* The letters stand in the records. */
typedef enum watch_kind {
    WATCH_INPUT = 'i',
    WATCH_READ = 'r',    /* its contents shape the result */
    WATCH_PRESENT = 'p', /* only that it is there does, as for a texture that is not copied */
    WATCH_ABSENT = 'a',  /* the result would differ if it were there */
    WATCH_NOT_SO_SPELLED = 's', /* the same, for a file that is there in another letter case */
    WATCH_FOLDER = 'f', /* which models it holds does; its `size` is a checksum of their names */
    WATCH_WRITTEN = 'w',
    WATCH_LATE_OUTPUT = 'o', /* written too, and one of the outputs that were not announced */
    WATCH_REPLACED = 'x'     /* read, and then written under --in-place */
} watch_kind;

typedef struct watch {
    char *path;
    watch_kind kind;
    file_status status;
} watch;

typedef struct plan {
    task public; /* first, so that a task's address is also its plan's */
    const struct pipeline *run;
    file_status source;
    char *model;                  /* as in the task */
    char *problem;                /* as in an input */
    bool searched;                /* as in an input */
    bool direct;                  /* the model goes to stdout, a pipe or a device */
    bool redundant;               /* it repeats another input, or is another's earlier output */
    bool up_to_date;              /* it has been written or skipped */
    LIST(planned_output) outputs; /* the model is the first */
    LIST(watch) watches;
    uint64_t vertices, triangles, bytes;

    /* While it is being built. */
    const char *charset, *out_charset; /* of the scene's text, and the output's; NULL for UTF-8 */
    name_map watched;                  /* the paths that need no further watch */
    size_t outputs_unwatched;          /* how many outputs have been considered for that */
    buffer levels;                     /* their JSON */
    size_t clip_count; /* of the model in hand, before a layout joined them or moved them out */
    size_t clip_list;  /* the output that waits for that model, or 0 */
    bool begun, has_turn;
} plan;

/* What the jobs of a run change as they go. */
typedef struct pipeline_claims {
    system_lock lock;
    name_map late_outputs; /* from a real path to the plan that wrote it */
    name_map swept_folders;
} pipeline_claims;

typedef struct pipeline {
    const pipeline_settings *settings;
    const command_line *line;
    const scene_maker *maker;
    input_list inputs;
    input_list parts;   /* where the maker joins the inputs, all of them */
    plan *plans;        /* one for each input */
    name_map by_input;  /* from a file's identity to its first plan */
    name_map by_output; /* from a real path to the plan that writes it */
    char *fingerprint, *working_folder;
    xm_folder_cache *folder_cache;
    struct texture_copies *copies;
    pipeline_claims *claims;
} pipeline;

/* Names the outputs of every input, and drops the redundant inputs. False when memory runs out. */
bool plans_make(pipeline *run);
void plans_free(pipeline *run);

/* Whether the operands are files, and not mere names. */
bool pipeline_reads_files(const pipeline *run);

/* What the outputs will be. Which encoding of .X may still depend on each input. */
const format_info *pipeline_format(const pipeline_settings *settings);

/* Whether the path ends as the name of a picture does, or of a model in another format. */
bool pipeline_is_misnamed(const pipeline_settings *settings, const char *path);

/* Takes over `path`. A model is followed by its side file, if its format has one. */
bool plan_add_output(const pipeline *run, plan *work, char *path, output_role role,
                     unsigned number);

#endif
