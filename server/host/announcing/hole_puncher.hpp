#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "shared/directory/messages.hpp"
#include "shared/net/enet/enet_server.hpp"

namespace farplane::host {

// The server's half of hole punching. It opens the NAT to each game that a directory introduces, and notices those that
// never arrive.
class HolePuncher {
public:
    // A game gives up sooner than this.
    static constexpr Duration arrival_timeout = net::connect_timeout;

    // These bound what a directory that lies can make the server send or keep.
    static constexpr int max_punches_per_second = 64;
    static constexpr std::size_t max_attempts = 256;

    explicit HolePuncher(net::EnetServer& port) : port_(port) {}

    // False if no punch was sent.
    bool punch(const directory::Introduction& introduction, const net::IpAddress& directory, Time now);

    // A game has asked for a cookie with this nonce, from whichever address.
    void note_arrival(std::uint32_t attempt);

    // The games whose time to arrive has run out since the last call.
    [[nodiscard]] std::vector<net::Address> take_failures(Time now);

private:
    // One try of one game to connect.
    struct Attempt {
        std::uint32_t id = 0;
        net::Address client;
        Time deadline;
        bool has_arrived = false;
    };

    net::EnetServer& port_;
    std::vector<Attempt> attempts_;

    // On a slow link, a game's direct attempt may arrive just before its introduction does.
    std::array<std::uint32_t, 32> recent_arrivals_{};
    std::size_t arrivals_ = 0;

    Time second_began_;
    int punches_this_second_ = 0;
};

}  // namespace farplane::host
