/* xmesh: read, repair, generate and write DirectX .X meshes. This header is the reference manual.
 *
 * Conventions:
 * - A zeroed options struct, or NULL, means the defaults. Where zero is a real value, another
 *   field says that it is meant.
 * - A function that can fail returns false or NULL and sends the reason to its report, which may be
 *   NULL. Running out of memory is such a failure.
 * - There is no global state: different scenes may be used on different threads.
 * - Paths are UTF-8 on Windows, and the system's own bytes elsewhere.
 * - `threads` is the most threads to use, and 0 is one per core. It never changes a result.
 */
#ifndef XMESH_H
#define XMESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define XM_VERSION "1.0.0"

/* ---- Messages ------------------------------------------------------------------------------- */

typedef enum xm_severity {
    XM_NOTE,    /* advice, or something that the format simply cannot hold */
    XM_WARNING, /* the result may not be what the author meant */
    XM_ERROR
} xm_severity;

/* A place in a file. All zero is no place in particular. */
typedef struct xm_location {
    size_t line, column; /* in text, from 1; columns count bytes */
    size_t offset;       /* in binary data, where line is 0 */
} xm_location;

/* The strings last only for the call that delivers the message. They may quote any bytes of the
 * input, so escape them for a terminal. */
typedef struct xm_message {
    xm_severity severity;
    const char *file; /* NULL when it concerns the scene */
    xm_location location;
    const char *text;
    const char *excerpt;   /* the source around the location, or NULL */
    size_t excerpt_column; /* where the location falls in the excerpt, from 1 */
} xm_message;

/* Where a call sends what it has to say. Every callback is optional. */
typedef struct xm_report {
    /* Called on the caller's thread. */
    void (*on_message)(const xm_message *message, void *user);
    /* Called on the caller's thread during long work, with a share from 0 to 1. */
    void (*on_progress)(const char *stage, double share, void *user);
    /* Polled, from any thread, while a file is written: true abandons it and keeps the old one. */
    bool (*should_stop)(void *user);
    void *user;

    size_t errors, warnings; /* running totals */
    size_t losses;           /* messages which said that part of the input was left out */
} xm_report;

#include "xmesh/scene.h"

/* ---- Loading and saving --------------------------------------------------------------------- */

/* Remembers the folders that were listed in search of a name in another letter case, so that a
 * batch lists each once. Any number of threads may share one. */
typedef struct xm_folder_cache xm_folder_cache;

/* NULL when memory runs out. */
xm_folder_cache *xm_folder_cache_new(void);
void xm_folder_cache_free(xm_folder_cache *cache);

typedef struct xm_load_options {
    bool as_is;          /* an OBJ is already in Direct3D's convention */
    bool opaque;         /* every material's alpha becomes 1 */
    bool fix_concave;    /* cut a .X file's polygons along their outlines, not as Direct3D's fans */
    bool fix_weights;    /* negative bone weights become 0, and each vertex's sum to 1 */
    const char *charset; /* of the paths inside the file, such as "Shift-JIS"; for finding them */
    xm_folder_cache *folder_cache; /* optional */
    unsigned threads;
} xm_load_options;

/* Reads an OBJ with its MTLs, or a .X in any encoding, and looks for the textures. The content
 * decides which. A path of "-" is standard input. */
xm_scene *xm_load(const char *path, const xm_load_options *options, xm_report *report);

/* The same from memory. `path` names the data in messages and is where MTLs and textures are looked
 * for; with NULL no file is touched. */
xm_scene *xm_load_memory(const void *data, size_t size, const char *path,
                         const xm_load_options *options, xm_report *report);

typedef enum xm_texture_paths {
    XM_TEXTURES_AUTO,     /* KEEP from .X to .X, else RELATIVE */
    XM_TEXTURES_RELATIVE, /* the way from the output to the file that was found */
    XM_TEXTURES_NAME,     /* the bare file name */
    XM_TEXTURES_KEEP      /* as the input wrote it */
} xm_texture_paths;

typedef struct xm_save_options {
    xm_format format; /* AUTO: OBJ for a path in ".obj", else a .X scene's own, else text */
    xm_texture_paths textures;
    bool as_is;          /* write an OBJ in Direct3D's convention */
    const char *charset; /* in which to write the paths of the textures that were found */
    bool strict;         /* write nothing if the report has counted a warning */
    bool lossless;       /* write nothing if the report has counted a loss */
    unsigned threads;
    uint64_t *bytes_written; /* if given, receives the size of the file at `path` */
} xm_save_options;

/* The first line of every OBJ and MTL that xmesh writes. */
#define XM_OBJ_MARK "# Written by xmesh"

/* Writes the scene. The file appears whole or not at all; "-" (standard output), devices and pipes
 * are written directly. An OBJ gets an MTL of the same stem beside it. */
bool xm_save(const xm_scene *scene, const char *path, const xm_save_options *options,
             xm_report *report);

/* Returns the file's bytes, to be released with free(). An OBJ comes without its MTL. */
void *xm_save_memory(const xm_scene *scene, size_t *size, const xm_save_options *options,
                     xm_report *report);

#include "xmesh/passes.h"

#include "xmesh/terrain.h"

#include "xmesh/check.h"

#ifdef __cplusplus
}
#endif

#endif
