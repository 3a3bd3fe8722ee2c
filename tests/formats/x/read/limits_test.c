/* The .X reader on files that are cut off, past a limit or very large, and without memory. */
#include "formats/x/read/samples.h"

#include "base/buffer.h"
#include "formats/x/read/read.h"

enum { SAMPLES = 10 };

/* Both files of testdata, as they are and then in each encoding. */
static written sample(size_t index)
{
    const char *path = index % 2 ? "testdata/x/quirks.x" : "testdata/x/arm.x";
    written file;
    file.bytes = get_bytes(path, &file.size);
    return index < 2 ? file : write_x(try_load(file), (xm_format)(index / 2), 1);
}

/* A file that ends after a top-level object, or in a comment, is a sound shorter one. */
static bool ends_between_objects(const char *text, size_t size)
{
    int depth = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"')
            i += 1 + strcspn(text + i + 1, "\"");
        else
            depth += (text[i] == '{') - (text[i] == '}');
    }
    return depth == 0;
}

TEST(a_cut_inside_an_object_never_goes_unnoticed)
{
    for (size_t i = 0; i < SAMPLES; i++) {
        const written file = sample(i);
        const xm_format format = try_load(file)->format;
        for (size_t size = 4; size < file.size; size++) {
            xm_report report = {0};
            xm_scene *scene = xm_load_memory(file.bytes, size, NULL, NULL, &report);
            const bool loaded = scene != NULL;
            assert_true(loaded ? xm_validate(scene, &report) : report.errors == 1);
            xm_free(scene);
            if (format == XM_FORMAT_TZIP || format == XM_FORMAT_BZIP)
                assert_false(loaded);
            else if (loaded && report.warnings == 0 && format == XM_FORMAT_TEXT)
                assert_true(ends_between_objects(file.bytes, size));
            else if (loaded && report.warnings == 0)
                assert_true(size == 16 || file.bytes[size - 2] == '\x0B');
        }
    }
}

static bool load_once(void *context, xm_report *report)
{
    const written *file = context;
    const xm_load_options options = {.fix_concave = true, .fix_weights = true};
    xm_scene *scene = xm_load_memory(file->bytes, file->size, "testdata/x/a.x", &options, report);
    const bool ok = scene != NULL;
    xm_free(scene);
    return ok;
}

TEST(running_out_of_memory_is_an_error)
{
    for (size_t i = 0; i < SAMPLES; i++) {
        written file = sample(i);
        fail_each_allocation(load_once, &file);
    }
    written repaired = text_file(
        "Mesh {5;0;0;0;1;1;0;0;2;0;3;2;0;3;0;0;;1;5;0,1,2,3,4;;MeshTextureCoords {1;0;0;}" UVS
        "FVFData {64;5;0,0,0,0,0;} MeshMaterialList {1;1;4;{gone}}" NORMALS NORMALS "}"
        "Animation a {{" GUID "}" MOVE "AnimationKey {9;}} Frame {" GUID "{f}} Frame f {}"
        "Material {" RED "XmeshTerrainLayers {1.0;1;\"a.png\";}}");
    fail_each_allocation(load_once, &repaired);
}

static void assert_refused(const char *body, const char *message)
{
    assert_null(try_load(text_file(body)));
    assert_contains(test_messages(), message);
}

TEST(nesting_has_a_limit)
{
    static const char *const openers[] = {"Frame {", "Thing {", "Mesh {0;0;", "Mesh {"};
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        assert_refused(repeated("", openers[i], X_MAX_DEPTH + 1, ""), "more than 1024 deep");
        const char *closers = repeated("", "}", X_MAX_DEPTH, "");
        assert_non_null(try_load(text_file(repeated("", openers[i], X_MAX_DEPTH, closers))));
    }
    assert_refused("Animation a {AnimationSet {{a}{a}}}", "more than 1024 deep");
}

TEST(templates_have_limits)
{
    assert_refused(repeated("template T {", "DWORD m@;", 257, "}"), "more than 256 members");
    assert_refused(repeated("template T {array DWORD a", "[1]", 17, ";}"),
                   "more than 16 dimensions");
    assert_non_null(try_load(text_file("template T {T self;} T {1;}")));
    assert_contains(test_messages(), "do not fit its template");
    assert_non_null(try_load(text_file("template E {} template T {array E e[4000000000];} T {}")));
    assert_contains(test_messages(), "do not fit its template");
}

