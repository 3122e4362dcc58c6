#include "client/ui/match/chat_box.hpp"

#include "client/input/text_entry.hpp"

namespace farplane {

void ChatBox::open(ChatChannel channel) {
    draft_ = ChatDraft{.channel = channel, .text = std::exchange(kept_text_, {})};
    just_opened_ = true;
}

bool ChatBox::handle(const InputEvent& event) {
    if (!draft_) return false;
    // The key that opened it is followed at once by its own character.
    if (std::exchange(just_opened_, false) && std::holds_alternative<TextEvent>(event)) return true;
    if (edit_text(draft_->text, draft_->after_caret, max_chat_bytes, event)) return true;

    const auto* key = std::get_if<KeyEvent>(&event);
    const auto* button = std::get_if<JoystickButtonEvent>(&event);
    const auto pressed = [key](Key which) { return key && key->down && !key->repeat && key->key == which; };
    if (pressed(Key::enter) && !draft_->text.empty()) sent_.push_back(*draft_);
    if (button && button->down) kept_text_ = draft_->text;
    if (pressed(Key::enter) || pressed(Key::escape) || (button && button->down)) draft_.reset();
    return true;
}

}  // namespace farplane
