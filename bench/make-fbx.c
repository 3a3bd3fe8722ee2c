/* make-fbx N writes a bumpy torus of 2 x N x N triangles to standard output, as binary FBX 7.4.
 * It is laid out as Blender exports an imported OBJ: deflated arrays of doubles, a normal at every
 * corner that is rounded by itself, indexed UVs in no order, and a material for each polygon. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MATERIALS = 8, LARGEST_N = 2000, HEADER_SIZE = 13 };
enum { GEOMETRY_ID = 1, MODEL_ID, FIRST_MATERIAL_ID };
static const double TAU = 6.283185307179586;

/* A record's header states where it ends, so the file is made in memory. */
static struct {
    char *bytes;
    size_t size;
    size_t record; /* where the latest one starts */
} file;

static void *checked(void *block)
{
    if (block)
        return block;
    perror("make-fbx");
    exit(1);
}

static void put(const void *bytes, size_t size)
{
    file.bytes = checked(realloc(file.bytes, file.size + size));
    memcpy(file.bytes + file.size, bytes, size);
    file.size += size;
}

static void put_word(size_t value)
{
    put(&(uint32_t){(uint32_t)value}, 4);
}

static void add_to_word(size_t offset, size_t amount)
{
    uint32_t word;
    memcpy(&word, file.bytes + offset, 4);
    word += (uint32_t)amount;
    memcpy(file.bytes + offset, &word, 4);
}

static size_t begin(const char *name)
{
    file.record = file.size;
    put((const char[HEADER_SIZE]){[HEADER_SIZE - 1] = (char)strlen(name)}, HEADER_SIZE);
    put(name, strlen(name));
    return file.record;
}

static void end(size_t record)
{
    if (record != file.record)
        put((const char[HEADER_SIZE]){0}, HEADER_SIZE);
    add_to_word(record, file.size);
}

/* Counts a value of the latest record. That many bytes must follow. */
static void begin_value(char type, size_t size)
{
    add_to_word(file.record + 4, 1);
    add_to_word(file.record + 8, 1 + size);
    put(&type, 1);
}

static void put_id(int64_t id)
{
    begin_value('L', sizeof id);
    put(&id, sizeof id);
}

static void put_string(const char *text, size_t length)
{
    begin_value('S', 4 + length);
    put_word(length);
    put(text, length);
}

static void text_record(const char *name, const char *text)
{
    const size_t record = begin(name);
    put_string(text, strlen(text));
    end(record);
}

static size_t begin_with_integer(const char *name, size_t value)
{
    const size_t record = begin(name);
    begin_value('I', 4);
    put_word(value);
    return record;
}

/* The type is 'd' for doubles or 'i' for 32-bit integers. */
static void array_record(const char *name, char type, const void *items, size_t count)
{
    const uLong size = count * (type == 'd' ? 8 : 4);
    uLongf packed_size = compressBound(size);
    Bytef *packed = checked(malloc(packed_size));
    if (compress2(packed, &packed_size, items, size, Z_BEST_SPEED) != Z_OK)
        checked(NULL);
    const size_t record = begin(name);
    begin_value(type, 12 + packed_size);
    put_word(count);
    put_word(1);
    put_word(packed_size);
    put(packed, packed_size);
    end(record);
    free(packed);
}

static size_t begin_object(const char *class_name, int id, const char *subclass)
{
    const size_t record = begin(class_name);
    char name[64];
    put_id(id);
    put_string(name, (size_t)snprintf(name, sizeof name, "part%d%c\1%s", id, 0, class_name));
    put_string(subclass, strlen(subclass));
    return record;
}

static size_t begin_layer(const char *name, const char *mapping, const char *reference)
{
    const size_t record = begin_with_integer(name, 0);
    text_record("MappingInformationType", mapping);
    text_record("ReferenceInformationType", reference);
    return record;
}

static void list_layers(void)
{
    static const char *const names[] = {"LayerElementNormal", "LayerElementUV",
                                        "LayerElementMaterial"};
    const size_t list = begin_with_integer("Layer", 0);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const size_t element = begin("LayerElement");
        text_record("Type", names[i]);
        end(begin_with_integer("TypedIndex", 0));
        end(element);
    }
    end(list);
}

static uint32_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static int32_t *shuffled_numbers(size_t count)
{
    int32_t *numbers = checked(calloc(count, sizeof *numbers));
    for (size_t i = 0; i < count; i++) {
        const size_t other = next_random() % (i + 1);
        numbers[i] = numbers[other];
        numbers[other] = (int32_t)i;
    }
    return numbers;
}

