/* The textures that the viewer paints for itself. Each has no pixels when memory runs out. */
#ifndef VIEW_RENDER_PATTERNS_H
#define VIEW_RENDER_PATTERNS_H

#include "image/image.h"

/* Eight by eight squares, from A1 at the top left to H8. Each row has its own colour. */
image pattern_uv_grid(void);

/* Pink and white squares, for a texture that is missing. */
image pattern_missing(void);

#endif
