/* The text of a coordinate system. Well-known text is a tree of KEYWORD[item, item, ...], of which
 * only a few leaves matter here, so it is searched and not built. */
#include "base/array.h"
#include "base/text.h"
#include "heightmap/geo/geography.h"
#include "scene/vector.h"

#include <string.h>
#include <zlib.h>

#define KEYWORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef enum reach { CHILDREN, ANY_DEPTH } reach;

static bool is_letter(char c)
{
    return (text_lower(c) >= 'a' && text_lower(c) <= 'z') || c == '_';
}

static bool is_among(const char *word, size_t length, const char *const *keywords)
{
    for (; *keywords; keywords++)
        if (text_slice_is_nocase(word, length, *keywords))
            return true;
    return false;
}

/* A node is given by the start of its items. Returns the first with one of the keywords inside
 * `node`, or NULL. */
static const char *find(const char *node, const char *const *keywords, reach wanted)
{
    const char *word = node;
    size_t depth = 0, length = 0;
    bool quoted = false;
    for (const char *at = node; *at; at++) {
        quoted ^= *at == '"';
        if (quoted)
            continue;
        if (is_letter(*at)) {
            if (at != word + length)
                word = at;
            length = (size_t)(at - word) + 1;
        } else if (*at == '[' || *at == '(') {
            if ((depth == 0 || wanted == ANY_DEPTH) && is_among(word, length, keywords))
                return at + 1;
            depth++;
        } else if (*at == ']' || *at == ')') {
            if (depth-- == 0)
                return NULL;
        }
    }
    return NULL;
}

/* Every node here starts with a name in quotes. */
static const char *name_of(const char *node, size_t *length)
{
    const char *name = node + strspn(node, " \t\r\n");
    name += *name == '"';
    *length = strcspn(name, "\"");
    return name;
}

/* The number after the name, in quotes or not; or 0. */
static double number_of(const char *node)
{
    size_t length;
    const char *rest = name_of(node, &length);
    rest += length;
    double value;
    return geo_parse_number(rest + strspn(rest, "\", \t\r\n"), &value) && value > 0 ? value : 0;
}

/* Version 2 may give the unit inside each axis. */
static double unit_of(const char *system)
{
    const char *const *keywords = KEYWORDS("UNIT", "LENGTHUNIT", "ANGLEUNIT");
    const char *unit = find(system, keywords, CHILDREN);
    const char *axis = find(system, KEYWORDS("AXIS"), CHILDREN);
    if (!unit && axis)
        unit = find(axis, keywords, CHILDREN);
    return unit ? number_of(unit) : 0;
}

static uint32_t checksum_of(const char *text)
{
    uLong sum = 0;
    for (; *text; text++)
        if (*text > ' ')
            sum = crc32(sum, (const Bytef *)text, 1);
    return (uint32_t)sum;
}

static void identify(coordinate_system *system, const char *node)
{
    const char *id = find(node, KEYWORDS("AUTHORITY", "ID"), CHILDREN);
    size_t length = 0;
    const char *authority = id ? name_of(id, &length) : "";
    if (id && text_slice_is_nocase(authority, length, "EPSG") && number_of(id) < 1e6) {
        system_set_code(system, (unsigned)number_of(id));
        return;
    }
    const char *name = name_of(node, &length);
    system_set_name(system, name, length, checksum_of(node));
    if (strstr(node, "Mercator_Auxiliary_Sphere") || strstr(node, "Pseudo Mercator"))
        system->kind = XM_COORDINATES_WEB_MERCATOR;
}

static bool parse_well_known_text(coordinate_system *system, const char *text)
{
    const char *planar = find(text, KEYWORDS("PROJCS", "PROJCRS", "LOCAL_CS", "ENGCRS"), ANY_DEPTH);
    const char *angular = find(text, KEYWORDS("GEOGCS", "GEOGCRS", "GEODCRS"), ANY_DEPTH);
    const char *vertical = find(text, KEYWORDS("VERT_CS", "VERTCS", "VERTCRS"), ANY_DEPTH);
    const char *horizontal = planar ? planar : angular;
    const double unit = horizontal ? unit_of(horizontal) : 0;
    if (unit == 0)
        return false;
    system->kind = planar ? XM_COORDINATES_PLANAR : XM_COORDINATES_DEGREES;
    system->unit = planar ? unit : unit * 180 / PI;
    /* The degree is written in radians, to more digits or fewer. */
    if (!planar && fabs(system->unit - 1) < 1e-5)
        system->unit = 1;
    system->height_unit = vertical ? unit_of(vertical) : 0;
    identify(system, horizontal);
    return true;
}

/* ---- ArcInfo's form ------------------------------------------------------------------------- */

typedef struct word {
    const char *start;
    size_t length;
} word;

/* The word after the key that starts some line; of length 0 if there is none. */
static word value_of(const char *text, const char *key)
{
    for (const char *line = text; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        const size_t length = strcspn(line, " \t\r\n");
        const char *value = line + length + strspn(line + length, " \t");
        if (text_slice_is_nocase(line, length, key))
            return (word){value, strcspn(value, " \t\r\n")};
    }
    return (word){"", 0};
}

static bool word_is(word found, const char *text)
{
    return text_slice_is_nocase(found.start, found.length, text);
}

/* A number is the count of units in a metre, and ArcInfo's foot is the US survey foot. */
static double length_unit(word unit)
{
    double in_a_metre;
    if (geo_parse_number(unit.start, &in_a_metre) && in_a_metre > 0)
        return 1 / in_a_metre;
    return word_is(unit, "feet") ? 1200.0 / 3937 : unit_by_name(unit.start, unit.length);
}

static bool parse_arcinfo(coordinate_system *system, const char *text)
{
    const word projection = value_of(text, "projection"), units = value_of(text, "units");
    if (projection.length == 0)
        return false;
    const bool angular = word_is(projection, "geographic");
    system->kind = angular ? XM_COORDINATES_DEGREES : XM_COORDINATES_PLANAR;
    if (angular)
        system->unit = word_is(units, "ds") ? 1.0 / 3600 : 1;
    else
        system->unit = length_unit(units);
    system->height_unit = length_unit(value_of(text, "zunits"));
    const bool is_wgs_84 = angular && word_is(value_of(text, "datum"), "wgs84");
    system_set_name(system, "WGS 84", is_wgs_84 ? strlen("WGS 84") : 0, checksum_of(text));
    return system->unit > 0;
}

bool system_parse(coordinate_system *system, const char *text)
{
    coordinate_system found = {.kind = XM_COORDINATES_NONE};
    if (!parse_well_known_text(&found, text) && !parse_arcinfo(&found, text))
        return false;
    *system = found;
    return true;
}
