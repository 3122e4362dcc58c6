#include "client/bots/squad.hpp"

#include <utility>

namespace farplane::bots {
namespace {

// A thread wakes this often in each bot_interval.
constexpr int slots = 16;
constexpr int slots_per_link_step = 4;

}  // namespace

Headcount& Headcount::operator+=(const Headcount& more) {
    in_sessions += more.in_sessions;
    connecting += more.connecting;
    downloading += more.downloading;
    playing += more.playing;
    churning += more.churning;
    if (server_name.empty()) server_name = more.server_name;
    return *this;
}

Squad::Squad(const Target& target, const std::vector<const Group*>& dealt, std::size_t first, std::size_t stride,
             Time start)
    : first_(first), stride_(stride), due_(start) {
    for (std::size_t number = first; number < dealt.size(); number += stride) {
        bots_.emplace_back(target, *dealt[number], number);
        on_bad_link_.push_back(dealt[number]->link != LinkConditions{});
    }
}

void Squad::begin_stage(const LoadStage& stage, std::size_t count_before, Time start) {
    // Whoever the last ramp had not reached yet is due by now.
    ramp_ = {};
    stage_start_ = start;
    for (std::size_t place = 0; place < bots_.size(); ++place) follow_ramp(place, start);

    stage_ = stage;
    count_before_ = count_before;
    ramp_ = ramp_of(stage, count_before);
    for (Bot& bot : bots_) bot.begin_stage(stage_, start);
}

Time Squad::step(const ReadClock& now) {
    for (std::size_t place = slot_ % slots_per_link_step; place < bots_.size(); place += slots_per_link_step) {
        if (place % slots == slot_) {
            const Time time = now();
            follow_ramp(place, time);
            bots_[place].update(due_, time, tally_);
        } else if (on_bad_link_[place]) {
            bots_[place].step_link(now());
        }
    }
    slot_ = (slot_ + 1) % slots;
    due_ += bot_interval / slots;

    // Whole rounds that were missed are not made up. Each bot counts its own lateness.
    if (const Duration behind = now() - due_; behind > bot_interval) due_ += behind / bot_interval * bot_interval;
    return due_;
}

// The lowest numbers come first and leave last.
void Squad::follow_ramp(std::size_t place, Time now) {
    const std::size_t number = first_ + place * stride_;
    const bool wanted = number < stage_.count;
    Bot& bot = bots_[place];
    if (bot.is_enlisted() == wanted) return;

    const auto turn = static_cast<double>(wanted ? number - count_before_ : count_before_ - 1 - number);
    const auto turns = static_cast<double>(wanted ? stage_.count - count_before_ : count_before_ - stage_.count);
    const Time due = stage_start_ + std::chrono::round<Duration>(ramp_ * (turn / turns));
    if (now < due) return;
    wanted ? bot.enlist(due) : bot.dismiss();
}

Tally Squad::take_tally() {
    for (Bot& bot : bots_) bot.add_counts(tally_);
    return std::exchange(tally_, {});
}

void Squad::add_open_waits(Time now) {
    for (Bot& bot : bots_) {
        bot.add_open_wait(now, tally_);
        bot.add_open_join(now, tally_);
    }
}

Headcount Squad::headcount() const {
    Headcount heads;
    for (const Bot& bot : bots_) {
        const Session* session = bot.session();
        heads.churning += bot.is_churning();
        if (session == nullptr) continue;
        ++heads.in_sessions;
        heads.connecting += session->state() == SessionState::connecting;
        heads.downloading += session->state() == SessionState::downloading;
        heads.playing += session->state() == SessionState::playing;
        if (heads.server_name.empty()) heads.server_name = session->server_name();
    }
    return heads;
}

}  // namespace farplane::bots
