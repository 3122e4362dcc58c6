#include "client/browser/server_query.hpp"

#include <algorithm>
#include <map>

#include "shared/net/udp_socket.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr int rounds = 3;
constexpr Duration round_length = 500ms;
constexpr std::size_t max_lan_servers = 256;

class Inquiry {
public:
    Inquiry(std::span<const Address> targets, bool broadcast)
        : targets_(targets), broadcast_(broadcast), socket_({local_host(targets), 0}) {
        if (broadcast) socket_.allow_broadcast();
        for (const Address target : targets) servers_[target];
    }

    void run(const std::stop_token& stop, const OnAnswer& on_answer) {
        for (int round = 0; round < rounds && !stop.stop_requested(); ++round) {
            for (const Address target : targets_) ask(target);
            const Time end = Clock::now() + round_length;
            for (Time now = Clock::now(); now < end && answered_ < servers_.size(); now = Clock::now()) {
                socket_.wait(end - now);
                if (const auto datagram = socket_.receive()) take(datagram->from, datagram->bytes, on_answer);
            }
        }
    }

private:
    struct Server {
        std::uint32_t challenge = A2sRequest::no_challenge;
        int challenges = 0;
        Time asked;
        bool answered = false;
    };

    static Ipv4 local_host(std::span<const Address> targets) {
        return std::ranges::all_of(targets, &Ipv4::is_loopback, &Address::host) ? loopback_host : any_host;
    }

    void ask(Address address) {
        Server& server = servers_[address];
        if (server.answered) return;
        server.asked = Clock::now();
        socket_.send(address, encode(A2sRequest{A2sQuery::info, server.challenge}));
    }

    void take(Address from, ByteView datagram, const OnAnswer& on_answer) {
        const bool expected = servers_.contains(from) || (broadcast_ && servers_.size() < max_lan_servers);
        if (!expected) return;
        Server& server = servers_[from];
        if (const auto challenge = decode_a2s_challenge(datagram); challenge && ++server.challenges <= rounds) {
            server.challenge = *challenge;
            ask(from);
        } else if (const auto info = decode_a2s_info(datagram); info && server.challenges > 0 && !server.answered) {
            server.answered = true;
            ++answered_;
            on_answer(from, *info, Clock::now() - server.asked);
        }
    }

    std::span<const Address> targets_;
    bool broadcast_;
    UdpSocket socket_;
    std::map<Address, Server> servers_;
    std::size_t answered_ = 0;
};

}  // namespace

void query_servers(std::span<const Address> servers, const std::stop_token& stop, const OnAnswer& on_answer) {
    Inquiry(servers, false).run(stop, on_answer);
}

void query_lan(std::span<const std::uint16_t> ports, const std::stop_token& stop, const OnAnswer& on_answer) {
    std::vector<Address> targets;
    for (const std::uint16_t port : ports) targets.push_back({broadcast_host, port});
    Inquiry(targets, true).run(stop, on_answer);
}

}  // namespace farplane
