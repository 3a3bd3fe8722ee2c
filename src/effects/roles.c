#include "effects/roles.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

enum { WORD_SIZE = 96, LARGEST_INDEX = 999 };

/* A name in the form that the tables have: its letters in lower case, and apart from them the
 * number that it holds. */
typedef struct word {
    char letters[WORD_SIZE];
    unsigned number;
} word;

typedef struct rule {
    effect_class kind;
    effect_role role;
    const char *spellings; /* each between spaces */
} rule;

/* What these mean as a name, they also mean as a semantic. */
static const rule COMMON[] = {
    {CLASS_MATRIX, ROLE_BONES, " bones bonematrices bonematrixpalette matrixpalette "},
    {CLASS_SCALAR, ROLE_TIME, " time totaltime apptime "},
    {CLASS_SCALAR, ROLE_POWER,
     " power specularpower materialpower materialspecularpower specpower specularexponent "
     "shininess "},
    {CLASS_SCALAR, ROLE_LIGHT_COUNT, " numlights lightcount "},
    {CLASS_SCALAR, ROLE_ALPHA_CUTOFF, " alphacutoff "},
    {CLASS_SCALAR, ROLE_HAS_VERTEX_COLORS, " hasvertexcolors "},
    {CLASS_VECTOR, ROLE_DIFFUSE,
     " diffuse diffusecolor materialdiffuse materialdiffusecolor diffusemtrl "},
    {CLASS_VECTOR, ROLE_SPECULAR,
     " specular specularcolor materialspecular materialspecularcolor specularmtrl "},
    {CLASS_VECTOR, ROLE_EMISSIVE,
     " emissive emissivecolor materialemissive materialemissivecolor "},
    {CLASS_VECTOR, ROLE_MATERIAL_AMBIENT, " materialambient materialambientcolor ambientmtrl "},
    {CLASS_VECTOR, ROLE_AMBIENT_LIGHT,
     " ambientlight ambientlightcolor lightambient ambientcolor "},
    {CLASS_VECTOR, ROLE_CAMERA_POSITION,
     " cameraposition camerapos campos worldcameraposition eye eyepos eyeposition eyeposw "
     "viewposition viewpos "},
    {CLASS_VECTOR, ROLE_LIGHT_POSITION, " lightposition lightpos lightposw "},
    {CLASS_VECTOR, ROLE_LIGHT_DIRECTION, " lightdirection "},
    {CLASS_VECTOR, ROLE_LIGHT_COLOR,
     " lightcolor lightdiffuse lightspecular diffuselight specularlight "},
    {CLASS_VECTOR, ROLE_LAYER_REPEATS, " layerrepeats "},
    {CLASS_TEXTURE, ROLE_LAYER, " layer "},
};

static const rule SEMANTICS[] = {
    {CLASS_VECTOR, ROLE_AMBIENT_LIGHT, " ambient "},
    {CLASS_VECTOR, ROLE_LIGHT_DIRECTION, " lightdir "},
    {CLASS_TEXTURE, ROLE_DIFFUSE_MAP, " materialtexture "},
};

/* These two follow the samples of the DirectX SDK. */
static const rule NAMES[] = {
    {CLASS_VECTOR, ROLE_MATERIAL_AMBIENT, " ambient "},
    {CLASS_VECTOR, ROLE_TOWARDS_LIGHT, " lightdir lightvec lightvecw "},
};

/* The semantics of a parameter whose annotation Object is a light. */
static const rule OF_LIGHTS[] = {
    {CLASS_VECTOR, ROLE_LIGHT_POSITION, " position "},
    {CLASS_VECTOR, ROLE_LIGHT_DIRECTION, " direction "},
    {CLASS_VECTOR, ROLE_LIGHT_COLOR, " color diffuse specular "},
    {CLASS_VECTOR, ROLE_AMBIENT_LIGHT, " ambient "},
};

