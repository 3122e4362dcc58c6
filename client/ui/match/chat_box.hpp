#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/input/action.hpp"
#include "client/input/input_event.hpp"
#include "client/view/overlay.hpp"

namespace farplane::ui {

// The channel that an action opens the chat on, if it does.
[[nodiscard]] std::optional<sight::ChatChannel> channel_of(input::Action action);

// The line that the player is typing.
class ChatBox {
public:
    void open(sight::ChatChannel channel);

    // Takes every event while it is open. Enter sends the line and Escape discards it. A joystick's button, which
    // is easily pressed by accident, closes the box and keeps the line for the next time.
    bool handle(const input::InputEvent& event);

    [[nodiscard]] const std::optional<view::ChatDraft>& draft() const { return draft_; }
    [[nodiscard]] std::vector<view::ChatDraft> take_sent() { return std::exchange(sent_, {}); }

private:
    std::optional<view::ChatDraft> draft_;
    std::string kept_text_;
    bool just_opened_ = false;
    std::vector<view::ChatDraft> sent_;
};

}  // namespace farplane::ui
