/* A letter is two triangles, whose UVs tell its place in the font's atlas. */
#include "view/screen_text.h"

#include <cmath>
#include <imgui.h>

static const ImFontGlyph *glyph_between(ImVec2 first, ImVec2 last)
{
    ImFont *font = ImGui::GetIO().Fonts->Fonts[0];
#if IMGUI_VERSION_NUM >= 19200
    const auto &glyphs = font->GetFontBaked(font->LegacySize)->Glyphs;
#else
    const auto &glyphs = font->Glyphs;
#endif
    for (const ImFontGlyph &glyph : glyphs)
        if (glyph.U0 == first.x && glyph.V0 == first.y && glyph.U1 == last.x && glyph.V1 == last.y)
            return &glyph;
    return nullptr;
}

size_t screen_read(screen_letter *letters, size_t room)
{
    const ImDrawData *data = ImGui::GetDrawData();
    size_t count = 0;
    ImVec2 pen = {0, 0};
    for (int list = 0; data && list < data->CmdListsCount; list++) {
        for (const ImDrawCmd &run : data->CmdLists[list]->CmdBuffer) {
            const ImDrawVert *vertices = data->CmdLists[list]->VtxBuffer.Data + run.VtxOffset;
            const ImDrawIdx *indices = data->CmdLists[list]->IdxBuffer.Data + run.IdxOffset;
            for (unsigned i = 0; i < run.ElemCount && count + 2 <= room; i += 3) {
                const ImDrawVert &first = vertices[indices[i]], &last = vertices[indices[i + 2]];
                const ImFontGlyph *glyph = glyph_between(first.uv, last.uv);
                const ImVec2 at = {(first.pos.x + last.pos.x) / 2, (first.pos.y + last.pos.y) / 2};
                const ImVec4 clip = run.ClipRect;
                if (!glyph || at.x < clip.x || at.y < clip.y || at.x > clip.z || at.y > clip.w)
                    continue;
                const ImVec2 start = {first.pos.x - glyph->X0, first.pos.y - glyph->Y0};
                const int x = static_cast<int>(at.x), y = static_cast<int>(at.y);
                if (count > 0 && std::fabs(start.x - pen.x) + std::fabs(start.y - pen.y) > 1)
                    letters[count++] = {' ', x, y};
                letters[count++] = {
                    glyph->Codepoint < 128 ? static_cast<char>(glyph->Codepoint) : '?', x, y};
                pen = {start.x + glyph->AdvanceX, start.y};
            }
        }
    }
    return count;
}
