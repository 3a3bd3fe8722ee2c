/* Objects' heads, references and braces, in whichever encoding the lexer has. */
#include "formats/x/read/reader.h"

#include <string.h>

static const char *const type_names[X_TYPE_COUNT] = {
    [X_TYPE_FRAME] = "Frame",
    [X_TYPE_MESH] = "Mesh",
    [X_TYPE_MATERIAL] = "Material",
    [X_TYPE_ANIMATION_SET] = "AnimationSet",
    [X_TYPE_TICKS] = "AnimTicksPerSecond",
    [X_TYPE_ANIMATION] = "Animation",
    [X_TYPE_KEYS] = "AnimationKey",
    [X_TYPE_MATRIX] = "FrameTransformMatrix",
    [X_TYPE_TEXTURE] = "TextureFilename",
    [X_TYPE_LAYERS] = X_LAYERS_TEMPLATE,
    [X_TYPE_LAYER_REPEATS] = X_REPEATS_TEMPLATE,
    [X_TYPE_NORMALS] = "MeshNormals",
    [X_TYPE_UVS] = "MeshTextureCoords",
    [X_TYPE_COLORS] = "MeshVertexColors",
    [X_TYPE_MATERIAL_LIST] = "MeshMaterialList",
    [X_TYPE_DECLARATION] = "DeclData",
    [X_TYPE_FVF] = "FVFData",
    [X_TYPE_ORIGINALS] = "VertexDuplicationIndices",
    [X_TYPE_SKIN_HEADER] = "XSkinMeshHeader",
    [X_TYPE_BONE] = "SkinWeights",
};

x_type x_type_named(x_slice name)
{
    for (x_type type = X_TYPE_FRAME; type < X_TYPE_COUNT; type++)
        if (strlen(type_names[type]) == name.length &&
            text_slice_is_nocase(name.start, name.length, type_names[type]))
            return type;
    return X_TYPE_OTHER;
}

void *x_append(void *array_pointer, size_t *count, size_t item_size)
{
    char *items;
    memcpy(&items, array_pointer, sizeof items);
    if ((*count & (*count - 1)) == 0) {
        items = *count < XM_NONE / 2 ? realloc(items, MAX_OF(2 * *count, 1) * item_size) : NULL;
        if (!items)
            return NULL;
        memcpy(array_pointer, &items, sizeof items);
    }
    return memset(items + (*count)++ * item_size, 0, item_size);
}

bool x_copy_name(x_slice name, char **copy)
{
    *copy = name.length > 0 ? text_slice(name.start, name.length) : NULL;
    return *copy || name.length == 0;
}

static void read_name(x_reader *reader, x_head *head)
{
    reader->lexer.encoding->widen_name(&reader->lexer);
    if (x_at(reader, X_LEXEME_WORD)) {
        head->name = reader->lexer.token.text;
        const char *end = head->name.start + head->name.length;
        if (x_lexer_is_text(&reader->lexer) && !reader->options->charset &&
            (*end == '{' || *end == '}') && (unsigned char)end[-1] > 0x80)
            reader->brace_in_character = true;
        x_advance(reader);
    }
}

static void read_guid(x_reader *reader, x_head *head)
{
    if (!x_at(reader, X_LEXEME_GUID))
        return;
    if (reader->lexer.guid[strspn(reader->lexer.guid, "0-")] != '\0')
        memcpy(head->guid, reader->lexer.guid, XM_GUID_SIZE);
    x_inspect_guid(reader);
    x_advance(reader);
}

static bool read_head(x_reader *reader, x_head *head)
{
    *head = (x_head){.type = x_type_named(reader->lexer.token.text),
                     .type_name = reader->lexer.token.text,
                     .offset = x_here(reader)};
    x_advance(reader);
    if (!reader->lexer.token.separated)
        read_name(reader, head);
    read_guid(reader, head);
    if (x_at(reader, X_LEXEME_END) || x_at(reader, X_LEXEME_BAD))
        return x_fail_expecting(reader, "'{'");
    if (!x_at(reader, X_LEXEME_OPEN_BRACE))
        return x_fail(reader, head->offset,
                      "'%.*s' is no value, and no '{' follows to make it an object",
                      X_QUOTE(head->type_name));
    x_inspect_head(reader, head);
    x_advance(reader);
    read_guid(reader, head);
    if (*head->guid)
        x_drop(reader, X_QUIRK_OBJECT_GUID, head->offset,
               "the GUID of this %.*s is not kept; references to it go by name",
               X_QUOTE(head->type_name));
    return true;
}

bool x_read_object(x_reader *reader, x_child_reader *read_child, void *context)
{
    x_head head;
    if (!read_head(reader, &head))
        return false;
    if (reader->depth == X_MAX_DEPTH)
        return x_fail(reader, head.offset,
                      "objects are nested more than %d deep, which is the limit", X_MAX_DEPTH);
    x_count_object(reader, &head);
    head.read_sibling = read_child;
    head.sibling_context = context;
    x_head *parent = reader->object;
    reader->object = &head;
    reader->values_offset = x_here(reader);
    reader->depth++;
    const bool ok = read_child(reader, &head, context);
    reader->depth--;
    reader->object = parent;
    return ok;
}

