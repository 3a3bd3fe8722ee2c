/* Screenshots from both back ends. OpenGL's are taken with no display. */
#include "display/display.h"

#include "base/text.h"

#include <string.h>

#define LIGHTHOUSE "testdata/samples/lighthouse.obj"
#define FISH "testdata/samples/fish.x"

static image shoot(back_end kind, const char *arguments)
{
    const run_result result =
        shell("rm -f shot.png; %s %s %s --screenshot shot.png",
              kind == OPENGL ? "env -u DISPLAY" : "", viewer_command(kind), arguments);
    if (!ended_well(kind, result.status))
        succeeded(result);
    image picture;
    assert_true(image_load(&picture, scratch("shot.png"), test_report()));
    owned(picture.pixels);
    return picture;
}

/* Starting Wine is slow, so files share a screenshot, one under another in square cells. The
 * names under the larger ones are left out, as each system has its own font. */
static image cell(const image *sheet, size_t index)
{
    const size_t side = sheet->width;
    assert_true((index + 1) * side <= sheet->height);
    return (image){side, side < 96 ? side : side - 21, sheet->pixels + 4 * index * side * side};
}

/* Returns OpenGL's sheet, once each of its cells has proved to be like Direct3D's. */
static image shoot_both(const char *arguments)
{
    const image sheets[] = {shoot(OPENGL, arguments), shoot(DIRECT3D, arguments)};
    for (size_t i = 0; i < sheets->height / sheets->width; i++) {
        const image cells[] = {cell(&sheets[0], i), cell(&sheets[1], i)};
        assert_alike(&cells[0], &cells[1]);
    }
    return sheets[0];
}

static const uint8_t *pixel_at(const image *picture, size_t x, size_t y)
{
    return picture->pixels + 4 * (y * picture->width + x);
}

static void assert_unlike(image a, image b)
{
    assert_true(compare(&a, &b).share_far_off > 0.01);
}

TEST(the_back_ends_agree)
{
    put_card(LETTER_F);
    must_run(
        "cd testdata/terrain && '%s' terrain island.png --height 0:50 --bake '%s' --layer sand.png "
        "--layer grass.png --layer rock.png --layer snow.png -f binary -o '%s'",
        program_path("xmesh"), scratch("baked.png"), scratch("island.x"));
    /* Any colour must now come from the layers. */
    put_text("baked.png", "P5 1 1 255 \xff");
    const image posed =
        shoot_both("card.x " LIGHTHOUSE " " FISH " island.x --size 256x1024 --time 0.3");
    const image others = shoot(OPENGL, FISH " --size 256x235");
    assert_unlike(cell(&posed, 2), others);
    size_t inked = 0;
    for (size_t i = 235 * posed.width; i < 256 * posed.width; i++)
        inked += posed.pixels[4 * i] > 128;
    assert_true(inked > 20);
    const image island = cell(&posed, 3);
    size_t grass = 0, sand = 0;
    for (size_t i = 0; i < island.width * island.height; i++) {
        const uint8_t *color = island.pixels + 4 * i;
        grass += color[1] > color[0] + 15 && color[1] > color[2] + 15;
        sand += color[0] > color[1] && color[0] > color[2] + 25;
    }
    assert_true(grass > 500 && sand > 500);
}

TEST(each_mode_has_its_own_picture)
{
    static const char *const modes[] = {"shaded", "wire", "edges", "normals", "uv"};
    image pictures[COUNT_OF(modes)];
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        pictures[i] =
            shoot_both(owned(text_format(LIGHTHOUSE " --size 256x256 --mode %s", modes[i])));
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_unlike(pictures[i], pictures[earlier]);
    }
}

