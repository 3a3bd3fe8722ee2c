#include "image/dds.h"

#include "base/array.h"
#include "base/endian.h"

#include <assert.h>
#include <string.h>

enum { HEADER_SIZE = 128, DX10_HEADER_SIZE = 20, PALETTE_SIZE = 256 * 4 };

/* Byte offsets in the file. */
enum { AT_HEIGHT = 12, AT_WIDTH = 16, AT_FLAGS = 80, AT_CODE = 84, AT_BITS = 88, AT_MASKS = 92 };

/* DDS_PIXELFORMAT's flags. */
enum {
    HAS_ALPHA = 0x1,
    ALPHA_ONLY = 0x2,
    HAS_CODE = 0x4,
    HAS_PALETTE = 0x20,
    HAS_RGB = 0x40,
    HAS_LUMINANCE = 0x20000
};

typedef enum packing { MASKED, PALETTE, DXT1, DXT3, DXT5 } packing;

typedef struct layout {
    packing packing;
    bool premultiplied;
    size_t pixel_size; /* in bytes, unless compressed */
    uint32_t masks[4];
    size_t start; /* of the pixels */
} layout;

/* The bits under a mask, stretched to 0..255. */
static uint8_t channel(uint32_t pixel, uint32_t mask, uint8_t if_absent)
{
    if (!mask)
        return if_absent;
    return (uint8_t)(((uint64_t)(pixel & mask) * 255 + mask / 2) / mask);
}

/* Newer tools put a second header before the same pixels, with a DXGI_FORMAT in it. */
static bool read_dx10_layout(layout *form, uint32_t format)
{
    form->start += DX10_HEADER_SIZE;
    if (format >= 70 && format <= 78) {
        /* BC1, BC2 and BC3 have three numbers each: typeless, plain and sRGB. */
        static const packing packings[] = {DXT1, DXT3, DXT5};
        form->packing = packings[(format - 70) / 3];
        return true;
    }
    const bool rgba = format >= 27 && format <= 29;
    const bool bgra = format == 87 || format == 90 || format == 91;
    const bool bgrx = format == 88 || format == 92 || format == 93;
    form->pixel_size = 4;
    form->masks[0] = rgba ? 0xff : 0xff0000;
    form->masks[1] = 0xff00;
    form->masks[2] = rgba ? 0xff0000 : 0xff;
    form->masks[3] = bgrx ? 0 : 0xff000000;
    return rgba || bgra || bgrx;
}

static bool read_coded_layout(layout *form, const uint8_t *bytes, size_t size)
{
    assert(size >= HEADER_SIZE);
    const uint8_t *code = bytes + AT_CODE;
    if (memcmp(code, "DX10", 4) == 0)
        return size >= HEADER_SIZE + DX10_HEADER_SIZE &&
               read_dx10_layout(form, load_u32(bytes + HEADER_SIZE));
    if (memcmp(code, "DXT", 3) != 0 || code[3] < '1' || code[3] > '5')
        return false;
    /* DXT2 and DXT4 are DXT3 and DXT5 with premultiplied colours. */
    static const packing packings[] = {DXT1, DXT3, DXT3, DXT5, DXT5};
    form->packing = packings[code[3] - '1'];
    form->premultiplied = code[3] == '2' || code[3] == '4';
    return true;
}

static bool read_layout(layout *form, const uint8_t *bytes, size_t size)
{
    const uint32_t flags = load_u32(bytes + AT_FLAGS), bits = load_u32(bytes + AT_BITS);
    *form = (layout){.start = HEADER_SIZE, .pixel_size = bits / 8};
    if (flags & HAS_CODE)
        return read_coded_layout(form, bytes, size);
    if (flags & HAS_PALETTE) {
        form->packing = PALETTE;
        form->start += PALETTE_SIZE;
        form->masks[3] = flags & HAS_ALPHA ? 0xff : 0;
        return bits == 8;
    }
    for (size_t i = 0; i < 3 && flags & (HAS_RGB | HAS_LUMINANCE); i++)
        form->masks[i] = load_u32(bytes + AT_MASKS + (flags & HAS_LUMINANCE ? 0 : 4 * i));
    if (flags & (HAS_ALPHA | ALPHA_ONLY))
        form->masks[3] = load_u32(bytes + AT_MASKS + 12);
    return flags & (HAS_RGB | HAS_LUMINANCE | ALPHA_ONLY) && bits && bits <= 32 && bits % 8 == 0;
}

static void decode_plain(const image *picture, const layout *form, const uint8_t *bytes)
{
    assert(form->pixel_size >= 1 && form->pixel_size <= 4);
    const uint8_t *in = bytes + form->start;
    uint8_t *out = picture->pixels;
    for (size_t n = picture->width * picture->height; n--; in += form->pixel_size, out += 4) {
        const uint32_t pixel = (uint32_t)load_uint(in, form->pixel_size);
        if (form->packing == PALETTE) {
            memcpy(out, bytes + HEADER_SIZE + 4 * pixel, 4);
            out[3] = form->masks[3] ? out[3] : 255;
        } else {
            for (size_t i = 0; i < 4; i++)
                out[i] = channel(pixel, form->masks[i], i == 3 ? 255 : 0);
        }
    }
}

