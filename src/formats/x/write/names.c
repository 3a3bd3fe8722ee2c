#include "formats/x/write/names.h"

#include "base/buffer.h"
#include "engines/limits.h"
#include "formats/format.h"
#include "formats/x/copy_names.h"
#include "formats/x/tokens.h"

#include <stdio.h>
#include <string.h>

enum {
    PORTABLE_LENGTH = WINE_NAME_BYTES,
    PORTABLE_STEM = PORTABLE_LENGTH - 8, /* leaves room for "_9999999" */
};

static bool can_continue(char c, x_naming naming)
{
    return x_can_start_name(c) || text_is_digit(c) || (c == '-' && naming != X_NAMING_PORTABLE);
}

static bool is_legal(const char *name, x_naming naming)
{
    size_t length = 0;
    while (can_continue(name[length], naming))
        length++;
    return x_can_start_name(*name) && name[length] == '\0' &&
           x_keyword(name, length) == X_TOKEN_NAME &&
           (naming != X_NAMING_PORTABLE || length <= PORTABLE_LENGTH);
}

static bool has_letter(const char *name)
{
    while (*name && (*name == '_' || !x_can_start_name(*name)))
        name++;
    return *name != '\0';
}

/* Bytes outside ASCII become hex, so that a bone with a Japanese name gets the same new name in the
 * model's file and in each file of its animations. A portable name that still has letters to be
 * known by gets one '_' for each run of them instead. */
static void add_legal_form(buffer *out, const char *name, x_naming naming)
{
    const bool portable = naming == X_NAMING_PORTABLE, in_hex = !portable || !has_letter(name);
    if (*name == '\0' || (!x_can_start_name(*name) && can_continue(*name, naming)))
        buffer_add_char(out, '_');
    for (const char *c = name; *c; c++) {
        const unsigned char byte = (unsigned char)*c;
        if (can_continue(*c, naming))
            buffer_add_char(out, *c);
        else if (byte >= 0x80 && in_hex)
            buffer_format(out, "_%02X", byte);
        else if (byte < 0x80 || c == name || (unsigned char)c[-1] < 0x80)
            buffer_add_char(out, '_');
    }
    if (portable)
        out->size = MIN_OF(out->size, PORTABLE_LENGTH);
    if (!out->failed && x_keyword(out->bytes, out->size) != X_TOKEN_NAME)
        buffer_add_char(out, '_');
}

void x_names_reserve(x_names *names, const char *name)
{
    if (names->naming != X_NAMING_BINARY && !unique_names_reserve(&names->taken, name))
        names->failed = true;
}

/* With no set of taken names, the result need not be unique. */
static const char *make_name(x_names *names, unique_names *taken, const char *model,
                             x_naming naming)
{
    buffer spelling = {0};
    add_legal_form(&spelling, model, naming);
    char *name = buffer_take(&spelling);
    if (name && taken) {
        char *legal = name;
        name = unique_names_make(taken, legal);
        free(legal);
    }
    if (!name || !LIST_PUSH(names->made, name)) {
        free(name);
        names->failed = true;
        return model;
    }
    return name;
}

const char *x_names_make(x_names *names, const char *model)
{
    return make_name(names, names->naming == X_NAMING_BINARY ? NULL : &names->taken, model,
                     names->naming);
}

static void count_change(x_names *names, const char *given, const char *name)
{
    if (names->changed_count++ == 0)
        names->first_changed = (x_rename){given, name};
}

static bool add_rename(x_names *names, const char *old_name, const char *new_name)
{
    if (!LIST_PUSH(names->renames, (x_rename){old_name, new_name}))
        return false;
    return name_map_set(&names->rename_indices, old_name, (uint32_t)(names->renames.count - 1));
}

/* ---- Imported rigs -------------------------------------------------------------------------- */

bool x_scene_moves(const xm_scene *scene)
{
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].bone_count > 0)
            return true;
    return scene->animation_count > 0;
}

static const char *make_rig_name(x_names *names, unique_names *taken, const char *given)
{
    const char *name = make_name(names, taken, given, X_NAMING_TEXT);
    if (strcmp(name, given) != 0)
        count_change(names, given, name);
    return name;
}

/* Names that stay as they are go in a first round, so that no changed one takes their place. */
static bool has_turn(const unique_names *taken, const char *given, bool first_round)
{
    if (!given || !*given)
        return false;
    return !first_round || (is_legal(given, X_NAMING_TEXT) && !unique_names_has(taken, given));
}

