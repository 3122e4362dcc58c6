#pragma once

#include <future>
#include <memory>
#include <optional>

#include "client/app/identity.hpp"
#include "client/app/match_source.hpp"
#include "client/session/content_store.hpp"
#include "client/session/session.hpp"
#include "client/ui/pages/pages.hpp"
#include "shared/pilot/pilot.hpp"

namespace farplane {

class ListenServer;

// A join that failed for want of an answer from the player: a password, or whether to trust a key.
struct JoinQuestion : Failure {
    JoinQuestion(const std::string& line, JoinServer asked, std::string reason, std::optional<UnverifiedKey> key)
        : Failure(line), join(std::move(asked)), why(std::move(reason)), unverified_key(std::move(key)) {}

    JoinServer join;
    std::string why;
    std::optional<UnverifiedKey> unverified_key;
};

// A session with a server, which may be the player's own.
class LiveMatch final : public MatchSource {
public:
    LiveMatch(const GameContext& context, ClaimedIdentity identity, JoinServer join,
              std::unique_ptr<ListenServer> server = {});

    // Gives up the seat, which takes a round trip, and a second at most.
    ~LiveMatch() override;

    // What the connection is doing, for the player. Empty while all is well.
    [[nodiscard]] std::string status() const;

    Progress update(Duration elapsed, bool in_menu) override;
    void draw(const MenuCanvas& pen, int samples, Framebuffer& frame) override;
    void add_to(RunReport& report) const override;

private:
    void update_listen_server(bool in_menu);
    void connect(const std::vector<Address>& addresses);
    bool trust(const PublicKey& key);
    Input take_input();
    void take_sight(Duration elapsed);
    void remember_server();
    void send_choices();
    void measure(Duration elapsed);
    [[nodiscard]] PlayerChoices choices() const;
    [[noreturn]] void fail(const SessionEnd& end) const;

    GameContext context_;
    ClaimedIdentity identity_;
    JoinServer join_;
    std::unique_ptr<ListenServer> server_;
    std::future<std::vector<Address>> addresses_;
    ContentStore store_;
    std::optional<Session> session_;
    Time now_ = Clock::now();  // stands still in a pause

    std::optional<UnverifiedKey> unverified_key_;
    std::optional<Pilot> autopilot_;
    std::vector<Event> events_;  // that the autopilot's Sights have taken
    PlayerChoices sent_choices_;
    double flown_ = 0;
    double turned_ = 0;
    std::uint64_t bytes_received_ = 0;
    double bits_per_second_ = 0;
};

}  // namespace farplane
