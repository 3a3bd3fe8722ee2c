/* The top level, the frame tree and animations. Everything is defined before it is referred to. */
#include "formats/x/write/writer.h"
#include "scene/animation.h"
#include "scene/matrix.h"

/* ---- Frames --------------------------------------------------------------------------------- */

static void begin_frame(x_writer *writer, const char *name, const xm_matrix *matrix)
{
    x_begin(writer, "Frame", name);
    if (writer->omit_identities && matrix_is_identity(matrix))
        return;
    x_begin(writer, "FrameTransformMatrix", NULL);
    x_put_matrix(writer, matrix);
    x_end(writer);
}

static void end_frame(x_writer *writer, uint32_t frame)
{
    x_write_objects(writer, &writer->scene->frames[frame].objects);
    x_end(writer);
}

/* A node and all below it. It climbs by the links, so a tree of any depth takes no stack. */
static void write_tree(x_writer *writer, uint32_t root)
{
    const xm_scene *scene = writer->scene;
    const x_links *links = writer->layout.links;
    for (uint32_t node = root;; node = links[node].next_sibling) {
        while (node < scene->frame_count) {
            begin_frame(writer, x_frame_name(&writer->names, node), &scene->frames[node].matrix);
            if (links[node].first_child == XM_NONE)
                break;
            node = links[node].first_child;
        }
        if (node < scene->frame_count)
            end_frame(writer, node);
        else
            x_write_mesh(writer, node - scene->frame_count);

        while (node != root && links[node].next_sibling == XM_NONE) {
            node = node < scene->frame_count ? scene->frames[node].parent
                                             : scene->meshes[node - scene->frame_count].frame;
            end_frame(writer, node);
        }
        if (node == root)
            return;
    }
}

static void write_group(x_writer *writer, size_t index)
{
    const x_group *group = &writer->layout.groups.items[index];
    const xm_frame *whole = group->frame == XM_NONE ? NULL : &writer->scene->frames[group->frame];
    begin_frame(writer, writer->group_names[index], whole ? &whole->matrix : &MATRIX_IDENTITY);
    uint32_t node = group->first;
    for (size_t i = 0; i < group->count; i++, node = writer->layout.links[node].next_sibling)
        write_tree(writer, node);
    if (whole && node == XM_NONE)
        x_write_objects(writer, &whole->objects);
    x_end(writer);
}

static void write_frames(x_writer *writer)
{
    const x_layout *layout = &writer->layout;
    for (size_t i = 0; i < layout->groups.count; i++)
        write_group(writer, i);
    for (uint32_t node = layout->first_root; layout->groups.count == 0 && node != XM_NONE;
         node = layout->links[node].next_sibling)
        write_tree(writer, node);
    for (size_t i = 0; i < layout->missing_frames.count; i++) {
        begin_frame(writer, x_name(&writer->names, layout->missing_frames.items[i]),
                    &MATRIX_IDENTITY);
        x_end(writer);
    }
}

/* ---- Animations ----------------------------------------------------------------------------- */

static void write_channel(x_writer *writer, const xm_channel *channel)
{
    x_begin(writer, "AnimationKey", x_label(&writer->names, channel->name));
    x_put_integer(writer, channel->type);
    x_put_counted(writer, (x_array){.rows = X_ROWS_KEYS,
                                    .count = channel->key_count,
                                    .width = xm_key_floats(channel->type),
                                    .items = channel->values,
                                    .times = channel->times});
    x_end(writer);
}

static void write_track(x_writer *writer, const xm_track *track)
{
    x_begin(writer, "Animation", x_label(&writer->names, track->name));
    const char *frame = NULL;
    if (track->frame != XM_NONE)
        frame = x_frame_name(&writer->names, track->frame);
    else if (track->frame_name && *track->frame_name)
        frame = x_name(&writer->names, track->frame_name);
    if (frame)
        x_put_reference(writer, frame);
    x_write_objects(writer, &track->objects);
    for (size_t i = 0; i < track->channel_count; i++)
        write_channel(writer, &track->channels[i]);
    x_end(writer);
}

/* A rate holds for the sets after it. */
static void state_rate(x_writer *writer, uint32_t *stated, uint32_t rate)
{
    if (rate == 0 || rate == *stated)
        return;
    *stated = rate;
    x_use_template(writer, "AnimTicksPerSecond");
    x_begin(writer, "AnimTicksPerSecond", NULL);
    x_put_integer(writer, rate);
    x_end(writer);
}

/* A .X file that stated no rate stays so, as long as its keys still suggest the rate that holds. */
static bool rates_are_implied(const x_writer *writer)
{
    const xm_scene *scene = writer->scene;
    if (writer->names.naming == X_NAMING_PORTABLE || scene->ticks_per_second > 0)
        return false;
    for (size_t i = 0; i < scene->animation_count; i++) {
        const xm_animation *animation = &scene->animations[i];
        xm_animation reloaded = *animation;
        reloaded.assumed_ticks_per_second = 0;
        if (animation->ticks_per_second > 0 ||
            animation_rate(&reloaded) != animation_rate(animation))
            return false;
    }
    return true;
}

static void write_animations(x_writer *writer)
{
    const xm_scene *scene = writer->scene;
    const bool implied = rates_are_implied(writer);
    uint32_t rate = 0;
    state_rate(writer, &rate, scene->ticks_per_second);
    for (size_t i = 0; i < scene->animation_count; i++) {
        const xm_animation *animation = &scene->animations[i];
        state_rate(writer, &rate, implied ? 0 : animation_rate(animation));
        x_begin(writer, "AnimationSet", x_clip_name(&writer->names, i));
        for (size_t j = 0; j < animation->track_count; j++)
            write_track(writer, &animation->tracks[j]);
        x_write_objects(writer, &animation->objects);
        x_end(writer);
    }
}

/* ---- The top level -------------------------------------------------------------------------- */

static bool holds_reference(const xm_object *object)
{
    for (size_t i = 0; i < object->children.count; i++)
        if (holds_reference(&object->children.items[i]))
            return true;
    return !object->type;
}

/* Those that refer to nothing come first, where anything can refer to them, and the rest last. A
 * Header only describes the old file's encoding, and some loaders mind when it is wrong. */
static void write_top_objects(x_writer *writer, bool referring)
{
    const xm_objects *objects = &writer->scene->objects;
    for (size_t i = 0; i < objects->count; i++) {
        const xm_object *object = &objects->items[i];
        if (holds_reference(object) == referring &&
            !(object->type && text_equal_nocase(object->type, "Header")))
            x_write_object(writer, object);
    }
}

void x_write_scene(x_writer *writer)
{
    write_top_objects(writer, false);
    for (size_t i = 0; i < writer->layout.materials.top_count; i++)
        x_write_material(writer, writer->layout.materials.top[i]);
    write_frames(writer);
    write_animations(writer);
    write_top_objects(writer, true);
    /* A file with no object looks as if it were cut off. */
    if (writer->found.top_objects == 0) {
        begin_frame(writer, NULL, &MATRIX_IDENTITY);
        x_end(writer);
    }
}
