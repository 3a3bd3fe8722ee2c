/* The window through SDL2. */
#include "view/backend/window.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "view/backend/device.h"

struct window {
    window_options options;
    SDL_Window *handle;
    double desktop_scale; /* where SDL counts in pixels, although the screen is dense */
};

static SDL_Window *create(const window_options *options, int samples)
{
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    const Uint32 flags = options->hidden ? 0 : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    return SDL_CreateWindow("xmesh", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                            options->width, options->height,
                            SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | flags);
}

/* SDL's off-screen driver needs no display, but it does need EGL, which a desktop may lack. */
static SDL_Window *create_hidden(const window_options *options, xm_report *report)
{
    SDL_Window *handle = SDL_VideoInit("offscreen") == 0 ? create(options, 0) : NULL;
    if (!handle && SDL_VideoInit(NULL) == 0)
        handle = create(options, 0);
    if (!handle)
        report_send(report, XM_ERROR, NULL, NOWHERE,
                    "there is no OpenGL to draw with (%s); Mesa's EGL works without a display "
                    "(on Debian: libegl1 and libgl1-mesa-dri)",
                    SDL_GetError());
    return handle;
}

static SDL_Window *create_shown(const window_options *options, xm_report *report)
{
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* With no display, SDL settles for a driver whose windows nobody can see. */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 ||
        strcmp(SDL_GetCurrentVideoDriver(), "dummy") == 0) {
        report_send(report, XM_ERROR, NULL, NOWHERE,
                    "there is no display to open a window on; --screenshot FILE.png needs none");
        return NULL;
    }
    SDL_StopTextInput();
    SDL_Window *handle = create(options, DEVICE_SAMPLES);
    if (!handle)
        handle = create(options, 0);
    if (!handle)
        report_send(report, XM_ERROR, NULL, NOWHERE, "cannot open an OpenGL window: %s",
                    SDL_GetError());
    return handle;
}

/* X11 has no scale of its own. Desktops state theirs as the dots an inch of fonts. */
static double desktop_scale(SDL_Window *handle)
{
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo system;
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(handle, &system) && system.subsystem == SDL_SYSWM_X11) {
        const char *dots = XGetDefault(system.info.x11.display, "Xft", "dpi");
        return dots ? fmax(1, fmin(SDL_strtod(dots, NULL) / 96, 4)) : 1;
    }
#endif
    (void)handle;
    return 1;
}

static void show(window *host)
{
    host->desktop_scale = desktop_scale(host->handle);
    SDL_Rect screen;
    if (host->desktop_scale > 1 && SDL_GetDisplayUsableBounds(0, &screen) == 0)
        SDL_SetWindowSize(host->handle,
                          (int)fmin(host->options.width * host->desktop_scale, screen.w),
                          (int)fmin(host->options.height * host->desktop_scale, screen.h));
    SDL_ShowWindow(host->handle);
}

window *window_open(const window_options *options, xm_report *report)
{
    window *host = malloc(sizeof *host);
    if (!host) {
        report_no_memory(report);
        return NULL;
    }
    /* A screenshot reads no events, so it could not be interrupted through SDL's handlers. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, options->hidden ? "1" : "0");
    *host =
        (window){*options, (options->hidden ? create_hidden : create_shown)(options, report), 1};
    if (!host->handle) {
        window_close(host);
        return NULL;
    }
    if (!options->hidden)
        show(host);
    return host;
}

void window_close(window *host)
{
    if (!host)
        return;
    if (host->handle)
        SDL_DestroyWindow(host->handle);
    SDL_VideoQuit();
    SDL_Quit();
    free(host);
}

static int key_of(SDL_Keysym key)
{
    switch (key.sym) {
    case SDLK_ESCAPE:
        return KEY_ESCAPE;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
        return KEY_ENTER;
    case SDLK_TAB:
        return KEY_TAB;
    case SDLK_UP:
        return KEY_UP;
    case SDLK_DOWN:
        return KEY_DOWN;
    case SDLK_LEFT:
        return KEY_LEFT;
    case SDLK_RIGHT:
        return KEY_RIGHT;
    case SDLK_PAGEUP:
        return KEY_PAGE_UP;
    case SDLK_PAGEDOWN:
        return KEY_PAGE_DOWN;
    case SDLK_HOME:
        return KEY_HOME;
    case SDLK_END:
        return KEY_END;
    case SDLK_BACKSPACE:
        return KEY_BACKSPACE;
    case SDLK_DELETE:
        return KEY_DELETE;
    case SDLK_F1:
        return KEY_F1;
    default:
        break;
    }
    /* Go by a key's place where the layout has no digit or Latin letter on it. */
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        return '1' + (int)(key.scancode - SDL_SCANCODE_1);
    if (key.sym >= ' ' && key.sym <= 'z')
        return key.sym;
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        return 'a' + (int)(key.scancode - SDL_SCANCODE_A);
    return 0;
}

