#pragma once

#include <cstddef>
#include <string>

#include "client/input/input_event.hpp"

namespace farplane {

// Types, pastes, rubs out or moves the caret in one line of UTF-8, and is false for any other event. The caret is held
// as the bytes after it, so it starts at the end. With Ctrl, the arrows, Backspace and Delete go by words. An empty
// line leaves those keys, and Home and End, to the menu.
bool edit_text(std::string& text, std::size_t& after_caret, std::size_t max_bytes, const InputEvent& event);

}  // namespace farplane
