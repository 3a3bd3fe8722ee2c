/* The form of a finding, and the one command that the advice of all findings adds up to. */
#include "base/array.h"
#include "base/buffer.h"
#include "base/path.h"
#include "check/checker.h"

#include <stdio.h>
#include <string.h>

static void send_finding(const checker *run, const findings *found, xm_severity severity,
                         const char *id, const char *kind, const char *remedy, const char *format,
                         va_list arguments) PRINTF_LIKE(7, 0);

static void send_finding(const checker *run, const findings *found, xm_severity severity,
                         const char *id, const char *kind, const char *remedy, const char *format,
                         va_list arguments)
{
    char text[512], more[48] = "";
    (void)vsnprintf(text, sizeof text, format, arguments);
    if (found->count > 1)
        (void)snprintf(more, sizeof more, " (and %zu more)", found->count - 1);
    const place at = AT(run->scene->path, found->first);
    const char *link = *remedy ? "; " : "";
    if (severity != XM_WARNING)
        id = NULL;
    if (found->first_name && *found->first_name)
        report_send(run->report, severity, id, at, "%s '%.300s'%s: %s%s%s", kind, found->first_name,
                    more, text, link, remedy);
    else
        report_send(run->report, severity, id, at, "unnamed %s%s: %s%s%s", kind, more, text, link,
                    remedy);
}

bool check_report(const checker *run, const findings *found, xm_severity severity, const char *id,
                  const char *kind, const char *format, ...)
{
    if (found->count == 0)
        return false;
    va_list arguments;
    va_start(arguments, format);
    send_finding(run, found, severity, id, kind, "", format, arguments);
    va_end(arguments);
    return true;
}

void check_report_fixable(const checker *run, const findings *found, xm_severity severity,
                          const char *id, const char *kind, const char *format, ...)
{
    if (found->count == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    send_finding(run, found, severity, id, kind, check_remedy(run), format, arguments);
    va_end(arguments);
}

const char *check_remedy(const checker *run)
{
    advice *given = run->advice;
    given->convert = true;
    (void)snprintf(given->remedy, sizeof given->remedy, "xmesh convert%s%s fixes it",
                   run->loader ? " --for " : "", run->target->name);
    return given->remedy;
}

void check_advise(const checker *run, advised_option option)
{
    run->advice->options |= 1U << option;
}

/* Double quotes hold a path together in the shells of Windows and Unix alike, but for a few
 * characters that only single ones keep from a Unix shell and from PowerShell. */
static const char *quote_for(const char *path)
{
    if (strpbrk(path, "$`!\"") && !strchr(path, '\''))
        return "'";
    return strpbrk(path, " \t&()[]{};'<>|*?#~^,=") ? "\"" : "";
}

static void add_path(buffer *command, const char *path, size_t length, const char *ending)
{
    const char *quote = quote_for(path);
    buffer_format(command, " %s%s%.*s%s%s", quote, *path == '-' || *path == '@' ? "./" : "",
                  (int)length, path, ending, quote);
}

void check_report_advice(const checker *run)
{
    static const char *const spellings[] = {[ADVISE_FIX_CONCAVE] = "--fix-concave",
                                            [ADVISE_FIX_WEIGHTS] = "--fix-weights",
                                            [ADVISE_RELATIVE_TEXTURES] = "--textures relative",
                                            [ADVISE_OPAQUE] = "--opaque",
                                            [ADVISE_FLIP_WINDING] = "--flip-winding",
                                            [ADVISE_FLIP_NORMALS] = "--flip-normals",
                                            [ADVISE_SMOOTH_NORMALS] = "--normals smooth",
                                            [ADVISE_CREASE] = "--crease 60",
                                            [ADVISE_OPTIMIZE] = "--optimize"};
    const char *path = run->scene->path;
    if (!path || !run->names_file || (!run->advice->convert && !run->advice->options))
        return;
    buffer command = {0};
    add_path(&command, path, strlen(path), "");
    if (run->loader != XM_LOADER_NONE)
        buffer_format(&command, " --for %s", run->target->name);
    if (run->load->charset)
        buffer_format(&command, " --charset %s", run->load->charset);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (run->advice->options & 1U << i)
            buffer_format(&command, " %s", spellings[i]);
    /* Any other model becomes a .X beside itself, with the guards that -o would lift. */
    if (!check_is_imported(run)) {
        buffer_add_text(&command, " -o");
        add_path(&command, path, (size_t)(path_extension(path) - path), "_fixed.x");
    }
    char *text = buffer_take(&command);
    if (text)
        report_note(run->report, IN_FILE(path), "in one command: xmesh convert%s", text);
    else
        report_no_memory(run->report);
    free(text);
}
