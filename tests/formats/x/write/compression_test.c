/* The compressed encodings are smaller than the plain ones. A round trip cannot show that, since
 * blocks that are merely stored read back just as well. */
#include "support/support.h"

static size_t saved_size(const xm_scene *scene, xm_format format)
{
    size_t size = 0;
    owned(xm_save_memory(scene, &size, &(xm_save_options){.format = format}, test_report()));
    return size;
}

/* The small sphere fits in one block of 32 kB, and the large one takes many. */
static void assert_halves(xm_format plain, xm_format compressed)
{
    for (uint32_t segments = 16; segments <= 128; segments *= 8) {
        const xm_shape_options sphere = {.kind = XM_SHAPE_SPHERE, .segments = {segments}};
        const xm_scene *scene = owned_scene(xm_shape(&sphere, test_report()));
        assert_in_range(saved_size(scene, compressed), 1, saved_size(scene, plain) / 2);
    }
}

TEST(tzip_is_at_most_half_the_size_of_text)
{
    assert_halves(XM_FORMAT_TEXT, XM_FORMAT_TZIP);
}

TEST(bzip_is_at_most_half_the_size_of_binary)
{
    assert_halves(XM_FORMAT_BINARY, XM_FORMAT_BZIP);
}

RUN_CASES(CASE(tzip_is_at_most_half_the_size_of_text),
          CASE(bzip_is_at_most_half_the_size_of_binary))
