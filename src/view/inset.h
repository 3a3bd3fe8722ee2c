/* The picked material's texture, with its triangles laid out on it by their UVs. */
#ifndef VIEW_INSET_H
#define VIEW_INSET_H

#include "view/canvas.h"
#include "view/pick.h"

/* The area is square. `picture` may be NULL. */
void inset_draw(const canvas *page, rectangle area, const model *shape, const pick *chosen,
                const device_texture *picture);

#endif
