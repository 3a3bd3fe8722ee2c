#include "base/folder_names.h"

#include "base/buffer.h"
#include "base/file.h"
#include "support/support.h"

const char *folder_names(const char *folder)
{
    file_names names;
    assert_true(file_list(scratch(folder), &names));
    buffer joined = {0};
    for (size_t i = 0; i < names.count; i++)
        buffer_format(&joined, "%s%s", i ? "|" : "", names.items[i]);
    file_names_free(&names);
    return owned(buffer_take(&joined));
}