/* SDL says nothing of the pointer while a file is dragged, so it is asked for at the drop. */
static window_event drop_event(const window *host, const char *path, double scale)
{
    int x, y, left, top;
    SDL_GetGlobalMouseState(&x, &y);
    SDL_GetWindowPosition(host->handle, &left, &top);
    return (window_event){.kind = EVENT_DROP,
                          .x = (int)((x - left) * scale),
                          .y = (int)((y - top) * scale),
                          .path = path};
}

static bool translate(const window *host, const SDL_Event *in, window_event *out)
{
    const double scale = window_measure(host).scale / host->desktop_scale;
    switch (in->type) {
    case SDL_QUIT:
        *out = (window_event){.kind = EVENT_QUIT};
        return true;
    case SDL_WINDOWEVENT:
        if (in->window.event == SDL_WINDOWEVENT_LEAVE) {
            *out = (window_event){.kind = EVENT_MOTION, .x = -1, .y = -1};
            return !SDL_GetMouseState(NULL, NULL);
        }
        *out = (window_event){.kind = EVENT_UNFOCUS};
        return in->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *out = (window_event){.kind = in->type == SDL_KEYDOWN ? EVENT_KEY_DOWN : EVENT_KEY_UP,
                              .key = key_of(in->key.keysym),
                              .control = in->key.keysym.mod & (KMOD_CTRL | KMOD_GUI),
                              .shift = in->key.keysym.mod & KMOD_SHIFT,
                              .repeated = in->key.repeat};
        return in->type == SDL_KEYUP || !(in->key.keysym.mod & KMOD_ALT);
    case SDL_TEXTINPUT:
        *out = (window_event){.kind = EVENT_TEXT, .text = in->text.text};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *out = (window_event){.kind = in->button.state ? EVENT_BUTTON_DOWN : EVENT_BUTTON_UP,
                              .control = SDL_GetModState() & KMOD_CTRL,
                              .shift = SDL_GetModState() & KMOD_SHIFT,
                              .repeated = in->button.clicks > 1,
                              .secondary = in->button.button != SDL_BUTTON_LEFT,
                              .x = (int)(in->button.x * scale),
                              .y = (int)(in->button.y * scale)};
        return true;
    case SDL_MOUSEMOTION:
        *out = (window_event){.kind = EVENT_MOTION,
                              .x = (int)(in->motion.x * scale),
                              .y = (int)(in->motion.y * scale)};
        return true;
    case SDL_MOUSEWHEEL:
        *out = (window_event){.kind = EVENT_WHEEL, .notches = in->wheel.y};
        return true;
    case SDL_DROPFILE:
        *out = drop_event(host, in->drop.file, scale);
        return true;
    default:
        return false;
    }
}

static bool needs_paint(const SDL_Event *event)
{
    return event->type == SDL_WINDOWEVENT && (event->window.event == SDL_WINDOWEVENT_EXPOSED ||
                                              event->window.event == SDL_WINDOWEVENT_RESTORED ||
                                              event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED);
}

void window_wait(window *host, double seconds)
{
    const int milliseconds = isinf(seconds) ? -1 : (int)ceil(seconds * 1000);
    bool paint = false;
    SDL_Event in;
    for (int more = SDL_WaitEventTimeout(&in, milliseconds); more; more = SDL_PollEvent(&in)) {
        window_event out;
        if (translate(host, &in, &out))
            host->options.on_event(host->options.context, &out);
        if (in.type == SDL_DROPFILE)
            SDL_free(in.drop.file);
        paint |= needs_paint(&in);
    }
    if (paint)
        host->options.on_event(host->options.context, &(window_event){.kind = EVENT_PAINT});
}

window_shape window_measure(const window *host)
{
    window_shape shape = {.scale = host->desktop_scale};
    if (SDL_GetWindowFlags(host->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN))
        return shape;
    int points;
    SDL_GetWindowSize(host->handle, &points, NULL);
    SDL_GL_GetDrawableSize(host->handle, &shape.width, &shape.height);
    if (points > 0)
        shape.scale *= (double)shape.width / points;
    return shape;
}

void window_set_title(window *host, const char *title)
{
    SDL_SetWindowTitle(host->handle, title);
}

void window_set_typing(window *host, bool typing)
{
    (void)host;
    if (typing)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
}

char *window_get_clipboard(window *host)
{
    (void)host;
    char *text = SDL_GetClipboardText();
    char *copy = text ? text_copy(text) : NULL;
    SDL_free(text);
    return copy;
}

bool window_set_clipboard(window *host, const char *text)
{
    (void)host;
    return SDL_SetClipboardText(text) == 0;
}

void *window_handle(const window *host)
{
    return host->handle;
}
