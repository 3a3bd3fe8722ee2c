/* The .X grammar as it is read, shared by the files that read each kind of object. Counts drive it,
 * never separators. A function that returns false has left its reason in the reader. */
#ifndef FORMATS_X_READ_READER_H
#define FORMATS_X_READ_READER_H

#include "base/array.h"
#include "formats/x/read/lexer.h"
#include "formats/x/read/read.h"
#include "formats/x/templates.h"
#include "scene/precision.h"

/* The types that the scene has fields for. */
typedef enum x_type {
    X_TYPE_OTHER,
    X_TYPE_REFERENCE,
    X_TYPE_FRAME,
    X_TYPE_MESH,
    X_TYPE_MATERIAL,
    X_TYPE_ANIMATION_SET,
    X_TYPE_TICKS,
    X_TYPE_ANIMATION,
    /* From here on they are parts, which mean something only in the right parent. */
    X_TYPE_KEYS,
    X_TYPE_MATRIX,
    X_TYPE_TEXTURE,
    X_TYPE_LAYERS,
    X_TYPE_LAYER_REPEATS,
    X_TYPE_NORMALS,
    X_TYPE_UVS,
    X_TYPE_COLORS,
    X_TYPE_MATERIAL_LIST,
    X_TYPE_DECLARATION,
    X_TYPE_FVF,
    X_TYPE_ORIGINALS,
    X_TYPE_SKIN_HEADER,
    X_TYPE_BONE,
    X_TYPE_COUNT
} x_type;

typedef struct x_reader x_reader;
typedef struct x_head x_head;

/* Gets an object's head, and reads the rest of it. A reference has no rest. */
typedef bool x_child_reader(x_reader *reader, x_head *head, void *context);

/* An object up to its first value, or a whole reference. */
struct x_head {
    x_type type;
    x_slice type_name, name;
    char guid[XM_GUID_SIZE];
    size_t offset;
    size_t children;              /* read so far */
    size_t stack;                 /* what its ancestors take of D3DX's */
    x_child_reader *read_sibling; /* what reads its parent's children, given sibling_context */
    void *sibling_context;
};

/* What a reference can lead to. Each kind has its own names. */
typedef enum x_target {
    X_TARGET_FRAME,
    X_TARGET_MESH,
    X_TARGET_MATERIAL, /* at the top level */
    X_TARGET_NESTED_MATERIAL,
    X_TARGET_PART, /* at the top level: an index of `loose_parts` */
    X_TARGET_OTHER,
    X_TARGET_COUNT
} x_target;

/* A reference that waits for the end of the file, as it may point forward. */
typedef struct x_link {
    enum { X_LINK_MATERIAL, X_LINK_TRACK, X_LINK_IN_FRAME } kind;
    uint32_t owner, slot; /* a mesh and its material, a set and its track, or a frame */
    x_head head;
    bool forward; /* nothing had the name when the reference was read */
    xm_location location;
} x_link;

/* A top-level part or Animation, which is read again wherever a reference names it. */
typedef struct x_loose_part {
    size_t offset, size;
    x_type parent; /* that it can stand in */
    bool used;
} x_loose_part;

typedef struct x_finding {
    size_t count, offset;
    bool loss;
    char repair[256];
} x_finding;

/* What an inspection has counted so far. */
typedef struct x_census {
    size_t top_objects, objects, string_bytes, templates;
    size_t earlier_materials;        /* those before the open top-level object */
    size_t value_offset, semicolons; /* the last value, and what followed it */
} x_census;

enum { X_DECLARED_CSTRING = 1 /* or UNICODE */, X_DECLARED_WRONG_GUID = 2 };

/* Where a mesh's vertices are spelled, so that their digits can be read again. */
typedef struct x_vertex_run {
    x_lexer start;
    size_t count;
} x_vertex_run;

/* A frame that stands far from its parent's origin, and where the file's own digits put it. */
typedef struct x_far_frame {
    uint32_t frame;
    vector exact;
} x_far_frame;

struct x_reader {
    x_lexer lexer;
    x_line_counter lines;
    const char *path; /* of the file, or NULL if none may be touched */
    const xm_load_options *options;
    xm_scene *scene;
    x_templates templates;
    name_map declared; /* every template of the file, with its X_DECLARED_ flags */

    x_head *object;       /* the innermost open one, or NULL */
    size_t values_offset; /* where its values start */
    size_t depth;
    uint32_t frame; /* the innermost open one, or XM_NONE */
    uint32_t ticks_per_second;
    uint32_t placeholder; /* the material for faces that have none, once there is one */

    name_map targets[X_TARGET_COUNT]; /* by name and by GUID; the first of a name wins */
    LIST(x_link) links;
    LIST(x_loose_part) loose_parts;
    uint64_t copied_bytes;

    LIST(x_vertex_run) vertex_runs;
    const vector *shift; /* if set, it is taken from each vertex before rounding */
    LIST(x_far_frame) far_frames;
    bool frames_exceed_floats;

