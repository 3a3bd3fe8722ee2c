/* gui.h, over Dear ImGui 1.86 and later. */
#include "view/ui/toolkit/gui.h"

#include "view/ui/toolkit/theme.h"

#include <cfloat>
#include <cmath>
#include <imgui.h>

static_assert(sizeof(gui_vertex) == sizeof(ImDrawVert) && sizeof(ImDrawIdx) == sizeof(uint16_t) &&
                  sizeof(ImWchar) == sizeof(uint16_t),
              "ImGui is configured as it is by default");

/* Input was an array of states until this version, and has been a queue of events since. */
#define HAS_INPUT_EVENTS (IMGUI_VERSION_NUM >= 18700)

static float pixels_per_point = 1;
static bool is_in_overlay;

static const ImGuiKey KEYS[GUI_KEY_COUNT] = {
    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_Home,   ImGuiKey_End, ImGuiKey_Delete,
    ImGuiKey_Backspace, ImGuiKey_Enter,      ImGuiKey_Escape, ImGuiKey_A,   ImGuiKey_Z};

static const ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                      ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;
static const ImGuiWindowFlags BEHIND =
    FIXED | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing;

static ImU32 abgr(uint32_t argb)
{
    return (argb & 0xff00ff00) | (argb >> 16 & 0xff) | (argb & 0xff) << 16;
}

static ImVec2 vec(gui_point point)
{
    return {point.x, point.y};
}

static ImVec2 start_of(gui_rect area)
{
    return {area.x, area.y};
}

static ImVec2 end_of(gui_rect area)
{
    return {area.x + area.width, area.y + area.height};
}

static ImVec2 points(float x, float y)
{
    return {gui_points(x), gui_points(y)};
}

static ImTextureID texture_id(const void *texture)
{
    return (ImTextureID)(uintptr_t)texture;
}

/* ---- The context ---------------------------------------------------------------------------- */

void gui_open(void)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if HAS_INPUT_EVENTS
    io.ConfigInputTrickleEventQueue = false;
#else
    for (int key = 0; key < GUI_KEY_COUNT; key++)
        io.KeyMap[KEYS[key]] = key;
#endif
}

void gui_close(void)
{
    ImGui::DestroyContext();
}

static void set_colors(ImGuiStyle &style)
{
    static const struct {
        ImGuiCol role;
        uint32_t color;
    } colors[] = {{ImGuiCol_Text, INK_PLAIN},
                  {ImGuiCol_TextDisabled, INK_DIM},
                  {ImGuiCol_WindowBg, FILL_BAR},
                  {ImGuiCol_MenuBarBg, FILL_BAR},
                  {ImGuiCol_PopupBg, FILL_PANEL},
                  {ImGuiCol_Border, FILL_HOVERED},
                  {ImGuiCol_Separator, FILL_WIDGET},
                  {ImGuiCol_FrameBg, FILL_WIDGET},
                  {ImGuiCol_FrameBgHovered, FILL_HOVERED},
                  {ImGuiCol_FrameBgActive, FILL_HOVERED},
                  {ImGuiCol_Button, FILL_WIDGET},
                  {ImGuiCol_ButtonHovered, FILL_HOVERED},
                  {ImGuiCol_ButtonActive, FILL_CHOSEN},
                  {ImGuiCol_Header, FILL_CHOSEN},
                  {ImGuiCol_HeaderHovered, FILL_HOVERED},
                  {ImGuiCol_HeaderActive, FILL_CHOSEN},
                  {ImGuiCol_CheckMark, INK_ACCENT},
                  {ImGuiCol_SliderGrab, FILL_ACCENT},
                  {ImGuiCol_SliderGrabActive, FILL_ACCENT_HOVERED},
                  {ImGuiCol_ScrollbarBg, 0},
                  {ImGuiCol_ScrollbarGrab, FILL_HOVERED},
                  {ImGuiCol_ScrollbarGrabHovered, INK_DIM},
                  {ImGuiCol_ScrollbarGrabActive, INK_DIM}};
    for (const auto &entry : colors)
        style.Colors[entry.role] = ImGui::ColorConvertU32ToFloat4(abgr(entry.color));
}

/* A row is as high with any font, so that the layout is the same on every system. */
static void set_style(float line_height)
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = points(PADDING, PADDING);
    style.FramePadding = {gui_points(8), (gui_points(ROW_HEIGHT) - line_height) / 2};
    style.ItemSpacing = style.ItemInnerSpacing = points(SPACING, SPACING);
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = gui_points(ROUNDING);
    style.ChildRounding = style.ScrollbarRounding = gui_points(ROUNDING);
    style.ScrollbarSize = style.GrabMinSize = gui_points(12);
#if IMGUI_VERSION_NUM >= 19200
    style.FontSizeBase = line_height;
