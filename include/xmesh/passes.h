/* ---- Measuring and posing ------------------------------------------------------------------- */

/* Counts as stored, so without instances. Geometry is under the frames' matrices, unskinned, over
 * the vertices that triangles use. */
typedef struct xm_measures {
    size_t vertices, triangles;
    xm_vec3 min, max; /* zero without a triangle */
    double area;
    double signed_volume; /* positive for a closed surface that faces outward */
    bool has_normals;
    double normals_agree; /* the share of triangles whose normals point the way they face */
} xm_measures;

bool xm_measure(const xm_scene *scene, xm_measures *measures, xm_report *report);

/* The length of an animation, which runs from its first key to its last. Where the file states no
 * rate it is 4800 ticks a second, or 30 if the keys are so close that they must count frames. */
double xm_animation_seconds(const xm_animation *animation);

/* Fills `world`, one matrix a frame, for that many seconds after the animation's first key, or at
 * rest if it is NULL. Beyond its ends the animation holds still. */
void xm_pose(const xm_scene *scene, const xm_animation *animation, double seconds,
             xm_matrix *world);

/* Fills in the mesh's vertices in world space under a pose, skinned if it has bones. Weights are
 * scaled to sum to 1, and a vertex with none follows the mesh's frame. `normals` may be NULL. */
bool xm_pose_mesh(const xm_mesh *mesh, const xm_matrix *world, xm_vec3 *positions, xm_vec3 *normals,
                  xm_report *report);

/* ---- Passes ---------------------------------------------------------------------------------
 *
 * Each changes the scene in place, and they combine best in the order given here. After a failure
 * the scene is still valid, though some of its meshes may have changed. Frames, skins and
 * animations follow. A pass that renumbers a mesh's vertices or triangles drops the objects that
 * hold the old numbers (FaceAdjacency, PMInfo), with a warning. */

/* In the scene's space. Reading an OBJ mirrors Z, so the file's +Z is XM_AXIS_MINUS_Z. */
typedef enum xm_axis { XM_AXIS_Y, XM_AXIS_Z, XM_AXIS_MINUS_Z } xm_axis;

typedef struct xm_transform_options {
    xm_axis up;    /* the axis that is up now; it is turned to be Y */
    xm_vec3 scale; /* all zero for none; after a mirroring one, faces still point outward */
    bool center;   /* move the middle of the bounding box to the origin */
} xm_transform_options;

/* Turns, scales and centres the scene, in that order. Unequal scales are refused where they would
 * shear an animated frame. */
bool xm_transform(xm_scene *scene, const xm_transform_options *options, xm_report *report);

typedef struct xm_flip_options {
    bool z; /* mirror in Z; faces and normals stay outward */
    bool winding, normals, u, v;
} xm_flip_options;

/* Each flip does its one thing, and a second undoes it. U and V become 1 - U and 1 - V, which
 * rounds; the others are exact. */
bool xm_flip(xm_scene *scene, const xm_flip_options *options, xm_report *report);

/* Makes one mesh of all, with their frames' matrices baked in. Frames that only held meshes go.
 * If the scene is skinned or its meshes are animated, each rigid part gets a bone: the frame that
 * moves it. */
bool xm_merge(xm_scene *scene, xm_report *report);

typedef struct xm_weld_options {
    float distance; /* 0 joins only vertices that are equal */
    unsigned threads;
} xm_weld_options;

/* Joins the equal vertices of each mesh, and drops those that no triangle uses. With a distance,
 * near vertices first move to one point, and triangles that this collapses are dropped. Vertices
 * stay apart where UVs, colours, further streams, bone weights or the input's own normals differ.
 * Generated normals are made again. */
bool xm_weld(xm_scene *scene, const xm_weld_options *options, xm_report *report);

typedef enum xm_normals_mode {
    XM_NORMALS_KEEP,   /* keep the input's own, and generate those that are missing */
    XM_NORMALS_SMOOTH, /* generate all, smooth wherever there is no crease */
    XM_NORMALS_FLAT,
    XM_NORMALS_NONE
} xm_normals_mode;

typedef struct xm_normals_options {
    xm_normals_mode mode;
    bool use_crease;
    float crease; /* faces that meet at more degrees than this, 0 to 180, keep a hard edge */
    unsigned threads;
} xm_normals_options;

/* Generated normals are weighted by angle, smooth across UV seams, and point the way that the
 * triangles face in the world, under a mirroring frame too. To weld across the input's
 * own normals, call this with XM_NORMALS_NONE before xm_weld, and with the mode wanted after it. */
bool xm_normals(xm_scene *scene, const xm_normals_options *options, xm_report *report);

typedef struct xm_simplify_result {
    double ratio; /* the share of the triangles that is left */
    double error; /* an estimate of how far the surface moved, as a share of the scene's size */
} xm_simplify_result;

typedef struct xm_simplify_options {
    float ratio; /* the share of the triangles to keep, up to 1; the default is a half */
    unsigned threads;
    xm_simplify_result *result; /* if given, receives what was reached */
} xm_simplify_options;

/* Collapses edges, keeping every material, and opening no crack at seams, between materials or
 * between meshes that touch. Where these put the ratio out of reach it stops at an error of 5%,
 * and a note says what was reached. Generated normals, and flat ones, are made again. */
bool xm_simplify(xm_scene *scene, const xm_simplify_options *options, xm_report *report);

/* Gives each mesh that has UVs and normals a FLOAT3 tangent (along U) and binormal (along V)
 * stream, in place of any that it had. Vertices are split where the texture is mirrored. */
bool xm_tangents(xm_scene *scene, xm_report *report);

typedef struct xm_optimize_options {
    unsigned threads;
} xm_optimize_options;

/* Joins equal vertices, drops triangles that have two corners at one point, sorts the rest by
 * material, and orders triangles and vertices for the GPU's caches. */
bool xm_optimize(xm_scene *scene, const xm_optimize_options *options, xm_report *report);

typedef struct xm_split_options {
    uint32_t limit; /* at least 3; the default is 65535, for 16-bit indices */
} xm_split_options;

/* Cuts each mesh that has more vertices or triangles than the limit into several that do not. It
 * also cuts one with more materials or bones than Wine's D3DX takes. */
bool xm_split(xm_scene *scene, const xm_split_options *options, xm_report *report);

/* ---- Shapes --------------------------------------------------------------------------------- */

typedef enum xm_shape_kind {
    XM_SHAPE_BOX,
    XM_SHAPE_CYLINDER,
    XM_SHAPE_SPHERE,
    XM_SHAPE_TEAPOT,
    XM_SHAPE_TORUS
} xm_shape_kind;

/* A shape ignores the sizes that it does not have. */
typedef struct xm_shape_options {
    xm_shape_kind kind;
    xm_vec3 size;      /* of a box: 1, 1, 1 */
    float radius;      /* 1; of a torus's ring, and of a teapot's body */
    float length;      /* of a cylinder: twice the radius */
    float tube_radius; /* of a torus: a quarter of the radius */
    /* Around the Y axis and along it: cylinder 32, 1; sphere 32, 16; torus 32, 16 around the tube.
     * For a box, across and up each side: 1, 1. For a teapot, of each patch: 8, 8. The second
     * follows the first in these proportions, though a cylinder's stays 1. */
    uint32_t segments[2];
} xm_shape_options;

/* A scene of one mesh, with outward normals and UVs. Its axis is Y, and the origin is halfway up.
 * It may have up to 100 million triangles. */
xm_scene *xm_shape(const xm_shape_options *options, xm_report *report);
