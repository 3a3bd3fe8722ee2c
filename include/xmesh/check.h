/* ---- Checking ------------------------------------------------------------------------------- */

/* A program that loads .X, and has needs of its own. */
typedef enum xm_loader {
    XM_LOADER_NONE, /* only what is wrong for every loader */
    XM_LOADER_D3DX,
    XM_LOADER_WINE,
    XM_LOADER_ASSIMP,
    XM_LOADER_IRRLICHT,
    XM_LOADER_PANDA3D,
    XM_LOADER_OSG,
    XM_LOADER_OPENBVE,
    XM_LOADER_DXLIB,
    XM_LOADER_DARKBASIC,
    XM_LOADER_BLITZ3D,
    XM_LOADER_MMD
} xm_loader;

typedef struct xm_check_options {
    xm_loader loader;
    xm_load_options load; /* for xm_check_file */
} xm_check_options;

/* Says why a model would be black, invisible or refused: inside-out meshes, normals against the
 * winding, missing textures, degenerate triangles, bad weights, names that match no frame, and what
 * the loader cannot take. Each kind of finding is one message, with a count, its first place and
 * the `xmesh convert` option that mends it. False if one was an error, or memory ran out. */
bool xm_check(const xm_scene *scene, const xm_check_options *options, xm_report *report);

/* Loads the file and checks it. It also finds the spellings that the loader refuses, such as
 * exponents and undeclared templates, of which a scene keeps no trace. */
bool xm_check_file(const char *path, const xm_check_options *options, xm_report *report);
