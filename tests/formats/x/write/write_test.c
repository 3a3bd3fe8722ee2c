/* The bytes that the .X writer gives in each encoding, and how it fails. */
#include "formats/x/tokens.h"
#include "formats/x/write/scenes.h"
#include "formats/x/write/write.h"

#define ZLIB_CONST
#include <zlib.h>

static const xm_format ENCODINGS[] = {XM_FORMAT_TEXT, XM_FORMAT_BINARY, XM_FORMAT_TZIP,
                                      XM_FORMAT_BZIP};

TEST(a_plain_model_as_text)
{
    xm_scene *scene = scene_of_parts(1);
    scene->materials[0].texture = "maps/wood.png";
    assert_string_equal(
        x_text_of(scene),
        "xof 0303txt 0032\n\n"
        "Frame part {\n FrameTransformMatrix {\n"
        "  1.0,0.0,0.0,0.0,\n  0.0,1.0,0.0,0.0,\n"
        "  0.0,0.0,1.0,0.0,\n  0.0,0.0,0.0,1.0;;\n }\n"
        " Mesh part_mesh {\n  3;\n0.0;0.0;2.0;,\n0.0;1.0;2.0;,\n1.5;0.0;2.0;;\n"
        "  1;\n3;0,1,2;;\n"
        "  MeshNormals {\n   3;\n0.0;0.0;-1.0;,\n0.0;0.0;-1.0;,\n0.0;0.0;-1.0;;\n"
        "   1;\n3;0,1,2;;\n  }\n"
        "  MeshTextureCoords {\n   3;\n0.0;1.0;,\n0.0;0.25;,\n1.0;1.0;;\n  }\n"
        "  MeshMaterialList {\n   1;\n   1;\n0;\n"
        "   Material paint {\n    0.8;0.8;0.8;1.0;;\n    0.0;\n"
        "    0.0;0.0;0.0;;\n    0.0;0.0;0.0;;\n"
        "    TextureFilename {\n     \"maps/wood.png\";\n    }\n   }\n  }\n }\n}\n");
    assert_string_equal(test_messages(), "");
}

TEST(text_has_the_specified_separators)
{
    const char *text = x_text_of(scene_of_everything());
    assert_contains(text, "3;\n0;1.0;0.0;0.0;1.0;;,\n1;0.0;1.0;0.0;1.0;;,\n2;0.0;0.0;1.0;0.5;;;\n");
    assert_contains(text,
                    "2;\n   7;0;6;0;,\n   5;0;11;1;;\n   9;\n1,2,7,\n3,4,8,\n5,6,4294967295;");
    assert_contains(text, "FVFData {\n   128;\n   3;\n10,\n11,\n12;\n");
    assert_contains(text, "VertexDuplicationIndices {\n   3;\n   2;\n0,\n1,\n1;\n");
    assert_contains(text, "\"arm\";\n   2;\n0,\n2;\n1.0,\n0.5;\n   1.0,0.0,");
    assert_contains(text, "\"part\";\n   0;\n   1.0,0.0,"); /* an empty array writes nothing */
    assert_contains(text, "{ arm }\n  AnimationKey {\n   2;\n   2;\n"
                          "0;3;1.0,2.0,3.0;;,\n10;3;4.0,5.0,6.0;;;\n");
    assert_contains(text, "Tag tag {\n -3;2;\n \"a;b\",\n \"\";\n 0.5;-1.0;;\n { arm }\n}\n");
    assert_string_equal(test_messages(), "");
}

TEST(binary_lists_are_merged_and_all_is_defined_before_its_use)
{
    const char *tokens = x_tokens_of(scene_of_everything());
    assert_string_equal(
        strstr(tokens, "template Tag"),
        "template Tag { <01234567> SDWORD level ; DWORD n ; array STRING words [ n ] ; "
        "Coords2d at ; [ . . . ] } "
        "Frame part { FrameTransformMatrix { F16 } Mesh part { I1 F9 I5 MeshNormals { I1 F9 I5 } "
        "MeshTextureCoords { I1 F6 } MeshVertexColors { I2 F4 I1 F4 I1 F4 } DeclData { I19 } "
        "FVFData { I5 } VertexDuplicationIndices { I5 } MeshMaterialList { I3 "
        "Material paint { F11 TextureFilename { \"maps\\skin.png\" ; } "
        "EffectInstance { \"skin.fx\" ; } } } "
        "XSkinMeshHeader { I3 } SkinWeights { \"arm\" ; I3 F18 } SkinWeights { \"part\" ; I1 F16 } "
        "} Frame arm { FrameTransformMatrix { F16 } } } AnimTicksPerSecond { I1 } "
        "AnimationSet wave { Animation { { arm } AnimationKey { I4 F3 I2 F3 } } } "
        "Tag tag { I2 \"a;b\" , \"\" ; F2 { arm } } ");
}

