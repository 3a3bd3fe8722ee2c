/* From operands to files: folders are searched, @lists are read and wildcards are matched. */
#ifndef APP_INPUTS_H
#define APP_INPUTS_H

#include "base/array.h"
#include "base/file.h"
#include "formats/format.h"

typedef struct input {
    char *path;
    const char *tail; /* the end of `path` that --out-dir mirrors: below the folder, or its name */
    file_status status;
    bool searched; /* it was found in a folder, not named */
    char *problem; /* why this operand gave no file, or NULL; a batch reports it in its turn */
} input;

typedef LIST(input) input_list;

/* Which files of a folder are inputs: the models of some formats, or what a function picks. */
typedef struct input_search {
    format_set formats;
    bool (*wanted)(const char *name);
    const char *description;    /* of those that it picks, as in "found no heightmap files" */
    const char *skipped_folder; /* optional: where the outputs go */
} input_search;

bool inputs_search_wants(const input_search *search, const char *name);

/* Fills the list in the order of the operands, and each folder in byte order. False when memory
 * runs out. Free it either way. */
bool inputs_gather(input_list *inputs, char *const *operands, size_t count,
                   const input_search *search);
void inputs_free(input_list *inputs);

#endif
