/* Finding what refers to each frame. */
#include "passes/roles.h"

#include "base/array.h"

frame_role *find_frame_roles(const xm_scene *scene)
{
    frame_role *roles = array_zeroed(scene->frame_count, sizeof *roles);
    if (!roles)
        return NULL;
    for (size_t m = 0; m < scene->mesh_count; m++) {
        const xm_mesh *mesh = &scene->meshes[m];
        if (mesh->frame != XM_NONE)
            roles[mesh->frame].holds = true;
        for (size_t i = 0; i < mesh->bone_count; i++)
            if (mesh->bones[i].frame != XM_NONE)
                roles[mesh->bones[i].frame].bone = true;
    }
    for (size_t a = 0; a < scene->animation_count; a++)
        for (size_t t = 0; t < scene->animations[a].track_count; t++)
            if (scene->animations[a].tracks[t].frame != XM_NONE)
                roles[scene->animations[a].tracks[t].frame].animated = true;
    for (size_t i = 0; i < scene->frame_count; i++) {
        const uint32_t parent = scene->frames[i].parent;
        roles[i].mover = roles[i].animated || roles[i].bone ? (uint32_t)i : mover_of(roles, parent);
        if (parent != XM_NONE)
            roles[parent].holds = true;
    }
    return roles;
}
