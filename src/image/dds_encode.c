/* Writing a DDS of DXT1 or DXT5 blocks, with mipmaps. */
#include "image/dds.h"

#include "base/array.h"
#include "base/endian.h"
#include "base/parallel.h"
#include "image/stb.h"

typedef struct level {
    image picture;
    bool has_alpha;
    uint8_t *blocks;
} level;

static size_t blocks_along(size_t side)
{
    return (side + 3) / 4;
}

static size_t row_size(const level *current)
{
    return blocks_along(current->picture.width) * (current->has_alpha ? 16 : 8);
}

static size_t level_size(const level *current)
{
    return row_size(current) * blocks_along(current->picture.height);
}

static void add_header(buffer *out, const level *top)
{
    /* The flags name the fields that are set: caps, size, pixel format, levels and linear size. */
    enum { FLAGS = 0xA1007, HAS_CODE = 0x4, MIPMAPPED_TEXTURE = 0x401008 };
    uint32_t levels = 1;
    while (MAX_OF(top->picture.width, top->picture.height) >> levels)
        levels++;
    const uint32_t header[32] = {load_u32("DDS "),
                                 124,
                                 FLAGS,
                                 (uint32_t)top->picture.height,
                                 (uint32_t)top->picture.width,
                                 (uint32_t)level_size(top),
                                 [7] = levels,
                                 [19] = 32,
                                 HAS_CODE,
                                 load_u32(top->has_alpha ? "DXT5" : "DXT1"),
                                 [27] = MIPMAPPED_TEXTURE};
    buffer_add(out, header, sizeof header);
}

/* A block that reaches past the edge repeats the last pixels. */
static bool compress_row(void *context, size_t row, unsigned worker)
{
    (void)worker;
    const level *current = context;
    const image *picture = &current->picture;
    uint8_t *block = current->blocks + row * row_size(current);
    for (size_t left = 0; left < picture->width; left += 4) {
        uint32_t texels[16];
        for (size_t i = 0; i < 16; i++) {
            const size_t x = MIN_OF(left + i % 4, picture->width - 1);
            const size_t y = MIN_OF(4 * row + i / 4, picture->height - 1);
            texels[i] = load_u32(picture->pixels + 4 * (y * picture->width + x));
        }
        stb_compress_dxt_block(block, (const uint8_t *)texels, current->has_alpha,
                               STB_DXT_HIGHQUAL);
        block += current->has_alpha ? 16 : 8;
    }
    return true;
}

static void add_level(buffer *out, level *current, unsigned threads)
{
    enum { FEWEST_ROWS_FOR_THREADS = 32 };
    current->blocks = (uint8_t *)buffer_reserve(out, level_size(current));
    if (!current->blocks)
        return;
    const size_t rows = blocks_along(current->picture.height);
    parallel_for(rows < FEWEST_ROWS_FOR_THREADS ? 1 : threads, rows, compress_row, current);
    out->size += level_size(current);
}

void dds_encode(const image *picture, unsigned threads, buffer *out)
{
    level current = {*picture, !image_is_opaque(picture), NULL};
    add_header(out, &current);
    add_level(out, &current, threads);
    uint8_t *owned = NULL;
    while (!out->failed && current.picture.width * current.picture.height > 1) {
        const image above = current.picture;
        if (!image_resize(&current.picture, &above, MAX_OF(above.width / 2, 1),
                          MAX_OF(above.height / 2, 1))) {
            out->failed = true;
            break;
        }
        free(owned);
        owned = current.picture.pixels;
        add_level(out, &current, threads);
    }
    free(owned);
}
