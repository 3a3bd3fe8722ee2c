/* Long runs of numbers in text, on all cores. Where a run ends is not known beforehand, so workers
 * parse the pieces ahead on trust, and a piece counts only if all before it held plain numbers. */
#include "base/array.h"
#include "base/number.h"
#include "base/parallel.h"
#include "formats/x/read/lexer.h"

#include <math.h>

enum {
    PIECE_SIZE = 128 << 10,
    PIECE_VALUES = PIECE_SIZE / 2,
    VALUE_SIZE = 4,
    /* A run must start with this many plain numbers, so that a list with a comment on every line
     * does not start threads for each. */
    TRIAL_VALUES = 4096,
    LEAST_SHARED_VALUES = 1 << 16
};

static const bool is_gap[256] = {
    ['\t'] = true, ['\n'] = true, ['\r'] = true, [' '] = true, [','] = true, [';'] = true};

/* Numbers that start from `at` up to `stop`, going into `values`. */
typedef struct stretch {
    const char *at, *stop;
    char *values;
    size_t count, limit;
} stretch;

static inline const char *parse_integer(const char *at, void *value)
{
    const uint64_t digits = digits_load(at);
    const unsigned count = digits_count(digits);
    if (count == 0)
        return NULL;
    uint64_t number = digits_leading_value(digits, count);
    at += count;
    for (int more = 0; count == 8 && more < 2 && text_is_digit(*at); more++)
        number = number * 10 + (uint64_t)(*at++ - '0');
    memcpy(value, &(uint32_t){(uint32_t)number}, VALUE_SIZE);
    return number <= UINT32_MAX ? at : NULL;
}

static inline const char *parse_real(const char *at, void *value)
{
    float real = 0;
    at = number_parse_float(at, &real);
    memcpy(value, &real, VALUE_SIZE);
    return isfinite(real) ? at : NULL;
}

static inline __attribute__((always_inline)) void parse_numbers(stretch *part, bool reals)
{
    const char *at = part->at, *const stop = part->stop;
    char *out = part->values + part->count * VALUE_SIZE;
    const char *const full = part->values + part->limit * VALUE_SIZE;
    while (out < full) {
        while (is_gap[(unsigned char)*at] && at < stop)
            at++;
        if (at >= stop)
            break;
        const char *end = reals ? parse_real(at, out) : parse_integer(at, out);
        if (!end || !is_gap[(unsigned char)*end])
            break;
        at = end + 1;
        out += VALUE_SIZE;
    }
    part->at = at;
    part->count = (size_t)(out - part->values) / VALUE_SIZE;
}

/* Stops at `stop`, at the limit, or in front of anything but a plain number. */
static void parse_stretch(stretch *part, x_lexeme_kind kind)
{
    if (kind == X_LEXEME_REAL)
        parse_numbers(part, true);
    else
        parse_numbers(part, false);
}

typedef struct shared_run {
    stretch *whole;
    const char *start;
    x_lexeme_kind kind;
    char *scratch; /* PIECE_VALUES for each worker */
    stretch pieces[PARALLEL_MAX_WORKERS];
} shared_run;

/* Pieces meet in a gap, so that no number is divided. */
static const char *piece_start(const shared_run *run, size_t piece)
{
    const char *end = run->whole->stop;
    const char *at = run->start + MIN_OF(piece * PIECE_SIZE, (size_t)(end - run->start));
    while (piece > 0 && at < end && !is_gap[(unsigned char)*at])
        at++;
    return at;
}

static bool parse_piece(void *context, size_t piece, unsigned worker)
{
    shared_run *run = context;
    run->pieces[worker] = (stretch){
        .at = piece_start(run, piece),
        .stop = piece_start(run, piece + 1),
        .values = run->scratch + (size_t)worker * PIECE_VALUES * VALUE_SIZE,
        .limit = PIECE_VALUES,
    };
    parse_stretch(&run->pieces[worker], run->kind);
    return true;
}

static bool keep_piece(void *context, size_t piece, unsigned worker)
{
    (void)piece;
    const shared_run *run = context;
    const stretch *part = &run->pieces[worker];
    stretch *whole = run->whole;
    if (part->count > whole->limit - whole->count)
        return false;
    memcpy(whole->values + whole->count * VALUE_SIZE, part->values, part->count * VALUE_SIZE);
    whole->count += part->count;
    whole->at = part->at;
    return part->at >= part->stop;
}

/* Takes whole pieces only. With one core, or no memory to spare, it takes none. */
static void share_stretch(stretch *whole, x_lexeme_kind kind, unsigned threads)
{
    const size_t pieces = (size_t)(whole->stop - whole->at) / PIECE_SIZE + 1;
    const unsigned workers = parallel_workers(
        threads, MIN_OF(pieces, (whole->limit - whole->count) / (LEAST_SHARED_VALUES / 2)));
    shared_run run = {.whole = whole, .start = whole->at, .kind = kind};
    run.scratch = workers > 1 ? array_new(workers, (size_t)PIECE_VALUES * VALUE_SIZE) : NULL;
    if (run.scratch)
        parallel_ordered(workers, pieces, parse_piece, keep_piece, &run);
    free(run.scratch);
}

size_t x_text_take_run(x_lexer *lexer, x_lexeme_kind kind, void *values, size_t limit)
{
    if (lexer->token.kind != X_LEXEME_INTEGER && lexer->token.kind != X_LEXEME_REAL)
        return 0;
    stretch whole = {.at = lexer->bytes + lexer->token.offset,
                     .stop = lexer->bytes + lexer->size,
                     .values = values,
                     .limit = MIN_OF(limit, TRIAL_VALUES)};
    parse_stretch(&whole, kind);
    if (whole.count == TRIAL_VALUES) {
        whole.limit = limit;
        if (limit - whole.count >= LEAST_SHARED_VALUES)
            share_stretch(&whole, kind, lexer->threads);
        parse_stretch(&whole, kind);
    }
    if (whole.count > 0)
        x_lexer_seek(lexer, (size_t)(whole.at - lexer->bytes));
    return whole.count;
}
