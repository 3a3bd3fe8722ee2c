/* A scene's frames and meshes as the rows of a tree. */
#ifndef VIEW_OUTLINE_H
#define VIEW_OUTLINE_H

#include "base/array.h"
#include "xmesh.h"

typedef enum selection_kind {
    SELECTED_NOTHING,
    SELECTED_FRAME,
    SELECTED_MESH,
    SELECTED_MATERIAL
} selection_kind;

typedef struct selection {
    selection_kind kind;
    uint32_t index;
} selection;

static inline bool selection_equal(selection a, selection b)
{
    return a.kind == b.kind && a.index == b.index;
}

typedef struct outline_row {
    selection item;
    size_t depth;
    size_t end; /* the first row that is not this one or below it */
    bool closed;
} outline_row;

/* Each frame is followed by its meshes, and then by its frames. Zero is an empty one. */
typedef struct outline {
    outline_row *rows;
    size_t count;
    size_t *visible; /* the rows that no closed one hides */
    size_t visible_count;
    size_t depth; /* of the deepest row */
} outline;

/* Rows stay closed if there are as many as before. Without the memory the outline is empty. */
void outline_build(outline *tree, const xm_scene *scene);
void outline_free(outline *tree);

void outline_toggle(outline *tree, size_t row);
/* The item's row, or NULL. */
const outline_row *outline_find(const outline *tree, selection item);
/* Opens the rows above an item's, and returns its place among the visible ones. */
size_t outline_reveal(outline *tree, const outline_row *row);

typedef struct mesh_tally {
    size_t meshes, hidden;
} mesh_tally;

/* These go over the meshes at and below a row. `hidden` has an entry for each of the scene's. */
mesh_tally outline_count_meshes(const outline *tree, const outline_row *row, const bool *hidden);
void outline_set_hidden(const outline *tree, const outline_row *row, bool *hidden, bool value);

#endif