static const rule SAS_ADDRESSES[] = {
    {CLASS_SCALAR, ROLE_TIME, " sastimenow sastimelast "},
    {CLASS_SCALAR, ROLE_LIGHT_COUNT,
     " sasnumdirectionallights sasnumpointlights sasnumspotlights "},
    {CLASS_VECTOR, ROLE_CAMERA_POSITION, " sascameraposition "},
    {CLASS_VECTOR, ROLE_AMBIENT_LIGHT, " sasambientlightcolor "},
    {CLASS_VECTOR, ROLE_LIGHT_POSITION, " saspointlightposition sasspotlightposition "},
    {CLASS_VECTOR, ROLE_LIGHT_DIRECTION, " sasdirectionallightdirection sasspotlightdirection "},
    {CLASS_VECTOR, ROLE_LIGHT_COLOR,
     " sasdirectionallightcolor saspointlightcolor sasspotlightcolor "},
    {CLASS_TEXTURE, ROLE_ENVIRONMENT_MAP, " sasenvironmentmap "},
};

/* Textures have too many names to list, so a part of the name is enough. The first row wins. */
static const rule TEXTURE_PARTS[] = {
    {CLASS_TEXTURE, ROLE_NORMAL_MAP, " normal bump nmh "},
    {CLASS_TEXTURE, ROLE_SPECULAR_MAP, " spec gloss "},
    {CLASS_TEXTURE, ROLE_EMISSIVE_MAP, " emissi glow illum "},
    {CLASS_TEXTURE, ROLE_ENVIRONMENT_MAP, " env cube reflect "},
    {CLASS_TEXTURE, ROLE_DIFFUSE_MAP, " diffuse albedo color base meshtex modeltex "},
};

/* Text that is too long for any rule gives an empty word. */
static word word_of(const char *text)
{
    word result = {0};
    if (!text || strlen(text) >= WORD_SIZE)
        return result;
    size_t length = 0;
    for (; *text; text++) {
        if (text_is_letter(*text))
            result.letters[length++] = text_lower(*text);
        else if (text_is_digit(*text))
            result.number = MIN_OF(10 * result.number + (unsigned)(*text - '0'), LARGEST_INDEX);
    }
    return result;
}

/* Steps over the first of the spellings that starts the text, if one does. */
static bool skip_any(const char **text, const char *spellings)
{
    for (const char *at = spellings + 1; *at;) {
        const size_t length = strcspn(at, " ");
        if (strncmp(*text, at, length) == 0) {
            *text += length;
            return true;
        }
        at += length + 1;
    }
    return false;
}

