/* Naming and writing the fixed file. */
#include "view/export.h"

#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"

char *export_path(const document *item)
{
    const char *original = strcmp(item->path, "-") == 0 ? "stdin" : item->path;
    char *path = path_with_ending(original, "_fixed.x");
    for (unsigned number = 2; path && file_stat(path).kind != FILE_MISSING; number++) {
        char ending[32];
        snprintf(ending, sizeof ending, "_fixed%u.x", number);
        free(path);
        path = path_with_ending(original, ending);
    }
    return path;
}

static void add_word(buffer *out, const char *word)
{
#ifdef _WIN32
    const char *special = " \t&|<>^()%!,;='`$#{}", *quote = "\"", *quote_inside = "\"\"";
#else
    const char *special = " \t\n&|<>()!;'\"`$#{}[]*?~\\", *quote = "'", *quote_inside = "'\\''";
#endif
    const char *around = strpbrk(word, special) ? quote : "";
    const bool misleading = (*word == '-' && word[1]) || *word == '@'; /* an option, or a list */
    buffer_format(out, " %s%s", around, misleading ? "./" : "");
    for (; *word; word++) {
        if (*word == *quote)
            buffer_add_text(out, quote_inside);
        else
            buffer_add_char(out, *word);
    }
    buffer_add_text(out, around);
}

char *export_command(const document *item, const fixes *applied, const char *destination)
{
    const struct {
        bool wanted;
        const char *text;
    } options[] = {{applied->up == XM_AXIS_Z, " --up z"},
                   {applied->flip.z, " --flip-z"},
                   {applied->flip.winding, " --flip-winding"},
                   {applied->flip.normals, " --flip-normals"},
                   {applied->flip.u, " --flip-u"},
                   {applied->flip.v, " --flip-v"},
                   {applied->opaque, " --opaque"}};
    buffer out = {0};
    buffer_add_text(&out, item->is_terrain ? "xmesh terrain" : "xmesh convert");
    add_word(&out, item->path);
    if (item->triangle_limit)
        buffer_format(&out, " --triangles %zu", item->triangle_limit);
    if (item->charset) {
        buffer_add_text(&out, " --charset");
        add_word(&out, item->charset);
    }
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (options[i].wanted)
            buffer_add_text(&out, options[i].text);
    buffer_add_text(&out, " -o");
    add_word(&out, destination);
    return buffer_take(&out);
}

bool export_save(const document *item, const char *destination, xm_report *report)
{
    return xm_save(item->fixed, destination, &(xm_save_options){.charset = item->charset}, report);
}
