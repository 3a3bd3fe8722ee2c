/* Giving each vertex one normal. Vertices keep their numbers, and one whose corners have different
 * normals gets copies at the end. */
#include "formats/x/read/mesh_draft.h"
#include "scene/remap.h"

#include <string.h>

typedef struct splitter {
    const xm_vec3 *normals;
    /* For each vertex, the copies included. */
    uint32_t *sources, *normal_of;
    size_t count;
    /* The copies, hashed by source and normal. */
    uint32_t *slots;
    size_t mask;
} splitter;

static bool same_normal(const xm_vec3 *normals, uint32_t a, uint32_t b)
{
    return a == b ||
           memcmp((const void *)&normals[a], (const void *)&normals[b], sizeof *normals) == 0;
}

static uint32_t copy_with_normal(splitter *split, uint32_t vertex, uint32_t normal)
{
    uint32_t bits[3];
    memcpy(bits, &split->normals[normal], sizeof bits);
    uint64_t hash = vertex;
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        hash = (hash ^ hash >> 32 ^ (uint64_t)bits[i] << 24) * 0x9E3779B97F4A7C15U;
    for (size_t slot = (size_t)(hash >> 32);; slot++) {
        uint32_t *copy = &split->slots[slot & split->mask];
        if (*copy == 0) { /* no copy has that number */
            *copy = (uint32_t)split->count++;
            split->sources[*copy] = vertex;
            split->normal_of[*copy] = normal;
        }
        if (split->sources[*copy] == vertex &&
            same_normal(split->normals, split->normal_of[*copy], normal))
            return *copy;
    }
}

/* Each vertex takes the normal of its first corner. Returns how many corners want another, and once
 * there are slots, points those corners at copies. */
static size_t visit_corners(splitter *split, const x_mesh_draft *draft)
{
    uint32_t *words = draft->faces.words.items;
    const uint32_t *normals = draft->normal_faces.words.items;
    size_t others = 0;
    for (size_t at = 0; at < draft->faces.words.count; at += 1 + (size_t)words[at]) {
        for (size_t corner = at + 1; corner <= at + words[at]; corner++) {
            uint32_t *first = &split->normal_of[words[corner]];
            *first = *first == XM_NONE ? normals[corner] : *first;
            if (same_normal(split->normals, *first, normals[corner]))
                continue;
            others++;
            if (split->slots)
                words[corner] = copy_with_normal(split, words[corner], normals[corner]);
        }
    }
    return others;
}

static bool make_copies(splitter *split, x_mesh_draft *draft, size_t most_copies)
{
    const size_t vertices = split->count;
    if (most_copies >= XM_NONE - vertices)
        return false;
    for (split->mask = 1; split->mask < 2 * most_copies;)
        split->mask = 2 * split->mask + 1;
    uint32_t *longer = realloc(split->normal_of, (vertices + most_copies) * sizeof *longer);
    split->normal_of = longer ? longer : split->normal_of;
    split->sources = array_new(vertices + most_copies, sizeof *split->sources);
    split->slots = array_zeroed(split->mask + 1, sizeof *split->slots);
    if (!longer || !split->sources || !split->slots)
        return false;
    for (size_t i = 0; i < vertices; i++)
        split->sources[i] = (uint32_t)i;
    visit_corners(split, draft);
    return mesh_remap_vertices(&draft->mesh, split->sources, split->count);
}

/* A vertex that no face uses has the normal of its own number, if the lists are of one length. */
static bool fill_normals(const splitter *split, x_mesh_draft *draft, bool parallel_lists)
{
    xm_vec3 *normals = draft->mesh.normals = array_new(split->count, sizeof *normals);
    for (size_t i = 0; normals && i < split->count; i++) {
        if (split->normal_of[i] != XM_NONE)
            normals[i] = split->normals[split->normal_of[i]];
        else
            normals[i] = parallel_lists ? split->normals[i] : (xm_vec3){0, 1, 0};
    }
    return normals != NULL;
}

static bool split_vertices(x_mesh_draft *draft)
{
    const size_t vertices = draft->mesh.vertex_count;
    splitter split = {.normals = draft->normals.items,
                      .normal_of = array_new(vertices, sizeof(uint32_t)),
                      .count = vertices};
    bool ok = split.normal_of != NULL;
    if (ok) {
        memset(split.normal_of, 0xFF, vertices * sizeof(uint32_t));
        const size_t others = visit_corners(&split, draft);
        ok = (others == 0 || make_copies(&split, draft, others)) &&
             fill_normals(&split, draft, draft->normals.count == vertices);
    }
    free(split.sources);
    free(split.normal_of);
    free(split.slots);
    return ok;
}

static bool same_words(const x_faces *a, const x_faces *b)
{
    return a->words.count == b->words.count &&
           (a->words.count == 0 ||
            memcmp(a->words.items, b->words.items, a->words.count * sizeof(uint32_t)) == 0);
}

/* Why the normals' faces cannot be used, or NULL. */
static const char *fault_in_indices(const x_mesh_draft *draft)
{
    const x_faces *faces = &draft->faces, *theirs = &draft->normal_faces;
    if (theirs->count != faces->count)
        return "has another number of faces than the mesh";
    if (theirs->largest_index >= draft->normals.count)
        return "has an index past its normals";
    const uint32_t *words = faces->words.items;
    for (size_t at = 0; at < faces->words.count; at += 1 + (size_t)words[at])
        if (theirs->words.items[at] != words[at])
            return "has a face with another number of corners than the mesh's";
    return NULL;
}

bool x_attach_normals(x_reader *reader, x_mesh_draft *draft)
{
    x_part *part = &draft->normals;
    if (part->count == 0) {
        if (part->offset > 0 && draft->faces.count > 0)
            x_notice(reader, X_QUIRK_BAD_NORMALS, part->offset);
        return true;
    }
    const bool parallel_lists = part->count == draft->mesh.vertex_count;
    if (!parallel_lists || !same_words(&draft->faces, &draft->normal_faces)) {
        const char *fault = fault_in_indices(draft);
        if (!fault) {
            x_notice(reader, X_QUIRK_NORMAL_INDICES, part->offset);
            return split_vertices(draft);
        }
        if (!parallel_lists) {
            x_drop(reader, X_QUIRK_BAD_NORMALS, part->offset,
                   "this MeshNormals %s; left the normals out", fault);
            return true;
        }
        x_repair(reader, X_QUIRK_BAD_NORMALS, part->offset,
                 "this MeshNormals %s; took its normals in the order of the vertices", fault);
    }
    draft->mesh.normals = part->items;
    part->items = NULL;
    return true;
}
