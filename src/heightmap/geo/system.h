/* Coordinate systems, as far as a terrain needs them: their kind, their units and their name. */
#ifndef HEIGHTMAP_GEO_SYSTEM_H
#define HEIGHTMAP_GEO_SYSTEM_H

#include "xmesh.h"

/* What is not known is zero. */
typedef struct coordinate_system {
    xm_coordinates kind;
    double unit;        /* in metres, or in degrees for longitude and latitude */
    double height_unit; /* in metres */
    char name[XM_CRS_SIZE];
} coordinate_system;

/* A length in metres or an angle in degrees, by its EPSG code; 0 if there is no such unit. */
double unit_by_code(unsigned code);
/* A length in metres, by a name such as "ft" or "US survey foot"; 0 for any other. */
double unit_by_name(const char *name, size_t length);
/* The unit of the system with this EPSG code. Metres and degrees, and so most codes, give 1. */
double unit_of_system(unsigned code);

/* Each names the system, and recognises Web Mercator. A name that says nothing, such as "unknown",
 * gives way to the checksum of the definition, so that two such systems still differ. */
void system_set_code(coordinate_system *system, unsigned code);
void system_set_name(coordinate_system *system, const char *name, size_t length, uint32_t checksum);

/* Reads a .prj: well-known text of version 1 or 2, or ArcInfo's lines of keys and values. False if
 * it is neither. */
bool system_parse(coordinate_system *system, const char *text);

/* Whether nothing shows that two maps are in different systems. */
bool systems_agree(const xm_map_position *a, const xm_map_position *b);
/* For messages. */
const char *system_label(const xm_map_position *position);

#endif
