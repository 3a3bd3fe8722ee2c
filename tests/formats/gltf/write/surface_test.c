/* What the writer makes of vertices, materials and textures. */
#include "formats/gltf/models.h"

#include "image/convert.h"
#include "scene/scene.h"

#include <string.h>

#define BASE "materials/0/pbrMetallicRoughness/"

static xm_scene *triangle(void)
{
    return load_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
}

/* Gives the map a file of one row of pixels. */
static void paint(char **texture, char **path, const char *name, image_kind kind,
                  const uint8_t *pixels, size_t size)
{
    const image picture = {size / 4, 1, owned(array_copy(pixels, size, 1))};
    size_t file_size = 0;
    const void *file = owned(image_encode(&picture, kind, 1, &file_size, test_report()));
    assert_true(text_assign(texture, name) && text_assign(path, put_bytes(name, file, file_size)));
}

static xm_scene *painted(const char *name, image_kind kind, const uint8_t *pixels, size_t size)
{
    xm_scene *scene = triangle();
    paint(&scene->materials->texture, &scene->materials->texture_path, name, kind, pixels, size);
    return scene;
}

static void paint_map(xm_map *map)
{
    paint(&map->texture, &map->texture_path, "b.png", IMAGE_PNG, DATA(uint8_t, 4, 5, 6, 255));
}

static void add_stream(xm_mesh *mesh, xm_stream stream, const float *values, size_t size)
{
    xm_stream *streams = realloc(mesh->streams, (mesh->stream_count + 1) * sizeof *streams);
    assert_non_null(streams);
    stream.words = array_copy(values, size, 1);
    mesh->streams = streams;
    streams[mesh->stream_count++] = stream;
}

TEST(a_material_comes_back_as_it_was)
{
    xm_scene *scene = triangle();
    xm_material *material = scene->materials;
    material->diffuse = (xm_color){0.5F, 0.25F, 1, 0.5F};
    material->specular = (xm_color){1, 0.5F, 0, 1};
    material->emissive = (xm_color){0, 0, 0.75F, 1};
    material->power = 30;
    material->double_sided = true;
    const char *model = as_gltf(scene);
    assert_string_equal(json_at(model, "materials/0/pbrMetallicRoughness"),
                        "{'baseColorFactor':[0.21404114,0.05087609,1.0,0.5],'metallicFactor':0.0,"
                        "'roughnessFactor':0.5}");
    assert_string_equal(json_at(model, "extensionsUsed"), "['KHR_materials_specular']");
    const xm_material *back = load_model(model)->materials;
    assert_color(back->diffuse, 0.5, 0.25, 1, 0.5);
    assert_color(back->specular, 1, 0.5, 0, 1);
    assert_color(back->emissive, 0, 0, 0.75, 1);
    assert_near(back->power, 30, 1e-4);
    assert_true(back->double_sided);

    material->alpha_mode = XM_ALPHA_MASK;
    material->alpha_cutoff = 0.25F;
    assert_contains(json_at(as_gltf(scene), "materials/0"),
                    "'alphaCutoff':0.25,'alphaMode':'MASK'");
}

TEST(dds_tga_and_bmp_become_png_under_the_same_stem)
{
    static const image_kind kinds[] = {IMAGE_DDS, IMAGE_TGA, IMAGE_BMP, IMAGE_PNG};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *name = owned(text_format("skin%s", image_kind_extension(kinds[i])));
        const char *model = as_gltf(painted(name, kinds[i], DATA(uint8_t, 255, 0, 0, 255)));
        assert_string_equal(json_at(model, "images/0/mimeType"), "'image/png'");
        const xm_scene *back = load_model(model);
        assert_string_equal(back->materials->texture, "skin.png");
        source in = source_from_memory(back->images->bytes, back->images->size, NULL);
        image picture;
        assert_true(image_decode(&picture, &in, test_report()));
        source_close(&in);
        assert_memory_equal(owned(picture.pixels), "\xFF\0\0\xFF", 4);
    }
}

TEST(a_gltf_names_a_png_where_it_lies_and_leaves_out_what_is_no_picture)
{
    xm_scene *scene = painted("my maps/a.png", IMAGE_PNG, DATA(uint8_t, 1, 2, 3, 128));
    xm_map *map = &scene->materials->normal_map;
    assert_true(text_assign(&map->texture, "n.dds") &&
                text_assign(&map->texture_path, put_text("n.dds", "no picture")));
    assert_true(xm_save(scene, scratch("a.gltf"), NULL, test_report()));
    const char *model = get_bytes(scratch("a.gltf"), NULL);
    assert_string_equal(json_at(model, "images"), "[{'name':'a','uri':'my%20maps/a.png'}]");
    assert_string_equal(json_at(model, "materials/0/alphaMode"), "'BLEND'");
    assert_contains(test_messages(),
                    "left out the texture 'n.dds', as glTF takes only PNG and JPEG");
}

static const char *alpha_mode_for(uint8_t alpha)
{
    const xm_scene *scene =
        painted("a.tga", IMAGE_TGA, DATA(uint8_t, 9, 9, 9, 255, 9, 9, 9, alpha));
    return json_at(as_gltf(scene), "materials/0/alphaMode");
}

TEST(the_pixels_choose_the_alpha_mode)
{
    assert_string_equal(alpha_mode_for(255), "");
    assert_string_equal(alpha_mode_for(250), "");
    assert_string_equal(alpha_mode_for(128), "'BLEND'");
    assert_string_equal(alpha_mode_for(0), "'MASK'");
}

