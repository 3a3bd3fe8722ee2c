/* Writes a benchmark input to standard output. The same arguments always give the same bytes. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char usage[] =
    "usage: make-inputs KIND N\n"
    "  torus     a bumpy torus of 2 x N x N triangles, with UVs, normals and 8 materials\n"
    "  soup      the same with no vertex shared\n"
    "  quads     the same in quads\n"
    "  no-uv     the same with v//vn corners\n"
    "  smooth    the same with no vn, in one smoothing group\n"
    "  flat      the same with no vn and no smoothing group\n"
    "  separate  the same with different indices for v, vt and vn\n"
    "  groups    the same in 5 x N groups\n"
    "  crlf      the same with Windows line endings\n"
    "  mtl       N materials for them, to be saved as bench.mtl\n"
    "  hills     an N x N fractal heightmap, as a 16-bit PNG\n"
    "  comb      one polygon of N corners, shaped like a slanted comb\n"
    "  steps     a PGM of about N samples, in terraces 16 samples wide\n"
    "  tall      a PGM of N random samples, only 2 wide\n";

enum { MATERIALS = 8, GROUPS_PER_ROW = 5, LARGEST_N = 30000, LARGEST_COUNT = 100000000 };
static const double TAU = 6.283185307179586;

static double lattice(int x, int y)
{
    uint32_t hash = (uint32_t)x * 374761393U + (uint32_t)y * 668265263U;
    hash = (hash ^ (hash >> 13)) * 1274126177U;
    return (hash ^ (hash >> 16)) / 4294967296.0;
}

/* Value noise, for coordinates that are not negative. */
static double noise(double x, double y)
{
    const int i = (int)x, j = (int)y;
    double s = x - i, t = y - j;
    s = s * s * (3 - 2 * s);
    t = t * t * (3 - 2 * t);
    return (lattice(i, j) * (1 - s) + lattice(i + 1, j) * s) * (1 - t) +
           (lattice(i, j + 1) * (1 - s) + lattice(i + 1, j + 1) * s) * t;
}

static double fractal(double u, double v)
{
    double sum = 0;
    for (int octave = 0; octave < 9; octave++)
        sum += noise(u * (4 << octave), v * (4 << octave)) / (2 << octave);
    return sum;
}

typedef struct torus {
    const char *kind;
    bool soup, quads, no_uv, no_normals, smooth, separate, groups, crlf;
    int n;
} torus;

enum { POSITION = 1, UV = 2, NORMAL = 4 };

static void end_line(const torus *shape)
{
    fputs(shape->crlf ? "\r\n" : "\n", stdout);
}

static void put_vertex(const torus *shape, int i, int j, unsigned parts)
{
    const double u = (double)i / shape->n, v = (double)j / shape->n, a = TAU * u, b = TAU * v;
    const double nx = cos(a) * cos(b), ny = sin(b), nz = -sin(a) * cos(b);
    if (parts & POSITION) {
        const double tube = 12 + 6 * fractal(fabs(2 * u - 1), fabs(2 * v - 1));
        printf("v %.6f %.6f %.6f", 50 * cos(a) + tube * nx, tube * ny, -50 * sin(a) + tube * nz);
        end_line(shape);
    }
    if (parts & UV && !shape->no_uv) {
        printf("vt %.6f %.6f", u, v);
        end_line(shape);
    }
    if (parts & NORMAL && !shape->no_normals) {
        printf("vn %.6f %.6f %.6f", nx, ny, nz);
        end_line(shape);
    }
}

/* As modellers write them: only the UVs are doubled along the seams, and each list has its own
 * order. */
static void put_separate_lists(const torus *shape)
{
    const int n = shape->n;
    for (int k = 0; k < n * n; k++)
        put_vertex(shape, k % n, k / n, POSITION);
    for (int k = 0; k < (n + 1) * (n + 1); k++)
        put_vertex(shape, k % (n + 1), k / (n + 1), UV);
    for (int k = n * n - 1; k >= 0; k--)
        put_vertex(shape, k % n, k / n, NORMAL);
}

/* Two triangles, whose first three and last corners are also the quad's. */
static const int cell_corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

