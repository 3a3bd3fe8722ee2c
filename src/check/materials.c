/* Textures that will not be found, and materials that hide or blacken their faces. */
#include "base/array.h"
#include "base/finder.h"
#include "base/name_map.h"
#include "base/path.h"
#include "check/checker.h"
#include "scene/references.h"

#include <assert.h>
#include <string.h>

typedef struct material_check {
    const checker *run;
    char *folder; /* of the model, or NULL if no textures were looked for */
    finder search;
    name_map textures; /* those seen so far */
    findings missing, astray, invisible, black, unmapped, bare;
} material_check;

/* xmesh also tries the bare name beside the model, which a game may not. */
static bool path_leads_there(material_check *state, const char *written)
{
    char *spelled = finder_spell(&state->search, written);
    char *found = spelled ? finder_find(&state->search, state->folder, spelled) : NULL;
    const bool leads = found != NULL;
    free(spelled);
    free(found);
    return leads;
}

static bool check_texture(material_check *state, const reference *file)
{
    const checker *run = state->run;
    const char *written = *file->written;
    if (!state->folder || name_map_get(&state->textures, written) != XM_NONE)
        return true;
    if (!*file->found && !run->materials_reported)
        findings_add(&state->missing, written, file->material->location, 0);
    if (*file->found && !check_is_imported(run) && !path_leads_there(state, written))
        findings_add(&state->astray, written, file->material->location, 0);
    return !state->search.failed && name_map_set(&state->textures, written, 0);
}

static bool is_black(xm_color color)
{
    return color.r <= 0 && color.g <= 0 && color.b <= 0;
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
static bool check_material(material_check *state, size_t index, bool shows_diffuse)
{
    const checker *run = state->run;
    assert(index < run->scene->material_count);
    const xm_material *material = &run->scene->materials[index];
    shows_diffuse &= !has_effect(material) && run->loader != XM_LOADER_BLITZ3D;
    if (shows_diffuse && material->diffuse.a <= 0 && !run->materials_reported)
        findings_add(&state->invisible, material->name, material->location, 0);
    if (shows_diffuse && material->texture && is_black(material->diffuse) &&
        is_black(material->emissive))
        findings_add(&state->black, material->name, material->location, 0);
    for (reference file = references_of_material(run->scene, index); reference_next(&file);)
        if (!check_texture(state, &file))
            return false;
    return true;
}

static bool has_uvs(const xm_mesh *mesh)
{
    for (size_t i = 0; i < mesh->stream_count; i++)
        if (mesh->streams[i].usage == XM_USAGE_TEXCOORD)
            return true;
    return mesh->uvs != NULL;
}

enum { USED = 1, SHOWS_DIFFUSE = 2 };

static void mark_uses(material_check *state, const xm_mesh *mesh, unsigned char *uses)
{
    const xm_material *materials = state->run->scene->materials;
    bool textured = false, bare = false;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t index = mesh->materials[mesh->subsets[i]];
        uses[index] |= mesh->colors ? USED : USED | SHOWS_DIFFUSE;
        textured |= materials[index].texture != NULL;
        bare |= materials[index].placeholder && !materials[index].name;
    }
    if (textured && !has_uvs(mesh))
        findings_add(&state->unmapped, mesh->name, mesh->location, 0);
    if (bare && !check_is_imported(state->run))
        findings_add(&state->bare, mesh->name, mesh->location, 0);
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 128)
        text++;
    return *text == '\0';
}

static void report_materials(const material_check *state)
{
    const checker *run = state->run;
    const char *missing = state->missing.count > 0 ? state->missing.first_name : "";
    check_report(
        run, &state->missing, XM_WARNING, "texture", "cannot find it; put it beside the model%s%s",
        !run->load->charset && !is_ascii(missing) ? " or give the --charset of its name" : "",
        strpbrk(missing, "/\\") ? ", and --textures name makes the path lead there" : "");
    check_report(run, &state->astray, XM_WARNING, "texture",
                 "it is beside the model, not where this path leads; --textures relative fixes the "
                 "path");
    check_report(run, &state->unmapped, XM_WARNING, "mesh",
                 "a texture but no UVs, so it shows one colour; export it again with UVs");
    check_report(
        run, &state->invisible, XM_WARNING, "material",
        "an alpha of 0 makes its faces invisible wherever blending is on; --opaque fixes it");
    check_report(run, &state->black, XM_WARNING, "material",
                 "its black colour blackens its texture wherever lighting is on; make the colour "
                 "white");
    check_report(run, &state->bare, XM_NOTE, "mesh",
                 "no material, so each loader picks a colour; xmesh convert gives it a grey one, "
                 "and --texture a texture");
}

bool check_materials(const checker *run)
{
    const xm_scene *scene = run->scene;
    material_check state = {.run = run,
                            .folder = scene->path ? path_folder(scene->path) : NULL,
                            .search = finder_start(run->load)};
    unsigned char *uses = array_zeroed(scene->material_count, sizeof *uses);
    bool ok = uses && (state.folder || !scene->path);
    for (size_t i = 0; ok && i < scene->mesh_count; i++)
        if (!scene->meshes[i].instance)
            mark_uses(&state, &scene->meshes[i], uses);
    for (size_t i = 0; ok && i < scene->material_count; i++)
        ok = !uses[i] || check_material(&state, i, uses[i] & SHOWS_DIFFUSE);
    if (ok)
        report_materials(&state);
    free(uses);
    free(state.folder);
    finder_end(&state.search);
    name_map_free(&state.textures);
    return ok;
}