TEST(a_texture_that_is_missing_or_unreadable_is_left_out_but_keeps_its_name)
{
    xm_scene *scene = triangle();
    scene->format = XM_FORMAT_TEXT;
    assert_true(text_assign(&scene->materials->texture, "maps/gone.dds"));
    const char *model = as_gltf(scene);
    assert_true(xm_save(scene, scratch("a.glb"), NULL, test_report()));
    assert_contains(test_messages(),
                    "warning: left out the texture 'maps/gone.dds', which cannot be found");
    assert_string_equal(json_at(model, "images"), "");
    assert_string_equal(load_model(model)->materials->texture, "maps/gone.dds");

    assert_true(text_assign(&scene->materials->texture_path, put_text("gone.dds", "no picture")));
    assert_string_equal(json_at(as_gltf(scene), "images"), "");
    assert_contains(test_messages(), "as glTF takes only PNG and JPEG");
}

TEST(maps_go_in_once_and_a_textured_mesh_always_has_uvs)
{
    xm_scene *scene = painted("a.png", IMAGE_PNG, DATA(uint8_t, 1, 2, 3, 255));
    xm_material *material = scene->materials;
    material->emissive.r = 1;
    assert_string_equal(json_at(as_gltf(scene), "materials/0/emissiveTexture/index"), "0");

    material->emissive.r = 0;
    paint_map(&material->normal_map);
    paint_map(&material->specular_map);
    paint_map(&material->emissive_map);
    free(scene->meshes->uvs);
    scene->meshes->uvs = NULL;
    const xm_scene *back = load_model(as_gltf(scene));
    assert_int_equal(back->image_count, 2);
    assert_string_equal(back->materials->normal_map.texture, "b.png");
    assert_string_equal(back->materials->specular_map.texture, "b.png");
    assert_string_equal(back->materials->emissive_map.texture, "b.png");
    assert_near(back->meshes->uvs[1].u, 0, 0);
}

TEST(vertex_colours_stand_in_for_that_of_the_material)
{
    xm_scene *scene = triangle();
    xm_color colors[] = {{0.5F, 2, 0, 0}, {1, 1, 1, 0}, {1, 1, 1, 0}};
    scene->meshes->colors = array_copy(colors, 3, sizeof *colors);
    const char *model = as_gltf(scene);
    assert_string_equal(json_at(model, BASE "baseColorFactor"), "[1.0,1.0,1.0,1.0]");
    assert_color(load_model(model)->meshes->colors[0], 0.5, 1, 0, 1);
    scene->meshes->colors[0].a = 0.5F;
    assert_color(load_model(as_gltf(scene))->meshes->colors[0], 0.5, 1, 0, 0.5);
}

TEST(normals_get_the_length_one)
{
    xm_scene *scene = triangle();
    scene->meshes->normals[0] = (xm_vec3){0};
    scene->meshes->normals[1] = (xm_vec3){0, 3, 4};
    const xm_vec3 *normals = load_model(as_gltf(scene))->meshes->normals;
    assert_vec3(normals[0], 0, 0, -1);
    assert_vec3(normals[1], 0, 0.6, 0.8);
}

TEST(tangents_and_further_uvs_come_back_and_other_streams_are_named)
{
    xm_scene *scene = triangle();
    paint_map(&scene->materials->normal_map);
    xm_mesh *mesh = scene->meshes;
    add_stream(mesh, (xm_stream){.type = XM_FLOAT2, .usage = XM_USAGE_TEXCOORD, .usage_index = 1},
               DATA(float, 1, 2, 3, 4, 5, 6));
    assert_true(xm_tangents(scene, test_report()));
    add_stream(mesh, (xm_stream){.type = XM_FLOAT1, .usage = XM_USAGE_FOG}, DATA(float, 1, 2, 3));
    const char *model = as_gltf(scene);
    assert_contains(test_messages(), "note: the glTF leaves out 1 extra vertex stream\n");
    const xm_mesh *back = load_model(model)->meshes;
    assert_int_equal(back->stream_count, 3);
    for (size_t s = 0; s < 3; s++) {
        float seen[6], wanted[6];
        memcpy(seen, back->streams[s].words, sizeof seen);
        memcpy(wanted, mesh->streams[s].words, sizeof wanted);
        for (size_t i = 0; i < COUNT_OF(seen); i++)
            assert_near(seen[i], wanted[i], 1e-6);
    }
}

TEST(indices_have_16_bits_while_65535_is_not_among_them)
{
    for (uint32_t count = 65535; count <= 65536; count++) {
        xm_scene *scene = owned_scene(scene_with_mesh("big", count, 1));
        xm_mesh *mesh = scene->meshes;
        for (size_t i = 0; i < count; i++) {
            mesh->positions[i] = (xm_vec3){(float)i, 0, 0};
            mesh->normals[i] = (xm_vec3){0, 1, 0};
            mesh->uvs[i] = (xm_vec2){0};
        }
        memcpy(mesh->indices, (const uint32_t[]){0, 1, count - 1}, 12);
        const char *model = as_gltf(scene);
        assert_string_equal(json_at(model, "accessors/3/componentType"),
                            count == 65535 ? "5123" : "5125");
        assert_int_equal(load_model(model)->meshes->indices[2], count - 1);
    }
}

RUN_CASES(CASE(a_material_comes_back_as_it_was),
          CASE(dds_tga_and_bmp_become_png_under_the_same_stem),
          CASE(a_gltf_names_a_png_where_it_lies_and_leaves_out_what_is_no_picture),
          CASE(the_pixels_choose_the_alpha_mode),
          CASE(a_texture_that_is_missing_or_unreadable_is_left_out_but_keeps_its_name),
          CASE(maps_go_in_once_and_a_textured_mesh_always_has_uvs),
          CASE(vertex_colours_stand_in_for_that_of_the_material), CASE(normals_get_the_length_one),
          CASE(tangents_and_further_uvs_come_back_and_other_streams_are_named),
          CASE(indices_have_16_bits_while_65535_is_not_among_them))
