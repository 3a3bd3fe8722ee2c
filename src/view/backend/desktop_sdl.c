/* The desktop through fontconfig and SDL2. */
#include "view/backend/desktop.h"

#include <SDL.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>

#include "base/source.h"

static bool read_font(const FcPattern *font, font_file *file)
{
    FcChar8 *path;
    source in;
    if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch ||
        FcPatternGetInteger(font, FC_INDEX, 0, &file->index) != FcResultMatch ||
        !source_open(&in, (const char *)path, NULL))
        return false;
    file->index &= 0xffff; /* the rest numbers the instances of a variable font */
    file->size = in.size;
    file->bytes = malloc(in.size);
    const bool ok = file->bytes && source_read(&in, 0, in.size, file->bytes);
    if (!ok)
        free(file->bytes);
    source_close(&in);
    return ok;
}

static bool has_character(const FcPattern *font, uint32_t character)
{
    FcCharSet *characters;
    return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

void desktop_offer_fonts(uint32_t character, bool (*take)(font_file file, void *context),
                         void *context)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif");
    if (!wanted)
        return;
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *fonts = FcFontSort(NULL, wanted, FcFalse, NULL, &result);
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        font_file file;
        if (has_character(fonts->fonts[i], character) && read_font(fonts->fonts[i], &file) &&
            take(file, context))
            break;
    }
    if (fonts)
        FcFontSetDestroy(fonts);
    FcPatternDestroy(wanted);
}

bool desktop_has_file_dialog(void)
{
    return false;
}

char *desktop_choose_file(window *host, const file_request *request)
{
    (void)host, (void)request;
    return NULL;
}

bool desktop_join_console(void)
{
    return true;
}

void desktop_alert(const char *text)
{
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "xmesh", text, NULL);
}
