#include "client/input/keyboard_layout.hpp"

#include <string_view>

#include "shared/text/clean_text.hpp"

namespace farplane::input {
namespace {

std::optional<Key> us_key_with(char32_t symbol) {
    struct Run {
        Key first;
        std::u32string_view symbols;
    };
    for (const Run run :
         {Run{Key::a, U"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"}, Run{Key::left_bracket, U"[];,.'/\\`=-"}}) {
        const std::size_t place = run.symbols.find(symbol);
        if (place != std::u32string_view::npos) return static_cast<Key>(static_cast<std::size_t>(run.first) + place);
    }
    return std::nullopt;
}

}  // namespace

std::string KeyboardLayout::label_of(Key key) const {
    const auto found = symbols.find(key);
    if (found == symbols.end()) return std::string(name_of(key));
    // "Comma" reads better in a list than ",".
    if (const auto us_key = us_key_with(found->second)) return std::string(name_of(*us_key));
    return printable(utf8({&found->second, 1}));
}

std::optional<Key> KeyboardLayout::key_with_symbol_of(Key us_key) const {
    if (!latin_symbols.contains(us_key)) return us_key;
    for (const auto& [key, symbol] : latin_symbols) {
        if (us_key_with(symbol) == us_key) return key;
    }
    return std::nullopt;
}

Key KeyboardLayout::as_shortcut(Key key) const {
    const auto found = latin_symbols.find(key);
    return found == latin_symbols.end() ? key : us_key_with(found->second).value_or(key);
}

}  // namespace farplane::input
