/* Saving what is on show. It runs the xmesh command that it shows, so the rules of that hold. The
 * strings are new, or NULL when memory runs out. */
#ifndef VIEW_DOCUMENT_EXPORT_H
#define VIEW_DOCUMENT_EXPORT_H

#include "view/document/document.h"

/* All is borrowed. */
typedef struct export_request {
    const document *item;
    recipe steps;
    const words *heightmap_options; /* as the viewer was given them */
    const char *destination;
    xm_format format; /* AUTO goes by the destination's name */
    bool copies_textures;
    bool drops_hidden;         /* only where export_can_drop_hidden */
    const xm_animation *posed; /* optional: bake this one, at `seconds` */
    double seconds;
} export_request;

/* Such as NAME_fixed.x beside the input or, where that is taken, NAME_fixed2.x and so on. */
char *export_path(const document *item, const char *suffix, const char *extension);

/* False for tiles, for heightmaps among models, and for input that cannot be read twice. */
bool export_has_command(const document *item);
/* Whether some mesh is hidden, and names tell those from the others. */
bool export_can_drop_hidden(const document *item);

/* Quoted for the system's shell. */
char *export_command(const export_request *request);

/* Runs `program`, which is xmesh. With NULL for that, it writes the scene on show as it stands.
 * Each file that is replaced is kept beside it, with .bak added to its name. */
bool export_save(const export_request *request, const char *program, xm_report *report);

#endif
