/* xm_bake_pose: a static model of one moment. */
#include "passes/edit/bake.h"

#include "base/array.h"
#include "base/report.h"
#include "passes/edit/removal.h"
#include "passes/motion.h"
#include "passes/opaque.h"
#include "passes/roles.h"
#include "passes/streams.h"
#include "scene/animation.h"
#include "scene/influences.h"
#include "scene/matrix.h"

void bone_clear(xm_bone *bone)
{
    free(bone->name);
    free(bone->vertices);
    free(bone->weights);
    *bone = (xm_bone){0};
}

typedef struct skinning {
    influences table;
    xm_matrix *bones, rigid; /* from the mesh's space to the one that it is baked into */
} skinning;

static xm_matrix matrix_of_vertex(const skinning *skin, const xm_mesh *mesh, size_t vertex)
{
    double sums[16] = {0}, total = 0;
    for (size_t i = skin->table.starts[vertex]; i < skin->table.starts[vertex + 1]; i++) {
        const influence part = skin->table.items[i];
        if (mesh->bones[part.bone].frame == XM_NONE)
            continue;
        for (size_t m = 0; m < 16; m++)
            sums[m] += (double)skin->bones[part.bone].m[m] * part.weight;
        total += part.weight;
    }
    xm_matrix blend = skin->rigid;
    for (size_t row = 0; total > 0 && row < 4; row++) {
        const vector sum = {sums[4 * row], sums[4 * row + 1], sums[4 * row + 2]};
        const xm_vec3 mean = vector_clamped(vector_scale(sum, 1 / total));
        memcpy(blend.m + 4 * row, &mean, sizeof mean);
    }
    return blend;
}

/* Playing blends each bone's normal, which differs from the normal under the blended matrix where
 * bones are scaled unequally. Zero for a vertex that no bone moves. */
static vector blended_normal(const skinning *skin, const xm_mesh *mesh, size_t vertex)
{
    vector sum = {0};
    for (size_t i = skin->table.starts[vertex]; i < skin->table.starts[vertex + 1]; i++) {
        const influence part = skin->table.items[i];
        if (mesh->bones[part.bone].frame == XM_NONE)
            continue;
        const vector own = matrix_normal(&skin->bones[part.bone], vector_of(mesh->normals[vertex]));
        sum = vector_add(sum, vector_scale(own, part.weight));
    }
    return sum;
}

static void bake_vertices(xm_mesh *mesh, const skinning *skin)
{
    size_t mirrored = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const xm_matrix matrix = matrix_of_vertex(skin, mesh, i);
        mirrored += matrix_determinant(&matrix) < 0;
        const vector normal = mesh->normals ? blended_normal(skin, mesh, i) : (vector){0};
        mesh_move_vertex(mesh, i, &matrix);
        if (vector_length(normal) > 0)
            mesh->normals[i] = vector_rounded(vector_unit(normal));
    }
    if (2 * mirrored > mesh->vertex_count) {
        mesh_flip_handedness(mesh);
        mesh->normal_recipe.reversed ^= mesh->normals != NULL;
    }
    if (mesh->bone_count > 0)
        mesh_drop_streams(mesh,
                          USAGE_BIT(XM_USAGE_BLEND_WEIGHT) | USAGE_BIT(XM_USAGE_BLEND_INDICES));
    for (size_t i = 0; i < mesh->bone_count; i++)
        bone_clear(&mesh->bones[i]);
    free(mesh->bones);
    mesh->bones = NULL;
    mesh->bone_count = 0;
    mesh->instance = false;
}

