/* Models on a survey grid. The distance may lie in their points or in any model above them, so
 * every frame that is far from the middle gets its origin there. */
#include "formats/fbx/frames.h"
#include "formats/fbx/geometry/meshes.h"
#include "scene/precision.h"

/* So many points of a mesh tell how far out it lies. */
enum { ENOUGH_POINTS = 4096 };

static precision_survey survey_meshes(const fbx_reader *reader, const fbx_meshes *meshes,
                                      size_t most_points)
{
    precision_survey survey = {0};
    size_t total = 0;
    const affine into_scene = fbx_into_space(reader, XM_NONE);
    for (size_t i = 0; i < meshes->builders.count; i++) {
        const fbx_builder *builder = &meshes->builders.items[i];
        const affine frame = reader->spaces[builder->node->content_frame].world;
        const affine world =
            affine_multiply(affine_multiply(builder->geometric, frame), into_scene);
        const size_t count = builder->geometry->points->count / 3;
        for (size_t point = 0; point < count; point += count / most_points + 1)
            precision_add(&survey, affine_point(&world, fbx_point(builder->geometry, point)));
        total += count;
    }
    survey.count = total;
    return survey;
}

static void move_anchors(fbx_reader *reader, vector origin, double reach)
{
    const affine into_scene = fbx_into_space(reader, XM_NONE);
    const affine into_file = affine_invert(into_scene);
    reader->top_level.anchor = affine_point(&into_file, origin);
    for (size_t i = 0; i < reader->scene->frame_count; i++) {
        fbx_space *space = &reader->spaces[i];
        const vector own_origin = affine_point(&into_scene, space->world.translation);
        if (vector_length(vector_sub(own_origin, origin)) > reach) {
            const affine into_frame = affine_invert(space->world);
            space->anchor = affine_point(&into_frame, reader->top_level.anchor);
        }
    }
    memcpy(reader->scene->origin, &origin, sizeof reader->scene->origin);
}

void fbx_keep_precision(fbx_reader *reader, const fbx_meshes *meshes)
{
    precision_survey survey = survey_meshes(reader, meshes, ENOUGH_POINTS);
    if (!precision_is_lost(&survey))
        return;
    survey = survey_meshes(reader, meshes, SIZE_MAX);
    const double size = vector_length(vector_sub(survey.max, survey.min));
    if (size == 0 || !precision_is_lost(&survey))
        return;
    if (reader->options->center)
        move_anchors(reader, precision_offset(&survey), 4 * size);
    else
        precision_warn(&survey, IN_FILE(reader->document.name), reader->report);
}
