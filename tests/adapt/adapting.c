#include "adapt/adapting.h"

typedef struct attempt {
    const xm_scene *scene;
    const xm_adapt_options *options;
} attempt;

xm_scene *load_sample(const char *body)
{
    return owned_scene(xm_load(put_text("in.x", text_file(body).bytes), NULL, NULL));
}

static bool adapt(xm_scene *scene, const xm_adapt_options *options, xm_report *report)
{
    return xm_adapt_textures(scene, options, report) && xm_adapt_motion(scene, options, report) &&
           xm_adapt_structure(scene, options, report);
}

static bool adapt_copy(void *context, xm_report *report)
{
    const attempt *given = context;
    xm_scene *copy = xm_copy(given->scene, report);
    const bool ok = copy && adapt(copy, given->options, report);
    xm_free(copy);
    return ok;
}

static xm_scene *adapt_once(xm_scene *scene, const xm_adapt_options *options)
{
    forget_messages();
    assert_true(adapt(scene, options, test_report()));
    assert_true(xm_validate(scene, test_report()));
    return scene;
}

xm_scene *adapt_with(xm_scene *scene, xm_adapt_options options)
{
    options.threads = 1;
    fail_each_allocation(adapt_copy, &(attempt){scene, &options});
    return adapt_once(scene, &options);
}

xm_scene *adapt_large(const char *body, xm_loader loader)
{
    return adapt_once(load_sample(body), &(xm_adapt_options){.loader = loader});
}

const char *check_saved(const xm_scene *scene, xm_loader loader)
{
    assert_true(xm_save(scene, scratch("out.x"), NULL, NULL));
    return check_path(scratch("out.x"), loader);
}
