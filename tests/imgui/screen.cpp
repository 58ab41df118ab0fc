#include "screen.hpp"

#include "support/test.h"

#include <algorithm>
#include <cfloat>

Screen::Screen(std::function<void()> draw) : draw_(std::move(draw)) {
    /* A test that failed has left its own context behind. */
    ImGui::SetCurrentContext(ImGui::CreateContext());
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 800};
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
#if IMGUI_VERSION_NUM < 18700
    for (int key = 0; key < ImGuiKey_COUNT; key++) {
        io.KeyMap[key] = key;
    }
#endif
    unsigned char *pixels = nullptr;
    int size = 0;
    io.Fonts->GetTexDataAsAlpha8(&pixels, &size, &size);
    for (const ImFontGlyph &glyph : io.Fonts->Fonts[0]->Glyphs) {
        glyphs_[{glyph.U0, glyph.V0}] = static_cast<char>(glyph.Codepoint);
    }
    settle();
}

Screen::~Screen() {
    ImGui::DestroyContext();
}

void Screen::frame() {
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("test", nullptr, ImGuiWindowFlags_NoDecoration);
    draw_();
    ImGui::End();
    ImGui::Render();
}

void Screen::settle() {
    for (int i = 0; i < 5; i++) {
        frame();
    }
    text_.clear();
    centres_.clear();
    is_highlighted_.clear();
    const ImDrawData *data = ImGui::GetDrawData();
    const ImU32 highlight = ImGui::GetColorU32(ImGuiCol_PlotHistogram, 0.45F);
    for (int list = 0; list < data->CmdListsCount; list++) {
        const ImVector<ImDrawVert> &vertices = data->CmdLists[list]->VtxBuffer;
        ImVec2 low{FLT_MAX, FLT_MAX};
        ImVec2 high{0, 0};
        for (int i = 0; i < vertices.Size; i++) {
            const ImVec2 at = vertices[i].pos;
            const auto glyph = glyphs_.find({vertices[i].uv.x, vertices[i].uv.y});
            if (vertices[i].col == highlight) {
                low = {std::min(low.x, at.x), std::min(low.y, at.y)};
                high = {std::max(high.x, at.x), std::max(high.y, at.y)};
            } else if (glyph != glyphs_.end() && i + 3 < vertices.Size) {
                const ImVec2 far = vertices[i + 2].pos;
                const ImVec2 centre{(at.x + far.x) / 2, (at.y + far.y) / 2};
                text_ += glyph->second;
                centres_.push_back(centre);
                is_highlighted_.push_back(centre.x > low.x && centre.x < high.x &&
                                          centre.y < high.y);
                i += 3;
            }
        }
    }
}

size_t Screen::find(std::string text) const {
    text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
    return text_.rfind(text);
}

bool Screen::shows(const std::string &text) const {
    return find(text) != std::string::npos;
}

std::string Screen::highlighted() const {
    std::string found;
    for (size_t i = 0; i < text_.size(); i++) {
        found.append(is_highlighted_[i] ? 1 : 0, text_[i]);
    }
    return found;
}

void Screen::hover(const std::string &text, float offset) {
    assert_that(shows(text), "'%s' is not in '%s'", text.c_str(), text_.c_str());
    const ImVec2 at = centres_[find(text)];
    ImGui::GetIO().MousePos = {at.x + offset, at.y};
    settle();
}

void Screen::click(const std::string &text, float offset) {
    hover(text, offset);
    for (const bool is_down : {true, false}) {
        ImGui::GetIO().MouseDown[0] = is_down;
        frame();
    }
    ImGui::GetIO().MousePos = {799, 799};
    settle();
}

void Screen::type(const char *text) {
    ImGui::GetIO().AddInputCharactersUTF8(text);
    settle();
}

void Screen::press(ImGuiKey key) {
    for (const bool is_down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().KeysDown[key] = is_down;
#else
        ImGui::GetIO().AddKeyEvent(key, is_down);
#endif
        frame();
    }
    settle();
}
