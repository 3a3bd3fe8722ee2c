#include "app/common_options.h"

#include "app/console.h"
#include "base/charset.h"
#include "base/nearest.h"
#include "base/warnings.h"

#include <stdio.h>
#include <string.h>

static void refuse_id(const command_line *line, const char *id, size_t length)
{
    nearest best = {.typed = id, .typed_length = length};
    for (const char *const *known = warning_ids; *known; known++)
        nearest_offer(&best, *known, strlen(*known));
    if (best.word)
        options_error(line, "no warning has the ID '%.*s'; did you mean '%s'?", (int)length, id,
                      best.word);
    else
        options_error(line, "no warning has the ID '%.*s'; each shows its own in brackets",
                      (int)length, id);
}

static bool take_allowed(const command_line *line, const char *list, void *context)
{
    common_options *common = context;
    for (const char *id = list + strspn(list, ", "); *id; id += strspn(id, ", ")) {
        const size_t id_length = strcspn(id, ", ");
        if (!warning_is_known(id, id_length)) {
            refuse_id(line, id, id_length);
            return false;
        }
        id += id_length;
    }
    const size_t length = strlen(common->allow);
    if (length + 1 + strlen(list) >= sizeof common->allow) {
        options_error(line, "--allow lists more than all the warnings that there are");
        return false;
    }
    snprintf(common->allow + length, sizeof common->allow - length, ",%s", list);
    return true;
}

void common_options_add(command_line *line, common_options *common)
{
    OPTIONS_ADD(line, "General",
                {"charset", "NAME", "encoding of names and paths inside models, such as Shift-JIS",
                 .text = &common->charset},
                {"allow", "ID,...", "make these warnings notes; each shows its ID in brackets",
                 .take = take_allowed, .context = common},
                {"quiet", NULL, "print only warnings and errors", .given = &common->quiet,
                 .letter = 'q', .incidental = true});
}

bool common_options_apply(const common_options *common, const command_line *line)
{
    if (common->charset && !charset_is_known(common->charset)) {
        options_error(line, "unknown --charset '%s'; try Shift-JIS, GBK, Big5, CP949 or CP1252",
                      common->charset);
        return false;
    }
    console_configure(common->quiet, common->charset);
    return true;
}
