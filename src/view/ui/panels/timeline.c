/* The clips, the transport, and a ruler to drag. */
#include "scene/animation.h"
#include "view/ui/controls.h"
#include "view/ui/panels/panels.h"

enum { RULER_HEIGHT = 32, RULER_MARGIN = 8, LEAST_LABEL_GAP = 70, LEAST_KEY_GAP = 4 };

static void add_play_button(viewer *app)
{
    const gui_spot spot = gui_reserve("play", gui_points(40), gui_points(ROW_HEIGHT));
    const gui_point at = widget_middle(spot.area);
    const float reach = gui_points(6), bar = gui_points(3);
    gui_draw_rect(spot.area, spot.hovered ? FILL_ACCENT_HOVERED : FILL_ACCENT,
                  gui_points(ROUNDING));
    if (app->clock.playing) {
        gui_draw_rect((gui_rect){at.x - 1.5f * bar, at.y - reach, bar, 2 * reach}, INK_BRIGHT, 0);
        gui_draw_rect((gui_rect){at.x + 0.5f * bar, at.y - reach, bar, 2 * reach}, INK_BRIGHT, 0);
    } else {
        gui_draw_triangle((gui_point){at.x - bar - 1, at.y - reach},
                          (gui_point){at.x + reach, at.y},
                          (gui_point){at.x - bar - 1, at.y + reach}, INK_BRIGHT);
    }
    gui_tooltip("Play or pause (P)");
    if (spot.clicked)
        controls_press(app, 'p');
}

static phrase clip_name(viewer *app, size_t number)
{
    if (number == 0)
        return phrase_of("Rest pose");
    const char *name = app->shown.fixed->animations[number - 1].name;
    return name && *name ? phrase_readable(app, name) : phrase_of("Clip %zu", number);
}

static void add_clips(viewer *app, float width)
{
    const xm_scene *scene = app->shown.fixed;
    if (!gui_begin_combo("clip", clip_name(app, app->clock.number).text, width))
        return;
    for (size_t number = 0; number <= scene->animation_count; number++) {
        phrase text = clip_name(app, number);
        if (number > 0)
            text = phrase_of("%s  ·  %.2f s", text.text,
                             xm_animation_seconds(&scene->animations[number - 1]));
        if (gui_combo_item(number, text.text, number == app->clock.number)) {
            app->clock.playing |= app->clock.number == 0;
            player_choose(&app->clock, scene, number);
            app->needs_pose = true;
        }
    }
    gui_end_combo();
}

static void add_speeds(viewer *app)
{
    static const double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4};
    if (!gui_begin_combo("speed", phrase_of("%g×", app->speed).text, gui_points(78)))
        return;
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        if (gui_combo_item(i, phrase_of("%g×", speeds[i]).text, app->speed == speeds[i]))
            app->speed = speeds[i];
    gui_end_combo();
}

static void add_moment(viewer *app)
{
    const player *clock = &app->clock;
    const xm_animation *animation = player_animation(clock, app->shown.fixed);
    if (!animation) {
        gui_caption(INK_DIM, phrase_count(app->shown.fixed->animation_count, "clip").text);
        return;
    }
    const tick_range ticks = animation_ticks(animation);
    const uint32_t rate = animation_rate(animation);
    gui_caption(INK_BRIGHT, phrase_of("%.2f of %.2f s", clock->seconds, clock->length).text);
    gui_same_line(0);
    const phrase tick = phrase_of("  tick %.0f of %lu", ticks.first + clock->seconds * rate,
                                  (unsigned long)ticks.last);
    const phrase whole = phrase_of("%s, at %lu a second", tick.text, (unsigned long)rate);
    gui_caption(INK_DIM, gui_measure(whole.text).x < gui_room().width ? whole.text : tick.text);
}

/* A length of 1, 2 or 5 times a power of ten, and at least the one given. */
static double round_step(double least)
{
    const double power = pow(10, floor(log10(least)));
    if (least <= 2 * power)
        return least <= power ? power : 2 * power;
    return least <= 5 * power ? 5 * power : 10 * power;
}