static void put_corner(const torus *shape, int column, int row, int corner)
{
    const long n = shape->n;
    const long i = column + cell_corners[corner][0], j = row + cell_corners[corner][1];
    const long index = 1 + (shape->soup ? (row * n + column) * 6 + corner : j * (n + 1) + i);
    const long wrapped = j % n * n + i % n;
    if (shape->separate)
        printf(" %ld/%ld/%ld", 1 + wrapped, index, n * n - wrapped);
    else if (shape->no_uv)
        printf(" %ld//%ld", index, index);
    else if (shape->no_normals)
        printf(" %ld/%ld", index, index);
    else
        printf(" %ld/%ld/%ld", index, index, index);
}

static void put_cell(const torus *shape, int i, int j)
{
    for (int k = 0; shape->soup && k < 6; k++)
        put_vertex(shape, i + cell_corners[k][0], j + cell_corners[k][1], POSITION | UV | NORMAL);
    for (int first = 0; first < (shape->quads ? 3 : 6); first += 3) {
        putchar('f');
        for (int k = first; k < first + 3; k++)
            put_corner(shape, i, j, k);
        if (shape->quads)
            put_corner(shape, i, j, 5);
        end_line(shape);
    }
}

static void put_torus(const torus *shape)
{
    const int n = shape->n;
    fputs("mtllib bench.mtl", stdout);
    end_line(shape);
    if (!shape->groups) {
        fputs("o torus", stdout);
        end_line(shape);
    }
    if (shape->smooth) {
        fputs("s 1", stdout);
        end_line(shape);
    }
    if (shape->separate)
        put_separate_lists(shape);
    for (int k = 0; !shape->separate && !shape->soup && k < (n + 1) * (n + 1); k++)
        put_vertex(shape, k % (n + 1), k / (n + 1), POSITION | UV | NORMAL);

    int material = -1, group = -1;
    for (int k = 0; k < n * n; k++) {
        const int i = k % n, j = k / n;
        if (shape->groups && group != j * GROUPS_PER_ROW + i * GROUPS_PER_ROW / n) {
            group = j * GROUPS_PER_ROW + i * GROUPS_PER_ROW / n;
            printf("g part%d", group);
            end_line(shape);
        }
        if (material != j * MATERIALS / n) {
            material = j * MATERIALS / n;
            printf("usemtl m%d", material);
            end_line(shape);
        }
        put_cell(shape, i, j);
    }
}

static void put_materials(int count)
{
    for (int m = 0; m < count; m++)
        printf("newmtl m%d\nKd %.3f 0.5 0.25\nKs 0.2 0.2 0.2\nNs 32\n\n", m, (double)m / count);
}

