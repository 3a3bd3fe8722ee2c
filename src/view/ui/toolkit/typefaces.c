/* Finding a font for each character, and painting text into a picture. */
#include "view/ui/toolkit/typefaces.h"

#include <math.h>

/* Private to this file, since ImGui links to a build of its own that is configured otherwise. */
#ifndef __clang_analyzer__
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb/stb_truetype.h>

typedef struct face_search {
    typefaces *fonts;
    uint32_t character;
} face_search;

/* A font of bitmaps, or of outlines in a newer form, is passed over for the next. */
static bool take_font(font_file file, void *context)
{
    const face_search *search = context;
    stbtt_fontinfo *outlines = malloc(sizeof *outlines);
    const int start = stbtt_GetFontOffsetForIndex(file.bytes, file.index);
    if (outlines && start >= 0 && stbtt_InitFont(outlines, file.bytes, start) &&
        stbtt_FindGlyphIndex(outlines, (int)search->character)) {
        const float line_height =
            stbtt_ScaleForMappingEmToPixels(outlines, 1) / stbtt_ScaleForPixelHeight(outlines, 1);
        if (LIST_PUSH(search->fonts->loaded, (typeface){file, line_height, outlines}))
            return true;
    }
    free(outlines);
    free(file.bytes);
    return false;
}

uint32_t typefaces_find(typefaces *fonts, uint32_t character)
{
    const uint32_t count = (uint32_t)fonts->loaded.count;
    for (uint32_t i = 0; i < count; i++)
        if (stbtt_FindGlyphIndex(fonts->loaded.items[i].outlines, (int)character))
            return i;
    const char *key = (const char *)&character;
    if (name_map_get_slice(&fonts->lacking, key, sizeof character) != XM_NONE)
        return XM_NONE;
    desktop_offer_fonts(character, take_font, &(face_search){fonts, character});
    if (fonts->loaded.count > count)
        return count;
    name_map_set_slice(&fonts->lacking, key, sizeof character, 0);
    return XM_NONE;
}

void typefaces_free(typefaces *fonts)
{
    for (size_t i = 0; i < fonts->loaded.count; i++) {
        free(fonts->loaded.items[i].file.bytes);
        free(fonts->loaded.items[i].outlines);
    }
    free(fonts->loaded.items);
    name_map_free(&fonts->lacking);
    *fonts = (typefaces){0};
}

uint32_t typefaces_next_character(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    const size_t length = text_utf8_length(*text);
    uint32_t character = length > 1 ? bytes[0] & 0x7fU >> length : bytes[0];
    for (size_t i = 1; i < length; i++)
        character = character << 6 | (bytes[i] & 0x3fU);
    *text += MAX_OF(length, 1);
    return character;
}

typedef struct glyph {
    const stbtt_fontinfo *outlines;
    int character;
    float scale, advance;
} glyph;

/* The first face, which has the Latin letters, gives its mark for a character that none has. */
static glyph next_glyph(typefaces *fonts, const char **text, float size)
{
    const uint32_t character = typefaces_next_character(text);
    const uint32_t face = typefaces_find(fonts, character);
    const stbtt_fontinfo *outlines = fonts->loaded.items[face == XM_NONE ? 0 : face].outlines;
    const float scale = stbtt_ScaleForMappingEmToPixels(outlines, size);
    int advance;
    stbtt_GetCodepointHMetrics(outlines, (int)character, &advance, NULL);
    return (glyph){outlines, (int)character, scale, (float)advance * scale};
}

static void blend(uint8_t *pixel, argb color, unsigned cover)
{
    const unsigned kept = pixel[3] * (255 - cover) / 255, alpha = cover + kept;
    for (size_t i = 0; alpha && i < 3; i++)
        pixel[i] = (uint8_t)(((color >> (16 - 8 * i) & 255) * cover + pixel[i] * kept) / alpha);
    pixel[3] = (uint8_t)alpha;
}

static void paint_glyph(const image *picture, device_area area, const glyph *letter, float x,
                        int baseline, argb color)
{
    int width, height, left, top;
    uint8_t *cover = stbtt_GetCodepointBitmapSubpixel(
        letter->outlines, letter->scale, letter->scale, x - floorf(x), 0, letter->character, &width,
        &height, &left, &top);
    for (int i = 0; cover && i < width * height; i++) {
        const int column = (int)x + left + i % width, row = baseline + top + i / width;
        if (column >= area.x && column < area.x + area.width && row >= area.y &&
            row < area.y + area.height)
            blend(picture->pixels + 4 * ((size_t)row * picture->width + (size_t)column), color,
                  cover[i]);
    }
    stbtt_FreeBitmap(cover, NULL);
}

bool typefaces_paint(typefaces *fonts, const image *picture, device_area area, float size,
                     argb color, const char *text)
{
    if (typefaces_find(fonts, 'a') == XM_NONE)
        return false;
    float width = 0;
    for (const char *at = text; *at;)
        width += next_glyph(fonts, &at, size).advance;
    float x = (float)area.x + fmaxf(((float)area.width - width) / 2, 0);
    const int baseline = area.y + (int)lroundf((float)area.height / 2 + 0.3f * size);
    while (*text) {
        const glyph letter = next_glyph(fonts, &text, size);
        paint_glyph(picture, area, &letter, x, baseline, color);
        x += letter.advance;
    }
    return true;
}