static bool is_any(const char *text, const char *spellings)
{
    const size_t length = strlen(text);
    for (const char *at = spellings; length > 0 && (at = strstr(at, text)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static bool holds_any(const char *text, const char *spellings)
{
    for (; *text; text++)
        if (skip_any(&text, spellings))
            return true;
    return false;
}

#define LOOK_UP(rules, kind, key) look_up(rules, COUNT_OF(rules), kind, key)
static effect_meaning look_up(const rule *rules, size_t count, effect_class kind, const word *key)
{
    for (size_t i = 0; i < count; i++)
        if (rules[i].kind == kind && is_any(key->letters, rules[i].spellings))
            return (effect_meaning){.role = rules[i].role, .index = key->number};
    return (effect_meaning){0};
}

static effect_meaning transform(unsigned bits)
{
    return (effect_meaning){.role = ROLE_TRANSFORM, .index = bits};
}

/* Reads spellings such as WorldViewProj, InvView, WorldIT and WvpXf. */
static effect_meaning transform_spelled(const char *text)
{
    unsigned bits = 0;
    skip_any(&text, " matrix mat ");
    if (skip_any(&text, " inverse inv "))
        bits |= TRANSFORM_INVERSE;
    if (skip_any(&text, " transpose "))
        bits |= TRANSFORM_TRANSPOSE;
    if (skip_any(&text, " world model w "))
        bits |= TRANSFORM_WORLD;
    if (skip_any(&text, " view v "))
        bits |= TRANSFORM_VIEW;
    if (skip_any(&text, " projection proj p "))
        bits |= TRANSFORM_PROJECTION;
    if (skip_any(&text, " inverse inv i "))
        bits |= TRANSFORM_INVERSE;
    if (!is_any(text, " transform ") && skip_any(&text, " transpose trans t "))
        bits |= TRANSFORM_TRANSPOSE;
    skip_any(&text, " matrixarray matrix mat transform xf ");
    const bool has_factor = bits & (TRANSFORM_WORLD | TRANSFORM_VIEW | TRANSFORM_PROJECTION);
    return has_factor && !*text ? transform(bits) : (effect_meaning){0};
}

static effect_role texture_role(const char *letters)
{
    for (size_t i = 0; i < COUNT_OF(TEXTURE_PARTS); i++)
        if (holds_any(letters, TEXTURE_PARTS[i].spellings))
            return TEXTURE_PARTS[i].role;
    return ROLE_NONE;
}

/* What semantics and names have in common. */
static effect_meaning meaning_of_word(effect_class kind, const word *key)
{
    const effect_meaning listed = LOOK_UP(COMMON, kind, key);
    if (listed.role)
        return listed;
    if (kind == CLASS_MATRIX)
        return transform_spelled(key->letters);
    if (kind == CLASS_TEXTURE)
        return (effect_meaning){.role = texture_role(key->letters)};
    if (kind == CLASS_SCALAR &&
        is_any(key->letters, " hasdiffusemap hasnormalmap hasspecularmap hasemissivemap "))
        return (effect_meaning){.role = ROLE_HAS_MAP,
                                .index = texture_role(key->letters) - ROLE_DIFFUSE_MAP};
    return (effect_meaning){0};
}

static effect_meaning by_semantic(const effect_clues *clues)
{
    word key = word_of(clues->semantic);
    const word object = word_of(clues->object);
    if (holds_any(object.letters, " light ")) {
        key.number = object.number;
        const effect_meaning of_light = LOOK_UP(OF_LIGHTS, clues->kind, &key);
        if (of_light.role)
            return of_light;
    }
    if (clues->kind == CLASS_VECTOR && is_any(key.letters, " position ") &&
        holds_any(object.letters, " camera "))
        return (effect_meaning){.role = ROLE_CAMERA_POSITION};
    const effect_meaning listed = LOOK_UP(SEMANTICS, clues->kind, &key);
    return listed.role ? listed : meaning_of_word(clues->kind, &key);
}

static effect_meaning by_sas_address(const effect_clues *clues)
{
    const word key = word_of(clues->sas_address);
    if (clues->kind != CLASS_MATRIX)
        return LOOK_UP(SAS_ADDRESSES, clues->kind, &key);
    if (is_any(key.letters, " sasskeletonmeshtojointtoworld "))
        return transform(TRANSFORM_WORLD);
    if (is_any(key.letters, " sascameraworldtoview "))
        return transform(TRANSFORM_VIEW);
    if (is_any(key.letters, " sascameraprojection "))
        return transform(TRANSFORM_PROJECTION);
    return (effect_meaning){0};
}

/* Steps over the likes of g_, g_m, mat and x. Each must end in '_' or before a capital. */
static const char *without_prefixes(const char *name)
{
    for (;;) {
        const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
        char prefix[sizeof "mtx"] = "";
        if (length >= sizeof prefix || !(name[length] == '_' || text_is_letter(name[length])))
            return name;
        memcpy(prefix, name, length);
        if (!is_any(prefix, " g m s u x c f n v t gm gf gv mat mtx vec tx tex "))
            return name;
        name += length + (name[length] == '_');
    }
}

static effect_meaning by_name(const effect_clues *clues)
{
    const word key = word_of(without_prefixes(clues->name));
    effect_meaning meaning = LOOK_UP(NAMES, clues->kind, &key);
    if (!meaning.role)
        meaning = meaning_of_word(clues->kind, &key);
    meaning.guessed = meaning.role != ROLE_NONE;
    return meaning;
}

effect_meaning effect_meaning_of(const effect_clues *clues)
{
    effect_meaning meaning = by_semantic(clues);
    if (!meaning.role)
        meaning = by_sas_address(clues);
    return meaning.role ? meaning : by_name(clues);
}