    bool inspecting;
    bool value_by_value;     /* no value may be taken in bulk, unseen */
    bool recounting;         /* a part is being read again, and its counts are in doubt */
    bool brace_in_character; /* a name may have ended at the second byte of one */
    x_census census;
    x_finding findings[X_QUIRK_COUNT];
    x_finding error; /* with no text, memory ran out */
};

static inline bool x_at(const x_reader *reader, x_lexeme_kind kind)
{
    return reader->lexer.token.kind == kind;
}

static inline bool x_at_number(const x_reader *reader)
{
    return x_at(reader, X_LEXEME_INTEGER) || x_at(reader, X_LEXEME_REAL);
}

static inline bool x_at_value(const x_reader *reader)
{
    return x_at_number(reader) || x_at(reader, X_LEXEME_STRING);
}

static inline size_t x_here(const x_reader *reader)
{
    return reader->lexer.token.offset;
}

/* The arguments for a "%.*s" that quotes a slice. */
#define X_QUOTE(slice) (int)MIN_OF((slice).length, 60), (slice).start ? (slice).start : ""

/* Adds a zeroed item to an array of the scene, whose capacity follows from its count, and returns
 * it. NULL when memory runs out. */
#define X_APPEND(items, count) x_append(&(items), &(count), sizeof *(items))
void *x_append(void *array_pointer, size_t *count, size_t item_size);

/* ---- findings.c ---- */

void x_notice(x_reader *reader, x_quirk quirk, size_t offset);
/* These are also warnings. The text says what is wrong and what the reader makes of it. */
void x_repair(x_reader *reader, x_quirk quirk, size_t offset, const char *format, ...)
    PRINTF_LIKE(4, 5);
