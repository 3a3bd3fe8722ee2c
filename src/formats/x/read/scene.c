/* The top level and the frame tree. */
#include "scene/scene.h"
#include "formats/x/read/reader.h"
#include "scene/matrix.h"

/* The type that a part belongs in. */
static x_type home_of(x_type part)
{
    switch (part) {
    case X_TYPE_ANIMATION:
        return X_TYPE_ANIMATION_SET;
    case X_TYPE_KEYS:
        return X_TYPE_ANIMATION;
    case X_TYPE_MATRIX:
        return X_TYPE_FRAME;
    case X_TYPE_TEXTURE:
    case X_TYPE_LAYERS:
    case X_TYPE_LAYER_REPEATS:
        return X_TYPE_MATERIAL;
    default:
        return X_TYPE_MESH;
    }
}

void x_forget_name(x_reader *reader, const x_head *head)
{
    if (head->name.length > 0)
        x_drop(reader, X_QUIRK_PART_NAME, head->offset, "the name '%.*s' of this %.*s is not kept",
               X_QUOTE(head->name), X_QUOTE(head->type_name));
}

static bool pass_over(x_reader *reader, x_head *head)
{
    xm_objects unwanted = {0};
    const bool ok = x_read_opaque(reader, head, &unwanted);
    objects_clear(&unwanted);
    return ok;
}

bool x_skip_repeated(x_reader *reader, x_head *head)
{
    x_drop(reader, X_QUIRK_REPEATED_PART, head->offset,
           "this %.*s is one more than its parent can use; left it out", X_QUOTE(head->type_name));
    return pass_over(reader, head);
}

/* ---- Frames --------------------------------------------------------------------------------- */

/* Kept apart from the scene's array, which moves as the frame's children are read. */
typedef struct frame_draft {
    uint32_t index;
    bool has_matrix;
    xm_objects objects;
} frame_draft;

static bool read_frame(x_reader *reader, const x_head *head);

static bool read_frame_child(x_reader *reader, x_head *head, void *context)
{
    frame_draft *draft = context;
    switch (head->type) {
    case X_TYPE_FRAME:
        return read_frame(reader, head);
    case X_TYPE_MESH:
        return x_read_mesh(reader, head);
    case X_TYPE_REFERENCE:
        return x_add_link(reader, (x_link){X_LINK_IN_FRAME, draft->index, .head = *head});
    case X_TYPE_MATRIX:
        if (draft->has_matrix)
            x_drop(reader, X_QUIRK_REPEATED_PART, head->offset,
                   "this frame already has a FrameTransformMatrix; took the later one");
        draft->has_matrix = true;
        x_forget_name(reader, head);
        return x_read_frame_matrix(reader, draft->index) &&
               x_read_children(reader, read_frame_child, draft);
    default:
        return x_read_other(reader, head, &draft->objects);
    }
}

static bool read_frame(x_reader *reader, const x_head *head)
{
    xm_scene *scene = reader->scene;
    frame_draft draft = {.index = (uint32_t)scene->frame_count};
    xm_frame *frame = X_APPEND(scene->frames, scene->frame_count);
    if (!frame || !x_copy_name(head->name, &frame->name) ||
        !x_define(reader, X_TARGET_FRAME, head, draft.index))
        return false;
    frame->parent = reader->frame;
    frame->matrix = MATRIX_IDENTITY;
    frame->location = x_locate(reader, head->offset);

    reader->frame = draft.index;
    const bool ok = x_read_children(reader, read_frame_child, &draft);
    scene->frames[draft.index].objects = draft.objects;
    reader->frame = scene->frames[draft.index].parent;
    return ok;
}

/* ---- Anywhere ------------------------------------------------------------------------------- */

static bool read_scene_object(x_reader *reader, x_head *head, xm_objects *objects)
{
    uint32_t unused = 0;
    switch (head->type) {
    case X_TYPE_FRAME:
        return read_frame(reader, head);
    case X_TYPE_MESH:
        return x_read_mesh(reader, head);
    case X_TYPE_MATERIAL:
        return x_read_material(reader, head, &unused);
    case X_TYPE_ANIMATION_SET:
        return x_read_animation_set(reader, head);
    case X_TYPE_TICKS:
        return x_read_ticks(reader, head, &reader->ticks_per_second);
    default:
        return x_read_opaque(reader, head, objects);
    }
}

static void warn_of_loose_part(x_reader *reader, const x_head *head)
{
    static const char *const homes[] = {[X_TYPE_FRAME] = "a Frame",
                                        [X_TYPE_MESH] = "a Mesh",
                                        [X_TYPE_MATERIAL] = "a Material",
                                        [X_TYPE_ANIMATION_SET] = "an AnimationSet",
                                        [X_TYPE_ANIMATION] = "an Animation"};
    x_repair(reader, X_QUIRK_MISPLACED, head->offset,
             "this %.*s has no effect, as it is not directly in %s; check the braces before it",
             X_QUOTE(head->type_name), homes[home_of(head->type)]);
}

bool x_read_other(x_reader *reader, x_head *head, xm_objects *objects)
{
    if (head->type == X_TYPE_FRAME || head->type == X_TYPE_MESH)
        x_repair(reader, X_QUIRK_MISPLACED, head->offset,
                 "this %.*s is inside something other than a Frame, as if a '}' were missing; "
                 "moved it out",
                 X_QUOTE(head->type_name));
    else if (head->type >= X_TYPE_ANIMATION)
        warn_of_loose_part(reader, head);
    return read_scene_object(reader, head, objects);
}

/* ---- The top level -------------------------------------------------------------------------- */

static bool read_loose_part(x_reader *reader, x_head *head)
{
    const bool is_animation = head->type == X_TYPE_ANIMATION;
    if (!is_animation && head->name.length == 0 && !*head->guid)
        warn_of_loose_part(reader, head);
    if (!(is_animation ? pass_over(reader, head)
                       : x_read_opaque(reader, head, &reader->scene->objects)))
        return false;
    const x_loose_part part = {.offset = head->offset,
                               .size = x_here(reader) - head->offset,
                               .parent = home_of(head->type)};
    return LIST_PUSH(reader->loose_parts, part) &&
           x_define(reader, X_TARGET_PART, head, reader->loose_parts.count - 1);
}

static bool read_top_object(x_reader *reader, x_head *head, void *context)
{
    (void)context;
    if (head->type == X_TYPE_REFERENCE) {
        x_drop(reader, X_QUIRK_MISPLACED, head->offset,
               "this reference stands outside any object; left it out");
        return true;
    }
    return head->type >= X_TYPE_ANIMATION
               ? read_loose_part(reader, head)
               : read_scene_object(reader, head, &reader->scene->objects);
}

bool x_read_body(x_reader *reader)
{
    return x_read_children(reader, read_top_object, NULL) && x_finish_animations(reader) &&
           x_resolve_links(reader);
}