TEST(references_cannot_multiply_a_file_without_end)
{
    const char *mesh = repeated("Mesh m {20000;", "0;0;0;", 20000, "0;} Frame {");
    assert_refused(repeated(mesh, "{m}", 5000, "}"), "references repeat more than 1024 MiB");
    const char *part = repeated("Animation a {#", "comment ", 10000, "\n} AnimationSet {");
    assert_refused(repeated(part, "{a}", 1000, "}"), "references repeat more than 1024 MiB");
}

TEST(inflating_has_a_limit)
{
    buffer out = {0};
    buffer_add(&out, "xof 0303bzip0032\0\0\0\0", 20);
    for (int i = 0; i < 2000; i++)
        buffer_add(&out, "\xFF\xFF\4\0CK\3\0", 8);
    assert_null(try_load((written){owned(out.bytes), out.size}));
    assert_contains(test_messages(), "would inflate to 124 MiB; the limit is 64 MiB");
}

/* Work that grew with the square of these counts would take minutes. */
TEST(a_hundred_thousand_of_each_thing_load)
{
    enum { MANY = 100000 };
    const char *frames = repeated("", "Frame same {} Frame f@ {{m}}", MANY / 2, MESH(""));
    const xm_scene *scene = try_load(text_file(frames));
    assert_true(scene->frame_count == MANY && scene->mesh_count == MANY / 2 + 1);

    const char *materials = repeated("", "Material m@ {1;1;1;1;0;0;0;0;0;0;0;}", MANY,
                                     "Mesh {" CORNERS FACE "MeshMaterialList {100000;1;0;");
    scene = try_load(text_file(repeated(materials, "{m@}", MANY, "}}")));
    assert_int_equal(scene->meshes[0].materials[MANY - 1], MANY - 1);

    scene = try_load(text_file(repeated("Mesh {" CORNERS "100000;", "2;0,1;\n", MANY, "}")));
    assert_int_equal(scene->meshes[0].triangle_count, 0);
    assert_contains(test_messages(), "(and 99999 more like it)");
}

static const xm_scene *load_with_threads(const char *path, unsigned threads)
{
    forget_messages();
    xm_scene *scene = xm_load(path, &(xm_load_options){.threads = threads}, test_report());
    return scene ? owned_scene(scene) : NULL;
}

/* Long runs of numbers are parsed in pieces, and the file is over a piece of filling too. */
TEST(threads_change_neither_values_nor_places)
{
    enum { HALF = 100000 };
    const char *start =
        repeated("xof 0303txt 0032\nMesh {200001;\n", "@.5;-0.250000;1e3;,\n", HALF, "");
    const char *rest =
        repeated("", "@;2;3.00000000000;,\n", HALF, repeated("100000;", "3;0,1,@;,", HALF, "}"));
    const char *path = put_text("a.x", repeated(start, "1; // 2\n1.#INF;4;", 1, rest));
    const xm_mesh *alone = load_with_threads(path, 1)->meshes;
    const xm_mesh *shared = load_with_threads(path, 4)->meshes;
    assert_contains(test_messages(), "a.x:100004:1: warning: this value is not a finite number");
    assert_vec3(shared->positions[HALF - 1], 99999.5, -0.25, 1000);
    assert_vec3(shared->positions[HALF], 1, 0, 4);
    assert_vec3(shared->positions[shared->vertex_count - 1], 99999, 2, 3);
    assert_int_equal(shared->indices[3 * HALF - 1], HALF - 1);
    assert_memory_equal(alone->positions, shared->positions, alone->vertex_count * sizeof(xm_vec3));
    assert_memory_equal(alone->indices, shared->indices, 3 * sizeof(uint32_t) * HALF);

    assert_null(load_with_threads(put_text("b.x", repeated(start, "1;2;x;", 1, rest)), 4));
    assert_contains(test_messages(), "b.x:100003:5: error: expected a number");
}

RUN_CASES(CASE(a_cut_inside_an_object_never_goes_unnoticed),
          CASE(running_out_of_memory_is_an_error), CASE(nesting_has_a_limit),
          CASE(templates_have_limits), CASE(references_cannot_multiply_a_file_without_end),
          CASE(inflating_has_a_limit), CASE(a_hundred_thousand_of_each_thing_load),
          CASE(threads_change_neither_values_nor_places))
