#include "app/common_options.h"

#include "app/console.h"
#include "base/charset.h"

void common_options_add(command_line *line, common_options *common)
{
    OPTIONS_ADD(line, "General",
                {"charset", "NAME", "encoding of names and paths inside models, such as Shift-JIS",
                 .text = &common->charset},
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