#endif
    set_colors(style);
}

gui_atlas gui_build_style(const gui_face *faces, size_t count, float scale)
{
    pixels_per_point = scale;
    ImFontAtlas &fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    ImFontConfig config;
    config.SizePixels = gui_points(TEXT_SIZE);
    if (count == 0)
        fonts.AddFontDefault(&config);
    config.FontDataOwnedByAtlas = false;
    config.RasterizerMultiply =
        1.15f; /* light strokes on a dark ground look thinner than they are */
    for (size_t i = 0; i < count; i++) {
        config.MergeMode = i > 0;
        config.FontNo = static_cast<decltype(config.FontNo)>(faces[i].index);
        config.SizePixels = faces[i].line_height;
        fonts.AddFontFromMemoryTTF(faces[i].bytes, static_cast<int>(faces[i].size),
                                   faces[i].line_height, &config, faces[i].ranges);
    }
    set_style(count ? faces->line_height : gui_points(TEXT_SIZE));
    gui_atlas atlas = {};
    fonts.GetTexDataAsRGBA32(&atlas.pixels, &atlas.width, &atlas.height);
    return atlas;
}

void gui_set_atlas_texture(const void *texture)
{
    ImGui::GetIO().Fonts->SetTexID(texture_id(texture));
}

float gui_points(float points)
{
    return std::round(points * pixels_per_point);
}

#if HAS_INPUT_EVENTS
void gui_input_pointer(float x, float y)
{
    ImGui::GetIO().AddMousePosEvent(x, y);
}

void gui_input_button(bool secondary, bool down)
{
    ImGui::GetIO().AddMouseButtonEvent(secondary, down);
}

void gui_input_wheel(float notches)
{
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
}

void gui_input_modifiers(bool control, bool shift)
{
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
}

void gui_input_key(gui_key key, bool down)
{
    ImGui::GetIO().AddKeyEvent(KEYS[key], down);
}
#else
void gui_input_pointer(float x, float y)
{
    ImGui::GetIO().MousePos = {x, y};
}

void gui_input_button(bool secondary, bool down)
{
    ImGui::GetIO().MouseDown[secondary] = down;
}

void gui_input_wheel(float notches)
{
    ImGui::GetIO().MouseWheel += notches;
}

void gui_input_modifiers(bool control, bool shift)
{
    ImGui::GetIO().KeyCtrl = control;
    ImGui::GetIO().KeyShift = shift;
}

void gui_input_key(gui_key key, bool down)
{
    ImGui::GetIO().KeysDown[key] = down;
}
#endif

void gui_input_text(const char *text)
{
    ImGui::GetIO().AddInputCharactersUTF8(text);
}

bool gui_wants_pointer(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool gui_wants_text(void)
{
    return ImGui::GetIO().WantTextInput;
}

bool gui_has_popup(void)
{
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void gui_close_popups(void)
{
    ImGui::SetWindowFocus(nullptr);
}

void gui_begin_pass(float width, float height)
{
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {width, height};
    /* Passes come with input, not with the clock. Long steps leave no fade half done. */
    io.DeltaTime = 0.2f;
    ImGui::NewFrame();
}

void gui_end_pass(void)
{
    ImGui::Render();
}

void gui_each_draw(void (*take)(const gui_triangles *run, void *context), void *context)
{
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; data && i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            const gui_triangles run = {
                (const void *)(uintptr_t)command.GetTexID(),
                {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y},
                reinterpret_cast<const gui_vertex *>(list->VtxBuffer.Data + command.VtxOffset),
                list->IdxBuffer.Data + command.IdxOffset,
                command.ElemCount};
            take(&run, context);
        }
    }
}

/* ---- Containers ----------------------------------------------------------------------------- */

static void begin_window(const char *label, ImVec2 padding, uint32_t color, float rounding,
                         ImGuiWindowFlags flags)
{
    ImGui::PushStyleColor(ImGuiCol_WindowBg, abgr(color));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, rounding);
    ImGui::Begin(label, nullptr, flags);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

static void place_window(gui_rect area)
{
    ImGui::SetNextWindowPos(start_of(area));
    ImGui::SetNextWindowSize({area.width, area.height});
}

void gui_begin_panel(const char *label, gui_rect area, gui_point padding, uint32_t color,
                     bool scrolls)
{
    place_window(area);
    const ImGuiWindowFlags still =
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    begin_window(label, vec(padding), color, 0, BEHIND | (scrolls ? 0 : still));
}

void gui_begin_card(const char *label, gui_rect area, bool at_bottom)
{
    ImGui::SetNextWindowPos({area.x, at_bottom ? end_of(area).y : area.y}, ImGuiCond_Always,
                            {0, at_bottom ? 1.0f : 0.0f});
    ImGui::SetNextWindowSizeConstraints({area.width, 0}, {area.width, area.height});
    begin_window(label, points(PADDING, PADDING), FILL_CARD, gui_points(2 * ROUNDING),
                 BEHIND | ImGuiWindowFlags_AlwaysAutoResize);
}

