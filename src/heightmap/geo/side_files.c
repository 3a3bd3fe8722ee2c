/* The files beside a raster: GDAL's .aux.xml, a world file such as .tfw, and a .prj. */
#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/source.h"
#include "heightmap/geo/geography.h"

#include <stdio.h>
#include <string.h>

typedef struct search {
    geography *geo;
    const char *path;
    const xm_heightmap_options *options;
    xm_report *report;
    bool found;
} search;

typedef bool text_reader(const search *raster, const char *text, const char *name);

bool side_file_look(const char *path, const xm_heightmap_options *options, bool *exists,
                    xm_report *report)
{
    if (!path || (options->on_side_file && !options->on_side_file(path, options->context)))
        return report_no_memory(report);
    *exists = file_stat(path).kind == FILE_REGULAR;
    return true;
}

static bool read_text(const search *raster, const char *path, text_reader *read)
{
    source in;
    if (!source_open(&in, path, raster->report))
        return false;
    const char *text =
        source_decode_utf16(&in, raster->report) ? source_contents(&in, raster->report) : NULL;
    const bool ok = text && read(raster, text_skip_bom_and_space(text), path);
    source_close(&in);
    return ok;
}

static bool try_exactly(search *raster, const char *ending, text_reader *read)
{
    char *path = path_with_ending(raster->path, ending);
    bool ok = side_file_look(path, raster->options, &raster->found, raster->report);
    if (ok && raster->found)
        ok = read_text(raster, path, read);
    free(path);
    return ok;
}

/* Files from Windows may end in capitals. */
static bool try_ending(search *raster, const char *ending, text_reader *read)
{
    char lower[16] = {0}, upper[16] = {0};
    for (size_t i = 0; ending[i] && i + 1 < sizeof lower; i++) {
        const char c = lower[i] = text_lower(ending[i]);
        upper[i] = (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
    }
    if (!try_exactly(raster, lower, read))
        return false;
    return raster->found || try_exactly(raster, upper, read);
}

static bool read_aux(const search *raster, const char *text, const char *name)
{
    (void)name;
    geography_read_aux(raster->geo, text);
    return true;
}

static bool read_prj(const search *raster, const char *text, const char *name)
{
    if (!system_parse(&raster->geo->system, text))
        report_warning(raster->report, "assumed-unit", IN_FILE(name),
                       "this holds no coordinate system with a unit, and is ignored; write it "
                       "again with gdalsrsinfo -o wkt_esri");
    return true;
}

/* Six numbers: the steps in x and y along a row, those down a column, and the middle of the first
 * pixel. */
static bool read_world(const search *raster, const char *text, const char *name)
{
    static const char SPACE[] = " \t\r\n\x1A";
    double terms[6];
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        text = geo_parse_decimal(text + strspn(text, SPACE), true, &terms[i]);
        if (!text || (*text && !strchr(SPACE, *text)))
            return report_error(raster->report, IN_FILE(name),
                                "a world file has six lines of one number each, and number %zu is "
                                "missing or is not one",
                                i + 1);
    }
    const geo_transform transform = {terms[4] - (terms[0] + terms[2]) / 2, terms[0], terms[2],
                                     terms[5] - (terms[1] + terms[3]) / 2, terms[1], terms[3]};
    if (!geography_set_transform(raster->geo, transform, true))
        return report_error(raster->report, IN_FILE(name),
                            "the pixel size, in the first and fourth lines, is 0 or absurd");
    return true;
}

/* For a.tif it is a.tfw, a.tifw or a.wld. */
static bool try_world_files(search *raster)
{
    const char *extension = path_extension(raster->path);
    const size_t length = strlen(extension);
    char endings[3][16] = {"", "", ".wld"};
    if (length >= 3 && length <= 5) {
        snprintf(endings[0], sizeof endings[0], ".%c%cw", extension[1], extension[length - 1]);
        snprintf(endings[1], sizeof endings[1], "%sw", extension);
    }
    raster->found = false;
    for (size_t i = 0; i < COUNT_OF(endings) && !raster->found; i++)
        if (*endings[i] && !try_ending(raster, endings[i], read_world))
            return false;
    return true;
}

bool geography_read_side_files(geography *geo, const char *path,
                               const xm_heightmap_options *options, xm_report *report)
{
    search raster = {geo, path, options, report, false};
    char *aux_ending = text_format("%s.aux.xml", path_extension(path));
    const bool ok =
        aux_ending ? try_exactly(&raster, aux_ending, read_aux) : report_no_memory(report);
    free(aux_ending);
    if (!ok || (!geo->has_steps && !try_world_files(&raster)))
        return false;
    return !geo->has_steps || geo->system.kind || try_ending(&raster, ".prj", read_prj);
}