/* Modellers keep floats, and widen them for the file. */
static void place(int n, int column, int row, double *point, double *normal)
{
    const double a = TAU * column / n, b = TAU * row / n;
    const double tube = 14 + 2 * sin(7 * a + 3 * b) * cos(5 * b - 2 * a);
    const double centre[3] = {50 * cos(a), 0, -50 * sin(a)};
    const double outward[3] = {cos(a) * cos(b), sin(b), -sin(a) * cos(b)};
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = (float)(centre[axis] + tube * outward[axis]);
        normal[axis] = (float)(outward[axis] + 3e-5 * (next_random() / 4294967296.0 - 0.5));
    }
}

static void put_geometry(int n)
{
    static const int cell_corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const size_t cells = (size_t)n * (size_t)n, uv_count = cells + 2 * (size_t)n + 1;
    double *points = checked(calloc(3 * cells, sizeof *points));
    double *normals = checked(calloc(18 * cells, sizeof *normals));
    double *uvs = checked(calloc(2 * uv_count, sizeof *uvs));
    int32_t *corners = checked(calloc(6 * cells, sizeof *corners));
    int32_t *uv_indices = checked(calloc(6 * cells, sizeof *uv_indices));
    int32_t *materials = checked(calloc(2 * cells, sizeof *materials));
    int32_t *uv_order = shuffled_numbers(uv_count);
    for (int k = 0; k < 6 * n * n; k++) {
        const int column = k / 6 % n + cell_corners[k % 6][0];
        const int row = k / 6 / n + cell_corners[k % 6][1];
        const int point = row % n * n + column % n, uv = uv_order[row * (n + 1) + column];
        place(n, column % n, row % n, points + 3 * point, normals + 3 * k);
        uvs[2 * uv] = (float)column / (float)n;
        uvs[2 * uv + 1] = (float)row / (float)n;
        corners[k] = k % 3 == 2 ? ~point : point;
        uv_indices[k] = uv;
        materials[k / 3] = k / 6 / n * MATERIALS / n;
    }

    const size_t geometry = begin_object("Geometry", GEOMETRY_ID, "Mesh");
    array_record("Vertices", 'd', points, 3 * cells);
    array_record("PolygonVertexIndex", 'i', corners, 6 * cells);
    size_t layer = begin_layer("LayerElementNormal", "ByPolygonVertex", "Direct");
    array_record("Normals", 'd', normals, 18 * cells);
    end(layer);
    layer = begin_layer("LayerElementUV", "ByPolygonVertex", "IndexToDirect");
    array_record("UV", 'd', uvs, 2 * uv_count);
    array_record("UVIndex", 'i', uv_indices, 6 * cells);
    end(layer);
    layer = begin_layer("LayerElementMaterial", "ByPolygon", "IndexToDirect");
    array_record("Materials", 'i', materials, 2 * cells);
    end(layer);
    list_layers();
    end(geometry);
    free(points);
    free(normals);
    free(uvs);
    free(corners);
    free(uv_indices);
    free(materials);
    free(uv_order);
}

static void put_plain_object(const char *class_name, int id, const char *subclass)
{
    const size_t record = begin_object(class_name, id, subclass);
    end(begin_with_integer("Version", 100));
    end(record);
}

static void put_connection(int source, int destination)
{
    const size_t record = begin("C");
    put_string("OO", 2);
    put_id(source);
    put_id(destination);
    end(record);
}

int main(int argc, char **argv)
{
    const long n = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (n < 3 || n > LARGEST_N) {
        fprintf(stderr, "usage: make-fbx N, from 3 to %d\n", LARGEST_N);
        return 2;
    }
    put("Kaydara FBX Binary  \0\x1A", 23);
    put_word(7400);
    size_t record = begin("FBXHeaderExtension");
    end(begin_with_integer("FBXVersion", 7400));
    end(record);

    record = begin("Objects");
    put_geometry((int)n);
    put_plain_object("Model", MODEL_ID, "Mesh");
    for (int i = 0; i < MATERIALS; i++)
        put_plain_object("Material", FIRST_MATERIAL_ID + i, "");
    end(record);

    record = begin("Connections");
    put_connection(MODEL_ID, 0);
    put_connection(GEOMETRY_ID, MODEL_ID);
    for (int i = 0; i < MATERIALS; i++)
        put_connection(FIRST_MATERIAL_ID + i, MODEL_ID);
    end(record);
    put((const char[HEADER_SIZE]){0}, HEADER_SIZE);
    if (fwrite(file.bytes, 1, file.size, stdout) == file.size && fflush(stdout) == 0)
        return 0;
    perror("make-fbx");
    return 1;
}
