#include "view/fake_effects.h"

#include "scene/matrix.h"

#include <string.h>

struct effect_runtime {
    device *gpu;
};

struct effect_program {
    const fake_variable *variables;
};

struct effect_layout {
    effect_element elements[EFFECT_MOST_ELEMENTS];
    size_t count;
};

fake_effect_state fake_effects;

effect_runtime *effect_runtime_open(device *gpu, const char **obstacle)
{
    static effect_runtime runtime;
    runtime.gpu = gpu;
    *obstacle = "there is no D3DX";
    return fake_effects.available ? &runtime : NULL;
}

void effect_runtime_close(effect_runtime *runtime)
{
    runtime->gpu = NULL;
}

xm_matrix effect_runtime_projection(const effect_runtime *runtime)
{
    (void)runtime;
    return MATRIX_IDENTITY;
}

static bool read_source(effect_sources *sources, const char *text, xm_report *report)
{
    const char *failure = strstr(text, "fail "), *include = strstr(text, "#include \"");
    if (failure)
        return !effect_sources_report(sources, failure + strlen("fail "), report);
    if (!include)
        return true;
    include += strlen("#include \"");
    char *name = text_slice(include, strcspn(include, "\""));
    const effect_source *file = name ? effect_sources_enter(sources, name, text) : NULL;
    free(name);
    if (!file)
        return report_error(report, NOWHERE, "cannot include");
    const bool ok = read_source(sources, file->text, report);
    effect_sources_leave(sources);
    return ok;
}

static effect_class class_of(const fake_variable *listed)
{
    if (listed->rows > 1)
        return CLASS_MATRIX;
    if (listed->columns == 0)
        return CLASS_TEXTURE;
    return listed->columns > 1 ? CLASS_VECTOR : CLASS_SCALAR;
}

static bool declare(effect_interface *declared, const fake_variable *listed)
{
    if (!LIST_RESERVE(declared->variables, 1))
        return false;
    effect_variable *variable = &declared->variables.items[declared->variables.count++];
    *variable = (effect_variable){.name = text_copy(listed->name),
                                  .semantic = listed->semantic,
                                  .kind = class_of(listed),
                                  .type = listed->type,
                                  .shape = listed->shape,
                                  .handle = listed};
    for (size_t i = 0; i < COUNT_OF(listed->annotations) && listed->annotations[i].name; i++)
        if (!LIST_PUSH(variable->annotations, listed->annotations[i]))
            return false;
    if (variable->kind == CLASS_TEXTURE)
        return variable->name != NULL;
    variable->columns = listed->columns;
    variable->rows = MAX_OF(listed->rows, 1);
    variable->elements = MAX_OF(listed->elements, 1);
    variable->initial = array_copy(listed->initial, variable_size(variable), sizeof(float));
    return variable->name && variable->initial;
}

effect_program *effect_program_new(effect_runtime *runtime, effect_sources *sources,
                                   effect_interface *declared, xm_report *report)
{
    static const char *const techniques[] = {"Fine", "Plain"};
    (void)runtime;
    fake_effects.compiles++;
    if (!read_source(sources, sources->files.items[0].text, report))
        return NULL;
    declared->takes_tangents = fake_effects.takes_tangents;
    bool ok = true;
    for (size_t i = 0; ok && i < fake_effects.variable_count; i++)
        ok = declare(declared, &fake_effects.variables[i]);
    for (size_t i = 0; ok && !fake_effects.has_no_technique && i < COUNT_OF(techniques); i++)
        ok = LIST_PUSH(declared->techniques, techniques[i]) &&
             LIST_PUSH(declared->technique_handles, techniques[i]);
    effect_program *program =
        ok ? array_copy(&(effect_program){fake_effects.variables}, 1, sizeof *program) : NULL;
    if (!program)
        report_no_memory(report);
    return program;
}

void effect_program_free(effect_program *program)
{
    free(program);
}

bool effect_program_uses(const effect_program *program, const effect_variable *variable,
                         const void *technique)
{
    (void)program, (void)technique;
    return !((const fake_variable *)variable->handle)->unused;
}

static size_t index_of(const effect_program *program, const effect_variable *variable)
{
    return (size_t)((const fake_variable *)variable->handle - program->variables);
}

void effect_program_set_numbers(effect_program *program, const effect_variable *variable,
                                const float *numbers)
{
    memcpy(fake_effects.numbers[index_of(program, variable)], numbers,
           variable_size(variable) * sizeof *numbers);
}

void effect_program_set_texture(effect_program *program, const effect_variable *variable,
                                const device_texture *texture)
{
    fake_effects.textures[index_of(program, variable)] = texture;
}

/* It takes any file that starts as a DDS does, and makes of it a texture of one red pixel. */
device_texture *effect_texture_decode(effect_runtime *runtime, texture_shape shape,
                                      const void *bytes, size_t size)
{
    (void)shape;
    if (size < 4 || memcmp(bytes, "DDS ", 4) != 0)
        return NULL;
    return device_texture_new(runtime->gpu, &(image){1, 1, (uint8_t[]){255, 0, 0, 255}}, 1);
}

/* The texture has the first pixel of the picture. A cube is 2 wide, and a volume 4. */
device_texture *effect_texture_new(effect_runtime *runtime, texture_shape shape, size_t side,
                                   const uint8_t *pixels)
{
    (void)side;
    return device_texture_new(runtime->gpu,
                              &(image){shape == SHAPE_CUBE ? 2 : 4, 1, (uint8_t *)pixels}, 1);
}

effect_layout *effect_layout_new(effect_runtime *runtime, const effect_element *elements,
                                 size_t count)
{
    (void)runtime;
    effect_layout made = {.count = count};
    memcpy(made.elements, elements, count * sizeof *elements);
    return array_copy(&made, 1, sizeof made);
}

void effect_layout_free(effect_layout *layout)
{
    free(layout);
}

void effect_program_draw(effect_program *program, const void *technique, const device_style *style,
                         const effect_transforms *transforms, const effect_geometry *geometry)
{
    (void)program, (void)style, (void)transforms;
    fake_effects.draws++;
    fake_effects.technique = technique;
    fake_effects.geometry = *geometry;
    fake_effects.element_count = geometry->layout->count;
    memcpy(fake_effects.elements, geometry->layout->elements, sizeof fake_effects.elements);
}
