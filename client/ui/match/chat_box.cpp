#include "client/ui/match/chat_box.hpp"

#include "client/input/text_entry.hpp"

namespace farplane::ui {

std::optional<sight::ChatChannel> channel_of(input::Action action) {
    switch (action) {
    case input::Action::chat: return sight::ChatChannel::all;
    case input::Action::team_chat: return sight::ChatChannel::team;
    case input::Action::wing_chat: return sight::ChatChannel::wing;
    default: return std::nullopt;
    }
}

void ChatBox::open(sight::ChatChannel channel) {
    draft_ = view::ChatDraft{.channel = channel, .text = std::exchange(kept_text_, {})};
    just_opened_ = true;
}

bool ChatBox::handle(const input::InputEvent& event) {
    if (!draft_) return false;
    // The key that opened it is followed at once by its own character.
    if (std::exchange(just_opened_, false) && std::holds_alternative<input::TextEvent>(event)) return true;
    if (input::edit_text(draft_->text, draft_->after_caret, sight::max_chat_bytes, event)) return true;

    const auto* key = std::get_if<input::KeyEvent>(&event);
    const auto* button = std::get_if<input::JoystickButtonEvent>(&event);
    const auto pressed = [key](input::Key which) { return key && key->down && !key->repeat && key->key == which; };
    if (pressed(input::Key::enter) && !draft_->text.empty()) sent_.push_back(*draft_);
    if (button && button->down) kept_text_ = draft_->text;
    if (pressed(input::Key::enter) || pressed(input::Key::escape) || (button && button->down)) draft_.reset();
    return true;
}

}  // namespace farplane::ui