/* A bone or track whose frame is in another file has only the name. */
static void name_rig_frame(x_names *names, uint32_t frame, const char *loose_name, bool first_round)
{
    const char *given = frame == XM_NONE ? loose_name : names->scene->frames[frame].name;
    if (!has_turn(&names->taken, given, first_round))
        return;
    if (frame != XM_NONE) {
        if (!names->unique[frame])
            names->unique[frame] = make_rig_name(names, &names->taken, given);
    } else if (name_map_get(&names->rename_indices, given) == XM_NONE) {
        const char *name = make_rig_name(names, &names->taken, given);
        names->failed |= !add_rename(names, given, name);
        names->settled = names->renames.count;
    }
}

static void name_moving_frames(x_names *names, bool first_round)
{
    const xm_scene *scene = names->scene;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        for (size_t j = 0; j < scene->meshes[i].bone_count; j++) {
            const xm_bone *bone = &scene->meshes[i].bones[j];
            name_rig_frame(names, bone->frame, bone->name, first_round);
        }
    }
    for (size_t i = 0; i < scene->animation_count; i++) {
        for (size_t j = 0; j < scene->animations[i].track_count; j++) {
            const xm_track *track = &scene->animations[i].tracks[j];
            name_rig_frame(names, track->frame, track->frame_name, first_round);
        }
    }
}

/* Nothing refers to a clip, so it may share its name with a frame. */
static void name_clips(x_names *names)
{
    const xm_scene *scene = names->scene;
    unique_names taken = {0};
    names->clips = array_zeroed(scene->animation_count, sizeof *names->clips);
    names->failed |= !names->clips;
    for (int round = 0; round < 2 && !names->failed; round++)
        for (size_t i = 0; i < scene->animation_count; i++)
            if (!names->clips[i] && has_turn(&taken, scene->animations[i].name, round == 0))
                names->clips[i] = make_rig_name(names, &taken, scene->animations[i].name);
    unique_names_free(&taken);
}

/* The frames that move are what a model and its clip files have in common, so they come first. */
static void name_rig(x_names *names)
{
    name_moving_frames(names, true);
    name_moving_frames(names, false);
    for (int round = 0; round < 2; round++)
        for (uint32_t frame = 0; frame < names->scene->frame_count; frame++)
            name_rig_frame(names, frame, NULL, round == 0);
    name_clips(names);
}

/* ---- Portable names ------------------------------------------------------------------------- */

static const char *given_name(const xm_scene *scene, size_t slot)
{
    if (slot < scene->frame_count)
        return scene->frames[slot].name;
    slot -= scene->frame_count;
    if (slot < scene->material_count)
        return scene->materials[slot].name;
    return scene->meshes[slot - scene->material_count].name;
}

/* A mesh is usually named after its frame, and "wheel_mesh" says more than "wheel_2". */
static const char *make_mesh_name(x_names *names, const xm_mesh *mesh)
{
    const char *frame = mesh->frame == XM_NONE ? NULL : names->scene->frames[mesh->frame].name;
    if (!frame || strcmp(frame, mesh->name) != 0)
        return x_names_make(names, mesh->name);
    char *model = text_format("%.*s_mesh", PORTABLE_LENGTH - 5, names->unique[mesh->frame]);
    const char *name = model ? x_names_make(names, model) : NULL;
    names->failed |= !model;
    free(model);
    return names->failed ? NULL : name;
}

static const char *make_unique_name(x_names *names, size_t slot)
{
    const xm_scene *scene = names->scene;
    const char *given = given_name(scene, slot);
    const size_t first_mesh = scene->frame_count + scene->material_count;
    if (slot >= first_mesh)
        return given ? make_mesh_name(names, &scene->meshes[slot - first_mesh]) : NULL;
    if (!given || !*given)
        return x_names_make(names, slot < scene->frame_count ? "frame" : "material");
    const char *name = x_names_make(names, given);
    if (!is_legal(given, X_NAMING_PORTABLE))
        count_change(names, given, name);
    return name;
}

