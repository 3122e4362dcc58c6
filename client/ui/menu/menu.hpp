#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/audio/sound.hpp"
#include "client/ui/menu/navigator.hpp"
#include "client/ui/menu/page_painter.hpp"
#include "client/ui/menu/screen_keyboard.hpp"

namespace farplane::ui {

// A stack of pages, worked by keyboard, pointer or pad. A row's callback may open and close pages.
class Menu {
public:
    // `devices` must outlive it, and sees each event first.
    Menu(render::Font font, const input::Devices& devices) : font_(std::move(font)), devices_(&devices) {}

    void open(PageSource source);
    void close();
    void close_all() { stack_.clear(); }
    [[nodiscard]] bool is_open() const { return !stack_.empty(); }

    // These two need an open page.
    [[nodiscard]] Page page() const { return stack_.back()->source(); }
    [[nodiscard]] int cursor() const { return stack_.back()->cursor.row; }

    // Whether the cursor is on a line to type in.
    [[nodiscard]] bool takes_text() const;

    // What the buttons of the pad or stick in use do here. Empty if none is in use.
    [[nodiscard]] std::string prompts() const;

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
        std::optional<ScreenKeyboard> keyboard;  // while a pad types in the cursor's row
    };

    // The top page as it is now. It keeps its stack entry alive, since a callback may close the page.
    struct OpenPage {
        std::shared_ptr<StackEntry> entry;
        Page page;
        PageLayout layout;

        [[nodiscard]] int count() const { return static_cast<int>(page.rows.size()); }
        [[nodiscard]] const Row* row() const;
    };

    [[nodiscard]] OpenPage top_page();
    void apply(const OpenPage& top, MenuMove move);
    void apply_from_joystick(const OpenPage& top, MenuMove move);
    void hover(const OpenPage& top, render::Point dot);
    void click(const OpenPage& top, render::Point dot);
    void select(const OpenPage& top, int row);
    void select_near(const OpenPage& top, int row, int direction);
    void step(const OpenPage& top, int direction);

    render::Font font_;
    const input::Devices* devices_;
    std::vector<std::shared_ptr<StackEntry>> stack_;
    Navigator navigator_;
    DotGrid grid_ = default_dot_grid();
    bool sliding_ = false;
    Duration since_typing_{};
    std::vector<audio::Sound> sounds_;
};

}  // namespace farplane::ui
