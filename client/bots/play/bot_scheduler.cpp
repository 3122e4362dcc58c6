#include "client/bots/play/bot_scheduler.hpp"

#include <algorithm>
#include <utility>

#include "shared/protocol/prefetch.hpp"

namespace farplane::bots {
namespace {

// Each bot_interval is cut into slots, and each bot is updated in one of them.
constexpr int slots = 16;

// A simulated bad link is stepped more often than its bot is updated, which keeps its delays accurate.
constexpr int slots_per_link_step = 4;

// On an exact beat, the bots would keep one place against the server's ticks and other programs' timers for a whole
// run. Their delays and CPU costs would then depend on that luck. So the beat runs fast by up to a five-hundredth, by
// an amount that changes every second or so, and passes through every place as real players' clocks do.
constexpr auto most_slot_haste = static_cast<std::uint32_t>((bot_interval / slots / 500).count());
constexpr std::uint32_t intervals_at_one_pace = 30;  // on average

}  // namespace

BotScheduler::BotScheduler(const BotContext& context, std::span<const BotPlan> plans, std::size_t first,
                           std::size_t stride, Time start)
    : first_(first), stride_(stride), servers_(context.servers.size()), due_(start), random_(context.run + first) {
    if (std::ranges::any_of(plans, &BotPlan::is_light)) {
        for (const Target& server : context.servers) board_readers_.emplace_back(*server.board);
    }
    for (std::size_t number = first; number < plans.size(); number += stride) {
        const Group& group = *plans[number].group;
        const auto known = static_cast<std::size_t>(std::ranges::find(group_names_, group.name) - group_names_.begin());
        if (known == group_names_.size()) group_names_.push_back(group.name);
        bots_.emplace_back(context, plans[number], number, board_readers_);
        group_of_.push_back(known);
        on_bad_link_.push_back(group.link != net::LinkConditions{});
    }
    measured_.resize(group_names_.size() * servers_);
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
            bots_[index].update(due_, time, measurements_of(index));
        } else if (on_bad_link_[index]) {
            bots_[index].step_link(now());
        }
    }
    slot_ = (slot_ + 1) % slots;
    if (slot_ == 0 && random_.below(intervals_at_one_pace) == 0) slot_haste_ = Duration(random_.below(most_slot_haste));
    due_ += bot_interval / slots - slot_haste_;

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

Measurements& BotScheduler::measurements_of(std::size_t index) {
    return measured_[group_of_[index] * servers_ + bots_[index].server()];
}

Period BotScheduler::take_measurements() {
    for (std::size_t index = 0; index < bots_.size(); ++index) bots_[index].add_counts(measurements_of(index));
    Period period{.by_server = std::vector<Measurements>(servers_)};
    for (std::size_t cell = 0; cell < measured_.size(); ++cell) {
        const Measurements taken = std::exchange(measured_[cell], {});
        period.measured += taken;
        period.by_group[group_names_[cell / servers_]] += taken;
        period.by_server[cell % servers_] += taken;
    }
    return period;
}

void BotScheduler::add_open_waits(Time now) {
    for (std::size_t index = 0; index < bots_.size(); ++index) {
        bots_[index].add_open_wait(now, measurements_of(index));
        bots_[index].add_open_join(now, measurements_of(index));
    }
}

std::vector<BotStatus> BotScheduler::status() const {
    std::vector<BotStatus> servers(servers_);
    for (const Bot& bot : bots_) servers[bot.server()] += bot.status();
    return servers;
}

}  // namespace farplane::bots
