/* Using xmesh as a person does: typing commands in the scratch folder, and looking at its files. */
#ifndef TESTS_CLI_USER_H
#define TESTS_CLI_USER_H

#include "support/support.h"

/* Runs xmesh, and asserts its status and that its stderr holds `part`. Spaces separate the words of
 * the command, except between single quotes, and the word <FILE gives it standard input. */
#define expect(status, command, part) expect_at(status, command, part, __FILE__, __LINE__)
run_result expect_at(int status, const char *command, const char *part, const char *file, int line);

/* Runs a script of bash or, on Windows, of cmd.exe, with our programs on PATH. */
run_result run_script(const char *script);
#define expect_script(status, script, part)                                                        \
    check_result(run_script(script), status, script, part, __FILE__, __LINE__)
run_result check_result(run_result result, int status, const char *command, const char *part,
                        const char *file, int line);

/* A triangle with UVs, in the material "paint". */
#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n"
#define TRIANGLE_X "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; }\n"

/* Writes that triangle as STEM.obj and STEM.mtl. `texture` may be NULL. */
void put_model(const char *stem, const char *texture);
/* Writes an OBJ of 2 * side * side triangles with no material. */
void put_grid(const char *name, unsigned side);

const char *text_of(const char *name);
/* The files below a scratch folder, in byte order, as "a.x sub/b.x". `.xmesh` is listed as one. */
const char *files_in(const char *folder);
size_t count_in(const char *text, const char *part);
void assert_same_file(const char *name, const char *other);

#endif
