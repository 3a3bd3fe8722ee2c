/* What goes by name in a scene: bones, tracks, and the references among its objects. */
#ifndef PASSES_EDIT_NAMES_H
#define PASSES_EDIT_NAMES_H

#include "base/array.h"
#include "base/name_map.h"
#include "xmesh.h"

/* The parts that have a name of their own are the kinds up to XM_KIND_ANIMATION. */
size_t part_count(const xm_scene *scene, xm_kind kind);
char **part_name(const xm_scene *scene, xm_kind kind, size_t index);

/* Such as "mesh". */
const char *kind_noun(xm_kind kind);

/* Calls `visit` for every list of objects, at any depth, until it is false. */
typedef bool objects_visitor(xm_objects *objects, const void *context);
bool scene_visit_objects(xm_scene *scene, objects_visitor *visit, const void *context);

/* Old names and their new ones. Zero is an empty one. Here, false means that memory ran out. */
typedef struct renamings {
    name_map places;
    LIST(char *) names;
} renamings;

/* The first for an old name holds. */
bool renamings_add(renamings *changes, const char *old, const char *name);
/* The new name, or NULL. */
const char *renamings_get(const renamings *changes, const char *old);
void renamings_free(renamings *changes);

bool scene_rename_references(xm_scene *scene, const renamings *changes);

/* Gives each bone and track the name of its frame, or if it has none, the frame of its name. */
bool scene_bind_names(xm_scene *scene);

#endif
