/* Parsing a chunk takes two routes. The quick one knows only the plain spellings of v, vt, vn and
 * f, and passes any other line to the full one. Both store their results through this header.
 * Where the processor allows, the quick route tries parse_avx2.h on each line's fields first. */
#ifndef FORMATS_OBJ_READ_PARSE_H
#define FORMATS_OBJ_READ_PARSE_H

#include "formats/obj/read/chunk.h"

#include <math.h>

/* Parses the statement on the line at `start`. Returns the break that ends it, or NULL. */
char *obj_parse_statement(obj_chunk *chunk, char *start);

/* The lists of values and corners have room for all that the chunk's text could hold. Adding zero,
 * or subtracting from it, keeps -0 out of the files that we write. */
static inline xm_vec3 obj_converted(const obj_chunk *chunk, const float xyz[3])
{
    return (xm_vec3){xyz[0] + 0, xyz[1] + 0, chunk->as_is ? xyz[2] + 0 : 0 - xyz[2]};
}

static inline void obj_add_position(obj_chunk *chunk, const float xyz[3])
{
    chunk->values.positions.items[chunk->values.positions.count++] = obj_converted(chunk, xyz);
}

static inline void obj_add_uv(obj_chunk *chunk, const float uv[2])
{
    chunk->values.uvs.items[chunk->values.uvs.count++] =
        (xm_vec2){uv[0] + 0, chunk->as_is ? uv[1] + 0 : 1 - uv[1]};
}

/* Adds nothing, and returns false, unless the normal has a direction. One that is of unit length to
 * the usual six decimals stays as it is, and so as short as it is. */
static inline bool obj_add_normal(obj_chunk *chunk, const float xyz[3])
{
    const double x = xyz[0], y = xyz[1], z = xyz[2], square = x * x + y * y + z * z;
    xm_vec3 normal = obj_converted(chunk, xyz);
    if (!(fabs(square - 1) < 4e-6)) {
        if (!(square > 0 && square < INFINITY))
            return false;
        const double scale = 1 / sqrt(square);
        normal = (xm_vec3){(float)(normal.x * scale), (float)(normal.y * scale),
                           (float)(normal.z * scale)};
    }
    chunk->values.normals.items[chunk->values.normals.count++] = normal;
    return true;
}

/* These return false when memory runs out. */
bool obj_add_color(obj_chunk *chunk, xm_color color); /* to the latest position */
bool obj_add_event(obj_chunk *chunk, obj_event event);

static inline bool obj_add_relative(obj_chunk *chunk, obj_list list, size_t corner,
                                    uint32_t steps_back)
{
    chunk->values.corners[list].items[corner] = 0;
    const int64_t index = (int64_t)obj_values_count(&chunk->values, list) - steps_back;
    chunk->out_of_memory |=
        !LIST_PUSH(chunk->relatives, (obj_relative){list, (uint32_t)corner, index});
    return !chunk->out_of_memory;
}

/* Takes in the `size` corners that have been written after the last face's. */
static inline bool obj_add_face(obj_chunk *chunk, size_t size)
{
    chunk->values.corners[OBJ_POSITIONS].count += size;
    obj_event *last = &chunk->events.items[chunk->events.count - 1];
    if (last->face_size != size)
        return obj_add_event(chunk, (obj_event){OBJ_FACES, 1, (uint32_t)size, {0}, 0});
    last->number++;
    return true;
}

#endif
