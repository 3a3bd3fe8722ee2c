#include "base/charset.h"

#include "base/array.h"
#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

/* Files that say Shift-JIS mean Windows' form of it, in which byte 5C is a backslash, not a yen. */
static const char *system_name(const char *name)
{
    const bool japanese = text_equal_nocase(name, "Shift-JIS") ||
                          text_equal_nocase(name, "Shift_JIS") || text_equal_nocase(name, "SJIS");
    return japanese ? "CP932" : name;
}

static char *convert(const char *to, const char *from, const char *bytes, size_t size,
                     size_t *converted_size)
{
    iconv_t converter = iconv_open(system_name(to), system_name(from));
    if ((intptr_t)converter == -1)
        return NULL;
    enum { MOST_BYTES_FOR_ONE = 4 };
    char *result = array_new(size + 2, MOST_BYTES_FOR_ONE), *in = (char *)bytes, *end = result;
    size_t room = (size + 1) * MOST_BYTES_FOR_ONE;
    int failure = ENOMEM;
    if (result)
        failure = iconv(converter, &in, &size, &end, &room) == SIZE_MAX ? EILSEQ : 0;
    iconv_close(converter);
    if (failure) {
        free(result);
        errno = failure;
        return NULL;
    }
    *end = '\0';
    if (converted_size)
        *converted_size = (size_t)(end - result);
    return result;
}

bool charset_is_known(const char *name)
{
    iconv_t converter = iconv_open("UTF-8", system_name(name));
    return (intptr_t)converter != -1 && iconv_close(converter) == 0 && *name;
}

char *charset_to_utf8(const char *name, const char *bytes, size_t size, size_t *converted_size)
{
    return convert("UTF-8", name, bytes, size, converted_size);
}

char *charset_from_utf8(const char *name, const char *text)
{
    return convert(name, "UTF-8", text, strlen(text), NULL);
}

const char *charset_of_name(const char *stated, const char *name)
{
    (void)name; /* file names are bytes here */
    return stated;
}
