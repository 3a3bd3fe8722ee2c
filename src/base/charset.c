#include "base/charset.h"

#include "base/report.h"

bool charset_check(const char *name, xm_report *report)
{
    if (name && !charset_is_known(name))
        return report_error(report, NOWHERE, "unknown character set '%s'", name);
    return true;
}
