/* The options that choose passes, and the fixed order in which those run. */
#ifndef APP_PASS_OPTIONS_H
#define APP_PASS_OPTIONS_H

#include "app/layout.h"
#include "app/options.h"
#include "xmesh.h"

typedef struct pass_options {
    bool as_is;
    xm_axis up;
    float scale[3], rotate[3], fit, translate[3];
    bool scaled, center, ground, cross_seams, double_sided, merge, weld, tangents, optimize, split;
    xm_flip_options flip;
    float weld_distance, simplify;
    xm_normals_options normals;
    uint32_t lods, split_limit, max_weights, max_bones, ticks;
    clip_layout layout; /* for layout_apply, after passes_finish */
} pass_options;

void pass_options_add(command_line *line, pass_options *passes);
void pass_options_add_opaque(command_line *line, const char *heading, bool *opaque);
/* Only --up, the flips and --opaque, which the viewer offers too. */
void pass_options_add_fixes(command_line *line, const char *heading, xm_axis *up,
                            xm_flip_options *flip, bool *opaque);
/* False after a usage error. */
bool pass_options_check(const pass_options *passes, const command_line *line);

/* What --fit, --center and --ground came to for one scene. Zero is one that is not yet known. */
typedef struct fitting {
    bool is_known;
    float factor;   /* of --fit, or 1 */
    xm_vec3 offset; /* what was then subtracted */
} fitting;

/* As passes_shape, for levels of detail that are each made anew, and so differ in their boxes. The
 * first fills in `shared`, and the others get its size and place. */
bool passes_shape_level(xm_scene *scene, const pass_options *passes, fitting *shared,
                        unsigned threads, xm_report *report);
/* The passes up to --simplify. Each level of detail continues from their result. */
bool passes_shape(xm_scene *scene, const pass_options *passes, unsigned threads, xm_report *report);
/* The rest, which ready one level for the GPU. */
bool passes_finish(xm_scene *scene, const pass_options *passes, unsigned threads,
                   xm_report *report);

#endif
