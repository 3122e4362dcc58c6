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
    MemoryClient* link = nullptr;
    std::unique_ptr<Session> session;  // reset it for a crash
    std::function<Input(Session&)> steer;
    Duration frame = std::chrono::microseconds(16'667);
    Time next_frame;
    std::vector<ChatLine> chat;

    void fly_with_ai(Skill skill, std::uint64_t seed, Orders orders = Orders::fight);

    [[nodiscard]] bool playing() const { return session->state() == SessionState::playing; }
    [[nodiscard]] ShipId ship() const { return session->sight(Scope::focus).own->id; }
};

// A match and its clients on a network in memory, on a clock of its own.
class MatchRig {
public:
    static constexpr Address address{IpAddress::ipv4(0x0A630001), default_game_port};

    // Rounds have no end unless the settings give them one.
    [[nodiscard]] static MatchSettings endless();

    // Without a pack, it uses the built-in one.
    explicit MatchRig(const MatchSettings& settings = endless(), std::shared_ptr<const ContentPack> pack = nullptr,
                      Tick first_tick = {});

    // The address is filled in, and so is a new identity if there is none.
    RigPlayer& connect(SessionOptions options, const LinkConditions& link = {}, const IpAddress& host = any_host);

    // Connects, and runs until the player is in.
    RigPlayer& join(const std::string& name, const LinkConditions& link = {});

    void run(Duration length);

    // False if the limit came first.
    bool run_until(const std::function<bool()>& done, Duration limit = std::chrono::seconds(20));

    Time now = Time(std::chrono::hours(1));
    MemoryNetwork network;
    SecureTransport transport;
    Match match;
    ContentStore store;
    std::deque<RigPlayer> players;

    Time server_wakes;                    // set it later for a stall
    std::function<void()> before_server;  // and after each of its updates
    std::function<void()> after_server;

private:
    void step();

    Random seeds_;
};

}  // namespace farplane
