#include "client/ui/menu/menu.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/input/text_entry.hpp"

namespace farplane::ui {
namespace {

constexpr Duration caret_blink = std::chrono::milliseconds(500);
constexpr Duration double_click_time = std::chrono::milliseconds(400);
constexpr int rows_per_notch = 3;

// The first selectable row from `from` on in a direction, and failing that in the other.
int selectable_near(const Page& page, int from, int direction) {
    const auto count = static_cast<int>(page.rows.size());
    for (const int step : {direction, -direction}) {
        for (int i = std::max(std::min(from, count - 1), 0); i >= 0 && i < count; i += step) {
            if (page.rows[static_cast<std::size_t>(i)].selectable()) return i;
        }
    }
    return 0;
}

double level_at(render::Rect row, render::Point dot) {
    const render::Rect bar = bar_area(row);
    return std::clamp(static_cast<double>(dot.x - bar.x) / bar.width, 0.0, 1.0);
}

}  // namespace

const Row* Menu::OpenPage::row() const {
    return entry->cursor.row < count() ? &page.rows[static_cast<std::size_t>(entry->cursor.row)] : nullptr;
}

void Menu::open(PageSource source) {
    stack_.push_back(std::make_shared<StackEntry>(StackEntry{std::move(source), {}}));
}

void Menu::close() {
    if (is_open()) stack_.pop_back();
}

// Rows come and go, so the cursor is put back on one, and in view.
Menu::OpenPage Menu::top_page() {
    OpenPage top{stack_.back(), page(), {}};
    top.layout = lay_out(top.page, font_, grid_.size);
    PageCursor& cursor = top.entry->cursor;
    const int visible = top.layout.visible_rows();
    cursor.row = selectable_near(top.page, cursor.row, 1);
    cursor.first_visible = std::clamp(cursor.first_visible, cursor.row - visible + 1, cursor.row);
    cursor.first_visible = std::max(std::min(cursor.first_visible, top.count() - visible), 0);
    if (!top.row() || !top.row()->text || !devices_->joystick_in_use()) top.entry->keyboard.reset();
    const auto blinks = since_typing_ / caret_blink;
    cursor.caret.lit = blinks % 2 == 0;
    return top;
}

bool Menu::handle(const input::InputEvent& event) {
    const std::optional<MenuMove> move = navigator_.handle(event, *devices_);
    if (!is_open()) return false;
    const OpenPage top = top_page();
    const Row* row = top.row();
    if (top.page.capture_input) {
        top.page.capture_input(event);
        navigator_.stop_repeating();
    } else if (row && row->text &&
               input::edit_text(*row->text, top.entry->cursor.caret.bytes_after, row->max_bytes, event)) {
        since_typing_ = {};
    } else if (move && input::is_from_joystick(event)) {
        apply_from_joystick(top, *move);
    } else if (move) {
        apply(top, *move);
    } else if (top.entry->keyboard) {
        // A nudge of the mouse must not move the cursor off the row that is being typed in.
    } else if (const auto* pointer = std::get_if<input::PointerEvent>(&event)) {
        hover(top, grid_.dot_at(pointer->at));
    } else if (const auto* button = std::get_if<input::MouseButtonEvent>(&event)) {
        sliding_ = false;
        if (top.page.is_question && top.entry->age < double_click_time) return true;
        if (button->down && button->button == input::MouseButton::left) click(top, grid_.dot_at(button->at));
        if (button->down && button->button == input::MouseButton::right) apply(top, MenuMove::back);
    } else if (const auto* wheel = std::get_if<input::WheelEvent>(&event);
               wheel && top.count() > top.layout.visible_rows()) {
        top.entry->cursor.first_visible -= wheel->notches * rows_per_notch;
        select_near(top, top.entry->cursor.row - wheel->notches * rows_per_notch, wheel->notches > 0 ? -1 : 1);
    }
    return true;
}

void Menu::advance(Duration elapsed) {
    since_typing_ += elapsed;
    if (is_open()) stack_.back()->age += elapsed;
    if (const auto move = navigator_.advance(elapsed); move && is_open()) apply_from_joystick(top_page(), *move);
}

void Menu::draw(const MenuCanvas& pen, int samples) {
    grid_ = {pen.grid.scale / samples, pen.grid.size};
    if (!is_open()) return;
    const OpenPage top = top_page();
    paint_page(pen, top.page, top.layout, top.entry->cursor);
    if (top.entry->keyboard) {
        paint_text_entry(pen, *top.row(), top.entry->keyboard->draw(pen), true, top.entry->cursor.caret);
    }
    paint_prompts(pen, top.layout, prompts());
}

bool Menu::takes_text() const {
    if (!is_open()) return false;
    const OpenPage top{stack_.back(), page(), {}};
    return top.row() && top.row()->text;
}

std::string Menu::prompts() const {
    const input::Joystick* joystick = devices_->joystick_in_use();
    if (!joystick || !is_open()) return "";
    const OpenPage top{stack_.back(), page(), {}};
    if (top.page.capture_input) return "";
    std::string text;
    const auto add = [&](MenuMove move, std::string_view what) {
        text +=
            fmt::format("{}{}: {}", text.empty() ? "" : "  ·  ", devices_->label_of(button_for(move, *joystick)), what);
    };
    const bool is_typing = top.entry->keyboard.has_value();
    const Row* row = top.row();
    if (row && row->selectable() && !row->readable) add(MenuMove::choose, row->text ? "type" : "choose");
    if (is_typing || (row && row->clear)) add(MenuMove::clear, is_typing ? "erase" : "clear");
    if (is_typing || top.page.form != Page::Form::title) add(MenuMove::back, is_typing ? "close" : "back");
    return text;
}

// Choosing a line to type in opens the keyboard on the screen, which then takes the moves.
void Menu::apply_from_joystick(const OpenPage& top, MenuMove move) {
    std::optional<ScreenKeyboard>& keyboard = top.entry->keyboard;
    const Row* row = top.row();
    if (!keyboard) {
        if (move != MenuMove::choose || !row || !row->text) return apply(top, move);
        sounds_.push_back(audio::Sound::menu_accept);
        keyboard.emplace();
        return;
    }
    sounds_.push_back(audio::Sound::menu_move);
    const std::optional<input::InputEvent> typed = keyboard->apply(move);
    if (!typed) return;
    since_typing_ = {};
    const auto* key = std::get_if<input::KeyEvent>(&*typed);
    if (key && (key->key == input::Key::enter || key->key == input::Key::escape)) {
        keyboard.reset();
        if (key->key == input::Key::enter) apply(top, MenuMove::choose);
    } else {
        input::edit_text(*row->text, top.entry->cursor.caret.bytes_after, row->max_bytes, *typed);
    }
}

void Menu::apply(const OpenPage& top, MenuMove move) {
    static const Row no_row;
    const Row& row = top.row() ? *top.row() : no_row;
    const int at = top.entry->cursor.row;
    const auto call = [this](audio::Sound sound, const auto& callback, auto... arguments) {
        if (!callback) return false;
        sounds_.push_back(sound);
        callback(arguments...);
        return true;
    };
    switch (move) {
    case MenuMove::up: step(top, -1); break;
    case MenuMove::down: step(top, 1); break;
    case MenuMove::page_up: select_near(top, at - top.layout.visible_rows(), -1); break;
    case MenuMove::page_down: select_near(top, at + top.layout.visible_rows(), 1); break;
    case MenuMove::first: select_near(top, 0, 1); break;
    case MenuMove::last: select_near(top, top.count(), -1); break;
    case MenuMove::left: call(audio::Sound::menu_move, row.adjust, -1); break;
    case MenuMove::right: call(audio::Sound::menu_move, row.adjust, 1); break;
    case MenuMove::clear: call(audio::Sound::menu_back, row.clear); break;
    case MenuMove::choose:
        if (call(audio::Sound::menu_accept, row.choose)) break;
        // Enter leaves a text field, and steps a choice.
        apply(top, row.text ? MenuMove::down : MenuMove::right);
        break;
    case MenuMove::back:
        sounds_.push_back(audio::Sound::menu_back);
        if (top.page.back) {
            top.page.back();
        } else {
            close();
        }
        break;
    }
}

void Menu::hover(const OpenPage& top, render::Point dot) {
    if (sliding_ && top.row() && top.row()->slide) return top.row()->slide(level_at(top.layout.rows, dot));
    if (!top.layout.rows.contains(dot)) return;
    const int row = top.entry->cursor.first_visible + (dot.y - top.layout.rows.y) / top.layout.row_height;
    if (row < top.count() && top.page.rows[static_cast<std::size_t>(row)].selectable()) select(top, row);
}

void Menu::click(const OpenPage& top, render::Point dot) {
    if (top.layout.back.contains(dot)) return apply(top, MenuMove::back);
    hover(top, dot);
    const render::Rect area = top.layout.row(top.entry->cursor.row - top.entry->cursor.first_visible);
    const render::Rect value = value_area(area);
    const Row* row = top.row();
    if (!row || !area.contains(dot) || row->text) return;
    if (row->slide) {
        sliding_ = dot.x >= value.x - row_padding;
        hover(top, dot);
    } else if (row->adjust && dot.x >= value.x) {
        apply(top, dot.x < value.x + value.width / 3 ? MenuMove::left : MenuMove::right);
    } else {
        apply(top, MenuMove::choose);
    }
}

void Menu::select(const OpenPage& top, int row) {
    since_typing_ = {};
    if (std::exchange(top.entry->cursor.row, row) == row) return;
    top.entry->cursor.caret = {};
    sounds_.push_back(audio::Sound::menu_move);
}

// Going up, it shows the row above too, which may be a heading.
void Menu::select_near(const OpenPage& top, int row, int direction) {
    select(top, selectable_near(top.page, row, direction));
    PageCursor& cursor = top.entry->cursor;
    cursor.first_visible = std::min(cursor.first_visible, cursor.row - 1);
}

// Past either end it wraps round.
void Menu::step(const OpenPage& top, int direction) {
    const int from = top.entry->cursor.row;
    const bool at_end = selectable_near(top.page, from + direction, direction) == from;
    const int other_end = direction > 0 ? 0 : top.count();
    select_near(top, at_end ? other_end : from + direction, direction);
}

}  // namespace farplane::ui
