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
    const xm_load_options *load;
    bool materials_reported; /* the reader has warned of missing textures and of alpha */
    xm_report *report;
    struct advice *advice;
} checker;

/* The options that the findings have named, of which one command is made at the end. */
typedef struct advice {
    bool convert; /* plain converting fixes something, or converting with --for */
    unsigned options;
    char remedy[48];
} advice;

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

/* If there are any, says "mesh 'cat' (and 2 more): TEXT", where `kind` is "mesh". */
void check_report(const checker *run, const findings *found, xm_severity severity, const char *kind,
                  const char *format, ...) PRINTF_LIKE(5, 6);

/* Those that return bool give false when memory runs out. */
bool check_surfaces(const checker *run);
bool check_materials(const checker *run);
bool check_skins(const checker *run);
void check_animations(const checker *run);
bool check_for_loader(const checker *run);

/* Reports a quirk of a .X file if it matters to the loader. `context` is a checker. */
void check_sighting(const x_sighting *sighting, void *context);

/* Such as "Wine's D3DX". */
const char *check_loader_name(xm_loader loader);

/* A set of loaders. */
#define FOR(loader) (1U << XM_LOADER_##loader)

#endif