static void draw_marks(gui_rect track, double length)
{
    enum { PARTS = 5 };
    const double step = round_step(length * gui_points(LEAST_LABEL_GAP) / track.width) / PARTS;
    for (int i = 0; i * step <= length * (1 + 1e-9); i++) {
        const float x = roundf(track.x + (float)(i * step / length) * track.width);
        const bool labelled = i % PARTS == 0;
        gui_draw_rect((gui_rect){x, track.y, gui_points(1), gui_points(labelled ? 16 : 4)},
                      labelled ? INK_DIM : FILL_HOVERED, 0);
        const phrase label = phrase_of("%g s", i * step);
        const gui_rect area = {x + gui_points(4), track.y + gui_points(3),
                               gui_points(LEAST_LABEL_GAP), gui_points(16)};
        if (labelled && area.x + gui_measure(label.text).x < track.x + track.width)
            gui_draw_text(area, INK_DIM, label.text);
    }
}

/* The selected frame's keys, or those of the channel that has the most. */
static const xm_channel *channel_to_show(const viewer *app, const xm_animation *animation)
{
    const xm_channel *best = NULL;
    for (size_t t = 0; t < animation->track_count; t++) {
        const xm_track *track = &animation->tracks[t];
        if (app->chosen.kind == SELECTED_FRAME && track->frame != app->chosen.index)
            continue;
        for (size_t c = 0; c < track->channel_count; c++)
            if (!best || track->channels[c].key_count > best->key_count)
                best = &track->channels[c];
    }
    return best;
}

static void draw_keys(const viewer *app, gui_rect track, const xm_animation *animation)
{
    const xm_channel *channel = channel_to_show(app, animation);
    const tick_range ticks = animation_ticks(animation);
    float last = -INFINITY;
    for (size_t i = 0; channel && i < channel->key_count; i++) {
        const float x = track.x + track.width * (float)(channel->times[i] - ticks.first) /
                                      (float)(ticks.last - ticks.first);
        if (x < last + gui_points(LEAST_KEY_GAP))
            continue;
        last = x;
        gui_draw_circle((gui_point){x, track.y + track.height - gui_points(7)}, gui_points(2),
                        app->chosen.kind == SELECTED_FRAME ? INK_WARNING : INK_DIM, 0);
    }
}

/* At rest it shows the first clip, which a drag then chooses. */
static void add_ruler(viewer *app)
{
    const xm_scene *scene = app->shown.fixed;
    player *clock = &app->clock;
    const gui_spot spot = gui_reserve("ruler", 0, gui_points(RULER_HEIGHT));
    gui_rect track = widget_indent(spot.area, RULER_MARGIN);
    track.width = fmaxf(track.width - gui_points(RULER_MARGIN), 1);
    if (spot.held) {
        if (clock->number == 0)
            player_choose(clock, scene, 1);
        const double before = clock->seconds;
        player_seek(clock, clock->length * (spot.pointer.x - track.x) / track.width);
        app->needs_pose |= spot.pressed || clock->seconds != before;
        clock->playing = false;
    }
    const xm_animation *animation = &scene->animations[clock->number ? clock->number - 1 : 0];
    const double length = xm_animation_seconds(animation);
    gui_draw_rect(spot.area, FILL_BAR, gui_points(ROUNDING));
    if (length <= 0) {
        gui_draw_text(track, INK_DIM, "This clip is a single pose.");
        return;
    }
    const float head = roundf(track.x + (float)(clock->seconds / length) * track.width);
    if (clock->number)
        gui_draw_rect((gui_rect){spot.area.x, track.y, head - spot.area.x, track.height},
                      0x603479d8, gui_points(ROUNDING));
    draw_marks(track, length);
    draw_keys(app, track, animation);
    if (!clock->number)
        return;
    const float reach = gui_points(6);
    gui_draw_rect((gui_rect){head - gui_points(1), track.y, gui_points(2), track.height},
                  INK_ACCENT, 0);
    gui_draw_triangle((gui_point){head - reach, track.y}, (gui_point){head + reach, track.y},
                      (gui_point){head, track.y + reach}, INK_ACCENT);
}

void panel_timeline(viewer *app, const window_layout *parts)
{
    const gui_rect area = parts->timeline;
    gui_begin_panel("timeline", area, (gui_point){gui_points(PADDING), gui_points(SPACING)},
                    FILL_PANEL, false);
    add_play_button(app);
    gui_same_line(0);
    add_clips(app, fminf(roundf(area.width / 4), gui_points(222)));
    gui_same_line(0);
    add_speeds(app);
    gui_same_line(0);
    add_moment(app);
    add_ruler(app);
    gui_end_panel();
}
