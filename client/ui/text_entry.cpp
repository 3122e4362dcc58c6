#include "client/ui/text_entry.hpp"

#include "shared/text/clean_text.hpp"

namespace farplane {

bool edit_text(std::string& text, std::size_t max_bytes, const InputEvent& event) {
    const std::size_t room = max_bytes - std::min(text.size(), max_bytes);
    if (const auto* typed = std::get_if<TextEvent>(&event)) {
        const std::string character = printable(utf8({&typed->character, 1}));
        if (character.size() <= room) text += character;
    } else if (const auto* paste = std::get_if<PasteEvent>(&event)) {
        text += clean_text(paste->text, room);
    } else if (const auto* key = std::get_if<KeyEvent>(&event); key && key->down && key->key == Key::backspace) {
        const std::u32string characters = code_points(text);
        text = key->control || text.empty() ? "" : utf8({characters.data(), characters.size() - 1});
    } else {
        return false;
    }
    return true;
}

}  // namespace farplane
