#include "formats/fbx/settings.h"

#include "formats/fbx/objects.h"

static double setting(const fbx_record *properties, const char *name, double fallback)
{
    return fbx_number(fbx_find_property(properties, name), FBX_PROPERTY_VALUE, fallback);
}

/* Zero if the file names no axis. */
static vector direction(const fbx_record *properties, const char *axis_name, const char *sign_name,
                        double usual_axis)
{
    const double axis = setting(properties, axis_name, usual_axis);
    const vector along = {axis == 0, axis == 1, axis == 2};
    return vector_scale(along, setting(properties, sign_name, 1) < 0 ? -1 : 1);
}

static void read_axes(fbx_settings *settings, const fbx_document *document,
                      const fbx_record *properties)
{
    vector right = direction(properties, "CoordAxis", "CoordAxisSign", 0);
    vector up = direction(properties, "UpAxis", "UpAxisSign", 1);
    vector front = direction(properties, "FrontAxis", "FrontAxisSign", 2);
    if (vector_dot(vector_cross(right, up), front) == 0) {
        const bool z_up = up.z > 0;
        report_warning(document->report, "bad-value", FBX_AT(document, properties),
                       "the file does not name three different axes; taking it as %s up",
                       z_up ? "Z" : "Y");
        right = (vector){1, 0, 0};
        up = z_up ? (vector){0, 0, 1} : (vector){0, 1, 0};
        front = vector_cross(right, up);
    }
    settings->z_sign = -vector_dot(vector_cross(right, up), front);
    const vector rows[3] = {{right.x, up.x, -front.x},
                            {right.y, up.y, -front.y},
                            vector_scale((vector){right.z, up.z, -front.z}, settings->z_sign)};
    settings->upright = quaternion_normalize(quaternion_from_matrix(rows));
}

static double read_frame_rate(const fbx_record *properties)
{
    enum { CUSTOM = 14, USUAL_RATE = 30, HIGHEST_RATE = 1000 };
    static const double by_time_mode[] = {30,    120, 100, 60,   50,     48, 30, 30, 29.97,
                                          29.97, 25,  24,  1000, 23.976, 0,  96, 72, 59.94};
    const int64_t mode =
        fbx_integer(fbx_find_property(properties, "TimeMode"), FBX_PROPERTY_VALUE, 0);
    double rate = 0;
    if (mode == CUSTOM)
        rate = setting(properties, "CustomFrameRate", 0);
    else if ((uint64_t)mode < COUNT_OF(by_time_mode))
        rate = by_time_mode[mode];
    return rate >= 1 && rate <= HIGHEST_RATE ? rate : USUAL_RATE;
}

/* A header from version 1004 on may choose the coarser clock that is meant for FBX 8. */
static double read_second(const fbx_record *root)
{
    enum { FIRST_HEADER_WITH_CHOICE = 1004, USUAL_CLOCK = 127 };
    const fbx_record *header = fbx_child(root, "FBXHeaderExtension");
    const fbx_record *clock = fbx_child(fbx_child(header, "OtherFlags"), "TCDefinition");
    const int64_t version = fbx_integer(fbx_child(header, "FBXHeaderVersion"), 0, 0);
    if (version >= FIRST_HEADER_WITH_CHOICE && fbx_integer(clock, 0, USUAL_CLOCK) != USUAL_CLOCK)
        return 141120000.0;
    return 46186158000.0;
}

fbx_settings fbx_read_settings(const fbx_document *document)
{
    const fbx_record *root = document->records.items;
    const fbx_record *properties = fbx_child(fbx_child(root, "GlobalSettings"), "Properties70");
    double centimetres = setting(properties, "UnitScaleFactor", 1);
    if (centimetres <= 0) {
        report_warning(document->report, "bad-value", FBX_AT(document, properties),
                       "UnitScaleFactor is %g; taking the units as centimetres", centimetres);
        centimetres = 1;
    }
    fbx_settings settings = {.metres = centimetres / 100,
                             .second = read_second(root),
                             .frames_per_second = read_frame_rate(properties)};
    read_axes(&settings, document, properties);
    return settings;
}
