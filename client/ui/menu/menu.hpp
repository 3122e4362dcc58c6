#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "client/audio/sound.hpp"
#include "client/ui/menu/navigator.hpp"
#include "client/ui/menu/page_painter.hpp"

namespace farplane {

// A stack of pages, worked by keyboard, pointer or pad. A row's callback may open and close pages.
class Menu {
public:
    explicit Menu(Font font) : font_(std::move(font)) {}

    void open(PageSource source);
    void close();
    void close_all() { levels_.clear(); }
    [[nodiscard]] bool is_open() const { return !levels_.empty(); }

    // Of the open menu.
    [[nodiscard]] Page page() const { return levels_.back()->source(); }
    [[nodiscard]] int cursor() const { return levels_.back()->cursor.row; }

    // Give it every event, also while it is closed, so that it knows which sticks are at rest. False if it is closed.
    bool handle(const InputEvent& event);
    void advance(Duration elapsed);

    // The pointer's positions are taken to be in the picture that was last drawn.
    void draw(const MenuPen& pen, int samples = 1);

    [[nodiscard]] std::vector<Sound> take_sounds() { return std::exchange(sounds_, {}); }

private:
    struct Level {
        PageSource source;
        PageCursor cursor;
    };

    // The top page as it is now. It keeps its level alive, which a callback may close.
    struct Visit {
        std::shared_ptr<Level> level;
        Page page;
        PageLayout layout;

        [[nodiscard]] int count() const { return static_cast<int>(page.rows.size()); }
        [[nodiscard]] const Row* row() const;
    };

    [[nodiscard]] Visit visit();
    void apply(const Visit& visit, MenuMove move);
    void point(const Visit& visit, Point dot);
    void click(const Visit& visit, Point dot);
    void select(const Visit& visit, int row);
    void select_near(const Visit& visit, int row, int direction);
    void step(const Visit& visit, int direction);

    Font font_;
    std::vector<std::shared_ptr<Level>> levels_;
    Navigator navigator_;
    DotGrid grid_ = dot_grid({960, 540});
    bool sliding_ = false;
    Duration since_typing_{};
    std::vector<Sound> sounds_;
};

}  // namespace farplane
