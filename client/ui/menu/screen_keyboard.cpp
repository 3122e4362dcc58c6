#include "client/ui/menu/screen_keyboard.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

constexpr int key_columns = 11;
constexpr int character_rows = 4;
constexpr int key_rows = character_rows + 1;  // the commands are below the characters

constexpr std::array<std::array<std::u32string_view, character_rows>, 3> characters_by_layer{{
    {U"1234567890-", U"qwertyuiop/", U"asdfghjkl:'", U"zxcvbnm,._?"},
    {U"!\"#$%&*()+=", U"QWERTYUIOP@", U"ASDFGHJKL;~", U"ZXCVBNM<>[]"},
    {U"\\^`{|}¡¿°·★", U"àáâãäåæçèéê", U"ëìíîïñòóôõö", U"øùúûüýßœłšž"},
}};

struct CommandKey {
    enum class Job : std::uint8_t { shift, more, space, erase, done };

    Job job;
    std::string_view label;
    int first_column;
    int columns;
};

constexpr auto command_keys = std::to_array<CommandKey>({{CommandKey::Job::shift, "Shift", 0, 2},
                                                         {CommandKey::Job::more, "More", 2, 2},
                                                         {CommandKey::Job::space, "Space", 4, 3},
                                                         {CommandKey::Job::erase, "Erase", 7, 2},
                                                         {CommandKey::Job::done, "Done", 9, 2}});

const CommandKey& command_at(int column) {
    return *std::ranges::find_if(command_keys,
                                 [column](const CommandKey& key) { return column < key.first_column + key.columns; });
}

// All lengths are in dots.
constexpr struct KeyboardStyle {
    render::Size key{26, 15};  // with the gap to the next
    int gap = 1;
    int padding = 5;
    int line_height = 14;
    int below_line = 3;
    int above_foot = 16;  // leaves room for the prompts
    int label_top = 2;
    render::PaletteIndex panel = render::palette_index(mesh::Ramp::steel, 1);
    render::PaletteIndex key_colour = render::palette_index(mesh::Ramp::steel, 3);
    render::PaletteIndex selected_key = render::palette_index(mesh::Ramp::blue, 9);
} keyboard_style;

void draw_key(const MenuCanvas& pen, render::Rect area, std::string_view label, bool selected) {
    const KeyboardStyle& style = keyboard_style;
    const render::Rect face{area.x, area.y, area.width - style.gap, area.height - style.gap};
    pen.fill(face, selected ? style.selected_key : style.key_colour);
    if (selected) pen.outline(face, ink::warm);
    pen.write({face.x, face.y + style.label_top}, area.width, label, selected ? ink::bright : ink::plain,
              render::Align::centre);
}

}  // namespace

std::optional<input::InputEvent> ScreenKeyboard::apply(MenuMove move) {
    switch (move) {
    case MenuMove::left: step_sideways(-1); break;
    case MenuMove::right: step_sideways(1); break;
    case MenuMove::up: row_ = (row_ + key_rows - 1) % key_rows; break;
    case MenuMove::down: row_ = (row_ + 1) % key_rows; break;
    case MenuMove::page_up: return input::KeyEvent{input::Key::left};
    case MenuMove::page_down: return input::KeyEvent{input::Key::right};
    case MenuMove::first: return input::KeyEvent{input::Key::home};
    case MenuMove::last: return input::KeyEvent{input::Key::end};
    case MenuMove::clear: return input::KeyEvent{input::Key::backspace};
    case MenuMove::back: return input::KeyEvent{input::Key::escape};
    case MenuMove::choose: return press();
    }
    return std::nullopt;
}

void ScreenKeyboard::step_sideways(int direction) {
    if (row_ == character_rows) {
        const CommandKey& key = command_at(column_);
        column_ = direction < 0 ? key.first_column : key.first_column + key.columns - 1;
    }
    column_ = (column_ + direction + key_columns) % key_columns;
}

std::optional<input::InputEvent> ScreenKeyboard::press() {
    if (row_ < character_rows) {
        const auto& characters = characters_by_layer[static_cast<std::size_t>(layer_)];
        return input::TextEvent{characters[static_cast<std::size_t>(row_)][static_cast<std::size_t>(column_)]};
    }
    const auto toggle = [this](Layer layer) { layer_ = layer_ == layer ? Layer::small : layer; };
    switch (command_at(column_).job) {
    case CommandKey::Job::shift: toggle(Layer::capital); break;
    case CommandKey::Job::more: toggle(Layer::more); break;
    case CommandKey::Job::space: return input::TextEvent{U' '};
    case CommandKey::Job::erase: return input::KeyEvent{input::Key::backspace};
    case CommandKey::Job::done: return input::KeyEvent{input::Key::enter};
    }
    return std::nullopt;
}

render::Rect ScreenKeyboard::draw(const MenuCanvas& pen) const {
    const KeyboardStyle& style = keyboard_style;
    const int width = key_columns * style.key.width;
    const int left = (pen.grid.size.width - width) / 2;
    const int keys_bottom = pen.grid.size.height - style.above_foot - style.padding;
    const int keys_top = keys_bottom - key_rows * style.key.height;
    const render::Rect line{left, keys_top - style.below_line - style.line_height, width - style.gap,
                            style.line_height};
    const render::Rect panel{left - style.padding, line.y - style.padding, line.width + 2 * style.padding,
                             keys_bottom - line.y + 2 * style.padding};
    pen.darken({0, 0, pen.grid.size.width + 1, pen.grid.size.height + 1});
    pen.fill(panel, style.panel);
    pen.outline(panel, ink::faint);

    const auto area_of = [&](int row, int column, int columns) {
        return render::Rect{left + column * style.key.width, keys_top + row * style.key.height,
                            columns * style.key.width, style.key.height};
    };
    for (int row = 0; const std::u32string_view characters : characters_by_layer[static_cast<std::size_t>(layer_)]) {
        for (int column = 0; const char32_t character : characters) {
            draw_key(pen, area_of(row, column, 1), utf8({&character, 1}), row == row_ && column == column_);
            ++column;
        }
        ++row;
    }
    for (const CommandKey& key : command_keys) {
        const bool selected = row_ == character_rows && &key == &command_at(column_);
        draw_key(pen, area_of(character_rows, key.first_column, key.columns), key.label, selected);
    }
    return line;
}

}  // namespace farplane::ui
