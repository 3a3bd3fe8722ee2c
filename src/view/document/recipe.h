/* What the user has done to a model. It is spelled as options of `xmesh convert`, and both the
 * model on show and the saved file are made from that spelling, so that they cannot differ. */
#ifndef VIEW_DOCUMENT_RECIPE_H
#define VIEW_DOCUMENT_RECIPE_H

#include "view/document/words.h"
#include "xmesh.h"

enum { RECIPE_MOST_SWAPS = 16 };

/* A change of these needs the file read again. */
typedef struct recipe_loading {
    const char *charset; /* NULL leaves it to a guess */
    bool fix_concave, fix_weights;
    bool tint; /* of a heightmap */
} recipe_loading;

typedef struct texture_swap {
    const char *old, *replacement; /* in UTF-8; the second leads from the model's folder */
} texture_swap;

/* Zero changes nothing. Each field is the option of its name, and the strings are borrowed. */
typedef struct recipe {
    recipe_loading loading;
    bool converted; /* what plain converting fixes is wanted, even with no option */
    xm_loader engine;
    xm_axis up;
    xm_flip_options flip;
    bool opaque, ground, merge, weld, cross_seams, optimize, split, relative_textures;
    float weld_distance, simplify;
    xm_normals_options normals;
    const char *texture;
    texture_swap swaps[RECIPE_MOST_SWAPS];
    size_t swap_count;
} recipe;

bool recipe_loads_alike(const recipe *a, const recipe *b);
/* Whether it does more than show the file as it is. */
bool recipe_changes_model(const recipe *steps);

/* Adds all the options but those of loading. */
void recipe_spell(const recipe *steps, words *command);

/* Any thread may call it. */
bool recipe_apply(const recipe *steps, xm_scene *scene, const char *charset, xm_report *report);

/* Options that a finding names as its fix. */
typedef struct remedy {
    const char *spelling; /* as a finding has it */
    const char *label;
    recipe change;
} remedy;

/* The next one that a message names from `*text` on, which is moved past it, or NULL. */
const remedy *remedy_next(const char **text);
/* A flip that is already made is undone. `loader` is the one that the findings were for. */
void remedy_apply(const remedy *cure, xm_loader loader, recipe *steps);

#endif
