/* What the OBJ reader's tests share. */
#ifndef TESTS_FORMATS_OBJ_READING_H
#define TESTS_FORMATS_OBJ_READING_H

#include "support/support.h"

#define THREE_VERTICES "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define TRIANGLE THREE_VERTICES "f 1 2 3\n"

/* Loads in the file's own convention. Both results are valid and owned. */
xm_scene *load_as_is(const char *text);
xm_scene *load_file(const char *path);

/* The messages from a text that must not load. */
const char *load_errors(const char *text);

/* The scene as text .X, for comparing. */
const char *as_x_text(const xm_scene *scene);

#define assert_vec3(actual, X, Y, Z)                                                               \
    do {                                                                                           \
        const xm_vec3 seen_ = actual;                                                              \
        assert_near(seen_.x, X, 1e-6);                                                             \
        assert_near(seen_.y, Y, 1e-6);                                                             \
        assert_near(seen_.z, Z, 1e-6);                                                             \
    } while (0)

#define assert_color(actual, R, G, B, A)                                                           \
    do {                                                                                           \
        const xm_color color_ = actual;                                                            \
        assert_vec3(((xm_vec3){color_.r, color_.g, color_.b}), R, G, B);                           \
        assert_near(color_.a, A, 1e-6);                                                            \
    } while (0)

#endif
