/* The list of keys. */
#include "view/ui/panels/panels.h"

static const struct {
    const char *keys, *meaning; /* a heading has no keys */
} KEYS[] = {
    {NULL, "Camera"},
    {"drag, wheel", "orbit, zoom towards the pointer"},
    {"right drag", "pan (or Shift+drag)"},
    {"click", "pick a triangle or a joint; twice to centre on it"},
    {"Space, F, K", "next preset view, frame the model, orthographic"},
    {"C", "fly: W A S D, Q E down and up, Shift fast"},
    {NULL, "Picture"},
    {"1 to 6, Enter", "shaded, wire, edges, normals, back faces, UV; normals"},
    {"Up, Down", "ambient light"},
    {"X, B, G, T, H", "textures, skeleton, grid, UV inset, panels"},
    {NULL, "Animation"},
    {"P, Tab", "play or pause, next clip"},
    {"Left, Right", "step"},
    {NULL, "Fixes"},
    {"I, N", "flip the winding (inside out), the normals"},
    {"U, V, Z", "flip U, V, Z"},
    {"Y, O", "stand a Z-up model upright, make it opaque"},
    {NULL, "Files"},
    {"Ctrl+O, R", "open, reload"},
    {"PgUp, PgDn", "previous and next file"},
    {"Ctrl+S, Ctrl+C", "save a fixed copy (with Shift: save as), copy the command"},
    {"F1, Escape", "these keys; close this, or quit"},
};

void dialog_keys(viewer *app)
{
    gui_begin_dialog("keys", (gui_point){gui_points(560), gui_points(600)});
    gui_begin_scroller("list", -gui_points(ROW_HEIGHT + SPACING), 0);
    const float meanings = gui_room().x + gui_points(116);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (!KEYS[i].keys) {
            widget_heading(KEYS[i].meaning);
            continue;
        }
        gui_paragraph(INK_ACCENT, KEYS[i].keys);
        gui_same_line(meanings);
        gui_paragraph(INK_PLAIN, KEYS[i].meaning);
    }
    gui_end_scroller();
    if (gui_button("Close", gui_points(96), true))
        app->ui.dialog = DIALOG_NONE;
    gui_end_dialog();
}
