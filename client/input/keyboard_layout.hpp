#pragma once

#include <map>
#include <optional>
#include <string>

#include "client/input/key.hpp"

namespace farplane::input {

// What the desktop's layout prints on each key that types something. An empty one is the US layout.
struct KeyboardLayout {
    using Symbols = std::map<Key, char32_t>;  // letters are capitals

    Symbols symbols;

    // Those of the desktop's first Latin layout, which need not be the active one. Shortcuts go by these.
    Symbols latin_symbols;

    // "Z" for Key::w on AZERTY, and "Ц" in Russian.
    [[nodiscard]] std::string label_of(Key key) const;

    // The key that has, in the Latin layout, the symbol that `us_key` has on a US keyboard. Nothing if none has.
    [[nodiscard]] std::optional<Key> key_with_symbol_of(Key us_key) const;

    // The reverse: the US key that has this key's Latin symbol. Failing that, the key itself.
    [[nodiscard]] Key as_shortcut(Key key) const;

    friend bool operator==(const KeyboardLayout&, const KeyboardLayout&) = default;
};

}  // namespace farplane::input
