/* What is on show: a scene as loaded, the same after a recipe, and the model of that. */
#ifndef VIEW_DOCUMENT_DOCUMENT_H
#define VIEW_DOCUMENT_DOCUMENT_H

#include "app/heightmap_options.h"
#include "view/document/recipe.h"
#include "view/document/tiles.h"
#include "view/render/render.h"
#include "xmesh.h"

/* All is borrowed. */
typedef struct document_source {
    char *const *paths; /* several make one scene */
    size_t count;
    const heightmap_options *heightmaps;
    recipe_loading loading;
    xm_terrain_options terrain; /* only its heights and spacing */
} document_source;

/* Zero is an empty one. */
typedef struct document {
    document_source source;
    const char *path;    /* the first */
    const char *charset; /* as chosen, or else as guessed, or NULL */
    bool has_unreadable_names;
    bool is_terrain;
    size_t triangle_limit; /* of a terrain that would be too dense at full size, or 0 */
    tile_list tiles;
    xm_scene *loaded, *fixed;

    texture_cache textures;
    model model;
    bool *hidden;  /* for each mesh: the user has hidden it */
    bool *undrawn; /* the same, or it is a tile's level that is not in use */
    bool *joints;  /* for each frame: it belongs to the skeleton */
    bool has_skeleton;
} document;

/* Reads models, heightmaps or tiles, and adds the files that they are made from to `sources`, each
 * before it is read. Nothing can be drawn before document_show. Free it either way. */
bool document_load(document *item, const document_source *from, watch *sources, xm_report *report);
void document_free(document *item);
/* Frees the first, and puts the second in its place. */
void document_move(document *to, document *from);

/* These two only read what was loaded, so another thread may call them meanwhile. */
xm_scene *document_make_scene(const document *item, const recipe *steps, xm_report *report);
/* What `xmesh check` says of the file or, if the recipe changes it, of the scene made. */
void document_check(const document *item, const xm_scene *made, const recipe *steps,
                    xm_loader engine, xm_report *findings);

/* Takes over a scene that was made, and builds its model. On failure the old one stays. */
bool document_show(document *item, renderer *painter, xm_scene *made, xm_report *report);
/* Hides what is hidden in the other, if the two have as many meshes. */
void document_inherit_hidden(document *item, const document *other);

/* Settles which meshes are drawn through this camera, in a picture of so many pixels' height. */
void document_choose_meshes(document *item, const camera *view, double height);
/* The model, and its skeleton if the look asks for it or there is nothing else. */
void document_draw(const document *item, renderer *painter, const look *style, const camera *view,
                   const lens *part, uint32_t chosen_frame);
bool document_shows_skeleton(const document *item, const look *style);

/* The direction from which it is first shown. */
camera document_first_view(const document *item);

#endif