/* Two 5:6:5 colours, and two bits a texel that choose one of them or a mixture. */
static void decode_block_colors(uint8_t texels[16][4], const uint8_t *block, bool may_cut_out)
{
    static const uint32_t masks[3] = {0xf800, 0x07e0, 0x001f};
    const uint32_t first = load_u16(block), second = load_u16(block + 2);
    const bool cut_out = may_cut_out && first <= second;
    uint8_t colors[4][4] = {{[3] = 255}, {[3] = 255}, {[3] = 255}, {[3] = cut_out ? 0 : 255}};
    for (size_t i = 0; i < 3; i++) {
        const uint8_t a = channel(first, masks[i], 0), b = channel(second, masks[i], 0);
        colors[0][i] = a;
        colors[1][i] = b;
        colors[2][i] = (uint8_t)(cut_out ? (a + b) / 2 : (2 * a + b + 1) / 3);
        colors[3][i] = (uint8_t)(cut_out ? 0 : (a + 2 * b + 1) / 3);
    }
    const uint32_t choices = load_u32(block + 4);
    for (size_t i = 0; i < 16; i++)
        memcpy(texels[i], colors[choices >> 2 * i & 3], 4);
}

static void decode_explicit_alpha(uint8_t texels[16][4], const uint8_t *block)
{
    for (size_t i = 0; i < 16; i++)
        texels[i][3] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
}

/* Two alphas, and three bits a texel that choose one of them or a mixture. */
static void decode_interpolated_alpha(uint8_t texels[16][4], const uint8_t *block)
{
    const int a = block[0], b = block[1], steps = a > b ? 7 : 5;
    uint8_t alphas[8] = {block[0], block[1], [7] = 255};
    for (int i = 1; i < steps; i++)
        alphas[i + 1] = (uint8_t)(((steps - i) * a + i * b + steps / 2) / steps);
    const uint64_t choices = load_uint(block + 2, 6);
    for (size_t i = 0; i < 16; i++)
        texels[i][3] = alphas[choices >> 3 * i & 7];
}

static size_t block_size(const layout *form)
{
    return form->packing == DXT1 ? 8 : 16;
}

static void decode_blocks(const image *picture, const layout *form, const uint8_t *block)
{
    for (size_t y = 0; y < picture->height; y += 4) {
        for (size_t x = 0; x < picture->width; x += 4, block += block_size(form)) {
            uint8_t texels[16][4];
            decode_block_colors(texels, block + block_size(form) - 8, form->packing == DXT1);
            if (form->packing == DXT3)
                decode_explicit_alpha(texels, block);
            if (form->packing == DXT5)
                decode_interpolated_alpha(texels, block);
            if (form->premultiplied)
                image_undo_premultiplying((uint8_t *)texels, 16);
            for (size_t row = 0; row < 4 && y + row < picture->height; row++)
                memcpy(picture->pixels + 4 * ((y + row) * picture->width + x), &texels[4 * row],
                       4 * MIN_OF(4, picture->width - x));
        }
    }
}

bool dds_decode(image *picture, const uint8_t *bytes, size_t size, const char *name,
                xm_report *report)
{
    *picture = (image){0};
    if (size < 4 || memcmp(bytes, "DDS ", 4) != 0)
        return report_error(report, IN_FILE(name), "this is not a DDS texture");
    if (size < HEADER_SIZE)
        return report_error(report, IN_FILE(name), "the DDS texture is cut off in its header");

    const size_t width = load_u32(bytes + AT_WIDTH), height = load_u32(bytes + AT_HEIGHT);
    if (!width || !height || width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE)
        return report_error(report, IN_FILE(name),
                            "the DDS texture claims %zu x %zu pixels; a side must be 1 to %d",
                            width, height, IMAGE_MAX_SIDE);
    layout form;
    if (!read_layout(&form, bytes, size))
        return report_error(report, IN_FILE(name),
                            "this DDS pixel format is not supported; save the texture as DXT1, "
                            "DXT3, DXT5 or plain RGB of up to 32 bits");

    const bool compressed = form.packing >= DXT1;
    const uint64_t needed = form.start + (compressed ? (uint64_t)((width + 3) / 4) *
                                                           ((height + 3) / 4) * block_size(&form)
                                                     : (uint64_t)width * height * form.pixel_size);
    if (size < needed)
        return report_error(report, IN_FILE(name),
                            "the DDS texture is cut off: it has %zu bytes, and needs %llu", size,
                            (unsigned long long)needed);

    uint8_t *pixels = array_new(width * height, 4);
    if (!pixels)
        return report_no_memory(report);
    *picture = (image){width, height, pixels};
    if (compressed)
        decode_blocks(picture, &form, bytes + form.start);
    else
        decode_plain(picture, &form, bytes);
    return true;
}
