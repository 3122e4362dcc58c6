#include "client/input/refocus_filter.hpp"

#include <chrono>

namespace farplane::input {

// One slow frame can outlast the time, so the frame after the focus is always covered.
void RefocusFilter::begin_frame(Time now) {
    constexpr Duration click_follows_within = std::chrono::milliseconds(250);
    now_ = now;
    if (!refocus_) return;
    ++refocus_->frames_since;
    if (refocus_->frames_since > 1 && now - refocus_->at > click_follows_within) refocus_.reset();
}

bool RefocusFilter::passes(const InputEvent& event) {
    if (const auto* focus = std::get_if<FocusEvent>(&event)) {
        if (focus->focused && !focused_) refocus_ = Refocus{now_};
        focused_ = focus->focused;
    }
    const auto* click = std::get_if<MouseButtonEvent>(&event);
    if (!click || !click->down) return true;
    const bool is_refocusing = !focused_ || refocus_;
    refocus_.reset();
    return !is_refocusing;
}

}  // namespace farplane::input
