#pragma once

#include <vector>

#include "shared/net/enet/enet_transport.hpp"

namespace farplane::net {

// Fetches a cookie, then connects with it. Hears nobody but its server.
//
// Asking for the cookie is also the race between a server's addresses: each is asked a little after the one before, and
// the first to answer is the one that is used.
class EnetClient : public EnetTransport {
public:
    static constexpr Duration head_start = std::chrono::milliseconds(100);  // of each address over the next
    static constexpr std::size_t max_addresses = 16;
    static constexpr std::size_t max_candidates = max_addresses + 8;

    EnetClient(std::unique_ptr<DatagramSocket> socket, std::uint32_t seed, std::optional<Duration> read_budget);

    PeerId connect(std::span<const Address> server, Time now) override;
    [[nodiscard]] std::optional<TransportEvent> poll(Time now) override;
    void flush(Time now) override;
    void drop(PeerId peer) override;

protected:
    void screen(const Datagram& datagram, Time now) override;

    // No address has answered yet.
    [[nodiscard]] bool is_racing() const { return progress_ == Progress::fetching_cookie; }

    // Enters one more route into the race, unless it is in it or the race is full.
    void add_candidate(const Route& route, Time start);

    // Random for each connect, and in each request for a cookie.
    [[nodiscard]] std::uint32_t nonce() const { return nonce_; }

private:
    enum class Progress : std::uint8_t { idle, fetching_cookie, presenting_cookie };

    struct Candidate {
        Route route;
        Time first_request;
        Time next_request;
    };

    [[nodiscard]] const Candidate* find_candidate(const Route& route) const;

    Progress progress_ = Progress::idle;
    std::vector<Candidate> candidates_;
    std::uint32_t nonce_ = 0;
    std::uint32_t cookie_ = 0;
};

}  // namespace farplane::net
