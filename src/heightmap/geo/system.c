#include "heightmap/geo/system.h"

#include "base/array.h"
#include "base/text.h"
#include "heightmap/geo/epsg_units.h"

#include <stdio.h>
#include <string.h>

enum { WGS_84 = 4326, WEB_MERCATOR = 3857 };

double unit_by_code(unsigned code)
{
    for (size_t i = 0; i < COUNT_OF(EPSG_UNITS); i++)
        if (EPSG_UNITS[i].code == code)
            return EPSG_UNITS[i].size;
    return 0;
}

/* Keeps the letters and digits, in lower case, since programs differ in all the rest. */
static void simplify(char plain[static XM_CRS_SIZE], const char *name, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length && kept + 1 < XM_CRS_SIZE; i++) {
        const char c = text_lower(name[i]);
        if (text_is_digit(c) || (c >= 'a' && c <= 'z'))
            plain[kept++] = c;
    }
    plain[kept] = '\0';
}

double unit_by_name(const char *name, size_t length)
{
    static const struct {
        const char *names;
        double metres;
    } UNITS[] = {
        {" m metre meter metres meters ", 1},
        {" ft foot feet internationalfoot footintl ", 0.3048},
        {" usft ftus footus usfoot usfeet ussurveyfoot ussurveyfeet ", 1200.0 / 3937},
        {" km kilometre kilometer kilometres kilometers ", 1000},
        {" dm decimetre decimeter decimetres decimeters ", 0.1},
        {" cm centimetre centimeter centimetres centimeters ", 0.01},
        {" mm millimetre millimeter millimetres millimeters ", 0.001},
    };
    char plain[XM_CRS_SIZE], word[XM_CRS_SIZE + 2];
    simplify(plain, name, length);
    snprintf(word, sizeof word, " %s ", plain);
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (strstr(UNITS[i].names, word))
            return UNITS[i].metres;
    return 0;
}

double unit_of_system(unsigned code)
{
    for (size_t i = 0; i < COUNT_OF(EPSG_SYSTEMS); i++)
        if (code >= EPSG_SYSTEMS[i].first && code <= EPSG_SYSTEMS[i].last)
            return unit_by_code(EPSG_SYSTEMS[i].unit);
    return 1;
}

void system_set_code(coordinate_system *system, unsigned code)
{
    /* Web Mercator had these codes before it got its own. */
    if (code == 3785 || code == 900913 || code == 102100 || code == 102113)
        code = WEB_MERCATOR;
    if (code == WEB_MERCATOR)
        system->kind = XM_COORDINATES_WEB_MERCATOR;
    snprintf(system->name, sizeof system->name, "EPSG:%u", code);
}

/* The code of "32n" or "7s" among the zones that start at `north`; the southern are 100 further. */
static unsigned utm_code(const char *zone, unsigned north, bool has_south)
{
    char *end;
    const unsigned long number = strtoul(zone, &end, 10);
    if (number < 1 || number > (has_south ? 60 : 23))
        return 0;
    if (strcmp(end, "n") == 0)
        return north + (unsigned)number;
    return has_south && strcmp(end, "s") == 0 ? north + 100 + (unsigned)number : 0;
}

static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* ESRI's files give no codes. These systems are common enough to meet files that do. */
static unsigned code_by_name(const char *plain)
{
    enum { NAD_83 = 4269, WGS_84_UTM = 32600, NAD_83_UTM = 26900 };
    if (strstr(plain, "webmercator") || strstr(plain, "pseudomercator"))
        return WEB_MERCATOR;
    if (strcmp(plain, "gcswgs1984") == 0 || strcmp(plain, "wgs84") == 0)
        return WGS_84;
    if (strcmp(plain, "gcsnorthamerican1983") == 0)
        return NAD_83;
    const char *zone = after(plain, "wgs1984utmzone");
    if (zone)
        return utm_code(zone, WGS_84_UTM, true);
    zone = after(plain, "nad1983utmzone");
    return zone ? utm_code(zone, NAD_83_UTM, false) : 0;
}

void system_set_name(coordinate_system *system, const char *name, size_t length, uint32_t checksum)
{
    char plain[XM_CRS_SIZE];
    simplify(plain, name, length);
    const unsigned code = code_by_name(plain);
    if (code) {
        system_set_code(system, code);
        return;
    }
    if (!*plain || strstr(plain, "unknown") || strstr(plain, "unnamed")) {
        snprintf(system->name, sizeof system->name, "unnamed %08X", (unsigned)checksum);
        return;
    }
    snprintf(system->name, sizeof system->name, "%.*s", (int)MIN_OF(length, XM_CRS_SIZE - 1), name);
}

bool systems_agree(const xm_map_position *a, const xm_map_position *b)
{
    return !*a->crs || !*b->crs || text_equal_nocase(a->crs, b->crs);
}

const char *system_label(const xm_map_position *position)
{
    return *position->crs ? position->crs : "an unstated system";
}
