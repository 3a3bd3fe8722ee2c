/* Parents come before their children in a scene, so the tree is laid out without recursion. */
#include "view/outline.h"

static void list_visible(outline *tree)
{
    tree->visible_count = 0;
    for (size_t row = 0; row < tree->count;
         row = tree->rows[row].closed ? tree->rows[row].end : row + 1)
        tree->visible[tree->visible_count++] = row;
}

/* One for each frame, and a last for the top level. */
typedef struct branch {
    size_t meshes, size; /* its own meshes, and the rows that it takes with all below it */
    size_t next_mesh, next_frame, depth; /* where its children go */
} branch;

static branch *branch_of(branch *branches, const xm_scene *scene, uint32_t frame)
{
    return &branches[frame == XM_NONE ? scene->frame_count : frame];
}

static void lay_out(outline_row *rows, branch *branches, const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        branch_of(branches, scene, scene->meshes[i].frame)->meshes++;
    for (size_t i = scene->frame_count; i-- > 0;) {
        branches[i].size += 1 + branches[i].meshes;
        branch_of(branches, scene, scene->frames[i].parent)->size += branches[i].size;
    }
    branch *top = branch_of(branches, scene, XM_NONE);
    top->next_frame = top->meshes;
    for (uint32_t i = 0; i < scene->frame_count; i++) {
        branch *own = &branches[i], *parent = branch_of(branches, scene, scene->frames[i].parent);
        const size_t row = parent->next_frame;
        parent->next_frame += own->size;
        rows[row] = (outline_row){{SELECTED_FRAME, i}, parent->depth, row + own->size, false};
        own->depth = parent->depth + 1;
        own->next_mesh = row + 1;
        own->next_frame = row + 1 + own->meshes;
    }
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        branch *parent = branch_of(branches, scene, scene->meshes[i].frame);
        const size_t row = parent->next_mesh++;
        rows[row] = (outline_row){{SELECTED_MESH, i}, parent->depth, row + 1, false};
    }
}

void outline_build(outline *tree, const xm_scene *scene)
{
    const size_t count = scene->frame_count + scene->mesh_count;
    outline next = {.rows = array_zeroed(count, sizeof *next.rows),
                    .count = count,
                    .visible = array_new(count, sizeof *next.visible)};
    branch *branches = array_zeroed(scene->frame_count + 1, sizeof *branches);
    if (next.rows && next.visible && branches) {
        lay_out(next.rows, branches, scene);
        for (size_t i = 0; i < count; i++) {
            next.rows[i].closed = tree->count == count && tree->rows[i].closed;
            next.depth = MAX_OF(next.depth, next.rows[i].depth);
        }
        list_visible(&next);
    } else {
        outline_free(&next);
    }
    free(branches);
    outline_free(tree);
    *tree = next;
}

void outline_free(outline *tree)
{
    free(tree->rows);
    free(tree->visible);
    *tree = (outline){0};
}

void outline_toggle(outline *tree, size_t row)
{
    tree->rows[row].closed = !tree->rows[row].closed;
    list_visible(tree);
}

const outline_row *outline_find(const outline *tree, selection item)
{
    for (size_t i = 0; i < tree->count; i++)
        if (selection_equal(tree->rows[i].item, item))
            return &tree->rows[i];
    return NULL;
}

size_t outline_reveal(outline *tree, const outline_row *row)
{
    const size_t number = (size_t)(row - tree->rows);
    for (size_t i = 0; i < number; i++)
        if (tree->rows[i].end > number)
            tree->rows[i].closed = false;
    list_visible(tree);
    size_t position = 0;
    while (tree->visible[position] != number)
        position++;
    return position;
}

mesh_tally outline_count_meshes(const outline *tree, const outline_row *row, const bool *hidden)
{
    mesh_tally found = {0};
    for (const outline_row *below = row; below < tree->rows + row->end; below++) {
        if (below->item.kind == SELECTED_MESH) {
            found.meshes++;
            found.hidden += hidden[below->item.index];
        }
    }
    return found;
}

void outline_set_hidden(const outline *tree, const outline_row *row, bool *hidden, bool value)
{
    for (const outline_row *below = row; below < tree->rows + row->end; below++)
        if (below->item.kind == SELECTED_MESH)
            hidden[below->item.index] = value;
}
