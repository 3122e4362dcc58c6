#include "server/admin/late_replies.hpp"

#include <algorithm>

#include "shared/text/clean_text.hpp"

namespace farplane::admin {
namespace {

bool is_ready(const std::future<std::string>& reply) { return reply.wait_for(Duration{}) == std::future_status::ready; }

std::string take_text_of(std::future<std::string>& reply) {
    try {
        return reply.get();
    } catch (const std::exception& error) {
        return "error: " + printable(error.what());
    }
}

}  // namespace

bool LateReplies::host_is_waiting() const {
    return std::ranges::any_of(waiting_, [](const Waiting& one) { return !one.caller.player && !is_ready(one.reply); });
}

std::string LateReplies::take_for(std::string_view via) {
    std::string text;
    for (auto& [caller, reply] : waiting_) {
        if (caller.via == via && is_ready(reply)) text += (text.empty() ? "" : "\n") + take_text_of(reply);
    }
    forget_taken();
    return text;
}

std::vector<std::pair<match::ClientInfo, std::string>> LateReplies::take_for_players() {
    std::vector<std::pair<match::ClientInfo, std::string>> replies;
    for (auto& [caller, reply] : waiting_) {
        if (caller.player && is_ready(reply)) replies.emplace_back(*caller.player, take_text_of(reply));
    }
    forget_taken();
    return replies;
}

void LateReplies::wait() const {
    for (const Waiting& one : waiting_) one.reply.wait();
}

void LateReplies::forget_taken() {
    std::erase_if(waiting_, [](const Waiting& one) { return !one.reply.valid(); });
}

}  // namespace farplane::admin
