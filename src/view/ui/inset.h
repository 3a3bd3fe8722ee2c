/* The picked material's texture, with its triangles laid out on it by their UVs. */
#ifndef VIEW_UI_INSET_H
#define VIEW_UI_INSET_H

#include "view/render/pick.h"
#include "view/ui/canvas.h"

/* The area is square. `picture` may be NULL. */
void inset_draw(const canvas *page, rectangle area, const model *shape, const pick *chosen,
                const device_texture *picture);

#endif
