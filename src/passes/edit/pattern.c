#include "passes/edit/pattern.h"

#include "base/name_tally.h"
#include "base/nearest.h"
#include "passes/edit/names.h"
#include "scene/references.h"

#include <assert.h>
#include <string.h>

name_pattern pattern_for(xm_kind kind, const char *text)
{
    return (name_pattern){text, .ignore_case = kind == XM_KIND_TEXTURE};
}

size_t pattern_stars(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '*';
    return count;
}

static bool starts_alike(name_pattern rest, const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const char a = rest.text[i], b = name[i];
        if (rest.ignore_case ? text_lower(a) != text_lower(b) : a != b)
            return false;
    }
    return true;
}

/* Where the text between two stars is first found, or the text after the last star ends the name.
 * NULL if it is not there. */
static const char *find_literal(name_pattern rest, const char *name, const char *end)
{
    const size_t length = strcspn(rest.text, "*");
    if ((size_t)(end - name) < length)
        return NULL;
    for (const char *at = rest.text[length] ? name : end - length; at + length <= end; at++)
        if (starts_alike(rest, at, length))
            return at;
    return NULL;
}

/* Adds the model up to its next star, and what stands for that. Returns the rest of the model. */
static const char *fill_star(const char *model, const char *match, size_t length, buffer *out)
{
    const size_t literal = strcspn(model, "*");
    buffer_add(out, model, literal);
    if (!model[literal])
        return model + literal;
    buffer_add(out, match, length);
    return model + literal + 1;
}

/* With no `out` it only matches. */
static bool match(name_pattern rest, const char *name, size_t length, const char *model,
                  buffer *out)
{
    const char *end = name + length;
    size_t literal = strcspn(rest.text, "*");
    if (literal > length || !starts_alike(rest, name, literal))
        return false;
    for (name += literal; rest.text[literal] == '*';) {
        rest.text += literal + 1;
        literal = strcspn(rest.text, "*");
        const char *found = find_literal(rest, name, end);
        if (!found)
            return false;
        if (out)
            model = fill_star(model, name, (size_t)(found - name), out);
        name = found + literal;
    }
    if (out)
        buffer_add_text(out, model);
    return name == end;
}

bool pattern_matches(name_pattern wanted, const char *name, size_t length)
{
    return match(wanted, name, length, "", NULL);
}

void pattern_substitute(name_pattern wanted, const char *name, size_t length, const char *model,
                        buffer *out)
{
    assert(pattern_matches(wanted, name, length));
    match(wanted, name, length, model, out);
}

const char *part_label(const xm_scene *scene, xm_kind kind, size_t index)
{
    const char *name = *part_name(scene, kind, index);
    if (name && *name)
        return name;
    if (kind == XM_KIND_MESH && scene->meshes[index].frame != XM_NONE)
        return part_label(scene, XM_KIND_FRAME, scene->meshes[index].frame);
    return "";
}

size_t part_stem_length(const xm_scene *scene, xm_kind kind, size_t index)
{
    const size_t length = strlen(part_label(scene, kind, index));
    const size_t suffix = kind == XM_KIND_MATERIAL ? scene->materials[index].copy_suffix_length : 0;
    return suffix < length ? length - suffix : length;
}

const char *written_name(const char *path)
{
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return name;
}

typedef struct candidates {
    nearest best;
    const char *closest;
    name_tally all;
} candidates;

static void offer(candidates *seen, const char *name)
{
    if (!*name)
        return;
    name_tally_add(&seen->all, NOWHERE, name);
    /* nearest_offer takes its candidates in lower case. */
    char lower[NAME_TALLY_LONGEST];
    const size_t length = MIN_OF(strlen(name), sizeof lower);
    for (size_t i = 0; i < length; i++)
        lower[i] = text_lower(name[i]);
    nearest_offer(&seen->best, lower, length);
    if (seen->best.word == lower)
        seen->best.word = seen->closest = name;
}

void report_no_match(const xm_scene *scene, xm_kind kind, const char *text, xm_severity severity,
                     xm_report *report)
{
    candidates seen = {.best = {.typed = text, .typed_length = strlen(text)}};
    if (kind == XM_KIND_TEXTURE) {
        for (reference file = references_of_scene(scene); reference_next(&file);)
            offer(&seen, written_name(*file.written));
    } else {
        for (size_t i = 0; i < part_count(scene, kind); i++)
            offer(&seen, part_label(scene, kind, i));
    }
    const char *id = severity == XM_WARNING ? "no-match" : NULL;
    if (seen.closest)
        report_send(report, severity, id, IN_FILE(scene->path),
                    "no %s matches '%s'; did you mean '%s'?", kind_noun(kind), text, seen.closest);
    else
        report_send(report, severity, id, IN_FILE(scene->path),
                    "no %s matches '%s'; the model has %s", kind_noun(kind), text,
                    seen.all.count > 0 ? seen.all.text : "none with a name");
}