TEST(letters_are_upright_backs_are_culled_and_flipped_normals_are_dark)
{
    put_card(LETTER_F);
    must_run(
        "for flip in u v winding normals; do '%s' convert card.x --flip-$flip -o $flip.x; done",
        program_path("xmesh"));
    const char *const letters[] = {LETTER_F, LETTER_F, LETTER_F_MIRRORED, LETTER_F_UPSIDE_DOWN,
                                   "",       LETTER_F};
    for (back_end kind = 0; kind < BACK_ENDS; kind++) {
        const image sheet =
            shoot(kind, "card.x card.obj u.x v.x winding.x normals.x --size 64x384 " CARD_OPTIONS);
        card_sight seen[COUNT_OF(letters)];
        for (size_t i = 0; i < COUNT_OF(letters); i++) {
            const image card = cell(&sheet, i);
            seen[i] = look_at_card(&card);
            assert_string_equal(seen[i].letter, letters[i]);
        }
        assert_true(seen[0].brightest > 200 && seen[4].width == 0);
        assert_near(seen[5].brightest, 255 / 4.0, 2); /* the ambient light alone */

        const image backs =
            shoot(kind, "card.x winding.x --mode backfaces --size 64x128 " CARD_OPTIONS);
        const uint8_t *front = pixel_at(&backs, 8, 8), *back = pixel_at(&backs, 8, 72);
        assert_true(front[1] > 200 && back[0] > 200 && back[1] < 60);
    }
}

/* Each square is lit by its emissive colour alone, or by the ambient light of a quarter. */
TEST(colours_alpha_and_dds_follow_the_fixed_function_rules)
{
    static const struct {
        const char *diffuse, *emissive, *in_material, *in_mesh;
        uint8_t expected[3];
    } squares[] = {
        {"0;0;0;0.5", "1;0;0", "", "", {128, 0, 127}},
        {"1;0;0;1",
         "0;0;0",
         "",
         "MeshVertexColors {4; 0;0;1;0;1;;, 1;0;1;0;1;;, 2;0;1;0;1;;, 3;0;1;0;1;;;}",
         {0, 64, 0}},
        {"0;0;0;1", "1;0.5;1", "TextureFilename {\"yellow.dds\";}", "", {255, 128, 0}},
        {"0;0;0;1", "1;1;1", "TextureFilename {\"clear.dds\";}", "", {0, 0, 255}},
        {"0;0;0;1", "1;1;1", "TextureFilename {\"absent.png\";}", "", {0xf4, 0xee, 0xf4}},
    };
    uint8_t dds[136] = {'D',        'D', 'S', ' ', 124,          [12] = 4, [16] = 4, [80] = 4,
                        [84] = 'D', 'X', 'T', '1', [128] = 0xe0, 0xff,     0xe0,     0xff};
    put_bytes("yellow.dds", dds, sizeof dds);
    memset(dds + 132, 0xff, 4);
    put_bytes("clear.dds", dds, sizeof dds);
    for (size_t i = 0; i < COUNT_OF(squares); i++)
        put_text(
            owned(text_format("%zu.x", i)),
            owned(text_format(
                "xof 0303txt 0032\nMesh {4; -1;1;0;, 1;1;0;, 1;-1;0;, -1;-1;0;; 1; 4;0,1,2,3;;\n"
                "MeshNormals {1; 0;0;1;; 1; 4;0,0,0,0;;}\n"
                "MeshTextureCoords {4; 0;0;, 1;0;, 1;1;, 0;1;;} %s\n"
                "MeshMaterialList {1;1;0;; Material {%s;; 0; 0;0;0;; %s;; %s}}}\n",
                squares[i].in_mesh, squares[i].diffuse, squares[i].emissive,
                squares[i].in_material)));
    const image sheet = shoot_both("?.x --size 64x320 " CARD_OPTIONS);
    for (size_t i = 0; i < COUNT_OF(squares); i++)
        for (size_t channel = 0; channel < 3; channel++)
            assert_near(pixel_at(&sheet, 35, 64 * i + 28)[channel], squares[i].expected[channel],
                        2);
}

