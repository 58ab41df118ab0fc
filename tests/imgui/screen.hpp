/* Dear ImGui with no window. A test sees what a user would: the glyphs that were drawn. */
#ifndef TEST_IMGUI_SCREEN_HPP
#define TEST_IMGUI_SCREEN_HPP

#include <imgui.h>

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

class Screen {
public:
    explicit Screen(std::function<void()> draw);
    ~Screen();
    Screen(const Screen &) = delete;
    Screen &operator=(const Screen &) = delete;

    /* Runs frames until the last input has had its effect. */
    void settle();

    /* These take ASCII, ignore spaces, and use the topmost place where the text is. */
    bool shows(const std::string &text) const;
    void hover(const std::string &text, float offset = 0);
    void click(const std::string &text, float offset = 0);

    void type(const char *text);
    void press(ImGuiKey key);

    /* The glyphs that lie on a search's highlight. */
    std::string highlighted() const;

    size_t glyph_count() const {
        return text_.size();
    }

private:
    size_t find(std::string text) const;
    void frame();

    std::function<void()> draw_;
    std::map<std::pair<float, float>, char> glyphs_; /* by their corner in the font's texture */
    std::string text_;
    std::vector<ImVec2> centres_;
    std::vector<bool> is_highlighted_;
};

#endif
