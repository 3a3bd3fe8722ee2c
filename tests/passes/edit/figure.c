#include "passes/edit/figure.h"

#include "base/buffer.h"
#include "passes/edit/names.h"

#define MOVED(x, y) "1,0,0,0, 0,1,0,0, 0,0,1,0, " #x "," #y ",0,1;;"
#define PLAIN "1;1;1;1;; 0; 0;0;0;; 0;0;0;; "

/* clang-format off */
const char figure_text[] =
    "xof 0303txt 0032\n"
    "Material Skin { " PLAIN "TextureFilename { \"maps/skin.png\"; } }\n"
    "Material Cloth { " PLAIN "TextureFilename { \"cloth.png\"; }\n"
    "  EffectInstance { \"shine.fx\"; EffectParamString { \"Bumps\"; \"bumps.png\"; } } }\n"
    "Material Wood { " PLAIN "}\n"
    "Frame Hips { Frame Arm { FrameTransformMatrix { " MOVED(0, 2) " }\n"
    "  Frame Hand { FrameTransformMatrix { " MOVED(0, 2) " } } } }\n"
    "Frame Crate { FrameTransformMatrix { " MOVED(5, 0) " } { Hand }\n"
    "  Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList { 1; 1; 0; { Wood } } } }\n"
    "Mesh Body { 4; 0;0;0;, 0;2;0;, 1;0;0;, 0;5;0;; 2; 3;0,1,2;, 3;1,3,2;;\n"
    "  MeshNormals { 1; 0;0;-1;; 2; 3;0,0,0;, 3;0,0,0;; }\n"
    "  MeshTextureCoords { 4; 0;0;, 0;1;, 1;0;, 1;1;; }\n"
    "  MeshVertexColors { 1; 0; 1;0;0;1;;; }\n"
    "  MeshMaterialList { 2; 2; 0,1; { Skin } { Cloth } }\n"
    "  SkinWeights { \"Hips\"; 2; 0,2; 1,1; " MOVED(0, 0) " }\n"
    "  SkinWeights { \"Arm\"; 2; 1,3; 1,0.25; " MOVED(0, -2) " }\n"
    "  SkinWeights { \"Hand\"; 1; 3; 0.75; " MOVED(0, -4) " } }\n"
    "AnimTicksPerSecond { 10; }\n"
    "AnimationSet Wave { Animation { { Arm } AnimationKey { 0; 2;\n"
    "  0;4;1,0,0,0;;, 20;4;0.7071068,0,0,-0.7071068;;; } } }\n"
    "AnimationSet Jump { Animation { { Hips } AnimationKey { 2; 2; 0;3;0,0,0;;, 10;3;0,3,0;;; } }\n"
    "  Animation { { Arm } AnimationKey { 1; 1; 0;3;1,1,1;;; } } }\n";
/* clang-format on */

xm_scene *figure(void)
{
    xm_scene *scene = load_text(figure_text);
    forget_messages();
    return scene;
}

const xm_animation *clip_of(const xm_scene *scene, const char *name)
{
    for (size_t i = 0; name && i < scene->animation_count; i++)
        if (strcmp(scene->animations[i].name, name) == 0)
            return &scene->animations[i];
    assert_null(name);
    return NULL;
}

static double rounded(float value)
{
    return round(value * 1000.0) / 1000 + 0;
}

const char *box_at(const xm_scene *scene, const char *clip, double seconds)
{
    xm_measures box;
    assert_true(xm_validate(scene, test_report()));
    assert_true(xm_measure_pose(scene, clip_of(scene, clip), seconds, &box, test_report()));
    return owned(text_format("%g %g %g to %g %g %g", rounded(box.min.x), rounded(box.min.y),
                             rounded(box.min.z), rounded(box.max.x), rounded(box.max.y),
                             rounded(box.max.z)));
}

const char *names_of(const xm_scene *scene, xm_kind kind)
{
    assert_true(xm_validate(scene, test_report()));
    buffer names = {0};
    for (size_t i = 0; i < part_count(scene, kind); i++) {
        const char *name = *part_name(scene, kind, i);
        buffer_format(&names, "%s%s", i ? " " : "", name ? name : "-");
    }
    return owned(buffer_take(&names));
}

xm_scene *saved_and_loaded(const xm_scene *scene)
{
    const char *text = x_text_of(scene);
    forget_messages();
    xm_scene *loaded = load_text(text);
    assert_lacks(test_messages(), "nothing is called");
    return loaded;
}

typedef struct trial {
    const xm_scene *scene;
    bool (*edit)(xm_scene *, xm_report *);
} trial;

static bool attempt(void *context, xm_report *report)
{
    const trial *wanted = context;
    xm_scene *copy = xm_copy(wanted->scene, report);
    const bool ok = copy && wanted->edit(copy, report);
    assert_true(!copy || xm_validate(copy, NULL));
    xm_free(copy);
    return ok;
}

void fail_each_in_edit(const xm_scene *scene, bool (*edit)(xm_scene *copy, xm_report *report))
{
    fail_each_allocation(attempt, &(trial){scene, edit});
}