TEST(the_extensions_in_use_are_declared_with_what_they_need_first)
{
    const char *text = x_text_of(scene_of_everything());
    const char *const declared[] = {"template XSkinMeshHeader",
                                    "template SkinWeights",
                                    "template VertexDuplicationIndices",
                                    "template FVFData",
                                    "template VertexElement",
                                    "template DeclData",
                                    "template AnimTicksPerSecond",
                                    "template EffectInstance",
                                    "template Tag"};
    assert_int_equal(occurrences(text, "template "), COUNT_OF(declared));
    for (size_t i = 0; i < COUNT_OF(declared); i++) {
        text = strstr(text, declared[i]);
        assert_non_null(text);
    }
}

TEST(a_binary_guid_starts_with_three_little_endian_numbers)
{
    xm_scene *scene = scene_of_parts(1);
    scene->templates = scene_of_everything()->templates;
    scene->template_count = 1;
    const char start[] = "xof 0303bin 0032\x1F\0\x01\0\x03\0\0\0Tag\x0A\0\x05\0"
                         "\x67\x45\x23\x01\xAB\x89\xEF\xCD\x01\x23\x45\x67\x89\xAB\xCD\xEF";
    assert_memory_equal(write_x(scene, XM_FORMAT_BINARY, 1).bytes, start, sizeof start - 1);
}

TEST(the_skin_header_counts_distinct_bones)
{
    xm_scene *scene = scene_of_everything();
    xm_bone *bones = scene->meshes->bones;
    bones[1] = bones[0];
    bones[1].vertices = (uint32_t[]){1, 1};
    assert_contains(x_text_of(scene), "XSkinMeshHeader {\n   1;\n   2;\n   2;\n");
    bones[1].vertices[1] = 2;
    assert_contains(x_text_of(scene), "XSkinMeshHeader {\n   2;\n   2;\n   2;\n");
}

TEST(streams_that_no_longer_fit_an_fvf_go_to_decl_data)
{
    xm_scene *scene = scene_of_everything();
    scene->meshes->streams[0].fvf = true;
    const char *text = x_text_of(scene);
    assert_lacks(text, "FVFData");
    assert_contains(text, "12;\n1,2,7,10,\n3,4,8,11,\n");
}

static uint32_t little_endian(const char *bytes, size_t size)
{
    uint32_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static void assert_inflates_to(written packed, written plain)
{
    assert_int_equal(little_endian(packed.bytes + X_HEADER_SIZE, 4), plain.size);
    size_t at = X_HEADER_SIZE + 4;
    for (size_t done = X_HEADER_SIZE; done < plain.size; done += X_MSZIP_BLOCK) {
        const size_t size = MIN_OF(plain.size - done, X_MSZIP_BLOCK);
        const uint32_t packed_size = little_endian(packed.bytes + at + 2, 2);
        assert_int_equal(little_endian(packed.bytes + at, 2), size);
        assert_memory_equal(packed.bytes + at + 4, "CK", 2);
        assert_true(packed_size < 32786); /* assimp's limit */

        Bytef block[X_MSZIP_BLOCK];
        z_stream stream = {.next_in = (const Bytef *)packed.bytes + at + 6,
                           .avail_in = packed_size - 2,
                           .next_out = block,
                           .avail_out = sizeof block};
        assert_int_equal(inflateInit2(&stream, -15), Z_OK);
        if (done > X_HEADER_SIZE)
            inflateSetDictionary(&stream, (const Bytef *)plain.bytes + done - X_MSZIP_BLOCK,
                                 X_MSZIP_BLOCK);
        assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
        inflateEnd(&stream);
        assert_int_equal(stream.total_out, size);
        assert_true(memcmp(block, plain.bytes + done, size) == 0);
        at += 4 + packed_size;
    }
    assert_int_equal(at, packed.size);
}

TEST(compressed_files_inflate_to_the_plain_ones)
{
    /* One block, several, and more than the writer holds at once. */
    const size_t sizes[] = {3, 3000, 70000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const xm_scene *scene = scene_of_noise(sizes[i]);
        const written bzip = write_x(scene, XM_FORMAT_BZIP, 0);
        assert_memory_equal(bzip.bytes, "xof 0303bzip0032", X_HEADER_SIZE);
        assert_inflates_to(bzip, write_x(scene, XM_FORMAT_BINARY, 0));
        const written tzip = write_x(scene, XM_FORMAT_TZIP, 0);
        assert_memory_equal(tzip.bytes, "xof 0303tzip0032", X_HEADER_SIZE);
        assert_inflates_to(tzip, write_x(scene, XM_FORMAT_TEXT, 0));
    }
}

TEST(data_that_will_not_shrink_still_fits_a_block)
{
    uint64_t seed = 5;
    xm_scene *scene = scene_of_noise(8000);
    uint32_t *words = OWNED_ARRAY(uint32_t, 4 * 8000);
    for (size_t i = 0; i < 4 * 8000; i++)
        words[i] = random_next(&seed);
    scene->meshes->streams = &(xm_stream){XM_FLOAT4, XM_USAGE_TEXCOORD, 1, .words = words};
    scene->meshes->stream_count = 1;
    assert_inflates_to(write_x(scene, XM_FORMAT_BZIP, 1), write_x(scene, XM_FORMAT_BINARY, 1));
}

TEST(the_thread_count_changes_no_byte)
{
    const xm_scene *large = scene_of_noise(12000), *many = scene_of_parts(2500);
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        assert_same_bytes(write_x(large, ENCODINGS[i], 1), write_x(large, ENCODINGS[i], 5));
        assert_same_bytes(write_x(many, ENCODINGS[i], 1), write_x(many, ENCODINGS[i], 3));
    }
}

