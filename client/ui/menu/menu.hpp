#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "client/audio/sound.hpp"
#include "client/ui/menu/navigator.hpp"
#include "client/ui/menu/page_painter.hpp"

namespace farplane::ui {

// A stack of pages, worked by keyboard, pointer or pad. A row's callback may open and close pages.
class Menu {
public:
    explicit Menu(render::Font font) : font_(std::move(font)) {}

    void open(PageSource source);
    void close();
    void close_all() { stack_.clear(); }
    [[nodiscard]] bool is_open() const { return !stack_.empty(); }

    // These two need an open page.
    [[nodiscard]] Page page() const { return stack_.back()->source(); }
    [[nodiscard]] int cursor() const { return stack_.back()->cursor.row; }

    // Give it every event, also while it is closed, so that it knows which sticks are at rest. False if it is closed.
    bool handle(const input::InputEvent& event);
    void advance(Duration elapsed);

    // The pointer's positions are taken to be in the picture that was last drawn.
    void draw(const MenuCanvas& pen, int samples = 1);

    [[nodiscard]] std::vector<audio::Sound> take_sounds() { return std::exchange(sounds_, {}); }

private:
    struct StackEntry {
        PageSource source;
        PageCursor cursor;
        Duration age{};
    };

    // The top page as it is top. It keeps its stack entry alive, since a callback may close the page.
    struct OpenPage {
        std::shared_ptr<StackEntry> entry;
        Page page;
        PageLayout layout;

        [[nodiscard]] int count() const { return static_cast<int>(page.rows.size()); }
        [[nodiscard]] const Row* row() const;
    };

    [[nodiscard]] OpenPage top_page();
    void apply(const OpenPage& top, MenuMove move);
    void hover(const OpenPage& top, render::Point dot);
    void click(const OpenPage& top, render::Point dot);
    void select(const OpenPage& top, int row);
    void select_near(const OpenPage& top, int row, int direction);
    void step(const OpenPage& top, int direction);

    render::Font font_;
    std::vector<std::shared_ptr<StackEntry>> stack_;
    Navigator navigator_;
    DotGrid grid_ = default_dot_grid();
    bool sliding_ = false;
    Duration since_typing_{};
    std::vector<audio::Sound> sounds_;
};

}  // namespace farplane::ui
