/* Dear ImGui, for C: the part of it that the viewer uses, and the only way to it. There is one
 * context at a time.
 *
 * Lengths are in pixels, and colours are 0xAARRGGBB. A label is ours, and also tells its widget
 * from the others; a text may be anyone's, and is shown as it is. */
#ifndef VIEW_UI_TOOLKIT_GUI_H
#define VIEW_UI_TOOLKIT_GUI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gui_point {
    float x, y;
} gui_point;

typedef struct gui_rect {
    float x, y, width, height;
} gui_rect;

/* ---- The context ---------------------------------------------------------------------------- */

void gui_open(void);
void gui_close(void);

typedef struct gui_face {
    void *bytes; /* of a font file, which must last */
    size_t size;
    int index;
    float line_height;      /* in pixels */
    const uint16_t *ranges; /* the first and last character of each, and then 0 */
} gui_face;

typedef struct gui_atlas {
    uint8_t *pixels; /* RGBA, until the next one is built */
    int width, height;
} gui_atlas;

/* Builds one font of all the faces, and the style that suits it. With no face it takes ImGui's own
 * font. `scale` is pixels to a point. */
gui_atlas gui_build_style(const gui_face *faces, size_t count, float scale);
void gui_set_atlas_texture(const void *texture);
/* So many points, in whole pixels. */
float gui_points(float points);

typedef enum gui_key {
    GUI_KEY_LEFT,
    GUI_KEY_RIGHT,
    GUI_KEY_HOME,
    GUI_KEY_END,
    GUI_KEY_DELETE,
    GUI_KEY_BACKSPACE,
    GUI_KEY_ENTER,
    GUI_KEY_ESCAPE,
    GUI_KEY_A,
    GUI_KEY_Z,
    GUI_KEY_COUNT
} gui_key;

/* Each change of a button or a key needs a pass of its own. */
void gui_input_pointer(float x, float y);
void gui_input_button(bool secondary, bool down);
void gui_input_wheel(float notches);
void gui_input_modifiers(bool control, bool shift);
void gui_input_key(gui_key key, bool down);
void gui_input_text(const char *text);

/* These tell of the last pass. */
bool gui_wants_pointer(void);
bool gui_wants_text(void);
bool gui_has_popup(void);
void gui_close_popups(void);

/* A pass lays out the widgets and answers the input. It draws nothing. */
void gui_begin_pass(float width, float height);
void gui_end_pass(void);

typedef struct gui_vertex {
    float x, y, u, v;
    uint32_t abgr;
} gui_vertex;

typedef struct gui_triangles {
    const void *texture;
    gui_rect clip;
    const gui_vertex *vertices;
    const uint16_t *indices;
    size_t index_count;
} gui_triangles;

/* Hands over what the last pass would draw, from the back to the front. */
void gui_each_draw(void (*take)(const gui_triangles *run, void *context), void *context);

/* ---- Containers. End each, or each whose beginning returned true. ---------------------------- */

/* A fixed part of the window. */
void gui_begin_panel(const char *label, gui_rect area, gui_point padding, uint32_t color,
                     bool scrolls);
/* One that floats over the picture, as high as its contents but at most as the area. It keeps to
 * the area's top or to its bottom. */
void gui_begin_card(const char *label, gui_rect area, bool at_bottom);
void gui_end_panel(void);

/* Drawing between these two goes on the picture, behind every panel. */
void gui_begin_overlay(void);
void gui_end_overlay(void);

/* A box in the middle, which keeps the pointer from all else. */
void gui_begin_dialog(const char *label, gui_point size);
void gui_end_dialog(void);

/* A part that scrolls by itself. A height of 0 or less is that much short of the room left. */
void gui_begin_scroller(const char *label, float height, uint32_t color);
void gui_end_scroller(void);
/* Calls `row` for those of so many equal rows that are in sight. */
void gui_rows(size_t count, float height, void (*row)(size_t index, void *context), void *context);
/* Scrolls so that this row is in sight. */
void gui_reveal_row(size_t index, float height);

bool gui_begin_menu_bar(void);
void gui_end_menu_bar(void);
bool gui_begin_menu(const char *label);
void gui_end_menu(void);
bool gui_menu_item(const char *label, const char *shortcut, bool checked, bool enabled);

bool gui_begin_combo(const char *label, const char *text, float width);
void gui_end_combo(void);
bool gui_combo_item(size_t number, const char *text, bool chosen);

void gui_begin_disabled(bool disabled);
void gui_end_disabled(void);
/* Tells apart widgets that have one label. */
void gui_push_id(size_t number);
void gui_pop_id(void);

/* ---- Layout --------------------------------------------------------------------------------- */

/* From where the next widget goes to the container's far corner. */
gui_rect gui_room(void);
/* The next widget goes after the last or, if `x` is not 0, at that place in the window. */
void gui_same_line(float x);
void gui_gap(float height);
void gui_separator(void);
gui_point gui_measure(const char *text);

/* ---- Widgets. Each is true when it has been used, and a width of 0 or less is as above. ------ */

void gui_paragraph(uint32_t color, const char *text);
/* One line, level with the buttons beside it. */
void gui_caption(uint32_t color, const char *text);
/* For the last widget. */
void gui_tooltip(const char *text);

/* A width of 0 fits the label. */
bool gui_button(const char *label, float width, bool primary);
bool gui_checkbox(const char *label, bool *value);

typedef struct gui_range {
    float least, most;  /* both 0 for numbers that are dragged without a limit */
    const char *format; /* of the value, as for printf */
    bool logarithmic;
} gui_range;

/* One to four numbers in a row, or a colour of three or four. They take the rest of the line. */
bool gui_numbers(const char *label, float *values, size_t count, const gui_range *range);
bool gui_color(const char *label, float *values, size_t count);
/* True when Enter is pressed in it. */
bool gui_text_field(const char *label, char *text, size_t size, float width);

/* Room for a widget that the caller draws. */
typedef struct gui_spot {
    gui_rect area;
    gui_point pointer;
    bool hovered, pressed, held, clicked;
} gui_spot;

gui_spot gui_reserve(const char *label, float width, float height);

/* ---- Drawing, in the container in hand ------------------------------------------------------ */

void gui_draw_rect(gui_rect area, uint32_t color, float rounding);
void gui_draw_line(gui_point from, gui_point to, uint32_t color, float thickness);
void gui_draw_triangle(gui_point a, gui_point b, gui_point c, uint32_t color);
/* A thickness of 0 fills it. */
void gui_draw_circle(gui_point center, float radius, uint32_t color, float thickness);
/* Starts at the area's left, halfway down, and is cut off at its right. */
void gui_draw_text(gui_rect area, uint32_t color, const char *text);
void gui_draw_image(gui_rect area, const void *texture, gui_rect uvs, uint32_t tint);

#ifdef __cplusplus
}
#endif

#endif
