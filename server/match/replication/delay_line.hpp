#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "server/match/replication/round_frame.hpp"
#include "shared/content/content_pack.hpp"
#include "shared/sight/roster.hpp"

namespace farplane::match {

// What stays the same for those who watch one round.
struct RoundIdentity {
    std::uint8_t number = 0;
    sim::RoundSetup setup;
    std::shared_ptr<const content::ContentPack> pack;
};

// Gives back each tick of a match a fixed number of ticks after it went in, under the later tick's number. So to those
// who are shown it, it is a live match like any other. Until the first tick comes out, they get an empty arena.
class DelayLine {
public:
    DelayLine(Ticks delay, RoundIdentity round, const sim::RoundStatus& status);

    // What goes in.
    void begin_round(RoundIdentity round, const sim::RoundStatus& status);
    void add_line(const sight::ChatLine& line);
    void step(const RoundFrame& frame, const sight::Roster& roster);

    // What has come out, as of the last step. Each round has a pointer of its own.
    [[nodiscard]] const std::shared_ptr<const RoundIdentity>& round() const { return shown_.round; }
    [[nodiscard]] RoundFrame frame() const { return {tick_, shown_.status, contacts_, shown_.events, *shown_.mode}; }
    [[nodiscard]] const sight::Roster& roster() const { return *shown_.roster; }
    [[nodiscard]] const std::vector<sight::ChatLine>& lines() const { return shown_.lines; }

    [[nodiscard]] std::uint64_t kills_held_back() const { return kills_held_back_; }

private:
    // Most of an arena's objects stand still, so only the contacts that have changed are kept.
    struct StoredTick {
        std::shared_ptr<const RoundIdentity> round;
        std::shared_ptr<const sight::Roster> roster;
        std::shared_ptr<const sim::ModeState> mode;
        sim::RoundStatus status;
        std::vector<sight::Contact> changed;
        std::vector<EntityId> gone;
        std::vector<sim::Event> events;
        std::vector<sight::ChatLine> lines;
    };

    void store(const RoundFrame& frame, const sight::Roster& roster);
    void follow_mode(const sim::ModeState& mode);
    void show_oldest();

    Ticks delay_;

    std::shared_ptr<const RoundIdentity> live_round_;
    std::shared_ptr<const sight::Roster> live_roster_ = std::make_shared<sight::Roster>();
    std::shared_ptr<const sim::ModeState> live_mode_;
    std::vector<sight::Contact> live_contacts_;
    std::vector<sight::ChatLine> live_lines_;

    std::deque<StoredTick> stored_;
    std::uint64_t kills_held_back_ = 0;
    bool has_stepped_ = false;

    Tick tick_;
    StoredTick shown_;
    std::vector<sight::Contact> contacts_;
};

}  // namespace farplane::match
