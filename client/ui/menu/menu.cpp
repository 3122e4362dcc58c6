#include "client/ui/menu/menu.hpp"

#include <algorithm>

#include "client/ui/text_entry.hpp"

namespace farplane {
namespace {

constexpr Duration caret_blink = std::chrono::milliseconds(500);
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

double level_at(Rect row, Point dot) {
    const Rect bar = bar_area(row);
    return std::clamp(static_cast<double>(dot.x - bar.x) / bar.width, 0.0, 1.0);
}

}  // namespace

const Row* Menu::Visit::row() const {
    return level->cursor.row < count() ? &page.rows[static_cast<std::size_t>(level->cursor.row)] : nullptr;
}

void Menu::open(PageSource source) { levels_.push_back(std::make_shared<Level>(Level{std::move(source), {}})); }

void Menu::close() {
    if (is_open()) levels_.pop_back();
}

// Rows come and go, so the cursor is put back on one, and in view.
Menu::Visit Menu::visit() {
    Visit visit{levels_.back(), page(), {}};
    visit.layout = lay_out(visit.page, font_, grid_.size);
    PageCursor& cursor = visit.level->cursor;
    const int visible = visit.layout.visible_rows();
    cursor.row = selectable_near(visit.page, cursor.row, 1);
    cursor.first_visible = std::clamp(cursor.first_visible, cursor.row - visible + 1, cursor.row);
    cursor.first_visible = std::max(std::min(cursor.first_visible, visit.count() - visible), 0);
    cursor.caret.lit = since_typing_ / caret_blink % 2 == 0;
    return visit;
}

bool Menu::handle(const InputEvent& event) {
    const std::optional<MenuMove> move = navigator_.handle(event);
    if (!is_open()) return false;
    const Visit now = visit();
    const Row* row = now.row();
    if (now.page.listen) {
        now.page.listen(event);
        navigator_.stop_repeating();
    } else if (row && row->text && edit_text(*row->text, now.level->cursor.caret.bytes_after, row->max_bytes, event)) {
        since_typing_ = {};
    } else if (move) {
        apply(now, *move);
    } else if (const auto* pointer = std::get_if<PointerEvent>(&event)) {
        point(now, grid_.dot_at(pointer->at));
    } else if (const auto* button = std::get_if<MouseButtonEvent>(&event)) {
        sliding_ = false;
        if (button->down && button->button == MouseButton::left) click(now, grid_.dot_at(button->at));
        if (button->down && button->button == MouseButton::right) apply(now, MenuMove::back);
    } else if (const auto* wheel = std::get_if<WheelEvent>(&event); wheel && now.count() > now.layout.visible_rows()) {
        now.level->cursor.first_visible -= wheel->notches * rows_per_notch;
        select_near(now, now.level->cursor.row - wheel->notches * rows_per_notch, wheel->notches > 0 ? -1 : 1);
    }
    return true;
}

void Menu::advance(Duration elapsed) {
    since_typing_ += elapsed;
    if (const auto move = navigator_.advance(elapsed); move && is_open()) apply(visit(), *move);
}

void Menu::draw(const MenuPen& pen, int samples) {
    grid_ = {pen.grid.scale / samples, pen.grid.size};
    if (!is_open()) return;
    const Visit now = visit();
    paint_page(pen, now.page, now.layout, now.level->cursor);
}

void Menu::apply(const Visit& visit, MenuMove move) {
    static const Row no_row;
    const Row& row = visit.row() ? *visit.row() : no_row;
    const int at = visit.level->cursor.row;
    const auto call = [this](Sound sound, const auto& callback, auto... arguments) {
        if (!callback) return false;
        sounds_.push_back(sound);
        callback(arguments...);
        return true;
    };
    switch (move) {
    case MenuMove::up: step(visit, -1); break;
    case MenuMove::down: step(visit, 1); break;
    case MenuMove::page_up: select_near(visit, at - visit.layout.visible_rows(), -1); break;
    case MenuMove::page_down: select_near(visit, at + visit.layout.visible_rows(), 1); break;
    case MenuMove::first: select_near(visit, 0, 1); break;
    case MenuMove::last: select_near(visit, visit.count(), -1); break;
    case MenuMove::left: call(Sound::menu_move, row.adjust, -1); break;
    case MenuMove::right: call(Sound::menu_move, row.adjust, 1); break;
    case MenuMove::clear: call(Sound::menu_back, row.clear); break;
    case MenuMove::choose:
        if (!call(Sound::menu_accept, row.choose)) apply(visit, row.text ? MenuMove::down : MenuMove::right);
        break;
    case MenuMove::back:
        sounds_.push_back(Sound::menu_back);
        visit.page.back ? visit.page.back() : close();
        break;
    }
}

void Menu::point(const Visit& visit, Point dot) {
    if (sliding_ && visit.row() && visit.row()->slide) return visit.row()->slide(level_at(visit.layout.rows, dot));
    if (!visit.layout.rows.contains(dot)) return;
    const int row = visit.level->cursor.first_visible + (dot.y - visit.layout.rows.y) / visit.layout.row_height;
    if (row < visit.count() && visit.page.rows[static_cast<std::size_t>(row)].selectable()) select(visit, row);
}

void Menu::click(const Visit& visit, Point dot) {
    if (visit.layout.back.contains(dot)) return apply(visit, MenuMove::back);
    point(visit, dot);
    const Rect area = visit.layout.row(visit.level->cursor.row - visit.level->cursor.first_visible);
    const Rect value = value_area(area);
    const Row* row = visit.row();
    if (!row || !area.contains(dot) || row->text) return;
    if (row->slide) {
        sliding_ = dot.x >= value.x - row_padding;
        point(visit, dot);
    } else if (row->adjust && dot.x >= value.x) {
        apply(visit, dot.x < value.x + value.width / 3 ? MenuMove::left : MenuMove::right);
    } else {
        apply(visit, MenuMove::choose);
    }
}

void Menu::select(const Visit& visit, int row) {
    since_typing_ = {};
    if (std::exchange(visit.level->cursor.row, row) == row) return;
    visit.level->cursor.caret = {};
    sounds_.push_back(Sound::menu_move);
}

// Going up, it shows the row above too, which may be a heading.
void Menu::select_near(const Visit& visit, int row, int direction) {
    select(visit, selectable_near(visit.page, row, direction));
    PageCursor& cursor = visit.level->cursor;
    cursor.first_visible = std::min(cursor.first_visible, cursor.row - 1);
}

// Past either end it wraps round.
void Menu::step(const Visit& visit, int direction) {
    const int from = visit.level->cursor.row;
    const bool at_end = selectable_near(visit.page, from + direction, direction) == from;
    select_near(visit, at_end ? (direction > 0 ? 0 : visit.count()) : from + direction, direction);
}

}  // namespace farplane
