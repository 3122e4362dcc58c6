#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "server/match/match_counters.hpp"
#include "server/match/match_observer.hpp"
#include "server/match/match_settings.hpp"

namespace farplane {

class SecureTransport;
struct ContentPack;
struct MatchState;
struct World;

// The authoritative game: one world, round after round, and the clients that play in it. It reads no clock.
class Match {
public:
    // The transport must outlive it. `first_tick` is for tests of the wrap.
    Match(SecureTransport& transport, std::shared_ptr<const ContentPack> pack, MatchSettings settings,
          Tick first_tick = {});
    ~Match();

    // Receives, runs the ticks that are due, sends, and returns when to call again. Nothing is simulated while nobody
    // is connected.
    Time update(Time now);

    // What the last update cost. Clients are told it, for each tick that sent snapshots.
    void report_cost(Duration cost);

    // The observer must outlive the match's last update.
    void add_observer(MatchObserver& observer);

    [[nodiscard]] const MatchSettings& settings() const;
    [[nodiscard]] const MatchCounters& counters() const;
    [[nodiscard]] const Rules& rules() const;
    [[nodiscard]] const World& world() const;
    [[nodiscard]] const RoundStatus& round() const;
    [[nodiscard]] Tick tick() const;

    // Humans, AI and those who are away, by ShipId.
    [[nodiscard]] const Roster& roster() const;

    // The players and spectators that are connected. The pointers last until the next call that is not const.
    [[nodiscard]] std::vector<const Person*> people() const;
    [[nodiscard]] const Person* person(PeerId peer) const;

    // Limits, fill and the password apply at once, and the rest from the next round. Nobody is removed.
    void change_settings(MatchSettings settings);

    // A line from the server, to everyone or to one.
    void say(std::string_view text);
    void tell(PeerId peer, std::string_view text);

    void kick(PeerId peer, std::string_view why);
    void move(ShipId ship, Team team);

    // Sends everyone off. Keep calling update while the transport is closing.
    void shut_down(std::string_view why);

    // The next round is played here, and the rotation then goes on.
    void queue_stage(Stage stage);
    [[nodiscard]] Stage next_stage() const;

    // These take effect on the next update.
    void next_round();
    void restart_round();
    void hold_warm_up(bool held);
    void end_warm_up();

private:
    std::unique_ptr<MatchState> state_;
};

}  // namespace farplane
