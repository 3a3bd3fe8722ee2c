/* Changing the character set of all the text in a scene. */
#include "base/charset.h"
#include "base/name_tally.h"
#include "scene/images.h"
#include "xmesh.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct recoder {
    const xm_scene *scene;
    const char *from, *to;
    name_tally unreadable, unwritable;
    bool failed;
} recoder;

/* NULL after counting the text as unreadable, or running out of memory. */
static char *decode(recoder *state, const char *text)
{
    const char *from = charset_of_name(state->from, text);
    char *decoded = charset_to_utf8(from ? from : "UTF-8", text, strlen(text), NULL);
    if (!decoded && errno == ENOMEM)
        state->failed = true;
    else if (!decoded)
        name_tally_add(&state->unreadable, IN_FILE(state->scene->path), text);
    return decoded;
}

/* Takes over `decoded`. */
static char *encode(recoder *state, char *decoded)
{
    if (!state->to)
        return decoded;
    char *encoded = charset_from_utf8(state->to, decoded);
    if (!encoded && errno == ENOMEM)
        state->failed = true;
    else if (!encoded)
        name_tally_add(&state->unwritable, IN_FILE(state->scene->path), decoded);
    free(decoded);
    return encoded;
}

/* With no character set stated, text that is not UTF-8 may be in the wanted one already. */
static bool is_already_encoded(recoder *state, const char *text)
{
    if (state->from || !state->to || text_is_utf8(text, strlen(text)))
        return false;
    char *decoded = charset_to_utf8(state->to, text, strlen(text), NULL);
    state->failed |= !decoded && errno == ENOMEM;
    const bool decodes = decoded != NULL;
    free(decoded);
    return decodes;
}

/* The name of one of the scene's images is a file name, and so stays UTF-8 until it is saved. */
static void recode_text(recoder *state, char **text)
{
    if (!*text || text_is_ascii(*text) || scene_find_image(state->scene, *text) ||
        is_already_encoded(state, *text))
        return;
    char *decoded = decode(state, *text);
    char *encoded = decoded ? encode(state, decoded) : NULL;
    if (encoded) {
        free(*text);
        *text = encoded;
    }
}

static void recode_objects(recoder *state, xm_objects *objects)
{
    for (size_t i = 0; i < objects->count; i++) {
        xm_object *object = &objects->items[i];
        recode_text(state, &object->name);
        for (size_t v = 0; v < object->value_count; v++)
            if (object->values[v].kind == XM_VALUE_STRING)
                recode_text(state, &object->values[v].string);
        recode_objects(state, &object->children);
    }
}

static void recode_material(recoder *state, xm_material *material)
{
    recode_text(state, &material->name);
    recode_text(state, &material->texture);
    for (size_t i = 0; i < material->layer_count; i++)
        recode_text(state, &material->layers[i].texture);
    recode_text(state, &material->normal_map.texture);
    recode_text(state, &material->specular_map.texture);
    recode_text(state, &material->emissive_map.texture);
    recode_text(state, &material->sphere_map.texture);
    recode_objects(state, &material->objects);
}

static void recode_mesh(recoder *state, xm_mesh *mesh)
{
    recode_text(state, &mesh->name);
    for (size_t i = 0; i < mesh->bone_count; i++)
        recode_text(state, &mesh->bones[i].name);
    recode_objects(state, &mesh->objects);
}

static void recode_animation(recoder *state, xm_animation *animation)
{
    recode_text(state, &animation->name);
    for (size_t i = 0; i < animation->track_count; i++) {
        xm_track *track = &animation->tracks[i];
        recode_text(state, &track->name);
        recode_text(state, &track->frame_name);
        for (size_t c = 0; c < track->channel_count; c++)
            recode_text(state, &track->channels[c].name);
        recode_objects(state, &track->objects);
    }
    recode_objects(state, &animation->objects);
}

static void report_leftovers(const recoder *state, xm_report *report)
{
    if (state->unreadable.count > 0)
        report_warning(report, "charset", state->unreadable.first,
                       "cannot read %s as %s; give the input's character set with --charset",
                       state->unreadable.text, state->from ? state->from : "UTF-8");
    if (state->unwritable.count > 0)
        report_warning(report, "charset", state->unwritable.first,
                       "%s cannot hold %s; kept as it was", state->to, state->unwritable.text);
}

bool xm_recode(xm_scene *scene, const char *from, const char *to, xm_report *report)
{
    if (!charset_check(from, report) || !charset_check(to, report))
        return false;
    recoder state = {.scene = scene, .from = from, .to = to};
    for (size_t i = 0; i < scene->frame_count; i++) {
        recode_text(&state, &scene->frames[i].name);
        recode_objects(&state, &scene->frames[i].objects);
    }
    for (size_t i = 0; i < scene->mesh_count; i++)
        recode_mesh(&state, &scene->meshes[i]);
    for (size_t i = 0; i < scene->material_count; i++)
        recode_material(&state, &scene->materials[i]);
    for (size_t i = 0; i < scene->animation_count; i++)
        recode_animation(&state, &scene->animations[i]);
    recode_objects(&state, &scene->objects);
    if (state.failed)
        return report_no_memory(report);
    report_leftovers(&state, report);
    return true;
}
