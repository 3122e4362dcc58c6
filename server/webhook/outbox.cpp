#include "server/webhook/outbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "shared/config/parse_number.hpp"

namespace farplane::webhook {
namespace {

using namespace std::chrono_literals;

// Slack allows one message a second. Discord states its limits in headers instead.
constexpr Duration post_interval = 1s;

constexpr Duration first_backoff = 2s;
constexpr Duration longest_backoff = 2min;

// For a refusal that does not say how long to wait, and the most that is believed of one that does.
constexpr Duration default_asked_pause = 30s;
constexpr Duration longest_asked_pause = 1h;

enum class Verdict : std::uint8_t { delivered, slow_down, try_again, bad_message, bad_address };

Verdict verdict_of(long status) {
    constexpr long request_timeout = 408;
    constexpr long too_many_requests = 429;
    constexpr std::array<long, 4> revoked_or_gone = {401, 403, 404, 410};
    const long status_class = status / 100;

    if (status_class == 2) return Verdict::delivered;
    if (status == too_many_requests) return Verdict::slow_down;
    if (status_class == 5 || status == request_timeout) return Verdict::try_again;
    if (status_class == 3 || std::ranges::count(revoked_or_gone, status) > 0) return Verdict::bad_address;
    return Verdict::bad_message;
}

std::string header_of(const http::Response& response, const std::string& name) {
    const auto header = response.headers.find(name);
    return header == response.headers.end() ? "" : header->second;
}

std::optional<Duration> seconds_in_header(const http::Response& response, const std::string& name) {
    using Seconds = std::chrono::duration<double>;
    const std::optional<double> seconds = config::parse_number(header_of(response, name), 0.0, HUGE_VAL);
    if (!seconds) return std::nullopt;
    return std::chrono::ceil<Duration>(std::min(Seconds(*seconds), Seconds(longest_asked_pause)));
}

Duration pause_asked_by(const http::Response& response) {
    if (const std::optional<Duration> pause = seconds_in_header(response, "retry-after")) return *pause;
    const bool refused = verdict_of(response.status) == Verdict::slow_down;
    if (!refused && header_of(response, "x-ratelimit-remaining") != "0") return {};
    return seconds_in_header(response, "x-ratelimit-reset-after").value_or(default_asked_pause);
}

}  // namespace

void Outbox::add(Line line, Time due) {
    if (dead_) return;
    if (lines_.size() >= (line.priority == Priority::routine ? max_lines_for_routine : max_lines)) {
        ++left_out_;
        return;
    }
    lines_.push_back({std::move(line.text), due});
}

std::optional<Time> Outbox::next_post() const {
    if (lines_.empty()) return std::nullopt;
    return std::max({lines_.front().due, asked_pause_ends_, paced_ ? own_pause_ends_ : Time{}});
}

std::vector<std::string> Outbox::peek(Time now) {
    if (left_out_ > 0 && lines_.size() <= max_lines && failed_attempts_ == 0) {
        lines_.push_back({fmt::format("({} more events were left out)", std::exchange(left_out_, 0)), now});
    }
    std::vector<std::string> due;
    for (const WaitingLine& line : lines_) {
        if (line.due > now || due.size() > max_lines_for_routine) break;
        due.push_back(line.text);
    }
    return due;
}

std::optional<Outbox::Setback> Outbox::note_response(const http::Response& response, std::size_t lines, Time now) {
    own_pause_ends_ = now + post_interval;
    asked_pause_ends_ = now + pause_asked_by(response);
    switch (verdict_of(response.status)) {
    case Verdict::delivered: remove(lines); return std::nullopt;
    case Verdict::slow_down: return Setback::will_retry;
    case Verdict::try_again: return note_failure(lines, now);
    case Verdict::bad_message: remove(lines); return Setback::lines_lost;
    case Verdict::bad_address: break;
    }
    // Discord shuts out whoever goes on posting to a webhook that has been deleted.
    dead_ = true;
    lines_.clear();
    return Setback::address_is_dead;
}

Outbox::Setback Outbox::note_failure(std::size_t lines, Time now) {
    own_pause_ends_ = now + std::min(first_backoff * (1 << failed_attempts_), longest_backoff);
    if (++failed_attempts_ < max_attempts && paced_) return Setback::will_retry;
    remove(lines);
    return Setback::lines_lost;
}

void Outbox::remove(std::size_t lines) {
    lines_.erase(lines_.begin(), lines_.begin() + static_cast<std::ptrdiff_t>(lines));
    failed_attempts_ = 0;
}

}  // namespace farplane::webhook
