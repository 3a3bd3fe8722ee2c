/* Telling a picture's kind and size from its header alone. */
#include "image/convert.h"

#include "base/array.h"
#include "base/lfs.h"
#include "image/formats.h"
#include "image/tiff.h"

#include <string.h>

/* Enough for every fixed header, and for the comments that start a text one. */
enum { START_SIZE = 1024 };

static const struct {
    const char *name, *extension;
} KINDS[] = {
    [IMAGE_UNKNOWN] = {"unknown", ".bin"}, [IMAGE_LFS_POINTER] = {"Git LFS pointer", ".bin"},
    [IMAGE_PNG] = {"PNG", ".png"},         [IMAGE_JPEG] = {"JPEG", ".jpg"},
    [IMAGE_BMP] = {"BMP", ".bmp"},         [IMAGE_TGA] = {"TGA", ".tga"},
    [IMAGE_DDS] = {"DDS", ".dds"},         [IMAGE_PNM] = {"PNM", ".ppm"},
    [IMAGE_GIF] = {"GIF", ".gif"},         [IMAGE_TIFF] = {"TIFF", ".tif"},
    [IMAGE_WEBP] = {"WebP", ".webp"},      [IMAGE_KTX2] = {"KTX2", ".ktx2"},
    [IMAGE_PSD] = {"PSD", ".psd"},         [IMAGE_HDR] = {"Radiance HDR", ".hdr"},
};

const char *image_kind_name(image_kind kind)
{
    return KINDS[kind].name;
}

const char *image_kind_extension(image_kind kind)
{
    return KINDS[kind].extension;
}

static bool starts_with(const uint8_t *bytes, const char *signature)
{
    return memcmp(bytes, signature, strlen(signature)) == 0;
}

static bool read_at(const source *in, uint64_t offset, size_t size, uint8_t *into)
{
    return offset + size <= in->size && source_read(in, (size_t)offset, size, into);
}

static image_header probe_png(const source *in, const uint8_t *start)
{
    enum { COLOUR_TYPE = 25, WITH_ALPHA = 4, FIRST_CHUNK = 8, CHUNK_FRAME = 12 };
    image_header header = {.kind = IMAGE_PNG};
    if (!starts_with(start + 12, "IHDR"))
        return header;
    header.width = load_big_u32(start + 16);
    header.height = load_big_u32(start + 20);
    header.may_have_alpha = start[COLOUR_TYPE] & WITH_ALPHA;
    uint8_t chunk[8];
    uint64_t at = FIRST_CHUNK;
    while (read_at(in, at, sizeof chunk, chunk) && !starts_with(chunk + 4, "IDAT")) {
        header.may_have_alpha |= starts_with(chunk + 4, "tRNS");
        at += CHUNK_FRAME + (uint64_t)load_big_u32(chunk);
    }
    return header;
}

static const char *jpeg_oddity(const uint8_t *frame)
{
    enum { EXTENDED = 0xC1, PROGRESSIVE = 0xC2, CMYK_COMPONENTS = 4 };
    if (frame[1] > PROGRESSIVE)
        return "lossless or arithmetic-coded";
    if (frame[4] != 8)
        return "12 bits a channel";
    if (frame[9] == CMYK_COMPONENTS)
        return "CMYK";
    return frame[1] > EXTENDED ? "progressive" : NULL;
}

static image_header probe_jpeg(const source *in)
{
    enum { FIRST_FRAME = 0xC0, LAST_FRAME = 0xCF, TABLES = 0xC4, CONDITIONING = 0xCC };
    uint8_t segment[10];
    uint64_t at = 2;
    while (read_at(in, at, sizeof segment, segment) && segment[0] == 0xFF) {
        const unsigned marker = segment[1];
        if (marker >= FIRST_FRAME && marker <= LAST_FRAME && marker != TABLES &&
            marker != CONDITIONING)
            return (image_header){IMAGE_JPEG, load_big_u16(segment + 7), load_big_u16(segment + 5),
                                  false, jpeg_oddity(segment)};
        /* Any number of 0xFF may pad a marker. */
        at += marker == 0xFF ? 1 : 2U + load_big_u16(segment + 2);
    }
    return (image_header){.kind = IMAGE_JPEG};
}

static image_header probe_bmp(const uint8_t *start)
{
    enum { OS2_HEADER_SIZE = 12 };
    if (load_u32(start + 14) == OS2_HEADER_SIZE)
        return (image_header){IMAGE_BMP, load_u16(start + 18), load_u16(start + 20), false, NULL};
    const int64_t height = (int32_t)load_u32(start + 22);
    return (image_header){IMAGE_BMP, load_u32(start + 18), (size_t)llabs(height),
                          load_u16(start + 28) == 32, NULL};
}

