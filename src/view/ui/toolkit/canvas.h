/* Joins the GUI to a device: it keeps a font that has every character seen, and draws the passes.
 */
#ifndef VIEW_UI_TOOLKIT_CANVAS_H
#define VIEW_UI_TOOLKIT_CANVAS_H

#include "view/ui/toolkit/gui.h"
#include "view/ui/toolkit/typefaces.h"

enum { CANVAS_CHARACTERS = UINT16_MAX + 1 };

/* Zero is a closed one. */
typedef struct canvas {
    device *gpu;
    typefaces fonts;
    uint8_t needed[CANVAS_CHARACTERS / 8]; /* a bit for each character */
    bool font_is_stale;
    float scale; /* that the font was built for */
    device_texture *atlas;
    LIST(uint16_t) ranges; /* which the GUI refers to */
} canvas;

void canvas_open(canvas *page, device *gpu);
void canvas_close(canvas *page);

/* The font will have the characters of this UTF-8 text from the next pass on. */
void canvas_need(canvas *page, const char *text);
/* Call it before each pass. False when memory runs out. */
bool canvas_prepare(canvas *page, float scale);

/* Differs between passes that would look different. */
uint32_t canvas_checksum(void);
/* Draws the last pass into a frame that has begun. It changes the device's view and clip. */
void canvas_draw(const canvas *page, int width, int height);

#endif
