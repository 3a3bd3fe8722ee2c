/* Heights from a picture: its brightness, one channel, or metres packed into the colours. */
#include "base/array.h"
#include "base/parallel.h"
#include "heightmap/reader.h"
#include "image/convert.h"

#include <math.h>

typedef struct pixel {
    unsigned r, g, b, a;
} pixel;

static inline pixel pixel_at(const raster *picture, size_t index)
{
    const size_t first = index * picture->channels, step = picture->channels >= 3;
    return (pixel){raster_sample(picture, first), raster_sample(picture, first + step),
                   raster_sample(picture, first + 2 * step),
                   picture->channels % 2 ? picture->white
                                         : raster_sample(picture, first + picture->channels - 1)};
}

static float unpack(pixel color, xm_decode decode)
{
    const double packed = color.r << 16 | color.g << 8 | color.b;
    if (color.a == 0)
        return NAN;
    return (float)(decode == XM_DECODE_TERRARIUM ? packed / 256 - 32768 : (packed - 100000) / 10);
}

static inline float height_of(pixel color, const xm_heightmap_options *options)
{
    if (options->decode)
        return unpack(color, options->decode);
    switch (options->channel) {
    case XM_CHANNEL_RED:
        return (float)color.r;
    case XM_CHANNEL_GREEN:
        return (float)color.g;
    case XM_CHANNEL_BLUE:
        return (float)color.b;
    case XM_CHANNEL_ALPHA:
        return (float)color.a;
    default:
        /* The weights sum to 256, so a grey keeps its value. */
        return (float)(77 * color.r + 150 * color.g + 29 * color.b) / 256;
    }
}

typedef struct conversion {
    const height_reader *reader;
    const raster *picture;
    size_t parts;
} conversion;

static bool convert_part(void *context, size_t part, unsigned worker)
{
    (void)worker;
    const conversion *work = context;
    const raster picture = *work->picture;
    const xm_heightmap_options options = *work->reader->options;
    const size_t count = picture.width * picture.height;
    const size_t first = count * part / work->parts, end = count * (part + 1) / work->parts;
    float *samples = work->reader->map->samples;
    if (picture.channels == 1)
        for (size_t i = first; i < end; i++)
            samples[i] = (float)raster_sample(&picture, i);
    else
        for (size_t i = first; i < end; i++)
            samples[i] = height_of(pixel_at(&picture, i), &options);
    return true;
}

/* In a map with coordinates, alpha marks the ground that was not measured. */
static bool alpha_is_mask(const height_reader *reader)
{
    return reader->geo->has_steps && reader->options->channel != XM_CHANNEL_ALPHA;
}

static void mask_by_alpha(xm_heightmap *map, const raster *picture)
{
    for (size_t i = 0; i < map->width * map->height; i++)
        if (raster_sample(picture, (i + 1) * picture->channels - 1) == 0)
            map->samples[i] = NAN;
}

/* Says so when the brightness is unlikely to be the height. */
static void judge_brightness(const height_reader *reader, const raster *picture)
{
    /* JPEG and colour profiles tint a grey by a few steps in 255. */
    const unsigned tint = picture->white / 32;
    const size_t count = picture->width * picture->height;
    const pixel first = pixel_at(picture, 0);
    size_t coloured = 0, terrain_rgb = 0, terrarium = 0;
    bool colour_varies = false, alpha_varies = false;
    for (size_t i = 0; i < count; i++) {
        const pixel p = pixel_at(picture, i);
        coloured += MAX_OF(p.r, MAX_OF(p.g, p.b)) - MIN_OF(p.r, MIN_OF(p.g, p.b)) > tint;
        colour_varies |= p.r != first.r || p.g != first.g || p.b != first.b;
        alpha_varies |= p.a != first.a;
        /* The reds of the heights that the Earth has. */
        terrain_rgb += p.a == 0 || (p.r >= 1 && p.r <= 2);
        terrarium += p.a == 0 || (p.r >= 85 && p.r <= 162);
    }
    if (alpha_varies && !colour_varies && !alpha_is_mask(reader))
        reader_warning(reader, "color-heightmap",
                       "only the alpha channel varies; to take it as the height, give "
                       "--channel a");
    else if (alpha_varies && !alpha_is_mask(reader))
        reader_note(reader, "the alpha channel is ignored");
    if (coloured <= count / 100)
        return;
    if (terrain_rgb == count)
        reader_warning(reader, "packed-heights",
                       "this looks like a Terrain-RGB tile, whose brightness is not its height; "
                       "unpack it with --decode terrain-rgb");
    else
        reader_warning(reader, "color-heightmap",
                       "the image is in colour, and its brightness is taken as the height; choose "
                       "one channel with --channel, or unpack a map tile with --decode %s",
                       terrarium == count ? "terrarium" : "terrain-rgb or terrarium");
}

