#include "server/match/stats/stats_tracker.hpp"

#include <algorithm>

#include "shared/sim/world.hpp"

namespace farplane::match {
namespace {

bool did_damage(const sim::Event& event) {
    using enum sim::EventKind;
    return (event.kind == gun_hit || event.kind == missile_hit || event.kind == collision) && event.damage > 0_fx;
}

}  // namespace

void StatsTracker::begin_round() {
    slots_.assign(world_.ships.size(), {});
    kills_.clear();
    play_time_ = {};
    was_playing_ = world_.round.phase == sim::Phase::playing;
    for (std::size_t i = 0; i < world_.ships.size(); ++i) {
        if (world_.ships[i].present) add_ship(static_cast<ShipId>(i));
    }
}

void StatsTracker::add_ship(ShipId ship, const PlayerStats& earlier) {
    if (index_of(ship) >= slots_.size()) slots_.resize(index_of(ship) + 1);
    Slot& slot = slots_[index_of(ship)];
    slot = {.stats = earlier, .mark = mark_of(ship)};
    if (slot.stats.id == ParticipantId::none) slot.stats.id = static_cast<ParticipantId>(++participants_);
}

void StatsTracker::park_ship(ShipId ship) {
    Slot& slot = slots_[index_of(ship)];
    slot.stats = stats_of(ship);
    slot.mark.reset();
}

void StatsTracker::record_step() {
    const bool playing = world_.round.phase == sim::Phase::playing;
    if (!was_playing_) {
        // The warm-up has just ended, so these events and every count so far are the warm-up's.
        if (playing) begin_round();
        return;
    }
    was_playing_ = playing;
    ++play_time_;
    slots_.resize(std::max(slots_.size(), world_.ships.size()));  // A ship may have come without a seat.
    for (const sim::Event& event : world_.events) {
        if (event.kind == sim::EventKind::kill) record_kill(event);
        if (did_damage(event)) record_hit(event);
    }
}

PlayerStats StatsTracker::stats_of(ShipId ship) const {
    const Slot& slot = slots_[index_of(ship)];
    PlayerStats stats = slot.stats;
    if (!slot.mark) return stats;
    const Mark now = mark_of(ship);
    stats.time_by_class[index_of(world_[ship].status.ship_class)] += now.time - slot.mark->time;
    stats.shots += now.shots - slot.mark->shots;
    stats.hits += now.hits - slot.mark->hits;
    for (std::size_t job = 0; job < stats.earnings.size(); ++job) {
        stats.earnings[job].raw_points += now.earnings[job].raw_points - slot.mark->earnings[job].raw_points;
        stats.earnings[job].times += now.earnings[job].times - slot.mark->earnings[job].times;
    }
    stats.assists = static_cast<std::int32_t>(stats.earnings[index_of(sim::Job::assist)].times);
    return stats;
}

StatsTracker::Mark StatsTracker::mark_of(ShipId ship) const {
    return {.time = play_time_,
            .shots = world_[ship].shots,
            .hits = world_[ship].hits,
            .earnings = world_.ledgers[index_of(ship)].earnings};
}

bool StatsTracker::are_enemies(ShipId a, ShipId b) const {
    return a != b && !sim::are_allies(world_[a].status.team, world_[b].status.team);
}

void StatsTracker::record_hit(const sim::Event& hit) {
    const std::optional<ShipId> attacker = sim::ship_of(hit.actor);
    const std::optional<ShipId> victim = sim::ship_of(hit.subject);
    if (victim) slots_[index_of(*victim)].stats.damage_taken.add(hit.damage);
    if (!attacker || (victim && !are_enemies(*attacker, *victim))) return;
    slots_[index_of(*attacker)].stats.damage_dealt.add(hit.damage);
}

void StatsTracker::record_kill(const sim::Event& kill) {
    const std::optional<ShipId> victim_ship = sim::ship_of(kill.subject);
    const std::optional<ShipId> killer_ship = sim::ship_of(kill.actor);
    if (!victim_ship) return;
    Slot& victim = slots_[index_of(*victim_ship)];

    if (killer_ship && are_enemies(*killer_ship, *victim_ship)) {
        PlayerStats& killer = slots_[index_of(*killer_ship)].stats;
        ++killer.streak;
        killer.best_streak = std::max(killer.best_streak, killer.streak);
        if (kills_.size() < max_listed_kills) kills_.push_back({killer.id, victim.stats.id});
    }

    // The next life may be in another class, so this one's time is added now.
    victim = {.stats = stats_of(*victim_ship), .mark = mark_of(*victim_ship)};
    victim.stats.streak = 0;
}

}  // namespace farplane::match
