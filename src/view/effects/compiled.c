/* The file is little-endian words: a signature, a block of names and values with its size, and then
 * the lists of parameters, techniques, strings and shaders. */
#include "view/effects/compiled.h"

#include "base/endian.h"

enum { WORD = 4, ANNOTATION_SIZE = 2 * WORD, STATE_SIZE = 4 * WORD };
static const uint32_t SIGNATURE = 0xFEFF0901;

typedef struct cursor {
    const uint8_t *at;
    size_t left;
    bool overran;
} cursor;

static void skip(cursor *in, uint64_t size)
{
    in->overran |= size > in->left;
    if (in->overran)
        return;
    in->at += size;
    in->left -= (size_t)size;
}

/* Past the end it gives 0. */
static uint64_t next_word(cursor *in)
{
    const uint8_t *word = in->at;
    skip(in, WORD);
    return in->overran ? 0 : load_u32(word);
}

/* Its size comes first, and it is padded to whole words. */
static void skip_block(cursor *in)
{
    skip(in, (next_word(in) + WORD - 1) / WORD * WORD);
}

static void skip_parameter(cursor *in)
{
    skip(in, 3 * WORD); /* its type, value and flags */
    skip(in, next_word(in) * ANNOTATION_SIZE);
}

/* A technique and a pass start alike. Returns the number of the one's passes or the other's states.
 */
static uint64_t skip_head(cursor *in)
{
    skip(in, WORD); /* its name */
    const uint64_t annotations = next_word(in);
    const uint64_t count = next_word(in);
    skip(in, annotations * ANNOTATION_SIZE);
    return count;
}

static void skip_technique(cursor *in)
{
    for (uint64_t passes = skip_head(in); passes > 0 && !in->overran; passes--)
        skip(in, skip_head(in) * STATE_SIZE);
}

static void skip_string(cursor *in)
{
    skip(in, WORD); /* its number */
    skip_block(in);
}

static void skip_shader(cursor *in)
{
    skip(in, 5 * WORD); /* the state that it belongs to */
    skip_block(in);
}

static void skip_each(cursor *in, uint64_t count, void (*skip_one)(cursor *in))
{
    for (; count > 0 && !in->overran; count--)
        skip_one(in);
}

bool effect_is_compiled(const void *bytes, size_t size)
{
    return next_word(&(cursor){bytes, size, false}) == SIGNATURE;
}

bool compiled_effect_is_whole(const void *bytes, size_t size)
{
    cursor in = {bytes, size, false};
    skip(&in, WORD);
    skip_block(&in);
    const uint64_t parameters = next_word(&in);
    const uint64_t techniques = next_word(&in);
    skip(&in, 2 * WORD); /* counts that size no list */
    skip_each(&in, parameters, skip_parameter);
    skip_each(&in, techniques, skip_technique);
    const uint64_t strings = next_word(&in);
    const uint64_t shaders = next_word(&in);
    skip_each(&in, strings, skip_string);
    skip_each(&in, shaders, skip_shader);
    return !in.overran;
}
