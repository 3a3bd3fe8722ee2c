/* What a game does with a .X: it fills a vertex buffer and an index buffer for each mesh, and then
 * skins the vertices with a palette of matrices, here on the CPU in place of a vertex shader.
 *
 *     skinning MODEL.x [SECONDS]
 *
 * It prints each draw call, and the box around the model at that moment of its first animation.
 * This file is both C and C++. */
#include <xmesh.h>

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { WEIGHTS = 4 };

typedef struct vertex {
    xm_vec3 position, normal;
    xm_vec2 uv;
    float weights[WEIGHTS];
    uint32_t bones[WEIGHTS]; /* places in the mesh's palette */
} vertex;

typedef struct draw_call {
    const xm_material *material;
    size_t first_index, index_count;
} draw_call;

typedef struct buffers {
    vertex *vertices;
    uint32_t *indices;
    draw_call *calls; /* one for each of the mesh's materials */
} buffers;

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block) {
        perror("skinning");
        exit(1);
    }
    return block;
}

/* A .X lists the vertices of each bone, and a shader wants the bones of each vertex. */
static void keep_if_among_largest(vertex *target, uint32_t bone, float weight)
{
    int smallest = 0;
    for (int i = 1; i < WEIGHTS; i++)
        if (target->weights[i] < target->weights[smallest])
            smallest = i;
    if (weight > target->weights[smallest]) {
        target->weights[smallest] = weight;
        target->bones[smallest] = bone;
    }
}

/* A vertex with no weight follows the mesh's own frame, which is last in the palette. */
static void normalize_weights(vertex *target, uint32_t own_frame)
{
    float sum = 0;
    for (int i = 0; i < WEIGHTS; i++)
        sum += target->weights[i];
    if (sum > 0) {
        for (int i = 0; i < WEIGHTS; i++)
            target->weights[i] /= sum;
    } else {
        target->weights[0] = 1;
        target->bones[0] = own_frame;
    }
}

static vertex *make_vertices(const xm_mesh *mesh)
{
    vertex *vertices = (vertex *)allocate(mesh->vertex_count, sizeof *vertices);
    for (uint32_t b = 0; b < mesh->bone_count; b++) {
        const xm_bone *bone = &mesh->bones[b];
        for (size_t i = 0; bone->frame != XM_NONE && i < bone->weight_count; i++)
            keep_if_among_largest(&vertices[bone->vertices[i]], b, bone->weights[i]);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i].position = mesh->positions[i];
        if (mesh->normals)
            vertices[i].normal = mesh->normals[i];
        if (mesh->uvs)
            vertices[i].uv = mesh->uvs[i];
        normalize_weights(&vertices[i], (uint32_t)mesh->bone_count);
    }
    return vertices;
}

/* The triangles are sorted by material, so that each material is one draw call. */
static buffers make_buffers(const xm_scene *scene, const xm_mesh *mesh)
{
    buffers made;
    made.vertices = make_vertices(mesh);
    made.indices = (uint32_t *)allocate(3 * mesh->triangle_count, sizeof *made.indices);
    made.calls = (draw_call *)allocate(mesh->material_count, sizeof *made.calls);
    for (size_t t = 0; t < mesh->triangle_count; t++)
        made.calls[mesh->subsets[t]].index_count += 3;
    for (size_t m = 0, first = 0; m < mesh->material_count; m++) {
        made.calls[m].material = &scene->materials[mesh->materials[m]];
        made.calls[m].first_index = first;
        first += made.calls[m].index_count;
        made.calls[m].index_count = 0;
    }
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        draw_call *call = &made.calls[mesh->subsets[corner / 3]];
        made.indices[call->first_index + call->index_count++] = mesh->indices[corner];
    }
    return made;
}

static xm_matrix multiply(const xm_matrix *a, const xm_matrix *b)
{
    xm_matrix product = {{0}};
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                product.m[4 * row + column] += a->m[4 * row + k] * b->m[4 * k + column];
    return product;
}

/* These are the matrices that a game uploads for each frame that it draws. */
static xm_matrix *make_palette(const xm_mesh *mesh, const xm_matrix *world)
{
    static const xm_matrix identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    xm_matrix *palette = (xm_matrix *)allocate(mesh->bone_count + 1, sizeof *palette);
    for (size_t b = 0; b < mesh->bone_count; b++)
        if (mesh->bones[b].frame != XM_NONE)
            palette[b] = multiply(&mesh->bones[b].offset, &world[mesh->bones[b].frame]);
    palette[mesh->bone_count] = mesh->frame == XM_NONE ? identity : world[mesh->frame];
    return palette;
}

/* This is the vertex shader's part, for one axis of the position. */
static float skin(const vertex *source, const xm_matrix *palette, int axis)
{
    const xm_vec3 p = source->position;
    float sum = 0;
    for (int i = 0; i < WEIGHTS; i++) {
        const float *m = palette[source->bones[i]].m + axis;
        sum += source->weights[i] * (p.x * m[0] + p.y * m[4] + p.z * m[8] + m[12]);
    }
    return sum;
}

typedef struct box {
    float min[3], max[3];
} box;

static void draw(const buffers *mesh, const draw_call *call, const xm_matrix *palette, box *bounds)
{
    const char *texture = call->material->texture;
    printf("draw %zu triangles with %s\n", call->index_count / 3, texture ? texture : "no texture");
    for (size_t i = call->first_index; i < call->first_index + call->index_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const float value = skin(&mesh->vertices[mesh->indices[i]], palette, axis);
            if (value < bounds->min[axis])
                bounds->min[axis] = value;
            if (value > bounds->max[axis])
                bounds->max[axis] = value;
        }
    }
}

static void print_message(const xm_message *message, void *user)
{
    fprintf((FILE *)user, "%s: %s\n", message->file ? message->file : "scene", message->text);
}

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 3) {
        fputs("usage: skinning MODEL.x [SECONDS]\n", stderr);
        return 2;
    }
    static xm_report report; /* zeroed, in C and in C++ */
    report.on_message = print_message;
    report.user = stderr;
    xm_scene *scene = xm_load_x(argv[1], NULL, &report);
    if (!scene)
        return 1;

    xm_matrix *world = (xm_matrix *)allocate(scene->frame_count, sizeof *world);
    const xm_animation *clip = argc == 3 && scene->animation_count > 0 ? scene->animations : NULL;
    xm_pose(scene, clip, clip ? strtod(argv[2], NULL) : 0, world);

    box bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const xm_mesh *mesh = &scene->meshes[i];
        const buffers made = make_buffers(scene, mesh);
        xm_matrix *palette = make_palette(mesh, world);
        for (size_t m = 0; m < mesh->material_count; m++)
            draw(&made, &made.calls[m], palette, &bounds);
        free(palette);
        free(made.vertices);
        free(made.indices);
        free(made.calls);
    }
    printf("box %g %g %g %g %g %g\n", bounds.min[0], bounds.min[1], bounds.min[2], bounds.max[0],
           bounds.max[1], bounds.max[2]);
    free(world);
    xm_free(scene);
    return 0;
}
