/* Scenes for the tests of the writers, and what the .X writer makes of them. All of it lasts until
 * the test ends. Tests may point a scene's fields at literals, as it is never given to xm_free. */
#ifndef TESTS_FORMATS_X_WRITE_SCENES_H
#define TESTS_FORMATS_X_WRITE_SCENES_H

#include "base/array.h"
#include "support/support.h"

#include <string.h>

#define OWNED_ARRAY(type, count) ((type *)owned(array_zeroed(count, sizeof(type))))
#define OWNED_LIST(type, ...)                                                                      \
    ((type *)owned(array_copy((type[]){__VA_ARGS__}, 1, sizeof((type[]){__VA_ARGS__}))))

/* As if read from an OBJ: `count` root frames called "part", each with a one-triangle mesh of that
 * name and a material of its own called "paint". */
xm_scene *scene_of_parts(size_t count);

/* As if read from a .X: a skinned, animated mesh with every stream, an effect and a studio's own
 * template. */
xm_scene *scene_of_everything(void);

/* One part, with this many random vertices and twice as many triangles. */
xm_scene *scene_of_noise(size_t vertex_count);

typedef struct written {
    const char *bytes; /* with a NUL after them */
    size_t size;
} written;

written write_x(const xm_scene *scene, xm_format format, unsigned threads);

static inline const char *x_text_of(const xm_scene *scene)
{
    return write_x(scene, XM_FORMAT_TEXT, 1).bytes;
}

/* A binary file's tokens as words, with In and Fn for lists of n integers and floats. */
const char *x_tokens_of(const xm_scene *scene);

void assert_same_bytes(written a, written b);
size_t occurrences(const char *text, const char *part);

#endif
