/* The system's fonts, each loaded when a character first needs it. */
#ifndef VIEW_UI_TOOLKIT_TYPEFACES_H
#define VIEW_UI_TOOLKIT_TYPEFACES_H

#include "base/array.h"
#include "base/name_map.h"
#include "view/backend/desktop.h"
#include "view/backend/device.h"

typedef struct typeface {
    font_file file;
    float line_height; /* in ems */
    struct stbtt_fontinfo *outlines;
} typeface;

/* Zero is an empty one. */
typedef struct typefaces {
    LIST(typeface) loaded;
    name_map lacking; /* the characters that no font has */
} typefaces;

/* The number of a loaded face that has the character, or XM_NONE if the system has none. */
uint32_t typefaces_find(typefaces *fonts, uint32_t character);
void typefaces_free(typefaces *fonts);

/* Reads one character of well-formed UTF-8, and steps over it. */
uint32_t typefaces_next_character(const char **text);

/* Paints a line of such text in the middle of that part of a picture, and cuts off what does not
 * fit. `size` is in pixels to the em. False if there is no font. */
bool typefaces_paint(typefaces *fonts, const image *picture, device_area area, float size,
                     argb color, const char *text);

#endif
