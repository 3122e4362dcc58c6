#include "client/bots/play/bot_scheduler.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "shared/protocol/prefetch.hpp"

namespace farplane::bots {
namespace {

// Each bot_interval is cut into slots, and each bot is updated in one of them.
constexpr int slots = 16;

// A simulated bad link is stepped more often than its bot is updated, which keeps its delays accurate.
constexpr int slots_per_link_step = 4;

std::optional<Duration> shorter(std::optional<Duration> a, std::optional<Duration> b) {
    if (a && b) return std::min(*a, *b);
    return a ? a : b;
}

}  // namespace

BotStatus& BotStatus::operator+=(const BotStatus& more) {
    in_sessions += more.in_sessions;
    connecting += more.connecting;
    downloading += more.downloading;
    playing += more.playing;
    in_match += more.in_match;
    churning += more.churning;
    silence = shorter(silence, more.silence);
    if (server_name.empty()) server_name = more.server_name;
    if (!server_key) server_key = more.server_key;
    return *this;
}

BotScheduler::BotScheduler(const BotContext& context, const std::vector<const Group*>& assigned, std::size_t first,
                           std::size_t stride, Time start)
    : first_(first), stride_(stride), board_reader_(std::make_unique<BoardReader>(*context.board)), due_(start) {
    const bool has_light = std::ranges::any_of(assigned, [](const Group* group) { return group->light > 0; });
    std::map<const Group*, std::size_t> members;
    for (std::size_t number = 0; number < assigned.size(); ++number) {
        const Group& group = *assigned[number];
        const bool light = is_light(group, members[&group]++);
        if (number % stride != first) continue;
        bots_.emplace_back(context, group, number, Bot::Senses{has_light, light ? board_reader_.get() : nullptr});
        on_bad_link_.push_back(group.link != net::LinkConditions{});
    }
}

void BotScheduler::begin_stage(const LoadStage& stage, std::size_t count_before, Time start) {
    // Whoever the last ramp had not reached yet is due by now.
    ramp_ = {};
    stage_start_ = start;
    for (std::size_t index = 0; index < bots_.size(); ++index) follow_ramp(index, start);

    stage_ = stage;
    count_before_ = count_before;
    ramp_ = ramp_of(stage, count_before);
    for (Bot& bot : bots_) bot.begin_stage(stage_, start);
}

Time BotScheduler::step(const ReadClock& now) {
    for (std::size_t index = slot_ % slots_per_link_step; index < bots_.size(); index += slots_per_link_step) {
        if (index % slots == slot_) {
            prefetch_after(index);
            const Time time = now();
            follow_ramp(index, time);
            bots_[index].update(due_, time, measured_);
        } else if (on_bad_link_[index]) {
            bots_[index].step_link(now());
        }
    }
    slot_ = (slot_ + 1) % slots;
    due_ += bot_interval / slots;

    // Whole intervals that were missed are not made up. Each bot counts its own lateness.
    const Duration behind = now() - due_;
    if (behind > bot_interval) due_ += behind - behind % bot_interval;
    return due_;
}

// With a thousand bots, each has left the cache by its next turn. A bot is loaded two turns ahead, so that what it
// points to can be loaded one turn ahead.
void BotScheduler::prefetch_after(std::size_t index) const {
    const std::size_t next = index + slots;
    const std::size_t after_next = next + slots;
    if (next < bots_.size()) bots_[next].prefetch_connection();
    if (after_next < bots_.size()) protocol::prefetch(&bots_[after_next]);
}

// The lowest numbers come first and leave last.
void BotScheduler::follow_ramp(std::size_t index, Time now) {
    const std::size_t number = first_ + index * stride_;
    const bool wanted = number < stage_.count;
    Bot& bot = bots_[index];
    if (bot.is_active() == wanted) return;

    const std::size_t position = wanted ? number - count_before_ : count_before_ - 1 - number;
    const std::size_t change = wanted ? stage_.count - count_before_ : count_before_ - stage_.count;
    const double share_of_ramp = static_cast<double>(position) / static_cast<double>(change);
    const Time due = stage_start_ + std::chrono::round<Duration>(ramp_ * share_of_ramp);
    if (now < due) return;
    if (wanted) {
        bot.activate(due);
    } else {
        bot.deactivate();
    }
}

Measurements BotScheduler::take_measurements() {
    for (Bot& bot : bots_) bot.add_counts(measured_);
    return std::exchange(measured_, {});
}

void BotScheduler::add_open_waits(Time now) {
    for (Bot& bot : bots_) {
        bot.add_open_wait(now, measured_);
        bot.add_open_join(now, measured_);
    }
}

BotStatus BotScheduler::status() const {
    BotStatus status;
    for (const Bot& bot : bots_) {
        status.churning += bot.is_churning();
        const session::Session* session = bot.session();
        if (session == nullptr) continue;
        ++status.in_sessions;
        status.connecting += session->state() == session::SessionState::connecting;
        status.downloading += session->state() == session::SessionState::downloading;
        status.playing += session->state() == session::SessionState::playing && bot.is_active();
        status.in_match += bot.is_in_match();
        status.silence = shorter(status.silence, bot.silence());
        if (status.server_name.empty()) status.server_name = session->server_name();
        if (!status.server_key) status.server_key = session->server_key();
    }
    return status;
}

}  // namespace farplane::bots
