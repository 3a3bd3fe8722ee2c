#include "app/common_options.h"

#include "app/console.h"
#include "base/charset.h"

#include <stdio.h>
#include <string.h>

static bool take_allowed(const command_line *line, const char *list, void *context)
{
    common_options *common = context;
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
