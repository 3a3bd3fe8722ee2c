/* Playing an animation: from keys to the frames' matrices, and from those to vertices. */
#include "base/array.h"
#include "base/report.h"
#include "scene/animation.h"
#include "scene/matrix.h"

void pose_locally(const xm_scene *scene, const xm_animation *animation, double seconds,
                  xm_matrix *local)
{
    for (size_t i = 0; i < scene->frame_count; i++)
        local[i] = scene->frames[i].matrix;
    if (!animation)
        return;
    const double tick = animation_ticks(animation).first + seconds * animation_rate(animation);
    for (size_t i = 0; i < animation->track_count; i++) {
        const xm_track *track = &animation->tracks[i];
        if (track->frame == XM_NONE)
            continue;
        const placement parts = track_sample(track, &local[track->frame], tick);
        local[track->frame] = placement_compose(&parts);
    }
}

void xm_pose(const xm_scene *scene, const xm_animation *animation, double seconds, xm_matrix *world)
{
    pose_locally(scene, animation, seconds, world);
    for (size_t i = 0; i < scene->frame_count; i++)
        if (scene->frames[i].parent != XM_NONE)
            world[i] = matrix_multiply(&world[i], &world[scene->frames[i].parent]);
}

typedef struct blend {
    vector position, normal;
    double weight;
} blend;

static void add_bone(blend *blends, const xm_mesh *mesh, const xm_bone *bone,
                     const xm_matrix *world, bool with_normals)
{
    const xm_matrix matrix = matrix_multiply(&bone->offset, &world[bone->frame]);
    for (size_t i = 0; i < bone->weight_count; i++) {
        const uint32_t vertex = bone->vertices[i];
        const double weight = bone->weights[i];
        blend *sum = &blends[vertex];
        const vector position = matrix_point(&matrix, vector_of(mesh->positions[vertex]));
        sum->position = vector_add(sum->position, vector_scale(position, weight));
        sum->weight += weight;
        if (with_normals) {
            const vector normal = matrix_normal(&matrix, vector_of(mesh->normals[vertex]));
            sum->normal = vector_add(sum->normal, vector_scale(normal, weight));
        }
    }
}

bool xm_pose_mesh(const xm_mesh *mesh, const xm_matrix *world, xm_vec3 *positions, xm_vec3 *normals,
                  xm_report *report)
{
    blend *blends = mesh->bone_count ? array_zeroed(mesh->vertex_count, sizeof *blends) : NULL;
    if (mesh->bone_count && !blends)
        return report_no_memory(report);
    const bool with_normals = normals && mesh->normals;
    for (size_t i = 0; i < mesh->bone_count; i++)
        if (mesh->bones[i].frame != XM_NONE)
            add_bone(blends, mesh, &mesh->bones[i], world, with_normals);

    const xm_matrix *rigid = matrix_of_frame(world, mesh->frame);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const bool skinned = blends && blends[i].weight > 0;
        positions[i] =
            vector_clamped(skinned ? vector_scale(blends[i].position, 1 / blends[i].weight)
                                   : matrix_point(rigid, vector_of(mesh->positions[i])));
        if (with_normals)
            normals[i] =
                vector_rounded(skinned ? vector_unit(blends[i].normal)
                                       : matrix_normal(rigid, vector_of(mesh->normals[i])));
        else if (normals)
            normals[i] = (xm_vec3){0};
    }
    free(blends);
    return true;
}
