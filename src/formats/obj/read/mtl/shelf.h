/* The definitions of all the MTLs that an OBJ names. A large MTL that many models share is parsed
 * for the batch, not for each of them. */
#ifndef FORMATS_OBJ_READ_MTL_SHELF_H
#define FORMATS_OBJ_READ_MTL_SHELF_H

#include "formats/obj/read/mtl/parse.h"

enum { MTL_MOST_LIBRARIES = 8 };

/* Zero is an empty one. */
typedef struct mtl_shelf {
    const mtl_library *libraries[MTL_MOST_LIBRARIES];
    mtl_library *owned[MTL_MOST_LIBRARIES]; /* those of them that no cache holds */
    const char *paths[MTL_MOST_LIBRARIES];  /* by which this OBJ knows those that one does */
    size_t count;
} mtl_shelf;

/* A definition, and where it stands. */
typedef struct mtl_entry {
    const mtl_definition *definition;
    const mtl_library *library;
    const char *file;
} mtl_entry;

/* Adds a file, whose path must outlast the shelf. `cache` may be NULL. */
bool mtl_shelf_add(mtl_shelf *shelf, const char *path, xm_folder_cache *cache, xm_report *report);

mtl_entry mtl_shelf_entry(const mtl_shelf *shelf, size_t library, size_t definition);

/* The first definition of that name, else of that name in any letter case and without a comment
 * after it, else an entry of zeros. */
mtl_entry mtl_shelf_find(const mtl_shelf *shelf, char *name);

void mtl_shelf_free(mtl_shelf *shelf);

#endif
