#include "formats/gltf/read/accessor.h"

#include "base/endian.h"
#include "formats/gltf/read/container.h"

#include <assert.h>

/* Where `count` items start in the view that the owner names. A stride of 0 becomes the view's own,
 * or else the item's size. After a failure there is no view. */
static gltf_items find_items(gltf_reader *reader, const gltf_part *owner, size_t count,
                             size_t item_size, size_t *stride)
{
    gltf_document *file = reader->file;
    const gltf_part view = gltf_link(file, owner, "bufferView", "bufferViews");
    const size_t offset = gltf_size(file, owner, "byteOffset", 0);
    if (*stride == 0)
        *stride = gltf_size(file, &view, "byteStride", 0);
    if (*stride == 0)
        *stride = item_size;
    gltf_require(file, owner, "bufferView");
    gltf_bytes *bytes = gltf_locate_view(reader, &view);
    if (!bytes)
        return (gltf_items){0};
    const uint64_t end = offset + (count ? (uint64_t)(count - 1) * *stride + item_size : 0);
    if (*stride < item_size)
        gltf_fail(file, owner, "its elements have %zu bytes, but are %zu apart in bufferViews[%zu]",
                  item_size, *stride, view.index);
    else if (end > bytes->size)
        gltf_fail(file, owner, "it ends at byte %llu, and bufferViews[%zu] has %zu",
                  (unsigned long long)end, view.index, bytes->size);
    return (gltf_items){file->failed ? NULL : bytes, offset};
}

/* NULL after a failure. */
static const char *load_items(gltf_reader *reader, gltf_items items)
{
    const char *start = gltf_load_bytes(reader, items.view);
    return start ? start + items.offset : NULL;
}

static bool is_unsigned(size_t component)
{
    return component == GLTF_UNSIGNED_BYTE || component == GLTF_UNSIGNED_SHORT ||
           component == GLTF_UNSIGNED_INT;
}

static size_t element_size(const gltf_accessor *accessor)
{
    return accessor->width * gltf_component_size(accessor->component);
}

static bool open_sparse(gltf_reader *reader, gltf_accessor *accessor)
{
    gltf_document *file = reader->file;
    const gltf_part sparse = gltf_object(file, &accessor->part, "sparse");
    const gltf_part indices = gltf_object(file, &sparse, "indices");
    const gltf_part values = gltf_object(file, &sparse, "values");
    const size_t count = gltf_size(file, &sparse, "count", 0);
    const size_t component = gltf_size(file, &indices, "componentType", 0);
    if (count == 0 || file->failed)
        return !file->failed;
    if (!is_unsigned(component))
        return gltf_fail(file, &indices, "its componentType must be 5121, 5123 or 5125");
    size_t index_size = gltf_component_size(component), value_size = element_size(accessor);
    accessor->sparse_count = count;
    accessor->sparse_index_size = index_size;
    accessor->sparse_indices =
        load_items(reader, find_items(reader, &indices, count, index_size, &index_size));
    accessor->sparse_values =
        load_items(reader, find_items(reader, &values, count, value_size, &value_size));
    return !file->failed;
}

bool gltf_open_accessor(gltf_reader *reader, const gltf_part *owner, const char *key,
                        size_t least_width, size_t most_width, gltf_accessor *accessor)
{
    gltf_document *file = reader->file;
    *accessor = (gltf_accessor){.part = gltf_link(file, owner, key, "accessors")};
    const gltf_part *part = &accessor->part;
    const char *type = gltf_text(file, part, "type", "");
    const size_t component = gltf_size(file, part, "componentType", 0);
    accessor->count = gltf_size(file, part, "count", 0);
    accessor->normalized = gltf_flag(file, part, "normalized");
    if (!gltf_require(file, owner, key) || !gltf_require(file, part, "count"))
        return false;
    for (size_t width = least_width; width <= most_width; width++)
        if (strcmp(type, gltf_type_name(width)) == 0)
            accessor->width = width;
    if (accessor->width == 0) {
        const gltf_part use = gltf_member(owner, key);
        return gltf_fail(file, &use,
                         "expected an accessor of type %s, and accessors[%zu] is '%.20s'",
                         gltf_type_name(most_width), part->index, type);
    }
    if (gltf_component_size(component) == 0)
        return gltf_fail(file, part, "there is no componentType %zu", component);
    accessor->component = (gltf_component)component;
    if (gltf_has(part, "bufferView"))
        accessor->data =
            find_items(reader, part, accessor->count, element_size(accessor), &accessor->stride);
    return open_sparse(reader, accessor);
}

/* Converts `count` elements that lie `stride` bytes apart, to values of 4 bytes. */
typedef void converter(const gltf_accessor *accessor, const char *in, size_t stride, size_t count,
                       char *out, size_t out_stride);

