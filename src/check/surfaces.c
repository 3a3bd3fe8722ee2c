/* Winding, normals and degenerate triangles. Surfaces are judged as they are drawn, in world space,
 * where a mirroring frame has already turned their faces. */
#include "base/array.h"
#include "check/checker.h"
#include "check/shell.h"
#include "scene/matrix.h"

typedef struct survey {
    shell sums;
    size_t lit, against; /* triangles with an area and normals; those whose normals oppose them */
    size_t unlit;        /* triangles with a zero normal at a corner */
    size_t flat;         /* triangles with no area */
} survey;

typedef struct surface_check {
    const checker *run;
    xm_matrix *world;
    const xm_vec3 *positions, *normals; /* of the mesh in hand, in world space */
    xm_vec3 *posed;                     /* holds those of a mesh that is moved */

    survey whole;
    size_t surfaces;
    bool has_folds; /* in a mesh without normals */
    findings wound_inward, all_inward, normals_inward, opposed, mixed;
    findings without_normals, zero_normals, collapsed, arealess, slivers, flattened, empty;
} surface_check;

static bool same_point(xm_vec3 a, xm_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Returns whether any triangle has an area. */
static bool find_degenerates(surface_check *state, const xm_mesh *mesh)
{
    size_t collapsed = 0, slivers = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = mesh->indices + 3 * i;
        const xm_vec3 a = mesh->positions[at[0]], b = mesh->positions[at[1]],
                      c = mesh->positions[at[2]];
        const vector facing = vector_facing(vector_of(a), vector_of(b), vector_of(c));
        const bool repeats = at[0] == at[1] || at[1] == at[2] || at[2] == at[0];
        if (!same_point(a, b) && !same_point(b, c) && !same_point(c, a))
            slivers += vector_dot(facing, facing) == 0;
        else if (repeats || mesh->bone_count == 0) /* bones may pull two vertices apart */
            collapsed++;
    }
    if (collapsed == mesh->triangle_count && !mesh->instance)
        findings_add(&state->arealess, mesh->name, mesh->location, 0);
    else if (collapsed > 0 && !mesh->instance)
        findings_add(&state->collapsed, mesh->name, mesh->location, collapsed);
    if (slivers > 0 && !mesh->instance)
        findings_add(&state->slivers, mesh->name, mesh->location, slivers);
    return collapsed + slivers < mesh->triangle_count;
}

static bool pose_mesh(surface_check *state, const xm_mesh *mesh)
{
    state->positions = mesh->positions;
    state->normals = mesh->normals;
    if (mesh->bone_count == 0 && matrix_is_identity(matrix_of_frame(state->world, mesh->frame)))
        return true;
    free(state->posed);
    state->posed = array_new(mesh->vertex_count, 2 * sizeof *state->posed);
    if (!state->posed)
        return false;
    xm_vec3 *normals = mesh->normals ? state->posed + mesh->vertex_count : NULL;
    state->positions = state->posed;
    state->normals = normals;
    return xm_pose_mesh(mesh, state->world, state->posed, normals, NULL);
}

static bool is_zero(xm_vec3 normal)
{
    return same_point(normal, (xm_vec3){0});
}

static survey survey_mesh(const surface_check *state, const xm_mesh *mesh)
{
    const xm_vec3 *positions = state->positions, *normals = state->normals, *own = mesh->normals;
    survey found = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t a = mesh->indices[3 * i], b = mesh->indices[3 * i + 1],
                       c = mesh->indices[3 * i + 2];
        const shell face = shell_of_triangle(vector_of(positions[a]), vector_of(positions[b]),
                                             vector_of(positions[c]));
        shell_add(&found.sums, &face);
        if (face.double_area == 0) {
            found.flat++;
        } else if (normals && (is_zero(own[a]) || is_zero(own[b]) || is_zero(own[c]))) {
            found.unlit++;
        } else if (normals) {
            const vector two = vector_add(vector_of(normals[a]), vector_of(normals[b]));
            found.lit++;
            found.against += vector_dot(vector_add(two, vector_of(normals[c])), face.facing) < 0;
        }
    }
    return found;
}

/* 1 or -1 if the mesh is closed, or nearly so, and faces out or in. Otherwise 0: an open surface
 * has no inside, and a room without a ceiling is no mistake. */
static int find_sense(const surface_check *state, const xm_mesh *mesh, const shell *sums)
{
    const double enclosed = 0.9;
    const int sense = shell_sense(sums);
    if (sense == 0 || shell_open_edges(mesh, state->positions) == 0)
        return sense;
    return shell_winding(mesh, state->positions, shell_center(sums)) * sense > enclosed ? sense : 0;
}

static bool mostly_against(const survey *found)
{
    return 2 * found->against > found->lit;
}

static void blame_inside_out(surface_check *state, const survey *found, const xm_mesh *mesh)
{
    /* Normals that converting makes follow the winding, and so need turning with it. */
    const bool own_normals = found->lit > 0 && !mesh->normal_recipe.generated;
    findings_add(own_normals && mostly_against(found) ? &state->wound_inward : &state->all_inward,
                 mesh->name, mesh->location, 0);
}

