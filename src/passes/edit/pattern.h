/* Names matched by patterns in which `*` is any text. */
#ifndef PASSES_EDIT_PATTERN_H
#define PASSES_EDIT_PATTERN_H

#include "base/buffer.h"
#include "xmesh.h"

typedef struct name_pattern {
    const char *text;
    bool ignore_case;
} name_pattern;

/* A texture's ignores letter case, as the file systems that games run on do. */
name_pattern pattern_for(xm_kind kind, const char *text);

/* Whether it matches the first `length` bytes of the name, whole. */
bool pattern_matches(name_pattern wanted, const char *name, size_t length);

/* Adds `model`, with each `*` replaced by what the pattern's matched in that name. Earlier ones
 * match as little as they can. */
void pattern_substitute(name_pattern wanted, const char *name, size_t length, const char *model,
                        buffer *out);

size_t pattern_stars(const char *text);

/* The name by which patterns know a mesh, frame, material or animation; "" if it has none. */
const char *part_label(const xm_scene *scene, xm_kind kind, size_t index);

/* The length of its start that a material shares with its other copies, or else the whole. */
size_t part_stem_length(const xm_scene *scene, xm_kind kind, size_t index);

/* What follows the last slash or backslash of a path that a model holds. */
const char *written_name(const char *path);

/* Says that nothing of the kind has such a name, and which one was likely meant. */
void report_no_match(const xm_scene *scene, xm_kind kind, const char *text, xm_severity severity,
                     xm_report *report);

#endif
