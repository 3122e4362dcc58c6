#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/directory/block_list.hpp"
#include "server/directory/client_rate_limit.hpp"
#include "server/directory/registry.hpp"
#include "shared/math/index_of.hpp"
#include "shared/net/enet/cookie.hpp"

namespace farplane::directory {

struct DirectorySettings {
    RegistryLimits limits;
    std::string fleet_token;  // Empty for none.
};

// They must outlive the directory.
struct DirectorySockets {
    net::DatagramSocket& main;
    net::DatagramSocket& second;  // Only answers a Hello.
    net::DatagramSocket& probe;   // Only sends.
};

// Why a datagram got no answer.
enum class Ignored : std::uint8_t { malformed, bad_cookie, rate_limit, unexpected };
inline constexpr std::array<std::string_view, 4> ignored_names = {"malformed", "bad_cookie", "rate_limit",
                                                                  "unexpected"};

inline constexpr std::array<std::string_view, index_of(Refusal::last) + 1> refusal_names = {
    "unknown_server", "bad_key_proof", "bad_token", "key_in_use", "address_limit", "full", "blocked"};

struct DirectoryCounters {
    std::uint64_t datagrams = 0;
    std::uint64_t announcements = 0;  // that were accepted
    std::uint64_t withdrawals = 0;
    std::uint64_t expiries = 0;
    std::uint64_t introductions = 0;  // that the server answered
    std::array<std::uint64_t, ignored_names.size()> ignored{};
    std::array<std::uint64_t, refusal_names.size()> refusals{};
};

// What other threads may know of a directory.
struct DirectoryReport {
    Time made;
    std::shared_ptr<const Catalog> catalog = std::make_shared<const Catalog>();
    std::size_t registered = 0;  // Servers, listed or not.
    DirectoryCounters counters;
};

// The directory's side of the UDP protocol. It has no thread, clock or file of its own.
class Directory {
public:
    Directory(const DirectorySockets& sockets, const DirectorySettings& settings);

    // Answers what has arrived, up to a limit so that a flood cannot hold up the caller, and ends what has expired.
    void step(Time now);

    // Also ends the registrations that the new list covers.
    void set_block_list(BlockList blocked);

    [[nodiscard]] DirectoryReport report(Time now);

private:
    // A received packet, apart from its message.
    struct Sender {
        net::Route route;
        std::uint64_t nonce = 0;
    };

    // A game that waits for a server's Punched.
    struct PendingIntroduction {
        Sender client;
        net::PublicKey server;
        Time expires;
    };

    void read(net::DatagramSocket& socket, Time now);
    void greet(net::DatagramSocket& socket, const Sender& sender, Time now);
    void dispatch(const Sender& sender, const Message& message, Time now);

    void on_announce(const Sender& sender, const Announce& announce, Time now);
    void on_withdraw(const Sender& sender, const Withdraw& withdraw);
    void on_introduce(const Sender& sender, const Introduce& introduce, Time now);
    void on_punched(const Sender& sender, const Punched& punched, Time now);

    [[nodiscard]] bool is_blocked(const net::PublicKey& key, const Registration& registration) const;

    // The server's registration, if the sender is the one that made it.
    [[nodiscard]] const Registration* registration_made_by(const Sender& sender, const net::PublicKey& key) const;

    void expire(Time now);
    void send(const Sender& to, Message message, Time now) const;
    void refuse(const Sender& sender, Refusal why, Time now);
    void ignore(Ignored why) { ++counters_.ignored[index_of(why)]; }

    DirectorySockets sockets_;
    std::uint16_t second_port_;
    net::KeyPair keys_ = net::random_key_pair();  // New for each run. Servers learn it from each Challenge.
    std::optional<ProofKey> token_key_;
    net::CookieJar cookies_;
    BlockList blocked_;
    ClientRateLimit announcement_limit_;
    ClientRateLimit introduction_limit_;
    ClientRateLimit network_introduction_limit_;
    Registry registry_;
    std::map<std::uint64_t, PendingIntroduction> pending_;  // by ticket
    DirectoryCounters counters_;
    Time next_expiry_ = Time::min();
};

}  // namespace farplane::directory
