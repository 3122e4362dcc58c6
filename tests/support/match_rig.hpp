#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "client/session/content_store.hpp"
#include "client/session/session.hpp"
#include "server/match/match.hpp"
#include "shared/net/emulation/memory_network.hpp"
#include "shared/net/security/secure_transport.hpp"
#include "shared/sim/world.hpp"

namespace farplane {

struct RigPlayer {
    net::MemoryClient* link = nullptr;
    std::unique_ptr<session::Session> session;  // reset it for a crash
    std::function<sim::Input(session::Session&)> steer;
    Duration frame = std::chrono::microseconds(16'667);
    Time next_frame;
    std::vector<sight::ChatLine> chat;
    std::vector<sight::Debrief> debriefs;

    void fly_with_ai(pilot::Skill skill, std::uint64_t seed, pilot::Orders orders = pilot::Orders::fight);

    [[nodiscard]] bool playing() const { return session->state() == session::SessionState::playing; }
    [[nodiscard]] ShipId ship() const { return session->sight(sight::Scope::focus).own->id; }
};

// A match and its clients on a network in memory, on a clock of its own.
class MatchRig {
public:
    static constexpr net::Address address{net::IpAddress::ipv4(0x0A630001), net::default_game_port};

    // Rounds have no end unless the settings give them one.
    [[nodiscard]] static match::MatchSettings endless();

    // Without a library, it uses the built-in one.
    explicit MatchRig(const match::MatchSettings& settings = endless(),
                      std::shared_ptr<const content::Library> library = nullptr, Tick first_tick = {});

    // The address is filled in, and so is a new identity if there is none.
    RigPlayer& connect(session::SessionOptions options, const net::LinkConditions& link = {},
                       const net::IpAddress& host = net::any_host);

    // Connects, and runs until the player is in.
    RigPlayer& join(const std::string& name, const net::LinkConditions& link = {});

    void run(Duration length);

    // False if the limit came first.
    bool run_until(const std::function<bool()>& done, Duration limit = std::chrono::seconds(20));

    Time now = Time(std::chrono::hours(1));
    net::MemoryNetwork network;
    net::SecureTransport transport;
    match::Match match;
    session::ContentStore store;
    std::deque<RigPlayer> players;

    Time server_wakes;                    // set it later for a stall
    std::function<void()> before_server;  // and after each of its updates
    std::function<void()> after_server;

private:
    void step();

    Random seeds_;
};

}  // namespace farplane
