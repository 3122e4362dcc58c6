#include "client/browser/server_query.hpp"

#include <algorithm>
#include <map>

#include "client/browser/people_reply.hpp"
#include "shared/net/sockets/host_lookup.hpp"
#include "shared/net/sockets/udp_socket.hpp"

namespace farplane::browser {
namespace {

using namespace std::chrono_literals;

constexpr int max_asks = 3;
constexpr Duration reply_timeout = 500ms;
constexpr std::size_t max_lan_addresses = 512;

// Queries servers by A2S. The first request gets a challenge number, and a second that repeats the number gets the
// info.
class A2sPoller {
public:
    A2sPoller(std::span<const net::Address> targets, Duration stagger, bool broadcast)
        : broadcast_(broadcast), target_count_(targets.size()), socket_(net::client_address_for(targets)) {
        if (broadcast) socket_.allow_broadcast();
        for (Time due = began_; const net::Address& target : targets) {
            if (servers_.try_emplace(target, Server{.due = due}).second) due += stagger;
        }
    }

    void run(const std::stop_token& stop, const OnAnswer& on_answer) {
        while (!stop.stop_requested()) {
            const Time next = ask_those_due();
            if (next == never) return;
            socket_.wait(next - Clock::now());
            if (const auto datagram = socket_.receive()) take(datagram->route.remote, datagram->bytes, on_answer);
        }
    }

private:
    static constexpr Time never = Time::max();

    // A reply may answer any repeat of its request, so each of the two exchanges is timed from its first request. The
    // ping is the shorter of the two.
    struct Server {
        Time due;
        int asks = 0;
        Time first_asked;
        std::optional<std::uint32_t> challenge;
        Duration challenge_took{};
        bool answered = false;
    };

    // Returns when to call again.
    Time ask_those_due() {
        const Time now = Clock::now();
        Time next = never;
        for (auto& [address, server] : servers_) {
            if (now >= server.due) ask_or_give_up(address, server, now);
            next = std::min(next, server.due);
        }
        return next;
    }

    void ask_or_give_up(net::Address address, Server& server, Time now) {
        if (server.asks == max_asks) {
            server.due = never;
            return;
        }
        if (server.asks == 0) server.first_asked = now;
        ++server.asks;
        server.due = now + reply_timeout;
        socket_.send({address}, net::encode(net::A2sRequest{net::A2sQuery::info,
                                                            server.challenge.value_or(net::A2sRequest::no_challenge)}));
    }

    void take(net::Address from, net::ByteView datagram, const OnAnswer& on_answer) {
        const auto challenge = net::decode_a2s_challenge(datagram);
        if (challenge && broadcast_ && servers_.size() < target_count_ + max_lan_addresses) {
            servers_.try_emplace(from, Server{.first_asked = began_});
        }
        const auto found = servers_.find(from);
        if (found == servers_.end() || found->second.answered) return;

        Server& server = found->second;
        const Time now = Clock::now();
        const Duration took = now - server.first_asked;
        if (challenge) {
            if (!server.challenge) server = {.due = now, .challenge_took = took};
            server.challenge = challenge;
        } else if (const auto info = net::decode_a2s_info(datagram); info && server.challenge) {
            on_answer(from, *info, std::min(took, server.challenge_took));
            server = {.due = never, .answered = true};
        }
    }

    bool broadcast_;
    std::size_t target_count_;
    net::UdpSocket socket_;
    Time began_ = Clock::now();
    std::map<net::Address, Server> servers_;
};

}  // namespace

void query_servers(std::span<const net::Address> servers, Duration stagger, const std::stop_token& stop,
                   const OnAnswer& on_answer) {
    A2sPoller(servers, stagger, false).run(stop, on_answer);
}

void query_lan(std::span<const std::uint16_t> ports, const std::stop_token& stop, const OnAnswer& on_answer) {
    std::vector<net::Address> targets;
    for (const net::IpAddress& everyone : net::lan_broadcast_hosts()) {
        for (const std::uint16_t port : ports) targets.push_back({everyone, port});
    }
    A2sPoller(targets, {}, true).run(stop, on_answer);
}

std::vector<std::string> query_people(std::span<const net::Address> server, const std::stop_token& stop) {
    net::UdpSocket socket(net::client_address_for(server));
    for (int asks = 0; asks < max_asks && !stop.stop_requested(); ++asks) {
        for (const net::Address& address : server)
            socket.send({address}, encode(net::A2sRequest{net::A2sQuery::players}));
        std::optional<net::Address> challenger;
        PeopleReply reply;
        for (Time give_up = Clock::now() + reply_timeout; Clock::now() < give_up;) {
            socket.wait(give_up - Clock::now());
            const auto datagram = socket.receive();
            if (!datagram || std::ranges::count(server, datagram->route.remote) == 0) continue;
            const auto challenge = net::decode_a2s_challenge(datagram->bytes);
            if (challenge && !challenger) {
                challenger = datagram->route.remote;
                socket.send({*challenger}, encode(net::A2sRequest{net::A2sQuery::players, *challenge}));
                give_up = Clock::now() + reply_timeout;
            } else if (datagram->route.remote == challenger) {
                if (auto people = reply.add(datagram->bytes)) return std::move(*people);
            }
        }
    }
    return {};
}

}  // namespace farplane::browser
