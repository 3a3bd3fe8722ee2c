/* Encodings on Windows, by way of UTF-16. */
#include "base/charset.h"

#include "base/array.h"
#include "base/text.h"
#include "base/wide.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { PAGE_UTF16LE = 1200, PAGE_UTF16BE = 1201, PAGE_GB18030 = 54936 };

/* Windows knows encodings by number. Returns 0 for a name that has none. */
static UINT code_page(const char *name)
{
    static const struct {
        const char *name; /* in lower case, without '-' and '_' */
        UINT page;
    } pages[] = {{"utf8", CP_UTF8},
                 {"utf16le", PAGE_UTF16LE},
                 {"utf16be", PAGE_UTF16BE},
                 {"shiftjis", 932},
                 {"sjis", 932},
                 {"windows31j", 932},
                 {"gbk", 936},
                 {"gb2312", 936},
                 {"gb18030", PAGE_GB18030},
                 {"euckr", 949},
                 {"big5", 950},
                 {"eucjp", 20932},
                 {"koi8r", 20866},
                 {"latin1", 28591},
                 {"latin2", 28592},
                 {"ascii", 20127}};
    static const struct {
        const char *prefix;
        UINT base;
    } numbered[] = {{"cp", 0}, {"windows", 0}, {"iso8859", 28590}};

    char plain[32] = {0};
    for (size_t length = 0; *name && length < sizeof plain - 1; name++)
        if (*name != '-' && *name != '_')
            plain[length++] = text_lower(*name);
    if (strcmp(plain, "ansi") == 0)
        return GetACP();
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        if (strcmp(plain, pages[i].name) == 0)
            return pages[i].page;
    for (size_t i = 0; i < COUNT_OF(numbered); i++) {
        const size_t length = strlen(numbered[i].prefix);
        char *end;
        const UINT number = (UINT)strtoul(plain + length, &end, 10);
        if (strncmp(plain, numbered[i].prefix, length) == 0 && number && !*end)
            return numbered[i].base + number;
    }
    return 0;
}

static void *fail(int cause)
{
    errno = cause;
    return NULL;
}

static wchar_t *decode(UINT page, const char *bytes, size_t size, size_t *length)
{
    wchar_t *text = size < INT_MAX ? array_new(size + 1, sizeof *text) : NULL;
    if (!text)
        return fail(ENOMEM);
    bool ok = size % 2 == 0;
    if (page == PAGE_UTF16LE || page == PAGE_UTF16BE) {
        *length = size / 2;
        memcpy(text, bytes, size);
        for (size_t i = 0; page == PAGE_UTF16BE && i < *length; i++)
            text[i] = _byteswap_ushort(text[i]);
    } else {
        *length = (size_t)MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, (int)size, text,
                                              (int)size);
        ok = *length || !size;
    }
    text[*length] = L'\0';
    if (ok)
        return text;
    free(text);
    return fail(EILSEQ);
}

static bool holds_all_of_unicode(UINT page)
{
    return page == CP_UTF8 || page == PAGE_GB18030;
}

static char *encode(UINT page, DWORD flags, const wchar_t *text, size_t length, size_t *size)
{
    const int count = (int)length + 1; /* with the NUL */
    BOOL replaced = FALSE;
    const int needed = WideCharToMultiByte(page, flags, text, count, NULL, 0, NULL,
                                           holds_all_of_unicode(page) ? NULL : &replaced);
    if (needed <= 0 || replaced)
        return fail(EILSEQ);
    char *bytes = malloc((size_t)needed);
    if (!bytes)
        return fail(ENOMEM);
    WideCharToMultiByte(page, flags, text, count, bytes, needed, NULL, NULL);
    if (size)
        *size = (size_t)needed - 1;
    return bytes;
}

static char *convert(UINT to, UINT from, const char *bytes, size_t size, size_t *converted_size)
{
    size_t length = 0;
    wchar_t *text = to && from ? decode(from, bytes, size, &length) : fail(EINVAL);
    const DWORD exactly = holds_all_of_unicode(to) ? WC_ERR_INVALID_CHARS : WC_NO_BEST_FIT_CHARS;
    char *result = text ? encode(to, exactly, text, length, converted_size) : NULL;
    free(text);
    return result;
}

bool charset_is_known(const char *name)
{
    return IsValidCodePage(code_page(name)) && code_page(name);
}

const char *charset_of_name(const char *stated, const char *name)
{
    return stated || text_is_utf8(name, strlen(name)) ? stated : "ANSI";
}

char *charset_to_utf8(const char *name, const char *bytes, size_t size, size_t *converted_size)
{
    return convert(CP_UTF8, code_page(name), bytes, size, converted_size);
}

char *charset_from_utf8(const char *name, const char *text)
{
    return convert(code_page(name), CP_UTF8, text, strlen(text), NULL);
}

wchar_t *wide_from_utf8(const char *text)
{
    size_t length;
    return decode(CP_UTF8, text, strlen(text), &length);
}

char *wide_to_utf8(const wchar_t *text)
{
    return encode(CP_UTF8, 0, text, wcslen(text), NULL);
}