bool reader_take_raster(const height_reader *reader, const raster *picture)
{
    const xm_heightmap_options *options = reader->options;
    xm_heightmap *map = reader->map;
    if (options->decode && (picture->channels < 3 || picture->white != UINT8_MAX))
        return reader_error(reader, "--decode needs an RGB image of 8 bits a channel");
    if (!options->decode && options->channel == XM_CHANNEL_ALPHA && picture->channels % 2)
        return reader_error(reader, "the image has no alpha channel");
    if (!reader_allocate(reader))
        return false;

    conversion work = {reader, picture, 1 + (map->width * map->height >> 19)};
    parallel_for(options->threads, work.parts, convert_part, &work);
    if (picture->channels % 2 == 0 && alpha_is_mask(reader))
        mask_by_alpha(map, picture);
    map->type_max = (float)picture->white;
    if (options->decode) {
        map->elevation = true;
        map->type_min = unpack((pixel){0, 0, 0, 1}, options->decode);
        map->type_max = unpack((pixel){UINT8_MAX, UINT8_MAX, UINT8_MAX, 1}, options->decode);
    } else if (options->channel == XM_CHANNEL_BRIGHTNESS && picture->channels > 1) {
        judge_brightness(reader, picture);
    }
    return true;
}

/* Web maps serve their packed tiles so. */
static bool decode_webp(const height_reader *reader, raster *picture)
{
    image decoded;
    if (!image_decode(&decoded, reader->in, reader->report))
        return false;
    *picture = (raster){decoded.width, decoded.height, 4, UINT8_MAX, decoded.pixels};
    return true;
}

/* A GIS exports 16 bits either as whole metres or stretched to their range, and does not say which.
 */
static void judge_unit(const height_reader *reader)
{
    const float above_every_summit = 9000;
    xm_heightmap *map = reader->map;
    for (size_t i = 0; i < map->width * map->height; i++)
        if (map->samples[i] > above_every_summit && !reader_is_nodata(reader, map->samples[i]))
            return;
    map->elevation = true;
    if (!reader->geo->scaled && !*reader->geo->unit_name)
        reader_note(reader, "the image has coordinates, so its values are taken as metres; "
                            "--height sets others");
}

bool read_picture_heights(const height_reader *reader)
{
    const uint8_t *bytes = (const uint8_t *)source_contents(reader->in, reader->report);
    if (!bytes)
        return false;
    const raster_file file = {bytes, reader->in->size, reader->in->name, reader->report,
                              reader->options->threads};
    const image_header header = image_probe(reader->in);
    const bool webp = header.kind == IMAGE_WEBP;
    raster picture = {.width = header.width, .height = header.height};
    if (!webp && !raster_measure(&picture, &file))
        return false;
    if (!reader_set_size(reader, picture.width, picture.height) || !reader_locate(reader))
        return false;
    if (reader->header_only)
        return true;
    if (!(webp ? decode_webp(reader, &picture) : raster_decode(&picture, &file)))
        return false;
    if (reader->options->decode && header.kind == IMAGE_JPEG)
        reader_warning(reader, "packed-heights",
                       "JPEG's losses make spikes of packed heights; get the tile as PNG");
    source_close(reader->in);
    const bool ok = reader_take_raster(reader, &picture);
    free(picture.samples);
    if (ok && reader->geo->has_steps && picture.white > UINT8_MAX)
        judge_unit(reader);
    return ok;
}