static image_header probe_tga(const uint8_t *start)
{
    enum { ALPHA_BITS = 15 };
    const unsigned bits = start[1] ? start[7] : start[16];
    return (image_header){IMAGE_TGA, load_u16(start + 12), load_u16(start + 14),
                          bits == 32 || (start[17] & ALPHA_BITS), NULL};
}

static const char *dx10_oddity(uint32_t dxgi_format)
{
    if (dxgi_format >= 79 && dxgi_format <= 84)
        return "BC4 or BC5 in a DX10 header";
    if (dxgi_format >= 94 && dxgi_format <= 96)
        return "BC6H in a DX10 header";
    if (dxgi_format >= 97 && dxgi_format <= 99)
        return "BC7 in a DX10 header";
    return "a DX10 header";
}

static image_header probe_dds(const uint8_t *start)
{
    enum { WITH_ALPHA = 0x3, WITH_CODE = 0x4 };
    const uint32_t flags = load_u32(start + 80);
    const uint8_t *code = start + 84;
    image_header header = {IMAGE_DDS, load_u32(start + 16), load_u32(start + 12),
                           flags & (WITH_ALPHA | WITH_CODE), NULL};
    if (!(flags & WITH_CODE))
        return header;
    if (starts_with(code, "DX10"))
        header.oddity = dx10_oddity(load_u32(start + 128));
    else if (starts_with(code, "ATI") || starts_with(code, "BC"))
        header.oddity = "BC4 or BC5";
    return header;
}

/* The first chunk is the extended header, a lossless picture or a lossy one. */
static image_header probe_webp(const uint8_t *start)
{
    enum { SIDE_MASK = 0x3FFF, EXTENDED_ALPHA = 0x10 };
    if (starts_with(start + 12, "VP8X"))
        return (image_header){IMAGE_WEBP, (size_t)load_uint(start + 24, 3) + 1,
                              (size_t)load_uint(start + 27, 3) + 1, start[20] & EXTENDED_ALPHA,
                              NULL};
    if (starts_with(start + 12, "VP8L")) {
        const uint32_t bits = load_u32(start + 21);
        return (image_header){IMAGE_WEBP, (bits & SIDE_MASK) + 1, (bits >> 14 & SIDE_MASK) + 1,
                              bits >> 28 & 1, NULL};
    }
    return (image_header){IMAGE_WEBP, load_u16(start + 26) & SIDE_MASK,
                          load_u16(start + 28) & SIDE_MASK, false, NULL};
}

static image_header probe_pnm(const raster_file *file)
{
    raster picture = {0};
    if (!pnm_measure(&picture, file))
        return (image_header){.kind = IMAGE_PNM};
    return (image_header){IMAGE_PNM, picture.width, picture.height, false, NULL};
}

/* A blank line ends the header, and one such as "-Y 512 +X 1024" follows. */
static image_header probe_hdr(const uint8_t *start)
{
    image_header header = {.kind = IMAGE_HDR};
    const char *size = strstr((const char *)start, "\n\n-Y ");
    if (!size)
        return header;
    char *end;
    header.height = strtoul(size + 5, &end, 10);
    if (strncmp(end, " +X ", 4) == 0)
        header.width = strtoul(end + 4, NULL, 10);
    return header;
}

image_header image_probe(const source *in)
{
    uint8_t start[START_SIZE + SOURCE_PADDING] = {0};
    const raster_file file = {start, MIN_OF(in->size, START_SIZE), in->name, .report = NULL};
    if (!source_read(in, 0, file.size, start))
        return (image_header){.kind = IMAGE_UNKNOWN};
    if (lfs_is_pointer(start, file.size))
        return (image_header){.kind = IMAGE_LFS_POINTER};
    if (starts_with(start, "DDS "))
        return probe_dds(start);
    if (starts_with(start, "RIFF") && starts_with(start + 8, "WEBP"))
        return probe_webp(start);
    if (tiff_has_signature(start))
        return tiff_probe(in);
    if (starts_with(start, "GIF8"))
        return (image_header){IMAGE_GIF, load_u16(start + 6), load_u16(start + 8), true, NULL};
    if (starts_with(start, "\xABKTX 20\xBB"))
        return (image_header){IMAGE_KTX2, load_u32(start + 20), load_u32(start + 24), true, NULL};
    if (starts_with(start, "8BPS"))
        return (image_header){IMAGE_PSD, load_big_u32(start + 18), load_big_u32(start + 14),
                              load_big_u16(start + 12) > 3, NULL};
    if (starts_with(start, "#?RADIANCE") || starts_with(start, "#?RGBE"))
        return probe_hdr(start);
    switch (raster_identify(&file)) {
    case RASTER_PNG:
        return probe_png(in, start);
    case RASTER_JPEG:
        return probe_jpeg(in);
    case RASTER_BMP:
        return probe_bmp(start);
    case RASTER_PNM:
        return probe_pnm(&file);
    case RASTER_TGA:
        return probe_tga(start);
    default:
        return (image_header){.kind = IMAGE_UNKNOWN};
    }
}