/* `into` leads from the world to the space that the vertices are to be in. */
static bool bake(const xm_scene *scene, xm_mesh *mesh, const xm_matrix *world,
                 const xm_matrix *into, xm_report *report)
{
    if (!check_streams_can_move(scene, mesh, SPATIAL_USAGES, report))
        return false;
    skinning skin = {.bones = array_zeroed(mesh->bone_count, sizeof *skin.bones),
                     .rigid = matrix_multiply(matrix_of_frame(world, mesh->frame), into)};
    const bool ok = influences_fill(&skin.table, mesh) && skin.bones;
    for (size_t i = 0; ok && i < mesh->bone_count; i++) {
        const xm_bone *bone = &mesh->bones[i];
        const xm_matrix posed = matrix_multiply(&bone->offset, matrix_of_frame(world, bone->frame));
        skin.bones[i] = matrix_multiply(&posed, into);
    }
    if (ok)
        bake_vertices(mesh, &skin);
    influences_free(&skin.table);
    free(skin.bones);
    if (!ok)
        return report_no_memory(report);
    return true;
}

bool mesh_bake_into_world(const xm_scene *scene, xm_mesh *mesh, const xm_matrix *world,
                          xm_report *report)
{
    const bool frame_moves = !matrix_is_identity(matrix_of_frame(world, mesh->frame));
    if (!frame_moves && mesh->bone_count == 0)
        return true;
    if (!bake(scene, mesh, world, &MATRIX_IDENTITY, report))
        return false;
    if (frame_moves)
        mesh->frame = XM_NONE;
    return true;
}

bool mesh_unskin(const xm_scene *scene, xm_mesh *mesh, const xm_matrix *world, xm_report *report)
{
    if (mesh->bone_count == 0)
        return true;
    xm_matrix inverse;
    if (!matrix_invert(matrix_of_frame(world, mesh->frame), &inverse))
        return mesh_bake_into_world(scene, mesh, world, report);
    return bake(scene, mesh, world, &inverse, report);
}

/* Flags the skeleton with its tips, and the frames that hold skinned meshes. */
static bool *find_rig_frames(const xm_scene *scene)
{
    frame_role *roles = find_frame_roles(scene);
    bool *rig = roles ? array_zeroed(scene->frame_count, sizeof *rig) : NULL;
    for (size_t i = 0; rig && i < scene->frame_count; i++) {
        const uint32_t parent = scene->frames[i].parent;
        rig[i] = roles[i].bone || (parent != XM_NONE && rig[parent]);
    }
    for (size_t i = 0; rig && i < scene->mesh_count; i++)
        if (scene->meshes[i].bone_count > 0 && scene->meshes[i].frame != XM_NONE)
            rig[scene->meshes[i].frame] = true;
    for (size_t i = scene->frame_count; rig && i-- > 0;)
        if (rig[i] && scene->frames[i].parent != XM_NONE)
            rig[scene->frames[i].parent] = true;
    free(roles);
    return rig;
}

static bool bake_pose(xm_scene *scene, const xm_animation *animation, double seconds,
                      xm_matrix *world, xm_report *report)
{
    xm_pose(scene, animation, seconds, world);
    for (size_t i = 0; i < scene->mesh_count; i++) {
        xm_mesh *mesh = &scene->meshes[i];
        if (mesh->bone_count > 0 && !mesh_bake_into_world(scene, mesh, world, report))
            return false;
    }
    pose_locally(scene, animation, seconds, world);
    for (size_t i = 0; i < scene->frame_count; i++)
        scene->frames[i].matrix = world[i];
    scene_remove_animations(scene, NULL);
    return true;
}

bool xm_bake_pose(xm_scene *scene, const xm_animation *animation, double seconds, xm_report *report)
{
    if (animation && !check_objects_can_move(scene, report))
        return false;
    xm_matrix *world = array_new(scene->frame_count, sizeof *world);
    bool *rig = find_rig_frames(scene);
    inventory before;
    bool ok = inventory_take(&before, scene) && world && rig;
    if (!ok)
        report_no_memory(report);
    else
        ok = bake_pose(scene, animation, seconds, world, report);
    if (ok && !(scene_remove_idle_frames(scene, rig) && scene_sweep(scene, &before)))
        ok = report_no_memory(report);
    inventory_free(&before);
    free(world);
    free(rig);
    return ok;
}