static void copy_words(const gltf_accessor *accessor, const char *in, size_t stride, size_t count,
                       char *out, size_t out_stride)
{
    const size_t size = 4 * accessor->width;
    if (stride == size && out_stride == size) {
        memcpy(out, in, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < size; at += 4)
            memcpy(out + i * out_stride + at, in + i * stride + at, 4);
}

static void widen_integers(const gltf_accessor *accessor, const char *in, size_t stride,
                           size_t count, char *out, size_t out_stride)
{
    const size_t width = accessor->width;
    const bool are_bytes = accessor->component == GLTF_UNSIGNED_BYTE;
    for (size_t i = 0; i < count; i++, in += stride, out += out_stride)
        for (size_t c = 0; c < width; c++)
            store_u32(out + 4 * c, are_bytes ? (uint8_t)in[c] : load_u16(in + 2 * c));
}

static float float_of(gltf_component component, bool normalized, const char *at)
{
    switch (component) {
    case GLTF_BYTE:
        return normalized ? MAX_OF((float)(int8_t)*at / INT8_MAX, -1) : (float)(int8_t)*at;
    case GLTF_UNSIGNED_BYTE:
        return (float)(uint8_t)*at / (float)(normalized ? UINT8_MAX : 1);
    case GLTF_SHORT:
        return normalized ? MAX_OF((float)(int16_t)load_u16(at) / INT16_MAX, -1)
                          : (float)(int16_t)load_u16(at);
    case GLTF_UNSIGNED_SHORT:
        return (float)load_u16(at) / (float)(normalized ? UINT16_MAX : 1);
    default:
        return (float)(load_u32(at) / (double)(normalized ? UINT32_MAX : 1));
    }
}

static void dequantize(const gltf_accessor *accessor, const char *in, size_t stride, size_t count,
                       char *out, size_t out_stride)
{
    const gltf_component component = accessor->component;
    const size_t width = accessor->width, size = gltf_component_size(component);
    const bool normalized = accessor->normalized;
    for (size_t i = 0; i < count; i++, in += stride, out += out_stride) {
        for (size_t c = 0; c < width; c++) {
            const float value = float_of(component, normalized, in + c * size);
            memcpy(out + 4 * c, &value, sizeof value);
        }
    }
}

/* A long run that is stored just as it is wanted goes from the file to its place, with no copy. */
static bool read_stored(gltf_reader *reader, const gltf_accessor *accessor, gltf_range range,
                        converter *convert, char *out, size_t step)
{
    enum { LONG_RUN = 16384 };
    const gltf_bytes *view = accessor->data.view;
    const size_t skipped = range.first * accessor->stride, size = 4 * accessor->width;
    const bool is_as_wanted = convert == copy_words && accessor->stride == size && step == size;
    if (!view->start && is_as_wanted && range.count * size >= LONG_RUN)
        return gltf_read_file(reader->file, view->file_offset + accessor->data.offset + skipped,
                              range.count * size, out);
    const char *data = load_items(reader, accessor->data);
    if (data)
        convert(accessor, data + skipped, accessor->stride, range.count, out, step);
    return data != NULL;
}

static bool read_range(gltf_reader *reader, const gltf_accessor *accessor, gltf_range range,
                       converter *convert, char *out, size_t out_stride)
{
    assert(range.first + range.count <= accessor->count);
    const size_t size = 4 * accessor->width, step = 4 * out_stride;
    const uint64_t work = (uint64_t)range.count + accessor->sparse_count;
    if (!gltf_spend(reader->file, &accessor->part, work, size))
        return false;
    if (accessor->data.view && !read_stored(reader, accessor, range, convert, out, step))
        return false;
    for (size_t i = 0; !accessor->data.view && i < range.count; i++)
        memset(out + i * step, 0, size);

    const size_t index_size = accessor->sparse_index_size;
    for (size_t i = 0; i < accessor->sparse_count; i++) {
        const size_t index =
            (size_t)load_uint(accessor->sparse_indices + i * index_size, index_size);
        if (index >= accessor->count)
            return gltf_fail(reader->file, &accessor->part,
                             "its sparse data replaces element %zu, and it has %zu", index,
                             accessor->count);
        if (index >= range.first && index - range.first < range.count)
            convert(accessor, accessor->sparse_values + i * element_size(accessor), 0, 1,
                    out + (index - range.first) * step, step);
    }
    return true;
}

void gltf_make_finite(gltf_reader *reader, float *values, size_t count)
{
    /* Blocks of a fixed length and no branch let the compiler use vector instructions. */
    enum { BLOCK = 64, EXPONENT = 0x7F800000 };
    for (size_t start = 0; start < count; start += BLOCK) {
        uint32_t suspect = count - start < BLOCK;
        if (!suspect)
            for (size_t i = 0; i < BLOCK; i++)
                suspect |= (load_u32(values + start + i) & EXPONENT) == EXPONENT;
        for (size_t i = start; suspect && i < MIN_OF(start + BLOCK, count); i++) {
            if (!isfinite(values[i])) {
                values[i] = 0;
                reader->not_finite++;
            }
        }
    }
}

bool gltf_read_floats(gltf_reader *reader, const gltf_accessor *accessor, gltf_range range,
                      float *out, size_t out_stride)
{
    converter *convert = accessor->component == GLTF_FLOAT ? copy_words : dequantize;
    if (!read_range(reader, accessor, range, convert, (char *)out, out_stride))
        return false;
    if (out_stride == accessor->width)
        gltf_make_finite(reader, out, range.count * out_stride);
    else
        for (size_t i = 0; i < range.count; i++)
            gltf_make_finite(reader, out + i * out_stride, accessor->width);
    return true;
}

bool gltf_read_integers(gltf_reader *reader, const gltf_accessor *accessor, gltf_range range,
                        uint32_t *out, size_t out_stride)
{
    if (!is_unsigned(accessor->component))
        return gltf_fail(reader->file, &accessor->part,
                         "indices and joints need the componentType 5121, 5123 or 5125, not %d",
                         (int)accessor->component);
    converter *convert = accessor->component == GLTF_UNSIGNED_INT ? copy_words : widen_integers;
    return read_range(reader, accessor, range, convert, (char *)out, out_stride);
}

float *gltf_new_floats(gltf_reader *reader, const gltf_accessor *accessor, gltf_range range)
{
    const size_t size = accessor->width * sizeof(float);
    if (!gltf_spend(reader->file, &accessor->part, range.count, size))
        return NULL;
    float *values = array_new(range.count, size);
    if (gltf_allocated(reader->file, values != NULL) &&
        gltf_read_floats(reader, accessor, range, values, accessor->width))
        return values;
    free(values);
    return NULL;
}
