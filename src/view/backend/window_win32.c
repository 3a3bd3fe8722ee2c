/* The window through Win32. */
#include "view/backend/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
#include <windowsx.h>

#include <imm.h>

#include "base/wide.h"

struct window {
    window_options options;
    HWND handle;
    double scale;
    bool listening; /* events go out only from within window_wait */
    bool typing;
};

static void deliver(const window *host, window_event event)
{
    event.control = GetKeyState(VK_CONTROL) < 0;
    event.shift = GetKeyState(VK_SHIFT) < 0;
    host->options.on_event(host->options.context, &event);
}

static int key_of(WPARAM code)
{
    switch (code) {
    case VK_ESCAPE:
        return KEY_ESCAPE;
    case VK_RETURN:
        return KEY_ENTER;
    case VK_TAB:
        return KEY_TAB;
    case VK_UP:
        return KEY_UP;
    case VK_DOWN:
        return KEY_DOWN;
    case VK_LEFT:
        return KEY_LEFT;
    case VK_RIGHT:
        return KEY_RIGHT;
    case VK_PRIOR:
        return KEY_PAGE_UP;
    case VK_NEXT:
        return KEY_PAGE_DOWN;
    case VK_HOME:
        return KEY_HOME;
    case VK_END:
        return KEY_END;
    case VK_BACK:
        return KEY_BACKSPACE;
    case VK_DELETE:
        return KEY_DELETE;
    case VK_F1:
        return KEY_F1;
    default:
        break;
    }
    const bool is_character = code == ' ' || (code >= '0' && code <= 'Z');
    return is_character ? text_lower((char)code) : 0;
}

static void deliver_files(const window *host, HDROP drop)
{
    POINT at;
    DragQueryPoint(drop, &at);
    const UINT count = DragQueryFileW(drop, UINT_MAX, NULL, 0);
    for (UINT i = 0; i < count; i++) {
        const UINT size = DragQueryFileW(drop, i, NULL, 0) + 1;
        wchar_t *wide = calloc(size, sizeof *wide);
        char *path = wide && DragQueryFileW(drop, i, wide, size) ? wide_to_utf8(wide) : NULL;
        if (path)
            deliver(host, (window_event){.kind = EVENT_DROP, .x = at.x, .y = at.y, .path = path});
        free(path);
        free(wide);
    }
    DragFinish(drop);
}

static void deliver_character(const window *host, wchar_t character)
{
    char *text = host->typing && character >= ' ' ? wide_to_utf8((wchar_t[]){character, 0}) : NULL;
    if (text)
        deliver(host, (window_event){.kind = EVENT_TEXT, .text = text});
    free(text);
}

static bool handle_mouse(const window *host, UINT message, WPARAM flags, LPARAM position)
{
    window_event event = {.x = GET_X_LPARAM(position), .y = GET_Y_LPARAM(position)};
    switch (message) {
    case WM_LBUTTONDOWN:
    case WM_LBUTTONDBLCLK:
    case WM_MBUTTONDOWN:
    case WM_MBUTTONDBLCLK:
    case WM_RBUTTONDOWN:
    case WM_RBUTTONDBLCLK:
        SetCapture(host->handle);
        event.kind = EVENT_BUTTON_DOWN;
        event.repeated = message == WM_LBUTTONDBLCLK;
        event.secondary = message != WM_LBUTTONDOWN && message != WM_LBUTTONDBLCLK;
        break;
    case WM_LBUTTONUP:
    case WM_MBUTTONUP:
    case WM_RBUTTONUP:
        ReleaseCapture();
        event.kind = EVENT_BUTTON_UP;
        event.secondary = message != WM_LBUTTONUP;
        break;
    case WM_MOUSEMOVE:
        TrackMouseEvent(&(TRACKMOUSEEVENT){sizeof(TRACKMOUSEEVENT), TME_LEAVE, host->handle, 0});
        event.kind = EVENT_MOTION;
        break;
    case WM_MOUSELEAVE:
        if (GetCapture() == host->handle)
            return true;
        event = (window_event){.kind = EVENT_MOTION, .x = -1, .y = -1};
        break;
    case WM_MOUSEWHEEL:
        event.kind = EVENT_WHEEL;
        event.notches = (double)GET_WHEEL_DELTA_WPARAM(flags) / WHEEL_DELTA;
        break;
    default:
        return false;
    }
    deliver(host, event);
    return true;
}

/* NOLINTBEGIN(performance-no-int-to-ptr): Win32 passes pointers as integers */
static LRESULT CALLBACK handle_message(HWND handle, UINT message, WPARAM first, LPARAM second)
{
    const window *host = (const window *)GetWindowLongPtrW(handle, GWLP_USERDATA);
    if (!host || !host->listening)
        return DefWindowProcW(handle, message, first, second);
    switch (message) {
    case WM_CLOSE:
        deliver(host, (window_event){.kind = EVENT_QUIT});
        return 0;
    case WM_PAINT: /* also comes while a drag of the border keeps window_wait from returning */
        ValidateRect(handle, NULL);
        deliver(host, (window_event){.kind = EVENT_PAINT});
        return 0;
    case WM_KILLFOCUS:
        deliver(host, (window_event){.kind = EVENT_UNFOCUS});
        return 0;
    case WM_KEYDOWN:
    case WM_KEYUP:
        deliver(host, (window_event){.kind = message == WM_KEYDOWN ? EVENT_KEY_DOWN : EVENT_KEY_UP,
                                     .key = key_of(first),
                                     .repeated = HIWORD(second) & KF_REPEAT});
        return 0;
    case WM_CHAR:
        deliver_character(host, (wchar_t)first);
        return 0;
    case WM_DROPFILES:
        deliver_files(host, (HDROP)first);
        return 0;
    default:
        return handle_mouse(host, message, first, second)
                   ? 0
                   : DefWindowProcW(handle, message, first, second);
    }
}