TEST(the_sky_has_each_face_in_its_place)
{
    static const char *const faces[][2] = {{"Front", "0,0"},  {"_rt", "90,0"},  {"_bk", "180,0"},
                                           {"Left", "-90,0"}, {"Top", "0,-90"}, {"_dn", "0,90"}};
    put_card(LETTER_F);
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        put_text(owned(text_format("sky/day%s.ppm", faces[i][0])),
                 owned(text_format("P6 2 2 255 %c!!%c~!%c!~%c~~", (int)('A' + 9 * i),
                                   (int)('A' + 9 * i), (int)('A' + 9 * i), (int)('A' + 9 * i))));
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const char *arguments =
            owned(text_format("card.x --sky sky --size 64x64 --camera %s", faces[i][1]));
        const image picture = i ? shoot(OPENGL, arguments) : shoot_both(arguments);
        const uint8_t *top_right = pixel_at(&picture, 63, 0),
                      *bottom_left = pixel_at(&picture, 0, 63);
        assert_near(top_right[0], 'A' + 9 * (double)i, 1);
        assert_true(top_right[1] > top_right[2] + 30 && bottom_left[2] > bottom_left[1] + 30);
    }
}

TEST(the_skeleton_shows_without_perspective_on_no_background)
{
    const image bones = shoot_both(FISH " --size 256x256 --skeleton --ortho --background none");
    const image skin = shoot(OPENGL, FISH " --size 256x256 --ortho --background none");
    assert_true(compare(&bones, &skin).share_far_off > 0.003);
    assert_true(pixel_at(&bones, 0, 0)[3] == 0 && pixel_at(&bones, 128, 128)[3] == 255);

    /* Seen aslant, a square stays a rectangle. */
    put_card(LETTER_F);
    const image card =
        shoot(OPENGL, "card.x --size 100x100 --ortho --camera 60,0 --background none");
    size_t covered = 0;
    for (size_t i = 0; i < card.width * card.height; i++)
        covered += card.pixels[4 * i + 3];
    assert_near((double)covered / 255, 88 * 44, 10);
}

TEST(a_large_picture_shows_no_seam_between_its_tiles)
{
    put_card(LETTER_F);
    const image picture = shoot(OPENGL, "card.x --size 1101x1031 " CARD_OPTIONS);
    const card_sight seen = look_at_card(&picture);
    assert_string_equal(seen.letter, LETTER_F);
    assert_near((double)seen.width, 0.88 * 1031, 2);
    assert_near((double)seen.height, 0.88 * 1031, 2);
    assert_near((double)seen.left, (1101 - 0.88 * 1031) / 2, 1);
}

TEST(what_cannot_be_drawn_is_named)
{
    static const struct {
        const char *arguments, *message;
        int status;
        bool written;
    } cases[] = {
        {"bad.x", "bad.x:2:", 1, false},
        {"bad.x card.x", "bad.x:2:", 1, true},
        {FISH " --animation Fly", "no animation 'Fly'; the file has Swim, Roll", 1, false},
        {"card.x --sky .", "the sky has no right face", 1, false},
        {"card.x --camera 180,0", "nothing shows from this side", 0, true},
        {"bare.x", "cannot find the texture 'absent.png'", 0, true},
        {"bare.x --allow missing-texture", "note: cannot find the texture", 0, true},
    };
    put_card(LETTER_F);
    must_run("sed s/letter.pgm/absent.png/ card.x >bare.x");
    put_text("bad.x", "xof 0303txt 0032\nMesh { oops");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const run_result result = shell("%s %s --size 32x32 --screenshot %zu.png",
                                        viewer_command(OPENGL), cases[i].arguments, i);
        assert_contains(result.err, cases[i].message);
        assert_int_equal(result.status, cases[i].status);
        assert_int_equal(exists(scratch(owned(text_format("%zu.png", i)))), cases[i].written);
    }
}

TEST(with_no_display_it_says_so)
{
    const run_result result =
        shell("env -u DISPLAY XDG_RUNTIME_DIR=\"$PWD\" %s", viewer_command(OPENGL));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "there is no display");
}

RUN_CASES(CASE(the_back_ends_agree), CASE(each_mode_has_its_own_picture),
          CASE(letters_are_upright_backs_are_culled_and_flipped_normals_are_dark),
          CASE(colours_alpha_and_dds_follow_the_fixed_function_rules),
          CASE(the_sky_has_each_face_in_its_place),
          CASE(the_skeleton_shows_without_perspective_on_no_background),
          CASE(a_large_picture_shows_no_seam_between_its_tiles),
          CASE(what_cannot_be_drawn_is_named), CASE(with_no_display_it_says_so))
