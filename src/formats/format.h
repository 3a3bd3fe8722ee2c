/* The table of formats. Whatever depends on a model's format asks its row, not the enum. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "base/name_map.h"
#include "base/output.h"
#include "base/source.h"

/* A sniffer sees this much of a file's start, filled up with NULs. */
enum { FORMAT_HEAD_SIZE = 64, FORMAT_MAX_EXTENSIONS = 3 };

typedef enum format_match {
    FORMAT_NO_MATCH,
    FORMAT_PLAUSIBLE, /* a file of this format may start so */
    FORMAT_CERTAIN    /* it has the format's signature */
} format_match;

/* What a file holds that a model of geometry alone would not replace. */
typedef struct format_holdings {
    bool has_bones;
    size_t animation_count;
    name_map custom_types; /* of the objects that a scene would keep as xm_object, in any case */
} format_holdings;

typedef struct format_info {
    const char *name;   /* as --format and `info` spell it: "bzip" */
    const char *family; /* as --from does, and the same for all encodings of one format: "x" */
    const char *title;  /* as a sentence does: ".X" */
    const char *extensions[FORMAT_MAX_EXTENSIONS + 1]; /* the first is the one that we write */
    const char *side_extension, *side_title; /* of a file that is written beside it, or NULL */
    /* Text near the start of every file that xmesh wrote, where others are not to be replaced. */
    const char *mark, *side_mark;

    format_match (*sniff)(const char *head);
    /* Sets the scene's format, and leaves its path to the caller. */
    xm_scene *(*read)(source *in, const xm_load_options *options, xm_report *report);
    /* Paths go out as the materials spell them. The caller closes the output. */
    bool (*write)(const xm_scene *scene, output *out, const xm_save_options *options,
                  xm_report *report);
    /* Optional. Adds what the file holds, as far as it can be read, in a small part of the time
     * that writing it took. False when memory runs out. */
    bool (*survey)(source *in, unsigned threads, format_holdings *found);

    xm_format id;
    bool binary, compressed; /* neither is fit for a terminal */
    bool mirrored;           /* it is right-handed, so its reader and writer mirror Z */
    bool native;     /* it is .X: engines take its names, paths and layout just as they stand */
    bool holds_rig;  /* frames, bones and animations */
    bool holds_maps; /* normal, specular and emissive ones, without an effect */
    bool utf8;       /* its names and paths are UTF-8, whatever --charset says */
    bool web_images; /* it takes only PNG and JPEG */
    bool embeds_images;
    bool reader_finds_textures; /* by rules of its own, and it warns of those that are missing */
} format_info;

/* The row of XM_FORMAT_AUTO, which also stands for any unknown value, has no functions and no
 * traits. */
const format_info *format_of(xm_format format);

/* The first row with the extension of that path, in any letter case, or NULL. */
const format_info *format_by_extension(const char *path);

/* The row whose reader should get the source. Its content decides, and failing that its name. */
const format_info *format_to_read(const source *in);

/* What a request for that format means, where it may be AUTO. `path` may be NULL. */
const format_info *format_to_write(xm_format requested, const char *path, xm_format scene_format);

/* For a loop over the rows that have a reader: the first after NULL, and NULL after the last. */
const format_info *format_next(const format_info *row);

/* Any number of rows, one bit each. */
typedef uint32_t format_set;
#define FORMAT_BIT(format) ((format_set)1 << (format))
#define ALL_FORMATS UINT32_MAX

/* The rows of the family that --from calls so, or none. */
format_set format_family(const char *name, size_t length);

/* Each fills in a list, for a message or for --help. */
enum { FORMAT_LIST_SIZE = 96 };
void format_list_written(char list[FORMAT_LIST_SIZE]);                       /* text|binary|... */
void format_list_families(char list[FORMAT_LIST_SIZE]);                      /* x|obj|... */
void format_list_extensions(char list[FORMAT_LIST_SIZE], format_set chosen); /* .x or .obj */

#endif
