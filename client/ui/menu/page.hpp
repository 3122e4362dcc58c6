#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/input/input_event.hpp"
#include "client/view/menu_scene.hpp"

namespace farplane::ui {

// One line of a menu. Which members are set decides how it looks, and whether the cursor stops on it.
struct Row {
    std::string label;
    std::string value;
    std::string help;
    std::vector<std::string> cells;  // instead of a value: one for each of the page's columns
    std::optional<double> level;     // a bar, from 0 to 1
    bool heading = false;
    bool readable = false;  // it does nothing, but the cursor stops on it to show its help

    std::function<void()> choose;
    std::function<void(int direction)> adjust;
    std::function<void(double level)> slide;
    std::function<void()> clear;

    // A line to type in. `value` shows faintly while it is empty.
    std::string* text = nullptr;
    std::size_t max_bytes = 0;
    bool secret = false;

    [[nodiscard]] bool selectable() const { return choose || adjust || text || readable; }
};

struct Page {
    // `title` has the logo; `side` leaves the right half to the backdrop; `wide` is for tables and long lines.
    enum class Form : std::uint8_t { title, side, wide };

    std::string title;
    Form form = Form::side;
    std::string text;  // a paragraph above the rows
    std::vector<Row> rows;
    std::vector<int> columns;  // the widths of the cells, in dots; the label has the rest
    view::MenuSceneSetup scene_setup;

    // A question ignores the mouse buttons for a moment, so that a double click cannot both open and answer it.
    bool is_question = false;

    // What going back does, if not to close the page.
    std::function<void()> back;

    // If set, it gets every event instead of the menu.
    std::function<void(const input::InputEvent&)> capture_input;
};

// Makes the page as it is now. It is called for each event and each frame, so a page never shows stale values.
using PageSource = std::function<Page()>;

}  // namespace farplane::ui
