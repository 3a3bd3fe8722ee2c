/* What convert, terrain and shape share: make a scene for each input, apply the passes, write it.
 * The pipeline owns the batch, output and pass options, and all that they do.
 *
 *     pipeline_settings settings = {0};
 *     OPTIONS_ADD(&line, "Terrain", ...);
 *     int status = pipeline_parse(&line, &settings, argc, argv)
 *                      ? pipeline_run(&settings, &line, &(scene_maker){.make = make_terrain, ...})
 *                      : line.status;
 *     pipeline_free(&settings);
 */
#ifndef CLI_BUILD_PIPELINE_H
#define CLI_BUILD_PIPELINE_H

#include "app/edit_options.h"
#include "app/effect_options.h"
#include "app/engine_options.h"
#include "app/pass_options.h"
#include "cli/batch.h"

typedef struct pipeline_settings {
    batch batch;
    edit_options edits;
    pass_options passes;
    engine_options engine;
    effect_options effects;
    const char *output, *out_dir, *depfile, *texture, *out_charset;
    xm_texture_options texture_conversion;
    xm_format format;
    char format_names[FORMAT_LIST_SIZE]; /* for --help */
    unsigned textures;                   /* an xm_texture_paths, or TEXTURES_COPY */
    bool in_place, force, update, opaque;
} pipeline_settings;

enum { TEXTURES_COPY = XM_TEXTURES_KEEP + 1 };

/* One input on its way to its outputs. */
typedef struct task {
    const char *input;   /* a path or "-"; without a search, the operand */
    const char *output;  /* the model's path, or "-" */
    size_t index, count; /* its place in the batch, and the size of the batch */
    job *job;            /* during `make`: the report, the threads, and JSON members to add */
    xm_folder_cache *folder_cache; /* one for the whole batch */
    bool lossless;      /* the output replaces the input, so load it as xm_load_options has it */
    const input *parts; /* with `joins_inputs`, all of them; `input` is then the first */
    size_t part_count;
    const char *model; /* with `stream`, the path that a single model would have had */
    void *state;       /* the maker's own, until its `finish` */
    fitting fitting;   /* known once the model has been through the passes */
} task;

typedef struct scene_maker {
    /* Optional. Calls task_plan_file for each further output, before anything is written. False
     * means that memory ran out. */
    bool (*plan)(task *current, void *context);
    /* Runs on any thread, and not at all for an input that --update skips. */
    xm_scene *(*make)(task *current, void *context);
    void *context;
    /* Which files of a folder are inputs. Left zero, the operands are mere names, and NAME gives
     * NAME.x. */
    input_search search;

    /* The rest is optional. */
    xm_load_options
        loading;       /* the command's own choices for the models of --add and --animations */
    bool joins_inputs; /* all inputs make one task, named after the first or after its folder */
    /* Makes each level of --lod, from 1, in place of simplifying the last. */
    xm_scene *(*make_level)(task *current, unsigned level, void *context);
    /* In place of `make`: it calls task_write_scene for each model as it is made, levels of detail
     * too, and at last task_write_file for the task's `output`, which ends in `index_ending`. */
    bool (*stream)(task *current, void *context);
    const char *index_ending;
    /* Releases the task's `state`, after `make` or `stream` has run, with or without success. */
    void (*finish)(task *current, void *context);
} scene_maker;

/* Adds the pipeline's options, parses the arguments, and settles what --for chooses. False means
 * "exit with line->status". */
bool pipeline_parse(command_line *line, pipeline_settings *settings, int argc, char **argv);
/* Call it whatever the result of parsing. */
void pipeline_free(pipeline_settings *settings);

/* Returns the exit status. */
int pipeline_run(const pipeline_settings *settings, const command_line *line,
                 const scene_maker *maker);

/* A task's further outputs are numbered by its command, from 0. */
enum { TASK_MAX_FILES = 4 };

/* Announces a further output, which is then checked for collisions and kept up to date like the
 * model. `path` is copied. */
bool task_plan_file(task *current, unsigned number, const char *path);
/* The path that was announced, or NULL. */
const char *task_file(const task *current, unsigned number);
/* Hands over its bytes, from malloc(). They are written just before the model, if all is well. */
void task_supply_file(task *current, unsigned number, void *bytes, size_t size);

/* Each writes at once an output that could not be announced, under the same rules. The first
 * applies the edits and passes to the scene, which stays the caller's. */
bool task_write_scene(task *current, xm_scene *scene, const char *path);
bool task_write_file(task *current, const char *path, const void *bytes, size_t size);

/* Names a further file that shapes the result, or would if it were there: --update and --depfile
 * watch it, and no output may replace it. The input and a scene's MTLs are known already. Call it
 * from `make`, before reading the file. */
bool task_depends_on(task *current, const char *path);

#endif