void gui_begin_overlay(void)
{
    is_in_overlay = true;
}

void gui_end_overlay(void)
{
    is_in_overlay = false;
}

void gui_end_panel(void)
{
    ImGui::End();
}

void gui_begin_dialog(const char *label, gui_point size)
{
    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    const ImVec2 box = {std::fmin(size.x, whole.x), std::fmin(size.y, whole.y)};
    place_window({0, 0, whole.x, whole.y});
    begin_window(label, {0, 0}, FILL_SHADE, 0, FIXED | ImGuiWindowFlags_NoScrollbar);
    ImGui::SetCursorPos({std::floor((whole.x - box.x) / 2), std::floor((whole.y - box.y) / 2)});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, abgr(FILL_PANEL));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, points(16, 14));
    ImGui::BeginChild("box", box, 1); /* with a border, as a bool or as later versions' flag */
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void gui_end_dialog(void)
{
    ImGui::EndChild();
    ImGui::End();
}

void gui_begin_scroller(const char *label, float height, uint32_t color)
{
    ImGui::PushStyleColor(ImGuiCol_ChildBg, abgr(color));
    ImGui::BeginChild(label, {0, height});
    ImGui::PopStyleColor();
}

void gui_end_scroller(void)
{
    ImGui::EndChild();
}

void gui_rows(size_t count, float height, void (*row)(size_t index, void *context), void *context)
{
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            ImGui::PushID(i);
            row(static_cast<size_t>(i), context);
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar();
}

void gui_reveal_row(size_t index, float height)
{
    const float top = static_cast<float>(index) * height, shown = ImGui::GetWindowHeight();
    if (top < ImGui::GetScrollY() || top + height > ImGui::GetScrollY() + shown)
        ImGui::SetScrollY(std::fmax(top - shown / 2, 0.0f));
}

bool gui_begin_menu_bar(void)
{
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, points(14, 8));
    if (ImGui::BeginMainMenuBar())
        return true;
    ImGui::PopStyleVar();
    return false;
}

void gui_end_menu_bar(void)
{
    ImGui::EndMainMenuBar();
    ImGui::PopStyleVar();
}

bool gui_begin_menu(const char *label)
{
    return ImGui::BeginMenu(label);
}

void gui_end_menu(void)
{
    ImGui::EndMenu();
}

bool gui_menu_item(const char *label, const char *shortcut, bool checked, bool enabled)
{
    return ImGui::MenuItem(label, shortcut, checked, enabled);
}

static void set_width(float width)
{
    ImGui::SetNextItemWidth(width == 0 ? -FLT_MIN : width);
}

bool gui_begin_combo(const char *label, const char *text, float width)
{
    set_width(width);
    ImGui::PushID(label);
    if (ImGui::BeginCombo("##", text, ImGuiComboFlags_HeightLarge))
        return true;
    ImGui::PopID();
    return false;
}

void gui_end_combo(void)
{
    ImGui::EndCombo();
    ImGui::PopID();
}

bool gui_combo_item(size_t number, const char *text, bool chosen)
{
    gui_push_id(number);
    const bool clicked = ImGui::Selectable("##", chosen);
    if (chosen)
        ImGui::SetItemDefaultFocus();
    ImGui::SameLine(0, 0);
    ImGui::TextUnformatted(text);
    ImGui::PopID();
    return clicked;
}

void gui_begin_disabled(bool disabled)
{
    ImGui::BeginDisabled(disabled);
}

void gui_end_disabled(void)
{
    ImGui::EndDisabled();
}

void gui_push_id(size_t number)
{
    ImGui::PushID(static_cast<int>(number));
}

void gui_pop_id(void)
{
    ImGui::PopID();
}

/* ---- Layout --------------------------------------------------------------------------------- */

gui_rect gui_room(void)
{
    const ImVec2 start = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    return {start.x, start.y, size.x, size.y};
}

void gui_same_line(float x)
{
    ImGui::SameLine(x == 0 ? 0 : x - ImGui::GetWindowPos().x);
}

void gui_gap(float height)
{
    ImGui::Dummy({0, height});
}

void gui_separator(void)
{
    ImGui::Separator();
}

gui_point gui_measure(const char *text)
{
    const ImVec2 size = ImGui::CalcTextSize(text);
    return {size.x, size.y};
}

/* ---- Widgets -------------------------------------------------------------------------------- */

static void colored_text(uint32_t color, const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, abgr(color));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void gui_paragraph(uint32_t color, const char *text)
{
    ImGui::PushTextWrapPos();
    colored_text(color, text);
    ImGui::PopTextWrapPos();
}

