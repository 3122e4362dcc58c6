#include "client/ui/notices.hpp"

#include <algorithm>

#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

constexpr Duration min_time = std::chrono::seconds(2);
constexpr Duration time_per_byte = std::chrono::milliseconds(60);

}  // namespace

Notices::Notice Notices::starting_now(std::string_view text) const {
    return {printable(text), now_ + min_time + time_per_byte * std::ssize(text)};
}

void Notices::notify(std::string_view text) { answer_ = starting_now(text); }

void Notices::warn(std::string_view text) {
    Notice warning = starting_now(text);
    if (std::ranges::find(warnings_, warning.text, &Notice::text) != warnings_.end()) return;
    if (warnings_.size() == max_warnings_shown) warnings_.erase(warnings_.begin());
    new_warnings_.push_back(warning.text);
    warnings_.push_back(std::move(warning));
}

void Notices::advance(Duration elapsed) {
    now_ += elapsed;
    const auto has_ended = [this](const Notice& notice) { return notice.ends <= now_; };
    std::erase_if(warnings_, has_ended);
    if (answer_ && has_ended(*answer_)) answer_.reset();
}

std::vector<std::string> Notices::showing() const {
    std::vector<std::string> texts(warnings_.size());
    std::ranges::transform(warnings_, texts.begin(), &Notice::text);
    if (answer_) texts.push_back(answer_->text);
    return texts;
}

}  // namespace farplane::ui