TEST(a_mesh_beyond_16_bit_indices_stays_whole_with_a_note)
{
    write_x(scene_of_noise(65535), XM_FORMAT_BINARY, 0);
    assert_string_equal(test_messages(), "");
    const char *tokens = x_tokens_of(scene_of_noise(65536));
    assert_int_equal(occurrences(tokens, "Mesh "), 1);
    assert_contains(tokens, "I1 F196608 I524289 ");
    assert_contains(test_messages(), "note: mesh 'part' has 65536 vertices");
    assert_contains(test_messages(), "--split");
}

typedef struct job {
    const xm_scene *scene;
    xm_save_options options;
} job;

static bool write_to_memory(void *context, xm_report *report)
{
    const job *work = context;
    output out = output_to_memory(report);
    const bool ok = output_close(&out, x_write(work->scene, &out, &work->options, report));
    buffer_free(&out.memory);
    return ok;
}

TEST(a_list_too_long_to_count_is_an_error)
{
    xm_scene *scene = scene_of_parts(1);
    scene->meshes->triangle_count = (size_t)1 << 30; /* never read */
    assert_false(write_to_memory(&(job){scene, {.format = XM_FORMAT_BINARY}}, test_report()));
    assert_contains(test_messages(), "error: a mesh needs a list of more than 2^32 numbers");
}

static bool stop_at_the_third_look(void *user)
{
    return ++*(int *)user >= 3;
}

TEST(a_request_to_stop_is_heeded_in_every_encoding)
{
    const xm_scene *scene = scene_of_noise(100);
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        int looks = 0;
        xm_report report = {.should_stop = stop_at_the_third_look, .user = &looks};
        assert_false(write_to_memory(&(job){scene, {.format = ENCODINGS[i]}}, &report));
        assert_int_equal(report.errors, 1);
    }
}

TEST(running_out_of_memory_is_an_error)
{
    xm_scene *renamed = scene_of_everything(), *parts = scene_of_parts(3);
    renamed->frames[1].name = "left arm";
    renamed->materials[0].texture = "a\"b";
    renamed->animations->tracks->frame = XM_NONE;
    parts->frames[2].name = "3.x";
    parts->meshes[1].material_count = 2;
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        const xm_save_options options = {.format = ENCODINGS[i], .threads = 1};
        fail_each_allocation(write_to_memory, &(job){renamed, options});
        fail_each_allocation(write_to_memory, &(job){parts, options});
    }
    fail_each_allocation(write_to_memory,
                         &(job){scene_of_noise(2500), {.format = XM_FORMAT_BZIP, .threads = 2}});
}

RUN_CASES(CASE(a_plain_model_as_text), CASE(text_has_the_specified_separators),
          CASE(binary_lists_are_merged_and_all_is_defined_before_its_use),
          CASE(the_extensions_in_use_are_declared_with_what_they_need_first),
          CASE(a_binary_guid_starts_with_three_little_endian_numbers),
          CASE(the_skin_header_counts_distinct_bones),
          CASE(streams_that_no_longer_fit_an_fvf_go_to_decl_data),
          CASE(compressed_files_inflate_to_the_plain_ones),
          CASE(data_that_will_not_shrink_still_fits_a_block),
          CASE(the_thread_count_changes_no_byte),
          CASE(a_mesh_beyond_16_bit_indices_stays_whole_with_a_note),
          CASE(a_list_too_long_to_count_is_an_error),
          CASE(a_request_to_stop_is_heeded_in_every_encoding),
          CASE(running_out_of_memory_is_an_error))
