/* ---- Measuring and posing ------------------------------------------------------------------- */

/* Counts as stored; geometry in world space, over the vertices that triangles use. */
typedef struct xm_measures {
    size_t vertices, triangles;
    xm_vec3 min, max; /* zero without a triangle */
    double area;
    double signed_volume; /* positive for a closed surface that faces outward */
    bool has_normals;
    double normals_agree; /* the share of triangles whose normals point the way they face */
} xm_measures;

bool xm_measure(const xm_scene *scene, xm_measures *measures, xm_report *report);

/* The length of an animation, which runs from its first key to its last. */
double xm_animation_seconds(const xm_animation *animation);

/* Fills `world`, one matrix a frame, for that moment of the animation, or at rest if it is NULL. */
void xm_pose(const xm_scene *scene, const xm_animation *animation, double seconds,
             xm_matrix *world);

/* Fills in the mesh's vertices in world space under a pose, skinned if it has bones. `normals` may
 * be NULL. */
bool xm_pose_mesh(const xm_mesh *mesh, const xm_matrix *world, xm_vec3 *positions,
                  xm_vec3 *normals, xm_report *report);

/* ---- Passes ---------------------------------------------------------------------------------
 *
 * Each changes the scene in place. After a failure the scene is still valid. */

typedef struct xm_flip_options {
    bool z; /* mirror in Z; faces and normals stay outward */
    bool winding, normals, u, v;
} xm_flip_options;

bool xm_flip(xm_scene *scene, const xm_flip_options *options, xm_report *report);

typedef enum xm_normals_mode {
    XM_NORMALS_KEEP, /* keep the input's own, and generate those that are missing */
    XM_NORMALS_SMOOTH,
    XM_NORMALS_FLAT,
    XM_NORMALS_NONE
} xm_normals_mode;

typedef struct xm_normals_options {
    xm_normals_mode mode;
    bool use_crease;
    float crease; /* degrees */
} xm_normals_options;

bool xm_normals(xm_scene *scene, const xm_normals_options *options, xm_report *report);
