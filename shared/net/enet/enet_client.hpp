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

    EnetClient(std::unique_ptr<DatagramSocket> socket, std::uint32_t seed, std::optional<Duration> read_budget);

    PeerId connect(std::span<const Address> server, Time now) override;
    [[nodiscard]] std::optional<TransportEvent> poll(Time now) override;
    void flush(Time now) override;
    void drop(PeerId peer) override;

private:
    enum class Progress : std::uint8_t { idle, fetching_cookie, presenting_cookie };

    struct Candidate {
        Address address;
        Time first_request;
        Time next_request;
    };

    Screened screen(const Datagram& datagram, Time now) override;

    Progress progress_ = Progress::idle;
    std::vector<Candidate> candidates_;
    std::uint32_t nonce_ = 0;
    std::uint32_t cookie_ = 0;
};

}  // namespace farplane::net
