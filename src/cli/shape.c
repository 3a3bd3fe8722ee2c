/* `xmesh shape`: the built-in shapes, through the shared pipeline. */
#include "cli/build/pipeline.h"
#include "cli/commands.h"

/* In the order of xm_shape_kind. */
#define SHAPE_NAMES "box|cylinder|sphere|teapot|torus"

static xm_scene *make_shape(task *current, void *context)
{
    return xm_shape(context, current->job->report);
}

/* The option that was given and means nothing to the shape, or NULL. */
static const char *stray_option(const command_line *line, xm_shape_kind kind)
{
    const struct {
        const char *name;
        bool applies;
    } sizes[] = {{"size", kind == XM_SHAPE_BOX},
                 {"radius", kind != XM_SHAPE_BOX},
                 {"length", kind == XM_SHAPE_CYLINDER},
                 {"tube-radius", kind == XM_SHAPE_TORUS}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (!sizes[i].applies && options_given(line, sizes[i].name))
            return sizes[i].name;
    return NULL;
}

static int run(const command_line *line, const pipeline_settings *settings, xm_shape_options shape,
               const float size[static 3])
{
    const char *name = line->operands[0];
    if (line->operand_count > 1)
        return options_error(line, "expected one shape, but '%s' follows '%s'", line->operands[1],
                             name);
    const int kind = options_choose(line, "shape", name, SHAPE_NAMES);
    if (kind < 0)
        return EXIT_USAGE;
    shape.kind = (xm_shape_kind)kind;
    shape.size = (xm_vec3){size[0], size[1], size[2]};
    const char *stray = stray_option(line, shape.kind);
    if (stray)
        return options_error(line, "a %s has no --%s; %s", name, stray,
                             kind == XM_SHAPE_BOX
                                 ? "give its --size"
                                 : "give its --radius, or stretch it with --scale");
    return pipeline_run(settings, line, &(scene_maker){.make = make_shape, .context = &shape});
}

int command_shape(int argc, char **argv)
{
    command_line line = {
        .program = "xmesh shape",
        .operands_usage = SHAPE_NAMES,
        .about = "Makes a shape about the origin, with Y up, outward normals and UVs, and writes "
                 "it to NAME.x.",
        .common = "size radius segments texture output",
        .examples = "xmesh shape teapot\n"
                    "xmesh shape box --size 4,1,2 --texture crate.png -o crate.x\n"
                    "xmesh shape sphere --radius 500 --flip-winding --flip-normals -o sky.x\n"
                    "xmesh shape torus --tube-radius 0.4 --segments 96,48 --lod 3\n",
    };
    xm_shape_options shape = {0};
    float size[3] = {0};
    pipeline_settings settings = {0};
    OPTIONS_ADD(
        &line, "Shape",
        {"size", "S|X,Y,Z", "of a box (default 1)", .reals = size, .positive = true},
        {"radius", "R", "of a cylinder, a sphere, a torus's ring or a teapot's body (default 1)",
         .reals = &shape.radius, .positive = true},
        {"length", "L", "of a cylinder (default twice the radius)", .reals = &shape.length,
         .positive = true},
        {"tube-radius", "R", "of a torus (default a quarter of the radius)",
         .reals = &shape.tube_radius, .positive = true},
        {"segments", "N[,M]",
         "around the Y axis, and along it (default: cylinder 32,1; sphere and torus 32,16; each "
         "side of a box 1,1; each patch of a teapot 8,8)",
         .wholes = shape.segments, .least = 1});
    const int status = pipeline_parse(&line, &settings, argc, argv)
                           ? run(&line, &settings, shape, size)
                           : line.status;
    pipeline_free(&settings);
    return status;
}