static HWND create(int width, int height)
{
    const WNDCLASSW kind = {.style = CS_HREDRAW | CS_VREDRAW | CS_DBLCLKS,
                            .lpfnWndProc = handle_message,
                            .hInstance = GetModuleHandleW(NULL),
                            .hIcon = LoadIconW(GetModuleHandleW(NULL), MAKEINTRESOURCEW(1)),
                            .hCursor = LoadCursor(NULL, IDC_ARROW),
                            .lpszClassName = L"xmesh-view"};
    RegisterClassW(&kind);
    RECT outer = {0, 0, width, height};
    AdjustWindowRect(&outer, WS_OVERLAPPEDWINDOW, FALSE);
    return CreateWindowExW(WS_EX_ACCEPTFILES, kind.lpszClassName, L"xmesh", WS_OVERLAPPEDWINDOW,
                           CW_USEDEFAULT, CW_USEDEFAULT, outer.right - outer.left,
                           outer.bottom - outer.top, NULL, NULL, kind.hInstance, NULL);
}
/* NOLINTEND(performance-no-int-to-ptr) */

static double screen_scale(void)
{
    SetProcessDPIAware();
    HDC screen = GetDC(NULL);
    const int dots_per_inch = GetDeviceCaps(screen, LOGPIXELSX);
    ReleaseDC(NULL, screen);
    return dots_per_inch > 0 ? dots_per_inch / 96.0 : 1;
}

window *window_open(const window_options *options, xm_report *report)
{
    window *host = malloc(sizeof *host);
    if (!host) {
        report_no_memory(report);
        return NULL;
    }
    *host = (window){.options = *options, .scale = screen_scale()};
    host->handle =
        create((int)(options->width * host->scale), (int)(options->height * host->scale));
    if (!host->handle) {
        report_send(report, XM_ERROR, NULL, NOWHERE,
                    "there is no display to open a window on (Windows error %lu)", GetLastError());
        free(host);
        return NULL;
    }
    SetWindowLongPtrW(host->handle, GWLP_USERDATA, (LONG_PTR)host);
    window_set_typing(host, false);
    if (!options->hidden)
        ShowWindow(host->handle, SW_SHOWNORMAL);
    return host;
}

void window_close(window *host)
{
    if (host)
        DestroyWindow(host->handle);
    free(host);
}

void window_wait(window *host, double seconds)
{
    const DWORD milliseconds = isinf(seconds) ? INFINITE : (DWORD)ceil(seconds * 1000);
    MsgWaitForMultipleObjectsEx(0, NULL, milliseconds, QS_ALLINPUT, MWMO_INPUTAVAILABLE);
    host->listening = true;
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);) {
        TranslateMessage(&message); /* for text, and for Alt+Space */
        DispatchMessageW(&message);
    }
    host->listening = false;
}

window_shape window_measure(const window *host)
{
    RECT inside;
    if (IsIconic(host->handle) || !GetClientRect(host->handle, &inside) || IsRectEmpty(&inside))
        return (window_shape){.scale = host->scale};
    return (window_shape){inside.right, inside.bottom, host->scale};
}

void window_set_title(window *host, const char *title)
{
    wchar_t *wide = wide_from_utf8(title);
    if (wide)
        SetWindowTextW(host->handle, wide);
    free(wide);
}

void window_set_typing(window *host, bool typing)
{
    host->typing = typing;
    ImmAssociateContextEx(host->handle, NULL, typing ? IACE_DEFAULT : 0);
}

char *window_get_clipboard(window *host)
{
    if (!OpenClipboard(host->handle))
        return NULL;
    HANDLE block = GetClipboardData(CF_UNICODETEXT);
    const wchar_t *wide = block ? GlobalLock(block) : NULL;
    char *text = wide ? wide_to_utf8(wide) : NULL;
    if (wide)
        GlobalUnlock(block);
    CloseClipboard();
    return text;
}

bool window_set_clipboard(window *host, const char *text)
{
    wchar_t *wide = wide_from_utf8(text);
    const size_t size = wide ? (wcslen(wide) + 1) * sizeof *wide : 0;
    HGLOBAL block = wide ? GlobalAlloc(GMEM_MOVEABLE, size) : NULL;
    bool handed_over = false;
    if (block && OpenClipboard(host->handle)) {
        memcpy(GlobalLock(block), wide, size);
        GlobalUnlock(block);
        handed_over = EmptyClipboard() && SetClipboardData(CF_UNICODETEXT, block);
        CloseClipboard();
    }
    if (block && !handed_over)
        GlobalFree(block);
    free(wide);
    return handed_over;
}

void *window_handle(const window *host)
{
    return host->handle;
}
