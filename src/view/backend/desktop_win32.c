/* The desktop through Win32. */
#include "view/backend/desktop.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#include <commdlg.h>

#include "base/array.h"
#include "base/wide.h"

typedef struct font_search {
    HDC canvas;
    wchar_t character;
    bool (*take)(font_file file, void *context);
    void *context;
} font_search;

/* Reads the font that is selected, with the whole of any collection that it is in. */
static bool read_font(HDC canvas, font_file *file)
{
    const DWORD collection = 0x66637474; /* "ttcf" */
    const DWORD table = GetFontData(canvas, collection, 0, NULL, 0) == GDI_ERROR ? 0 : collection;
    const DWORD size = GetFontData(canvas, table, 0, NULL, 0);
    *file = (font_file){.bytes = size == GDI_ERROR ? NULL : malloc(size), .size = size};
    if (file->bytes && GetFontData(canvas, table, 0, file->bytes, size) == size)
        return true;
    free(file->bytes);
    return false;
}

static bool offer_family(const font_search *search, const wchar_t *family)
{
    LOGFONTW wanted = {.lfHeight = -16, .lfWeight = FW_NORMAL, .lfCharSet = DEFAULT_CHARSET};
    lstrcpynW(wanted.lfFaceName, family, LF_FACESIZE);
    HFONT font = CreateFontIndirectW(&wanted);
    HGDIOBJ before = SelectObject(search->canvas, font);
    WORD glyph = UINT16_MAX;
    GetGlyphIndicesW(search->canvas, &search->character, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
    font_file file;
    const bool taken = glyph != UINT16_MAX && read_font(search->canvas, &file) &&
                       search->take(file, search->context);
    SelectObject(search->canvas, before);
    DeleteObject(font);
    return taken;
}

static int CALLBACK offer_listed_family(const LOGFONTW *font, const TEXTMETRICW *metrics,
                                        DWORD kind, LPARAM search)
{
    (void)metrics;
    if (kind & RASTER_FONTTYPE)
        return TRUE;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Win32 passes pointers as integers */
    return !offer_family((const font_search *)search, font->lfFaceName);
}

void desktop_offer_fonts(uint32_t character, bool (*take)(font_file file, void *context),
                         void *context)
{
    /* Those that Windows itself writes its menus in. */
    static const wchar_t *const preferred[] = {L"Segoe UI",      L"Yu Gothic UI",
                                               L"Meiryo",        L"Microsoft YaHei",
                                               L"Malgun Gothic", L"Microsoft JhengHei"};
    if (character > UINT16_MAX)
        return;
    const font_search search = {CreateCompatibleDC(NULL), (wchar_t)character, take, context};
    bool taken = false;
    for (size_t i = 0; !taken && i < COUNT_OF(preferred); i++)
        taken = offer_family(&search, preferred[i]);
    if (!taken)
        EnumFontFamiliesExW(search.canvas, &(LOGFONTW){.lfCharSet = DEFAULT_CHARSET},
                            offer_listed_family, (LPARAM)&search, 0);
    DeleteDC(search.canvas);
}

bool desktop_has_file_dialog(void)
{
    return true;
}

static void replace_all(wchar_t *text, wchar_t old, wchar_t replacement)
{
    for (; text && *text; text++)
        if (*text == old)
            *text = replacement;
}

/* The dialog wants names and patterns in turn, each ended by a NUL. */
static wchar_t *filter_of(const char *patterns)
{
    char *text = text_format("Supported files|%s|All files|*.*|", patterns);
    wchar_t *filter = text ? wide_from_utf8(text) : NULL;
    replace_all(filter, L'|', L'\0');
    free(text);
    return filter;
}

char *desktop_choose_file(window *host, const file_request *request)
{
    enum { LONGEST_PATH = 32768 };
    wchar_t *title = wide_from_utf8(request->title), *filter = filter_of(request->patterns);
    wchar_t *extension = request->extension ? wide_from_utf8(request->extension) : NULL;
    wchar_t *folder = wide_from_utf8(request->start), *path = calloc(LONGEST_PATH, sizeof *path);
    replace_all(folder, L'/', L'\\');
    wchar_t *last = folder ? wcsrchr(folder, L'\\') : NULL;
    if (last && path) {
        if (request->saving)
            lstrcpynW(path, last + 1, LONGEST_PATH);
        last[1] = L'\0';
    }
    OPENFILENAMEW dialog = {.lStructSize = sizeof dialog,
                            .hwndOwner = window_handle(host),
                            .lpstrFilter = filter,
                            .lpstrFile = path,
                            .nMaxFile = LONGEST_PATH,
                            .lpstrInitialDir = folder,
                            .lpstrTitle = title,
                            .lpstrDefExt = extension,
                            .Flags = OFN_NOCHANGEDIR | OFN_HIDEREADONLY | OFN_PATHMUSTEXIST |
                                     (request->saving ? 0 : OFN_FILEMUSTEXIST)};
    const bool chosen = path && (request->saving ? GetSaveFileNameW : GetOpenFileNameW)(&dialog);
    char *result = chosen ? wide_to_utf8(path) : NULL;
    free(title);
    free(filter);
    free(extension);
    free(folder);
    free(path);
    return result;
}

static bool is_open(DWORD stream)
{
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/* Writing to a stream that is not there would count as a failure. */
static void open_missing_stream(DWORD stream, int descriptor)
{
    if (is_open(stream))
        return;
    const int nowhere = _open("NUL", _O_WRONLY);
    _dup2(nowhere, descriptor);
    _close(nowhere);
}

bool desktop_join_console(void)
{
    static const DWORD streams[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    /* Attaching may replace the streams, and those that a script has redirected must stay. */
    HANDLE redirected[COUNT_OF(streams)];
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        redirected[i] = is_open(streams[i]) ? GetStdHandle(streams[i]) : NULL;
    AttachConsole(ATTACH_PARENT_PROCESS);
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (redirected[i])
            SetStdHandle(streams[i], redirected[i]);
    const bool seen = is_open(STD_ERROR_HANDLE);
    open_missing_stream(STD_OUTPUT_HANDLE, 1);
    open_missing_stream(STD_ERROR_HANDLE, 2);
    return seen;
}

void desktop_alert(const char *text)
{
    wchar_t *wide = wide_from_utf8(text);
    if (wide)
        MessageBoxW(NULL, wide, L"xmesh", MB_OK | MB_ICONERROR);
    free(wide);
}