void gui_caption(uint32_t color, const char *text)
{
    ImGui::AlignTextToFramePadding();
    colored_text(color, text);
}

void gui_tooltip(const char *text)
{
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(gui_points(320));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool gui_button(const char *label, float width, bool primary)
{
    ImGui::PushStyleColor(ImGuiCol_Text, abgr(primary ? INK_BRIGHT : INK_PLAIN));
    ImGui::PushStyleColor(ImGuiCol_Button, abgr(primary ? FILL_ACCENT : FILL_WIDGET));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          abgr(primary ? FILL_ACCENT_HOVERED : FILL_HOVERED));
    const bool clicked = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(3);
    return clicked;
}

bool gui_checkbox(const char *label, bool *value)
{
    return ImGui::Checkbox(label, value);
}

bool gui_numbers(const char *label, float *values, size_t count, const gui_range *range)
{
    const int components = static_cast<int>(count);
    ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp;
    if (range->logarithmic)
        flags |= ImGuiSliderFlags_Logarithmic;
    set_width(0);
    ImGui::PushID(label);
    const bool changed =
        range->least < range->most
            ? ImGui::SliderScalarN("##", ImGuiDataType_Float, values, components, &range->least,
                                   &range->most, range->format, flags)
            : ImGui::DragScalarN("##", ImGuiDataType_Float, values, components,
                                 std::fmax(std::fabs(*values), 1.0f) / 100, nullptr, nullptr,
                                 range->format);
    ImGui::PopID();
    return changed;
}

bool gui_color(const char *label, float *values, size_t count)
{
    set_width(0);
    return ImGui::ColorEdit4(label, values,
                             ImGuiColorEditFlags_NoLabel | ImGuiColorEditFlags_DisplayHex |
                                 (count < 4 ? ImGuiColorEditFlags_NoAlpha : 0));
}

bool gui_text_field(const char *label, char *text, size_t size, float width)
{
    set_width(width);
    ImGui::PushID(label);
    ImGui::InputText("##", text, size);
    ImGui::PopID();
    const ImGuiKey enter = KEYS[GUI_KEY_ENTER];
#if HAS_INPUT_EVENTS
    return ImGui::IsItemDeactivated() && ImGui::IsKeyDown(enter);
#else
    return ImGui::IsItemDeactivated() && ImGui::IsKeyDown(ImGui::GetKeyIndex(enter));
#endif
}

gui_spot gui_reserve(const char *label, float width, float height)
{
    const gui_rect room = gui_room();
    const ImVec2 size = {std::fmax(width > 0 ? width : room.width + width, 1.0f),
                         std::fmax(height, 1.0f)};
    const bool clicked = ImGui::InvisibleButton(label, size);
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    return {{room.x, room.y, size.x, size.y}, {pointer.x, pointer.y}, ImGui::IsItemHovered(),
            ImGui::IsItemActivated(),         ImGui::IsItemActive(),  clicked};
}

/* ---- Drawing -------------------------------------------------------------------------------- */

static ImDrawList *draw_list()
{
    return is_in_overlay ? ImGui::GetBackgroundDrawList() : ImGui::GetWindowDrawList();
}

void gui_draw_rect(gui_rect area, uint32_t color, float rounding)
{
    draw_list()->AddRectFilled(start_of(area), end_of(area), abgr(color), rounding);
}

void gui_draw_line(gui_point from, gui_point to, uint32_t color, float thickness)
{
    draw_list()->AddLine(vec(from), vec(to), abgr(color), thickness);
}

void gui_draw_triangle(gui_point a, gui_point b, gui_point c, uint32_t color)
{
    draw_list()->AddTriangleFilled(vec(a), vec(b), vec(c), abgr(color));
}

void gui_draw_circle(gui_point center, float radius, uint32_t color, float thickness)
{
    if (thickness > 0)
        draw_list()->AddCircle(vec(center), radius, abgr(color), 0, thickness);
    else
        draw_list()->AddCircleFilled(vec(center), radius, abgr(color));
}

void gui_draw_text(gui_rect area, uint32_t color, const char *text)
{
    const float size = ImGui::GetFontSize();
    const ImVec2 start = {std::round(area.x), std::round(area.y + (area.height - size) / 2)};
    const ImVec4 clip = {area.x - 1, start.y - size, end_of(area).x, start.y + 2 * size};
    draw_list()->AddText(ImGui::GetFont(), size, start, abgr(color), text, nullptr, 0, &clip);
}

void gui_draw_image(gui_rect area, const void *texture, gui_rect uvs, uint32_t tint)
{
    draw_list()->AddImage(texture_id(texture), start_of(area), end_of(area), start_of(uvs),
                          end_of(uvs), abgr(tint));
}
