#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/input/input_event.hpp"
#include "client/view/overlay.hpp"

namespace farplane {

// The line that the player is typing.
class ChatBox {
public:
    void open(ChatChannel channel);

    // Takes every event while it is open. Enter sends the line and Escape discards it. A joystick's button, which
    // is easily pressed by accident, closes the box and keeps the line for the next time.
    bool handle(const InputEvent& event);

    [[nodiscard]] const std::optional<ChatDraft>& draft() const { return draft_; }
    [[nodiscard]] std::vector<ChatDraft> take_sent() { return std::exchange(sent_, {}); }

private:
    std::optional<ChatDraft> draft_;
    std::string kept_text_;
    bool just_opened_ = false;
    std::vector<ChatDraft> sent_;
};

}  // namespace farplane
