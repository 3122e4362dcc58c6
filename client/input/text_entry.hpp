#pragma once

#include <cstddef>
#include <string>

#include "client/input/input_event.hpp"

namespace farplane::input {

// Applies an event to one line of UTF-8: it types, pastes, deletes or moves the caret. Returns false for any other
// event. `after_caret` counts the bytes after the caret, so 0 is the end of the line. With Ctrl, the arrows, Backspace
// and Delete work on whole words. On an empty line those keys, and Home and End, are left to the menu.
bool edit_text(std::string& text, std::size_t& after_caret, std::size_t max_bytes, const InputEvent& event);

}  // namespace farplane::input