/* A few triangles at creases oppose their smoothed normals in any model, so it takes a quarter. */
static void judge(surface_check *state, const xm_mesh *mesh, const survey *found)
{
    const bool opposed = !mesh->normal_recipe.generated && 4 * found->against > found->lit;
    const bool suspect = opposed || shell_sense(&found->sums) < 0;
    const int sense = suspect ? find_sense(state, mesh, &found->sums) : 0;
    if (sense < 0)
        blame_inside_out(state, found, mesh);
    else if (opposed && 4 * found->against < 3 * found->lit)
        findings_add(&state->mixed, mesh->name, mesh->location, found->against);
    else if (opposed)
        findings_add(sense > 0 ? &state->normals_inward : &state->opposed, mesh->name,
                     mesh->location, found->against);
}

static vector facing_of(const xm_mesh *mesh, size_t triangle)
{
    const uint32_t *at = mesh->indices + 3 * triangle;
    return vector_unit(vector_facing(vector_of(mesh->positions[at[0]]),
                                     vector_of(mesh->positions[at[1]]),
                                     vector_of(mesh->positions[at[2]])));
}

/* Where front and back faces share their vertices, no one normal for each can light both. */
static bool find_folds(surface_check *state, const xm_mesh *mesh)
{
    vector *sums = array_zeroed(mesh->vertex_count, sizeof *sums);
    if (!sums)
        return false;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const vector facing = facing_of(mesh, i);
        for (const uint32_t *at = mesh->indices + 3 * i; at < mesh->indices + 3 * i + 3; at++)
            sums[*at] = vector_add(sums[*at], facing);
    }
    size_t folded = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = mesh->indices + 3 * i;
        const vector facing = facing_of(mesh, i);
        const vector sum = vector_add(vector_add(sums[at[0]], sums[at[1]]), sums[at[2]]);
        folded += vector_dot(facing, facing) > 0 && vector_dot(sum, facing) < 1e-3;
    }
    free(sums);
    state->has_folds |= 4 * folded > mesh->triangle_count;
    return true;
}

static bool check_mesh(surface_check *state, const xm_mesh *mesh)
{
    if (mesh->triangle_count == 0) {
        findings_add(&state->empty, mesh->name, mesh->location, 0);
        return true;
    }
    if (!pose_mesh(state, mesh))
        return false;
    const survey found = survey_mesh(state, mesh);
    /* Degenerate triangles are judged as the file has them, which posing may have changed. */
    const bool is_sound = found.flat == 0 && state->positions == mesh->positions;
    const bool has_area = is_sound || find_degenerates(state, mesh);
    if (!mesh->normals && !check_is_imported(state->run)) {
        findings_add(&state->without_normals, mesh->name, mesh->location, 0);
        if (!find_folds(state, mesh))
            return false;
    }
    if (found.unlit > 0)
        findings_add(&state->zero_normals, mesh->name, mesh->location, found.unlit);
    if (has_area && found.sums.double_area == 0)
        findings_add(&state->flattened, mesh->name, mesh->location, 0);

    state->surfaces++;
    shell_add(&state->whole.sums, &found.sums);
    state->whole.lit += found.lit;
    state->whole.against += found.against;
    judge(state, mesh, &found);
    return true;
}

/* Groups and materials often cut one closed object into meshes that are each open. */
static bool check_together(surface_check *state)
{
    const xm_scene *scene = state->run->scene;
    if (state->surfaces < 2 || state->wound_inward.count + state->all_inward.count > 0 ||
        shell_sense(&state->whole.sums) >= 0)
        return true;
    uint64_t open_edges = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        if (!pose_mesh(state, &scene->meshes[i]))
            return false;
        open_edges += shell_open_edges(&scene->meshes[i], state->positions);
    }
    if (open_edges != 0)
        return true;
    for (size_t i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].triangle_count > 0)
            blame_inside_out(state, &state->whole, &scene->meshes[i]);
    state->opposed = (findings){0};
    return true;
}

/* The flips turn every mesh, and making normals anew overrides a flip of them. So the options are
 * chosen together, and each message names only those. */
static void advise_on_winding(const surface_check *state)
{
    const checker *run = state->run;
    /* Beside meshes that are inside out, an open one whose normals oppose it is reversed too. */
    const size_t inside_out = state->wound_inward.count + state->all_inward.count;
    const bool turns = inside_out > 0 && inside_out + state->opposed.count == state->surfaces;
    const bool all_flip = state->all_inward.count == state->surfaces ||
                          state->normals_inward.count == state->surfaces;
    if (turns)
        check_advise(run, ADVISE_FLIP_WINDING);
    if (all_flip)
        check_advise(run, ADVISE_FLIP_NORMALS);
    else if (state->mixed.count + state->normals_inward.count > 0 ||
             (turns && state->all_inward.count > 0))
        check_advise(run, ADVISE_SMOOTH_NORMALS);
}

