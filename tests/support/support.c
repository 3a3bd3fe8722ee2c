/* Ownership, assertions, messages and random numbers. */
#include "support/support.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/path.h"
#include "base/warnings.h"
#include "support/internal.h"

#include <math.h>
#include <string.h>

static LIST(void *) blocks;
static LIST(xm_scene *) scenes;
static buffer messages;
static xm_report report;

void *owned(void *block)
{
    assert_non_null(block);
    assert_true(LIST_PUSH(blocks, block));
    return block;
}

xm_scene *owned_scene(xm_scene *scene)
{
    if (!scene)
        print_error("%s", test_messages());
    assert_non_null(scene);
    assert_true(LIST_PUSH(scenes, scene));
    return scene;
}

int support_clean_up(void **state)
{
    (void)state;
    stop_failing_allocations();
    remove_scratch_folder();
    while (scenes.count)
        xm_free(scenes.items[--scenes.count]);
    while (blocks.count)
        free(blocks.items[--blocks.count]);
    forget_messages();
    return 0;
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    print_error("expected %s\"%s\" in:\n%.900s\n", wanted ? "" : "no ", part, text ? text : "NULL");
    _fail(file, line);
}

static void record(const xm_message *message, void *user)
{
    static const char *const severities[] = {"note", "warning", "error"};
    (void)user;
    if (message->severity == XM_WARNING &&
        !(message->id && warning_is_known(message->id, strlen(message->id))))
        fail_msg("base/warnings.c lacks the ID of: %s", message->text);
    if (message->file)
        buffer_format(&messages, "%s:", path_name(message->file));
    if (message->location.line)
        buffer_format(&messages, "%zu:%zu:", message->location.line, message->location.column);
    buffer_format(&messages, " %s: %s\n", severities[message->severity], message->text);
}

xm_report *test_report(void)
{
    report.on_message = record;
    return &report;
}

const char *test_messages(void)
{
    return messages.bytes ? messages.bytes : "";
}

void forget_messages(void)
{
    buffer_free(&messages);
    report = (xm_report){.on_message = record};
}

/* SplitMix64. */
uint32_t random_next(uint64_t *seed)
{
    uint64_t mixed = *seed += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)(mixed >> 32);
}

float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)(random_next(seed) >> 8) / (1 << 24);
}