void x_names_start(x_names *names, const xm_scene *scene, x_naming naming)
{
    *names = (x_names){.scene = scene, .naming = naming};
    if (naming != X_NAMING_PORTABLE)
        return;
    const size_t slots = scene->frame_count + scene->material_count + scene->mesh_count;
    names->unique = array_zeroed(slots, sizeof *names->unique);
    names->copies = array_zeroed(scene->material_count, sizeof *names->copies);
    names->failed = !names->unique || !names->copies;
    /* A model of rigid parts shows no sign of the clips that other files hold for it. */
    const bool rigged = format_of(scene->format)->holds_rig || x_scene_moves(scene);
    if (rigged && !names->failed)
        name_rig(names);

    /* Names that are fine as they stand choose first. */
    names->taken.longest_stem = PORTABLE_STEM;
    for (size_t slot = 0; slot < slots && !names->failed; slot++) {
        const char *given = given_name(scene, slot);
        if (!names->unique[slot] && given && is_legal(given, naming) &&
            !unique_names_has(&names->taken, given)) {
            x_names_reserve(names, given);
            names->unique[slot] = given;
        }
    }
    for (size_t slot = 0; slot < slots && !names->failed; slot++)
        if (!names->unique[slot])
            names->unique[slot] = make_unique_name(names, slot);
}

void x_names_free(x_names *names)
{
    for (size_t i = 0; i < names->made.count; i++)
        free(names->made.items[i]);
    free(names->made.items);
    free(names->renames.items);
    free(names->unique);
    free(names->copies);
    free(names->clips);
    unique_names_free(&names->taken);
    name_map_free(&names->rename_indices);
}

/* ---- Spelling ------------------------------------------------------------------------------- */

const char *x_name(x_names *names, const char *name)
{
    if (!name || names->naming == X_NAMING_BINARY)
        return name;
    const uint32_t index = name_map_get(&names->rename_indices, name);
    if (index != XM_NONE)
        return index < names->settled ? names->renames.items[index].new_name : name;
    if (is_legal(name, names->naming))
        x_names_reserve(names, name);
    else
        names->failed |= !add_rename(names, name, NULL);
    return name;
}

const char *x_label(x_names *names, const char *name)
{
    if (names->naming != X_NAMING_PORTABLE || !name || !*name)
        return x_name(names, name);
    const char *label = make_name(names, NULL, name, X_NAMING_PORTABLE);
    return unique_names_has(&names->taken, label) ? NULL : label;
}

const char *x_clip_name(x_names *names, size_t animation)
{
    return names->clips ? names->clips[animation]
                        : x_name(names, names->scene->animations[animation].name);
}

static const char *slot_name(x_names *names, size_t slot)
{
    if (names->unique)
        return names->unique[slot];
    const char *given = given_name(names->scene, slot);
    return x_name(names, given && *given ? given : NULL);
}

const char *x_frame_name(x_names *names, size_t frame)
{
    return slot_name(names, frame);
}

const char *x_material_name(x_names *names, size_t material)
{
    return slot_name(names, names->scene->frame_count + material);
}

const char *x_material_copy_name(x_names *names, size_t material)
{
    const char *name = x_material_name(names, material);
    if (!names->copies || ++names->copies[material] == 1)
        return name;
    char ending[16], model[PORTABLE_LENGTH + 1];
    const int length =
        snprintf(ending, sizeof ending, X_COPY_MARK "%lu", (unsigned long)names->copies[material]);
    const int stem = snprintf(model, sizeof model, "%.*s", PORTABLE_LENGTH - length, name);
    memcpy(model + stem, ending, (size_t)length + 1);
    const char *copy = x_names_make(names, model);
    return names->failed ? name : copy;
}

const char *x_mesh_name(x_names *names, size_t mesh)
{
    return slot_name(names, names->scene->frame_count + names->scene->material_count + mesh);
}

bool x_names_settle(x_names *names)
{
    const bool any = names->settled < names->renames.count;
    for (; names->settled < names->renames.count; names->settled++) {
        x_rename *rename = &names->renames.items[names->settled];
        rename->new_name = x_names_make(names, rename->old_name);
        count_change(names, rename->old_name, rename->new_name);
    }
    return any;
}

void x_names_restart(x_names *names)
{
    if (names->copies)
        memset(names->copies, 0, names->scene->material_count * sizeof *names->copies);
}

void x_names_report(const x_names *names, xm_report *report)
{
    const size_t count = names->changed_count;
    if (count == 0)
        return;
    const x_rename first = names->first_changed;
    const place at = IN_FILE(names->scene->path);
    if (names->naming == X_NAMING_PORTABLE)
        report_note(report, at, "changed %zu name%s to suit .X loaders, such as '%s' to '%s'",
                    count, text_plural(count), first.old_name, first.new_name);
    else
        report_loss(report, XM_WARNING, "changed-name", at,
                    "changed %zu name%s that text .X cannot hold, such as '%s' to '%s', and "
                    "all that refers to %s; binary .X keeps any name",
                    count, text_plural(count), first.old_name, first.new_name,
                    count == 1 ? "it" : "them");
}