/* The top-level part that a reference stands for, if nothing likelier has its name. */
static x_loose_part *referred_part(const x_reader *reader, const x_head *reference)
{
    const uint32_t index = x_look_up(reader, X_TARGET_PART, reference);
    if (index == XM_NONE || !reader->object)
        return NULL;
    x_loose_part *part = &reader->loose_parts.items[index];
    return part->parent == reader->object->type &&
                   (part->parent == X_TYPE_ANIMATION_SET ||
                    (x_look_up(reader, X_TARGET_FRAME, reference) == XM_NONE &&
                     x_look_up(reader, X_TARGET_MESH, reference) == XM_NONE))
               ? part
               : NULL;
}

static bool read_again(x_reader *reader, x_loose_part *part, size_t reference_offset,
                       x_child_reader *read_child, void *context)
{
    /* A value of two bytes in the file can take sixteen in the scene, in an array half full. */
    if (!x_allow_copy(reader, 16 * (uint64_t)part->size, reference_offset))
        return false;
    part->used = true;
    const x_lexer resume = reader->lexer;
    x_lexer_seek(&reader->lexer, part->offset);
    const bool ok = x_read_object(reader, read_child, context);
    reader->lexer = resume;
    return ok;
}

static bool read_reference(x_reader *reader, x_child_reader *read_child, void *context)
{
    x_head head = {.type = X_TYPE_REFERENCE, .offset = x_here(reader)};
    x_advance(reader);
    read_name(reader, &head);
    read_guid(reader, &head);
    if (!x_at(reader, X_LEXEME_CLOSE_BRACE))
        return x_fail_expecting(reader, head.name.length > 0 ? "the '}' of a reference"
                                                             : "the name of an object");
    if (reader->lexer.token.separated && x_lexer_is_text(&reader->lexer))
        x_notice(reader, X_QUIRK_STRAY_SEPARATOR, head.offset);
    x_advance(reader);
    x_count_object(reader, &head);
    if (*head.guid)
        x_notice(reader, X_QUIRK_GUID_REFERENCE, head.offset);
    x_loose_part *part = referred_part(reader, &head);
    return part ? read_again(reader, part, head.offset, read_child, context)
                : read_child(reader, &head, context);
}

static bool at_child(const x_reader *reader)
{
    return x_at(reader, X_LEXEME_WORD) || x_at(reader, X_LEXEME_OPEN_BRACE);
}

static bool read_one_child(x_reader *reader, x_child_reader *read_child, void *context)
{
    const x_slice word = reader->lexer.token.text;
    if (x_at(reader, X_LEXEME_OPEN_BRACE))
        return read_reference(reader, read_child, context);
    if (text_slice_is_nocase(word.start, word.length, "template"))
        return x_read_template(reader);
    return x_read_object(reader, read_child, context);
}

bool x_read_leading_children(x_reader *reader, x_child_reader *read_child, void *context)
{
    if (!at_child(reader))
        return true;
    while (at_child(reader))
        if (!read_one_child(reader, read_child, context))
            return false;
    reader->values_offset = x_here(reader);
    if (x_at_value(reader))
        x_notice(reader, X_QUIRK_LATE_VALUES, x_here(reader));
    return true;
}

static bool skip_surplus(x_reader *reader)
{
    const size_t offset = x_here(reader);
    if (!reader->object)
        return x_fail(reader, offset, "this value stands outside any object; a '}' came too early");
    if (!x_rule_out_decimal_commas(reader))
        return false;
    size_t count = 0;
    for (; x_at_value(reader); count++)
        x_advance(reader);
    x_drop(reader, X_QUIRK_SURPLUS_VALUES, offset,
           "this %.*s has %zu value%s more than its counts and template allow; left out the last",
           X_QUOTE(reader->object->type_name), count, text_plural(count));
    return true;
}

static bool close_at_end(x_reader *reader)
{
    const x_head *open = reader->object;
    if (!open && x_here(reader) < reader->lexer.size)
        x_notice(reader, X_QUIRK_PADDING, x_here(reader));
    if (!open && reader->census.top_objects == 0)
        x_repair(reader, X_QUIRK_NO_OBJECT, x_here(reader),
                 "the file ends before its first object, so it may be cut off");
    /* The innermost tells how the file ends, so the rest are not counted. */
    if (open && reader->findings[X_QUIRK_OPEN_BRACE].count == 0)
        x_repair(reader, X_QUIRK_OPEN_BRACE, open->offset,
                 "the file ends with this %.*s still open, so it may be cut off; closed it",
                 X_QUOTE(open->type_name));
    return true;
}

bool x_read_children(x_reader *reader, x_child_reader *read_child, void *context)
{
    for (bool ok = true; ok;) {
        if (x_at(reader, X_LEXEME_END))
            return close_at_end(reader);
        if (x_at(reader, X_LEXEME_CLOSE_BRACE)) {
            const size_t offset = x_here(reader);
            x_advance(reader);
            if (reader->object)
                return true;
            x_repair(reader, X_QUIRK_STRAY_BRACE, offset, "this '}' closes nothing; skipped it");
        } else if (at_child(reader)) {
            ok = read_one_child(reader, read_child, context);
        } else if (x_at_value(reader)) {
            ok = skip_surplus(reader);
        } else {
            ok = x_fail_expecting(reader, reader->object ? "an object or '}'" : "an object");
        }
    }
    return false;
}
