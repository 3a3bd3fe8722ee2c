#include "display/display.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"
#include "support/internal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *viewer_command(back_end kind)
{
    if (kind == OPENGL)
        return owned(text_format("'%s' view", program_path("xmesh")));
    return owned(
        text_format("wine '%s'", (char *)owned(file_real_path("build/windows/xmesh-view.exe"))));
}

bool ended_well(back_end kind, int status)
{
    return status == 0 || (kind == DIRECT3D && status == 128 + SIGKILL);
}

run_result shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = owned(text_vformat(format, arguments));
    va_end(arguments);
    const char *const streams[] = {"/dev/null", put_text("shell.out", ""),
                                   put_text("shell.err", "")};
    if (!exists(scratch("testdata")))
        assert_int_equal(symlink(owned(file_real_path("testdata")), scratch("testdata")), 0);
    run_result result = {.status = spawn_and_wait((const char *[]){"/bin/sh", "-c", command, NULL},
                                                  scratch(""), streams)};
    result.out = get_bytes(streams[1], &result.out_size);
    result.err = get_bytes(streams[2], NULL);
    return result;
}

const char *succeeded(run_result result)
{
    if (result.status)
        fail_msg("status %d: %s", result.status, result.err);
    return result.out;
}

/* The letter takes the middle 4 x 4 of 8 x 8 pixels, which leaves a white margin. */
void put_card(const char *letter)
{
    char picture[] = "P5 8 8 255 "
                     "................................................................";
    char *pixels = strchr(picture, '.');
    memset(pixels, 255, 64);
    for (size_t i = 0; i < 16; i++)
        if (letter[i / 4 * 5 + i % 4] == '#')
            pixels[(2 + i / 4) * 8 + 2 + i % 4] = 0;
    put_bytes("letter.pgm", picture, sizeof picture - 1);
    put_text("card.x", "xof 0303txt 0032\nFrame Table { Mesh Card {\n"
                       "4; -1;1;0;, 1;1;0;, 1;-1;0;, -1;-1;0;; 1; 4;0,1,2,3;;\n"
                       "MeshNormals {1; 0;0;-1;; 1; 4;0,0,0,0;;}\n"
                       "MeshTextureCoords {4; 0;0;, 1;0;, 1;1;, 0;1;;}\n"
                       "MeshMaterialList {1;1;0;; Material Paper {1;1;1;1;; 0; 0;0;0;; 0;0;0;;\n"
                       "TextureFilename {\"letter.pgm\";}}}}}\n");
    put_text("card.mtl", "newmtl Paper\nKd 1 1 1\nmap_Kd letter.pgm\n");
    put_text("card.obj", "mtllib card.mtl\nusemtl Paper\n"
                         "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                         "vn 0 0 1\nf 1/1/1 2/2/1 3/3/1 4/4/1\n");
}

card_sight look_at_card(const image *picture)
{
    card_sight seen = {.left = SIZE_MAX, .top = SIZE_MAX};
    size_t right = 0, bottom = 0;
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        const uint8_t *pixel = picture->pixels + 4 * i;
        if (memcmp(pixel, "\0\0\xff", 3) == 0)
            continue;
        seen.left = MIN_OF(seen.left, i % picture->width);
        seen.top = MIN_OF(seen.top, i / picture->width);
        right = MAX_OF(right, i % picture->width + 1);
        bottom = i / picture->width + 1;
        seen.brightest = MAX_OF(seen.brightest, pixel[0]);
    }
    if (!right)
        return (card_sight){0};
    seen.width = right - seen.left;
    seen.height = bottom - seen.top;
    for (size_t i = 0; i < sizeof seen.letter - 1; i++) {
        const size_t x = seen.left + seen.width * (5 + i % 5 * 2) / 16;
        const size_t y = seen.top + seen.height * (5 + i / 5 * 2) / 16;
        const bool dark = 2 * picture->pixels[4 * (y * picture->width + x)] < seen.brightest;
        seen.letter[i] = ".#/"[i % 5 == 4 ? 2 : dark];
    }
    return seen;
}

difference compare(const image *a, const image *b)
{
    assert_true(a->width == b->width && a->height == b->height);
    const size_t count = a->width * a->height;
    double sum = 0, far_off = 0;
    for (size_t i = 0; i < 4 * count; i += 4) {
        int most = 0;
        for (size_t channel = 0; channel < 3; channel++) {
            const int step = abs(a->pixels[i + channel] - b->pixels[i + channel]);
            most = MAX_OF(most, step);
            sum += step;
        }
        far_off += most > 32;
    }
    return (difference){sum / 3 / (double)count, far_off / (double)count};
}

void check_alike(const image *a, const image *b, const char *file, int line)
{
    const difference found = compare(a, b);
    print_message("they differ by %.3f on average, and %.3f%% of pixels by far\n", found.mean,
                  100 * found.share_far_off);
    check_near(found.mean, 0, 0.5, file, line);
    check_near(found.share_far_off, 0, 0.002, file, line);
}
