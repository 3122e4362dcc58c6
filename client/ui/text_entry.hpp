#pragma once

#include <cstddef>
#include <string>

#include "client/ui/input_event.hpp"

namespace farplane {

// Types, pastes or rubs out at the end of one line of UTF-8. Ctrl+Backspace clears it. False for any other event.
bool edit_text(std::string& text, std::size_t max_bytes, const InputEvent& event);

}  // namespace farplane
