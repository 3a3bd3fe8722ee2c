/* Command lines. One table of options gives the parsing, the --help and the hints; the manual and
 * the completion are tested against that --help.
 *
 *     command_line line = {.program = "xmesh shape", .operands_usage = "NAME", ...};
 *     OPTIONS_ADD(&line, "Size",
 *                 {"radius", "R", "of a sphere", .reals = &radius, .positive = true},
 *                 {"segments", "N[,M]", "around, and along", .wholes = segments, .least = 3},
 *                 {"cap", "flat|round", "a cylinder's ends", .choice = &cap},
 *                 {"smooth", NULL, "blend the normals", .given = &smooth});
 *     if (!options_parse(&line, argc, argv))
 *         return line.status;
 */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "base/array.h"
#include "base/buffer.h"

#include <stdint.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

struct command_line;

/* At most one of text, take, choice, reals, doubles and wholes is set. What is not given is left as
 * it was. */
typedef struct option {
    const char *name; /* without the dashes */
    /* What --help shows for the value, or NULL for a flag. It is also the grammar of numbers: "WxH"
     * and "MIN:MAX" take two, "S|X,Y,Z" takes three or repeats one, and "N[,M]" takes one or two.
     * FILE, IMAGE and DIR are completed as such. */
    const char *value;
    const char *help; /* lower case, with no final stop; it is wrapped for you */
    bool *given;      /* becomes true when the option appears */

    const char **text;
    size_t *text_count; /* makes the option repeatable: `text` is then an array of `most` */

    /* For a value with a grammar of its own, or whose place among the options matters. It is called
     * each time the option appears, and is false after an options_error. */
    bool (*take)(const struct command_line *line, const char *value, void *context);
    void *context;

    unsigned *choice;    /* or an enum: becomes `first_choice` + the place of the word given */
    const char *choices; /* "a|b|c", where that is too long to be the `value` */
    unsigned first_choice;

    float *reals;
    double *doubles;
    uint32_t *wholes;
    double least, most; /* both 0 for any number; `most` alone 0 for no upper limit */
    bool positive, not_negative;

    char letter;
    bool optional;   /* the value may be left out, and so needs its '=' */
    bool incidental; /* it has no bearing on the bytes written, so --update ignores it */

    const char *heading, *argument; /* private: its group, and its value as typed */
} option;

enum { OPTIONS_MAX = 128 };

typedef struct command_line {
    const char *program;        /* "xmesh convert" */
    const char *operands_usage; /* "INPUT..." */
    const char *about;          /* a paragraph; it is wrapped for you */
    const char *examples;       /* whole lines, each ending in \n; they are indented for you */
    const char *common;         /* the names of the options that -h shows, between spaces */
    bool operands_optional;

    option options[OPTIONS_MAX];
    size_t option_count;
    uint32_t sequence; /* private: a checksum of the repeatable options, in their order */

    /* The results. The operands are gathered at the front of argv. */
    char **operands;
    size_t operand_count;
    int status;
} command_line;

/* Adds options under a heading of --help. Groups of one heading are shown together. */
#define OPTIONS_ADD(line, heading, ...)                                                            \
    options_add(line, heading, (const option[]){__VA_ARGS__},                                      \
                COUNT_OF(((const option[]){__VA_ARGS__})))
void options_add(command_line *line, const char *heading, const option *options, size_t count);

/* Parses argv[1] onwards. False means "exit with line->status": it has printed the help, the
 * version or what is wrong. */
bool options_parse(command_line *line, int argc, char **argv);

/* Whether the option of that name appeared. */
bool options_given(const command_line *line, const char *name);

/* Sets an option as if it had been given, unless it was. `value` is NULL for a flag, and must last.
 * Returns whether it was set, which it is not if the command has no such option. */
bool options_default(command_line *line, const char *name, const char *value);

/* Prints a mistake that the table cannot see, with a pointer to --help. Returns EXIT_USAGE. */
int options_error(const command_line *line, const char *format, ...) PRINTF_LIKE(2, 3);

/* The place of an operand among "a|b|c". Otherwise -1, after an options_error with a hint; `what`
 * is a noun such as "shape". */
int options_choose(const command_line *line, const char *what, const char *word,
                   const char *choices);

/* Adds the options that bear on the bytes written, in a form that ignores their order. */
void options_fingerprint(const command_line *line, buffer *out);

#endif
