/* The pictures of an FBX: within the file, or somewhere near it. */
#ifndef FORMATS_FBX_TEXTURES_H
#define FORMATS_FBX_TEXTURES_H

#include "base/finder.h"
#include "base/name_tally.h"
#include "formats/fbx/reader.h"

enum { FBX_TEXTURE_FOLDERS = 4 };

typedef struct fbx_textures {
    fbx_reader *reader;
    finder search;
    char *folders[FBX_TEXTURE_FOLDERS];
    name_map embedded; /* from a path to the Video object that holds its picture */
    name_map missed;
    name_tally missing, damaged;
} fbx_textures;

/* Those that return bool give false when memory runs out. Free the textures either way. */
bool fbx_textures_start(fbx_textures *textures, fbx_reader *reader);
/* Fills in the map, and adds the picture to the scene if the file holds it. */
bool fbx_find_texture(fbx_textures *textures, const fbx_object *texture, xm_map *map);
/* Warns of the pictures that were not found. */
bool fbx_textures_finish(fbx_textures *textures);
void fbx_textures_free(fbx_textures *textures);

/* The texture itself if it names a file, or else the first that does among its layers or inputs, or
 * NULL. Sets `further` if that passes over others. */
const fbx_object *fbx_file_texture(const fbx_objects *objects, const fbx_object *texture,
                                   bool *further);

bool fbx_same_picture(const fbx_object *a, const fbx_object *b);

#endif