static void store_big_endian(uint8_t *out, unsigned long value)
{
    for (int i = 0; i < 4; i++)
        out[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void put_png_chunk(const char *type, const uint8_t *bytes, size_t size)
{
    uint8_t length[4], sum[4];
    store_big_endian(length, size);
    store_big_endian(sum, crc32_z(crc32(0, (const uint8_t *)type, 4), bytes, size));
    fwrite(length, 1, 4, stdout);
    fputs(type, stdout);
    fwrite(bytes, 1, size, stdout);
    fwrite(sum, 1, 4, stdout);
}

static int paeth(int left, int above, int corner)
{
    const int to_left = abs(above - corner), to_above = abs(left - corner);
    const int to_corner = abs(left + above - 2 * corner);
    if (to_left <= to_above && to_left <= to_corner)
        return left;
    return to_above <= to_corner ? above : corner;
}

/* PNG rows under the Paeth filter, which is what encoders choose for smooth images. */
static void filter_hills(uint8_t *out, int n)
{
    static uint8_t rows[2][2 + 2 * LARGEST_N]; /* each after a pixel of zeros */
    for (int y = 0; y < n; y++) {
        uint8_t *row = rows[y % 2] + 2;
        const uint8_t *above = rows[1 - y % 2] + 2;
        *out++ = 4;
        for (int x = 0; x < n; x++) {
            const unsigned height = (unsigned)(fractal((double)x / n, (double)y / n) * 65535);
            row[2 * x] = (uint8_t)(height >> 8);
            row[2 * x + 1] = (uint8_t)height;
        }
        for (int i = 0; i < 2 * n; i++)
            *out++ = (uint8_t)(row[i] - paeth(row[i - 2], above[i], above[i - 2]));
    }
}

static bool put_hills(int n)
{
    const size_t size = (size_t)n * (1 + 2 * (size_t)n);
    uLongf packed_size = compressBound(size);
    uint8_t *filtered = malloc(size), *packed = malloc(packed_size);
    bool ok = filtered && packed;
    if (ok) {
        filter_hills(filtered, n);
        ok = compress2(packed, &packed_size, filtered, size, 4) == Z_OK;
    }
    if (ok) {
        enum { CHUNK = 1 << 15 };
        uint8_t header[13] = {[8] = 16}; /* 16-bit grey */
        store_big_endian(header, (unsigned long)n);
        store_big_endian(header + 4, (unsigned long)n);
        fputs("\x89PNG\r\n\x1A\n", stdout);
        put_png_chunk("IHDR", header, sizeof header);
        for (size_t at = 0; at < packed_size; at += CHUNK)
            put_png_chunk("IDAT", packed + at, packed_size - at < CHUNK ? packed_size - at : CHUNK);
        put_png_chunk("IEND", header, 0);
    }
    free(filtered);
    free(packed);
    return ok;
}

static void put_slanted(double x, double y)
{
    printf("v %.7g %.7g 0\n", x * 0.8 - y * 0.6, x * 0.6 + y * 0.8);
}

static void put_comb(int corners)
{
    const int teeth = corners / 4;
    for (int i = 0; i < teeth; i++) {
        put_slanted(2 * i, 1);
        put_slanted(2 * i, 1000);
        put_slanted(2 * i + 1, 1000);
        put_slanted(2 * i + 1, 1);
    }
    put_slanted(2 * teeth, 0);
    put_slanted(0, 0);
    putchar('f');
    for (int i = 1; i <= 4 * teeth + 2; i++)
        printf(" %d", i);
    putchar('\n');
}

static void put_steps(int samples)
{
    const int side = (int)sqrt(samples);
    printf("P5 %d %d 255\n", side, side);
    for (int k = 0; k < side * side; k++)
        putchar(k % side / 16 * 8 % 256);
}

static void put_tall(int samples)
{
    printf("P5 2 %d 255\n", samples / 2);
    for (int k = 0; k < samples / 2 * 2; k++)
        putchar((int)(lattice(k % 2, k / 2) * 256));
}

static bool find_torus(const char *kind, torus *found)
{
    static const torus kinds[] = {{.kind = "torus"},
                                  {.kind = "soup", .soup = true},
                                  {.kind = "quads", .quads = true},
                                  {.kind = "no-uv", .no_uv = true},
                                  {.kind = "smooth", .no_normals = true, .smooth = true},
                                  {.kind = "flat", .no_normals = true},
                                  {.kind = "separate", .separate = true},
                                  {.kind = "groups", .groups = true},
                                  {.kind = "crlf", .crlf = true}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        *found = kinds[i];
        if (strcmp(kind, found->kind) == 0)
            return true;
    }
    return false;
}

int main(int argc, char **argv)
{
    const long n = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    const char *kind = n > 0 && n <= LARGEST_COUNT ? argv[1] : "";
    const bool is_side = n <= LARGEST_N;
    torus shape;
    bool ok = true;
    if (is_side && find_torus(kind, &shape)) {
        shape.n = (int)n;
        put_torus(&shape);
    } else if (strcmp(kind, "mtl") == 0) {
        put_materials((int)n);
    } else if (is_side && strcmp(kind, "hills") == 0) {
        ok = put_hills((int)n);
    } else if (strcmp(kind, "comb") == 0) {
        put_comb((int)n);
    } else if (strcmp(kind, "steps") == 0) {
        put_steps((int)n);
    } else if (strcmp(kind, "tall") == 0) {
        put_tall((int)n);
    } else {
        fputs(usage, stderr);
        return 2;
    }
    if (ok && fflush(stdout) == 0 && !ferror(stdout))
        return 0;
    perror("make-inputs");
    return 1;
}
