#include "formats/x/templates.h"

#include "base/text.h"

#include <string.h>

const x_known_template *x_known_template_named(const char *name, size_t length)
{
    for (size_t i = 0; i < x_known_template_count && length > 0; i++) {
        const char *known = x_known_templates[i].declaration.name;
        if (text_lower(*known) == text_lower(*name) && text_slice_is_nocase(name, length, known))
            return &x_known_templates[i];
    }
    return NULL;
}

bool x_templates_add(x_templates *set, size_t index)
{
    set->indices.ignore_case = true;
    return name_map_set(&set->indices, set->scene->templates[index].name, (uint32_t)index);
}

const xm_template *x_templates_find(const x_templates *set, const char *name, size_t length)
{
    const uint32_t index = name_map_get_slice(&set->indices, name, length);
    if (index != XM_NONE)
        return &set->scene->templates[index];
    const x_known_template *known = x_known_template_named(name, length);
    return known ? &known->declaration : NULL;
}

void x_templates_free(x_templates *set)
{
    name_map_free(&set->indices);
}

bool x_primitive_kind(x_token primitive, xm_value_kind *kind)
{
    switch (primitive) {
    case X_TOKEN_WORD:
    case X_TOKEN_DWORD:
    case X_TOKEN_CHAR:
    case X_TOKEN_UCHAR:
    case X_TOKEN_SWORD:
    case X_TOKEN_SDWORD:
        *kind = XM_VALUE_INTEGER;
        return true;
    case X_TOKEN_FLOAT:
    case X_TOKEN_DOUBLE:
        *kind = XM_VALUE_FLOAT;
        return true;
    case X_TOKEN_LPSTR:
    case X_TOKEN_UNICODE:
    case X_TOKEN_CSTRING:
        *kind = XM_VALUE_STRING;
        return true;
    default:
        return false;
    }
}

/* Members and elements that may pass in a row without a value, as those of empty templates do. */
enum { MAX_IDLE_STEPS = 1024 };

typedef struct walk {
    const x_templates *set;
    const x_visitor *visitor;
    size_t idle_steps;
} walk;

static x_walk_result walk_members(walk *state, const xm_template *declaration, size_t depth);

static void separate(const walk *state, x_token mark)
{
    if (state->visitor->separator)
        state->visitor->separator(state->visitor->context, mark);
}

/* A number, or the name of one of the first `before` members, whose values are in `integers`. */
static bool dimension_size(const char *dimension, const xm_template *declaration, size_t before,
                           const uint32_t *integers, uint64_t *size)
{
    if (text_is_digit(*dimension)) {
        for (*size = 0; text_is_digit(*dimension) && *size <= UINT32_MAX; dimension++)
            *size = *size * 10 + (uint64_t)(*dimension - '0');
        return *dimension == '\0' && *size <= UINT32_MAX;
    }
    while (before-- > 0) {
        const char *name = declaration->members[before].name;
        if (name && text_equal_nocase(name, dimension)) {
            *size = integers[before];
            return true;
        }
    }
    return false;
}

static x_walk_result walk_member(walk *state, const xm_template *declaration, size_t index,
                                 uint32_t *integers, size_t depth)
{
    const xm_member *member = &declaration->members[index];
    const size_t length = strlen(member->type);
    const x_token primitive = x_keyword(member->type, length);
    xm_value_kind kind = XM_VALUE_INTEGER;
    const xm_template *inner = NULL;
    if (!x_primitive_kind(primitive, &kind)) {
        inner = x_templates_find(state->set, member->type, length);
        if (!inner)
            return X_WALK_BAD_TEMPLATE;
    }

    uint64_t count = 1;
    for (size_t i = 0; i < member->dimension_count; i++) {
        uint64_t size = 0;
        if (!dimension_size(member->dimensions[i], declaration, index, integers, &size))
            return X_WALK_BAD_TEMPLATE;
        count = count * size > UINT32_MAX ? UINT32_MAX : count * size;
    }

    integers[index] = 0;
    for (uint64_t i = 0; i < count; i++) {
        if (inner) {
            const x_walk_result result = walk_members(state, inner, depth + 1);
            if (result != X_WALK_DONE)
                return result;
        } else if (state->visitor->value(state->visitor->context, primitive, kind,
                                         &integers[index])) {
            state->idle_steps = 0;
        } else {
            return X_WALK_STOPPED;
        }
        separate(state, i + 1 < count ? X_TOKEN_COMMA : X_TOKEN_SEMICOLON);
    }
    return X_WALK_DONE;
}

static x_walk_result walk_members(walk *state, const xm_template *declaration, size_t depth)
{
    uint32_t integers[X_MAX_MEMBERS];
    state->idle_steps += 1 + declaration->member_count;
    if (depth > X_MAX_MEMBER_DEPTH || declaration->member_count > X_MAX_MEMBERS ||
        state->idle_steps > MAX_IDLE_STEPS)
        return X_WALK_BAD_TEMPLATE;
    x_walk_result result = X_WALK_DONE;
    for (size_t i = 0; i < declaration->member_count && result == X_WALK_DONE; i++)
        result = walk_member(state, declaration, i, integers, depth);
    return result;
}

x_walk_result x_template_walk(const x_templates *set, const xm_template *declaration,
                              const x_visitor *visitor)
{
    walk state = {.set = set, .visitor = visitor};
    return walk_members(&state, declaration, 0);
}