static bool is_advised(const checker *run, advised_option option)
{
    return run->advice->options & 1U << option;
}

static void report_winding(const surface_check *state)
{
    const checker *run = state->run;
    const bool smooths = is_advised(run, ADVISE_SMOOTH_NORMALS);
    const char *caveat = is_advised(run, ADVISE_FLIP_WINDING) ? "" : ", but the other meshes too";
    const char *normals = smooths ? "--normals smooth" : "--flip-normals";
    check_warning(run, &state->wound_inward, "inside-out", "mesh",
                  "inside out, so its near side is invisible; unless it is a sky or a room, "
                  "--flip-winding turns it%s",
                  caveat);
    check_warning(run, &state->all_inward, "inside-out", "mesh",
                  "inside out, normals and all, which is right only for a sky or a room; "
                  "--flip-winding %s turns it%s",
                  normals, caveat);
    check_warning(run, &state->normals_inward, "bad-normals", "mesh",
                  "the normals point inward, against the winding, so it is lit from the wrong "
                  "side; %s fixes it",
                  normals);
    if (is_advised(run, ADVISE_FLIP_WINDING))
        check_warning(run, &state->opposed, "bad-normals", "mesh",
                      "the normals point against the winding; --flip-winding fixes it");
    else
        check_warning(run, &state->opposed, "bad-normals", "mesh",
                      "the normals point against the winding; --flip-winding fixes it if it is "
                      "invisible from the front, and %s if it is dark",
                      normals);
    check_warning(run, &state->mixed, "bad-normals", "mesh",
                  "the normals of %zu triangle%s point against the winding, which gives dark "
                  "patches or holes; --normals smooth makes them agree",
                  state->mixed.amount, text_plural(state->mixed.amount));
}

static void report_lighting(const surface_check *state)
{
    const checker *run = state->run;
    const bool smooths =
        is_advised(run, ADVISE_SMOOTH_NORMALS) || state->without_normals.count == state->surfaces;
    const char *mode = smooths ? "smooth" : "keep";
    if (state->has_folds && !is_advised(run, ADVISE_SMOOTH_NORMALS)) {
        check_advise(run, ADVISE_CREASE);
        check_note(run, &state->without_normals, "mesh",
                   "no normals, so it is black wherever lighting is on; --crease 60 adds them, "
                   "also where front and back faces share vertices");
    } else {
        check_note(run, &state->without_normals, "mesh",
                   "no normals, so it is black wherever lighting is on; --normals %s adds them",
                   mode);
    }
    if (check_warning(
            run, &state->zero_normals, "bad-normals", "mesh",
            "normals of zero length blacken %zu triangle%s; --normals %s makes those anew",
            state->zero_normals.amount, text_plural(state->zero_normals.amount), mode))
        run->advice->convert = true;
}

static void report_the_rest(const surface_check *state)
{
    const checker *run = state->run;
    const xm_scene *scene = run->scene;
    check_warning(run, &state->flattened, "zero-scale", "mesh",
                  "invisible, as the matrix of a frame or bone scales it to nothing; no option can "
                  "guess the right scale");
    if (check_warning(run, &state->collapsed, "degenerate-triangles", "mesh",
                      "%zu degenerate triangle%s, with two corners at one point; --optimize drops "
                      "them",
                      state->collapsed.amount, text_plural(state->collapsed.amount)))
        check_advise(run, ADVISE_OPTIMIZE);
    check_warning(run, &state->arealess, "degenerate-triangles", "mesh",
                  "every triangle has two corners at one point, so nothing of it is drawn");
    check_note(run, &state->slivers, "mesh",
               "%zu degenerate triangle%s, with all corners on one line; such may close cracks, "
               "so --optimize keeps them",
               state->slivers.amount, text_plural(state->slivers.amount));
    if (state->surfaces > 0 && run->loader == XM_LOADER_WINE) {
        check_report_fixable(run, &state->empty, XM_ERROR, NULL, "mesh",
                             "no faces, so Wine's D3DX refuses the file");
    } else if (state->surfaces > 0) {
        check_note(run, &state->empty, "mesh", "no faces; xmesh convert leaves it out");
    } else if (scene->animation_count > 0 || scene->frame_count > scene->mesh_count) {
        /* Animations and a game's own objects are often shipped without a mesh. */
        report_note(run->report, IN_FILE(scene->path), "there are no faces, so nothing is drawn");
    } else {
        report_warning(run->report, "no-faces", IN_FILE(scene->path),
                       "there are no faces, so nothing is drawn");
    }
}

bool check_surfaces(const checker *run)
{
    const xm_scene *scene = run->scene;
    surface_check state = {.run = run, .world = matrices_at_rest(scene)};
    bool ok = state.world != NULL;
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        ok = check_mesh(&state, &scene->meshes[i]);
    ok = ok && check_together(&state);
    if (ok) {
        if (state.surfaces > 0)
            advise_on_winding(&state);
        report_winding(&state);
        report_lighting(&state);
        report_the_rest(&state);
    }
    free(state.world);
    free(state.posed);
    return ok;
}
