#include "client/input/text_entry.hpp"

#include <algorithm>

#include "shared/text/clean_text.hpp"

namespace farplane::input {
namespace {

// The bytes of the first character, or of the first word with any spaces before it.
std::size_t bytes_of_step(std::u32string_view characters, bool by_word) {
    const std::size_t word_start = characters.find_first_not_of(U' ');
    const std::size_t length = by_word ? characters.find(U' ', word_start) : 1;
    return utf8(characters.substr(0, length)).size();
}

bool press_key(std::string& text, std::size_t& after_caret, const KeyEvent& key) {
    const std::size_t caret = text.size() - after_caret;
    std::u32string backward = code_points(text.substr(0, caret));
    std::ranges::reverse(backward);
    const std::size_t back = bytes_of_step(backward, key.control);
    const std::size_t ahead = bytes_of_step(code_points(text.substr(caret)), key.control);
    switch (key.key) {
    case Key::left: after_caret += back; break;
    case Key::right: after_caret -= ahead; break;
    case Key::home: after_caret = text.size(); break;
    case Key::end: after_caret = 0; break;
    case Key::backspace: text.erase(caret - back, back); break;
    case Key::del:
        text.erase(caret, ahead);
        after_caret -= ahead;
        break;
    default: return false;
    }
    return true;
}

}  // namespace

bool edit_text(std::string& text, std::size_t& after_caret, std::size_t max_bytes, const InputEvent& event) {
    after_caret = std::min(after_caret, text.size());
    const std::size_t caret = text.size() - after_caret;
    const std::size_t room = max_bytes - std::min(text.size(), max_bytes);
    if (const auto* typed = std::get_if<TextEvent>(&event)) {
        const std::string character = printable(utf8({&typed->character, 1}));
        if (character.size() <= room) text.insert(caret, character);
        return true;
    }
    if (const auto* paste = std::get_if<PasteEvent>(&event)) {
        text.insert(caret, clean_text(paste->text, room));
        return true;
    }
    const auto* key = std::get_if<KeyEvent>(&event);
    return key && key->down && !text.empty() && press_key(text, after_caret, *key);
}

}  // namespace farplane::input