void x_drop(x_reader *reader, x_quirk quirk, size_t offset, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* For what only the file's own text holds, which counts in a lossless load alone. */
void x_note_loss(x_reader *reader, x_quirk quirk, size_t offset, const char *text);

#define x_fail(reader, ...) report_failed((x_set_error(reader, __VA_ARGS__), false))
void x_set_error(x_reader *reader, size_t offset, const char *format, ...) PRINTF_LIKE(3, 4);
/* Fails at the token, which is not what was wanted, such as "a number". */
#define x_fail_expecting(reader, wanted) report_failed((x_set_unexpected(reader, wanted), false))
void x_set_unexpected(x_reader *reader, const char *wanted);

xm_location x_locate(x_reader *reader, size_t offset);
/* Sends the findings, and the error if the read failed. The inspector may be NULL. */
void x_report_findings(x_reader *reader, bool failed, const char *file,
                       const x_inspector *inspector, xm_report *report);

/* ---- spelling.c: these only notice quirks ---- */

void x_inspect_file(x_reader *reader, size_t body_offset);
/* In the gap from `offset` up to the token. */
void x_notice_comment(x_reader *reader, size_t offset);
/* The token is the one after `value`. */
void x_inspect_gap(x_reader *reader, const x_lexeme *value, size_t value_end);
void x_inspect_float(x_reader *reader);
void x_inspect_string(x_reader *reader);
void x_inspect_empty_array(x_reader *reader);
/* The token is the one after the matrix. */
void x_inspect_matrix_end(x_reader *reader);
/* The token is the first of `count` vectors. */
void x_inspect_rows(x_reader *reader, size_t count, size_t width);
void x_inspect_guid(x_reader *reader);
/* The token is the head's '{'. */
void x_inspect_head(x_reader *reader, const x_head *head);
void x_count_object(x_reader *reader, x_head *head);
void x_count_template(x_reader *reader, size_t offset);

/* ---- values.c ---- */

typedef LIST(uint32_t) x_integers;

void x_advance(x_reader *reader);
bool x_read_integer(x_reader *reader, uint32_t *value);
/* The size of an array whose items have at least `values_each` values, which must fit the file. */
bool x_read_count(x_reader *reader, const char *items, size_t values_each, size_t *count);
bool x_read_integers(x_reader *reader, uint32_t *values, size_t count);
bool x_read_floats(x_reader *reader, void *values, size_t count);
/* These two allocate the array. It is the caller's to free, even after a failure. */
bool x_read_new_integers(x_reader *reader, uint32_t **values, size_t count);
bool x_read_new_floats(x_reader *reader, void *array_pointer, size_t count);
/* All the integers that follow, of which there are likely to be `expected`. */
bool x_read_integer_run(x_reader *reader, x_integers *values, size_t expected);
bool x_read_matrix(x_reader *reader, xm_matrix *matrix);
/* The offset of the value that stands `index` after the token of `from`. */
size_t x_value_offset(x_lexer from, size_t index);

/* ---- recount.c ---- */

/* Fails if the open object's numbers were written with decimal commas, whatever failed before. */
bool x_rule_out_decimal_commas(x_reader *reader);

/* An object that a model can do without. */
typedef struct x_optional_part {
    bool (*read)(x_reader *reader, void *context); /* its values */
    void (*discard)(void *context);                /* what a failed `read` has left */
    void *context;
} x_optional_part;

/* If the values do not fit their counts, reads them again with x_read_part_count going by those
 * that are there. If that fails too, the part is left out. Each is a warning. */
bool x_read_optional_part(x_reader *reader, const x_optional_part *part);

/* x_read_count for a part's last array, after which come only `values_after` values. */
bool x_read_part_count(x_reader *reader, const char *items, size_t values_each, size_t values_after,
                       size_t *count);
/* How many numbers stand in a row from the token on, or how many of those have a point. */
size_t x_numbers_ahead(x_lexer ahead, bool only_reals);

/* ---- origin.c ---- */

/* Whether the file's numbers can be more exact than floats. */
bool x_has_more_digits(const x_lexer *lexer);
/* Takes three numbers, which are known to be there, and sets *exceeds if one exceeds its float. */
vector x_take_point(x_lexer *lexer, bool *exceeds);
/* Whether the token is a number with digits that its float does not give back. */
bool x_exceeds_float(const x_lexer *lexer);
/* Reads the vertices of a Mesh, less the reader's shift. */
bool x_read_vertices(x_reader *reader, xm_mesh *mesh);
/* Whether rounding has spoilt the vertices that were read, of which it then fills in the survey. */
bool x_is_far_from_origin(const x_reader *reader, precision_survey *survey);
/* Sets *possible if one shift of all vertices moves the whole model alike, and then says how far
 * that is in the scene's space. False when memory runs out. */
bool x_shift_in_scene(const xm_scene *scene, vector shift, vector *moved, bool *possible);

/* ---- far_frames.c ---- */

/* What became of a model's distance from the origin. */
typedef struct x_distance {
    bool is_far; /* so that rounding spoils it, as the survey shows */
    bool centered;
    precision_survey survey;
} x_distance;

bool x_read_frame_matrix(x_reader *reader, uint32_t frame);
/* Judges the frames once all is read, and shifts them if centring was asked for. False when memory
 * runs out. */
bool x_settle_far_frames(x_reader *reader, x_distance *found);

/* ---- colors.c ---- */

/* Scales those that run from 0 to 255. */
void x_scale_material_colors(x_reader *reader, xm_material *material, size_t offset);
void x_scale_vertex_colors(x_reader *reader, xm_mesh *mesh, size_t offset);

/* ---- strings.c ---- */

/* The name may be NULL. False when memory runs out. */
bool x_classify_charset(const char *name, x_charset *charset);
bool x_read_string(x_reader *reader, char **string);

/* ---- syntax.c ---- */

x_type x_type_named(x_slice name);
/* Reads children up to the open object's '}', or the file's end. Values there are too many. */
bool x_read_children(x_reader *reader, x_child_reader *read_child, void *context);
/* Reads those that stand before the open object's first value. */
bool x_read_leading_children(x_reader *reader, x_child_reader *read_child, void *context);
/* Reads the object at the token. */
bool x_read_object(x_reader *reader, x_child_reader *read_child, void *context);
/* A NULL name for an empty slice. */
bool x_copy_name(x_slice name, char **copy);

/* ---- templates.c ---- */

/* The token is the word "template". */
bool x_read_template(x_reader *reader);

/* ---- opaque.c ---- */

/* Keeps the object or reference as it is, in `context`, which is an xm_objects. */
bool x_read_opaque(x_reader *reader, x_head *head, void *context);

/* ---- links.c ---- */

bool x_define(x_reader *reader, x_target kind, const x_head *head, size_t index);
/* What the reference leads to among those of one kind so far, or XM_NONE. */
uint32_t x_look_up(const x_reader *reader, x_target kind, const x_head *reference);
bool x_add_link(x_reader *reader, x_link link);
/* Counts what a reference repeats against the limit. */
bool x_allow_copy(x_reader *reader, uint64_t bytes, size_t offset);
bool x_resolve_links(x_reader *reader);

/* ---- scene.c ---- */

bool x_read_body(x_reader *reader);
/* A child that its parent has no field for. Frames and the like go to the scene, wherever they
 * stand, and the rest to `objects`. */
bool x_read_other(x_reader *reader, x_head *head, xm_objects *objects);
/* Notes that the scene keeps no name for this part. */
void x_forget_name(x_reader *reader, const x_head *head);
/* Passes over a part that its parent already has. */
bool x_skip_repeated(x_reader *reader, x_head *head);

/* ---- material.c ---- */

bool x_read_material(x_reader *reader, const x_head *head, uint32_t *index);
/* Adds a material that the file does not give. */
bool x_add_placeholder(x_reader *reader, x_slice name, uint32_t *index);

/* ---- mesh.c ---- */

bool x_read_mesh(x_reader *reader, const x_head *head);

/* ---- animation.c ---- */

bool x_read_animation_set(x_reader *reader, const x_head *head);
bool x_read_ticks(x_reader *reader, const x_head *head, uint32_t *rate);
/* Gathers the top-level Animations that no set refers to in a set of their own. */
bool x_finish_animations(x_reader *reader);

#endif
