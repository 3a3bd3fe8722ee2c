/* What the checks share. Each kind of finding is one message, at its first place, with a count. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "base/report.h"
#include "engines/engines.h"
#include "formats/format.h"
#include "formats/x/quirks.h"

typedef struct checker {
    const xm_scene *scene;
    xm_loader loader;
    const engine *target; /* the loader's row */
    const xm_load_options *load;
    bool materials_reported; /* the reader has warned of missing textures and of alpha */
    bool names_file; /* the scene is as its path gives it, so that a command can name that */
    xm_report *report;
    struct advice *advice;
} checker;

typedef enum advised_option {
    ADVISE_FIX_CONCAVE,
    ADVISE_FIX_WEIGHTS,
    ADVISE_RELATIVE_TEXTURES,
    ADVISE_OPAQUE,
    ADVISE_FLIP_WINDING,
    ADVISE_FLIP_NORMALS,
    ADVISE_SMOOTH_NORMALS,
    ADVISE_CREASE,
    ADVISE_OPTIMIZE
} advised_option;

/* What the findings have advised, of which one command is made at the end. So that it works, no
 * finding may name an option that conflicts with another's, or with what --for chooses. */
typedef struct advice {
    bool convert;     /* plain converting fixes something, or converting with --for */
    unsigned options; /* a bit for each advised_option */
    char remedy[48];
} advice;

void check_advise(const checker *run, advised_option option);
void check_report_advice(const checker *run);

/* "xmesh convert --for irrlicht fixes it", or the same without an engine. Calling it adds that
 * command to the advice. */
const char *check_remedy(const checker *run);

/* Converting such a scene to .X gives it names, paths, normals and materials, so what it has of
 * those is no fault. Any other is judged as it stands. */
static inline bool check_is_imported(const checker *run)
{
    const format_info *format = format_of(run->scene->format);
    return format->read && !format->native;
}

/* The things of one kind that have one fault. */
typedef struct findings {
    size_t count;
    size_t amount; /* of triangles or vertices, in all of them */
    const char *first_name;
    xm_location first;
} findings;

static inline void findings_add(findings *found, const char *name, xm_location location,
                                size_t amount)
{
    if (found->count++ == 0) {
        found->first_name = name;
        found->first = location;
    }
    found->amount += amount;
}

/* If there are any, each says "mesh 'cat' (and 2 more): TEXT", where `kind` is "mesh", and is true.
 */
bool check_report(const checker *run, const findings *found, xm_severity severity, const char *id,
                  const char *kind, const char *format, ...) PRINTF_LIKE(6, 7);
#define check_warning(run, found, id, ...) check_report(run, found, XM_WARNING, id, __VA_ARGS__)
#define check_note(run, found, ...) check_report(run, found, XM_NOTE, NULL, __VA_ARGS__)

/* The same for what converting fixes. It adds check_remedy() to the text. */
void check_report_fixable(const checker *run, const findings *found, xm_severity severity,
                          const char *id, const char *kind, const char *format, ...)
    PRINTF_LIKE(6, 7);

/* Those that return bool give false when memory runs out. */
bool check_surfaces(const checker *run);
bool check_materials(const checker *run);
bool check_textures(const checker *run, const bool *used_materials);
bool check_skins(const checker *run);
void check_animations(const checker *run);
bool check_loader_scene(const checker *run);
bool check_loader_motion(const checker *run);

/* Reports a quirk of a .X file if it matters to the loader. `context` is a checker. */
void check_sighting(const x_sighting *sighting, void *context);

/* Such as "Wine's D3DX". */
const char *check_loader_name(xm_loader loader);

/* A set of loaders. */
#define FOR(loader) (1U << XM_LOADER_##loader)

#endif
