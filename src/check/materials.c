/* Materials that hide, blacken or outshine their faces. */
#include "base/array.h"
#include "check/checker.h"

typedef struct material_check {
    const checker *run;
    bool *used, *shows_diffuse; /* of each material */
    findings invisible, black, glaring, glaring_vertices, unmapped, bare;
} material_check;

static bool is_black(xm_color color)
{
    return color.r <= 0 && color.g <= 0 && color.b <= 0;
}

/* Artists go a little above 1 on purpose, to brighten a material. */
static bool is_glaring(xm_color color)
{
    const float most = 2;
    return color.r > most || color.g > most || color.b > most;
}

static bool has_effect(const xm_material *material)
{
    for (size_t i = 0; i < material->objects.count; i++) {
        const char *type = material->objects.items[i].type;
        if (type && text_equal_nocase(type, "EffectInstance"))
            return true;
    }
    return false;
}

/* A mesh's colours stand in for its materials' diffuse ones, a shader has its own, and Blitz3D
 * corrects them. */
static void check_material(material_check *state, const xm_material *material, bool shows_diffuse)
{
    const checker *run = state->run;
    shows_diffuse &= !has_effect(material) && run->loader != XM_LOADER_BLITZ3D;
    if (shows_diffuse && material->diffuse.a <= 0 && !run->materials_reported)
        findings_add(&state->invisible, material->name, material->location, 0);
    if (shows_diffuse && material->texture && is_black(material->diffuse) &&
        is_black(material->emissive))
        findings_add(&state->black, material->name, material->location, 0);
    if (is_glaring(material->diffuse) || is_glaring(material->specular) ||
        is_glaring(material->emissive))
        findings_add(&state->glaring, material->name, material->location, 0);
}

static bool has_uvs(const xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->stream_count; i++)
        if (mesh->streams[i].usage == XM_USAGE_TEXCOORD)
            return true;
    return mesh->uvs != NULL;
}

static void check_mesh(material_check *state, const xm_mesh *mesh)
{
    const xm_material *materials = state->run->scene->materials;
    bool textured = false, bare = false, glaring = false;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t index = mesh->materials[mesh->subsets[i]];
        state->used[index] = true;
        state->shows_diffuse[index] |= !mesh->colors;
        textured |= materials[index].texture != NULL;
        bare |= materials[index].placeholder && !materials[index].name;
    }
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++)
        glaring |= is_glaring(mesh->colors[i]);
    if (textured && !has_uvs(mesh))
        findings_add(&state->unmapped, mesh->name, mesh->location, 0);
    if (bare && !check_is_imported(state->run))
        findings_add(&state->bare, mesh->name, mesh->location, 0);
    if (glaring)
        findings_add(&state->glaring_vertices, mesh->name, mesh->location, 0);
}

static void report_materials(const material_check *state)
{
    const checker *run = state->run;
    check_warning(run, &state->unmapped, "no-uvs", "mesh",
                  "a texture but no UVs, so it shows one colour; export it again with UVs");
    if (check_warning(run, &state->invisible, "invisible-material", "material",
                      "an alpha of 0 makes its faces invisible wherever blending is on; --opaque "
                      "fixes it"))
        check_advise(run, ADVISE_OPAQUE);
    check_warning(run, &state->black, "black-material", "material",
                  "its black colour blackens its texture wherever lighting is on; make the colour "
                  "white");
    check_warning(run, &state->glaring, "color-range", "material",
                  "a colour far above 1, which washes out its shading; colours run from 0 to 1");
    check_warning(run, &state->glaring_vertices, "color-range", "mesh",
                  "vertex colours far above 1, which show as white; colours run from 0 to 1");
    check_note(run, &state->bare, "mesh",
               "no material, so each loader picks a colour; xmesh convert gives it a grey one, "
               "and --texture a texture");
}

bool check_materials(const checker *run)
{
    const xm_scene *scene = run->scene;
    material_check state = {.run = run,
                            .used = array_zeroed(scene->material_count, sizeof(bool)),
                            .shows_diffuse = array_zeroed(scene->material_count, sizeof(bool))};
    bool ok = state.used && state.shows_diffuse;
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        if (!scene->meshes[i].instance)
            check_mesh(&state, &scene->meshes[i]);
    for (size_t i = 0; ok && i < scene->material_count; i++)
        if (state.used[i])
            check_material(&state, &scene->materials[i], state.shows_diffuse[i]);
    ok = ok && check_textures(run, state.used);
    if (ok)
        report_materials(&state);
    free(state.used);
    free(state.shows_diffuse);
    return ok;
}
