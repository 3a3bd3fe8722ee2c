/* Small TIFF files for the tests, made tag by tag. */
#ifndef TESTS_IMAGE_TIFFS_H
#define TESTS_IMAGE_TIFFS_H

#include "support/support.h"

typedef enum tag_number {
    PIXELS = 1, /* no real tag: the bytes of the one strip */
    WIDTH = 256,
    HEIGHT = 257,
    BITS = 258,
    COMPRESSION = 259,
    PHOTOMETRIC = 262,
    STRIP_OFFSETS = 273,
    ORIENTATION = 274,
    BANDS = 277,
    STRIP_ROWS = 278,
    STRIP_SIZES = 279,
    EXTRA_BANDS = 338,
    FORMAT = 339,
    SCALE = 33550,
    TIE = 33922,
    MATRIX = 34264,
    KEYS = 34735,
    KEY_DOUBLES = 34736,
    KEY_TEXT = 34737,
    METADATA = 42112,
    NO_DATA = 42113
} tag_number;

typedef enum tag_type { TAG_TEXT = 2, TAG_SHORT = 3, TAG_DOUBLE = 12 } tag_type;

typedef struct tag {
    tag_number number;
    tag_type type;
    size_t size; /* in bytes */
    const void *values;
} tag;

#define NUMBERS(type, ...) sizeof((const type[]){__VA_ARGS__}), ((const type[]){__VA_ARGS__})
#define SHORTS(number, ...) ((tag){number, TAG_SHORT, NUMBERS(uint16_t, __VA_ARGS__)})
#define DOUBLES(number, ...) ((tag){number, TAG_DOUBLE, NUMBERS(double, __VA_ARGS__)})
#define WORDS(number, text) ((tag){number, TAG_TEXT, sizeof(text), text})
#define STRIP(type, ...) ((tag){PIXELS, TAG_TEXT, NUMBERS(type, __VA_ARGS__)})

/* Writes a scratch file of the 2 x 2 16-bit samples 10, 20, 30 and 65535, but for what the tags
 * change or add, and returns its path. The last tag is all zero. */
const char *put_tiff(const char *name, const tag *tags);
#define PUT_TIFF(name, ...) put_tiff(name, (const tag[]){__VA_ARGS__, {0}})

#endif
