#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/match/client.hpp"
#include "server/match/match_counters.hpp"
#include "server/match/match_settings.hpp"
#include "server/match/name_register.hpp"
#include "server/match/newsroom.hpp"
#include "server/match/tick_schedule.hpp"
#include "shared/content/content_pack.hpp"
#include "shared/net/password_gate.hpp"
#include "shared/net/secure_transport.hpp"
#include "shared/sight/survey.hpp"

namespace farplane {

// What the server knows of a seat besides its line of the roster.
struct Occupant {
    std::optional<Pilot> pilot;  // an AI's

    PublicKey key;
    std::uint64_t instance = 0;
    Ipv4 host;
    Client* client = nullptr;  // null while they are away
    Time kept_until;           // while they are away
    Allowances allowed;        // likewise
    Time arrived;
    Team wanted_team = Team::none;
    bool placed = false;  // on their team by an admin, whom balancing does not overrule
};

struct Rotation {
    Random seeds{0};
    std::size_t position = 0;  // of the next stage in the settings' list
    std::optional<Stage> queued;
    std::optional<Stage> starting;  // on the next update
    std::uint8_t round_number = 0;
    bool announced = false;  // observers have heard of this round's start, and not of its end
    bool begun = false;      // it has run a tick
    bool held = false;
    Tick started;
    Tick last_entry;
};

// All of a match. Each file beside this one is a few functions over it, as the simulation's are over a World.
struct MatchState {
    SecureTransport& transport;
    std::shared_ptr<const ContentPack> pack;
    MatchSettings settings;
    MatchCounters counters;
    std::vector<MatchObserver*> observers;
    Time now;
    TickSchedule schedule;
    bool running = false;
    std::int64_t whole_ticks = 0;  // those of the last update that sent snapshots
    std::array<Duration, 2> recent_costs{};

    // reception.cpp and admission.cpp
    std::vector<std::unique_ptr<Client>> clients;  // by PeerId; null where there is none
    std::size_t connected = 0;
    std::size_t entered = 0;
    std::size_t spectators = 0;
    PasswordGate password{""};
    NameRegister names;
    Time next_housekeeping;

    // seats.cpp; each by ShipId
    Roster roster;
    std::vector<Occupant> occupants;
    std::vector<Input> inputs;

    // rounds.cpp
    Rotation rotation;
    Rules rules;
    World world{.random = Random(0)};
    Survey survey;
    Sight whole;  // for observers

    // broadcast.cpp
    SnapshotSource source;
    SnapshotHead head;
    Newsroom newsroom;
    std::vector<Client*> due_clients;
    std::size_t first_to_serve = 0;

    [[nodiscard]] Client* client(PeerId peer) const {
        return index_of(peer) < clients.size() ? clients[index_of(peer)].get() : nullptr;
    }

    template <typename... Parameters, typename... Arguments>
    void notify(void (MatchObserver::*hook)(Parameters...), Arguments&&... arguments) const {
        for (MatchObserver* observer : observers) (observer->*hook)(arguments...);
    }
};

}  // namespace farplane
