#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/service/http_server.hpp"
#include "shared/net/address.hpp"
#include "shared/system/clock.hpp"

namespace farplane::bots {

inline constexpr std::size_t max_generators = 32;

// "HOST:PORT,HOST:PORT". Throws BadInput.
[[nodiscard]] std::vector<net::HostAndPort> parse_generators(std::string_view text);

// The generators of one run. In each round, each of them serves a text over HTTP and fetches the others'. So none takes
// orders from the network: what it loads, and how hard at most, is what its own command line says.
class Peers {
public:
    // Listens at its own place in the list. Throws Failure.
    Peers(std::vector<net::HostAndPort> all, std::size_t own);

    // Waits a moment for those that have yet to fetch the last text.
    ~Peers();

    // Everyone's text for the next round, in the list's order. Throws Failure if one has not come within `patience`,
    // or if `gives_up` says so meanwhile.
    [[nodiscard]] std::vector<std::string> exchange(const std::string& text, Duration patience,
                                                    const std::function<bool()>& gives_up = {});

private:
    service::HttpResponse answer(const service::HttpRequest& request);
    void say_done_to(std::size_t peer) const;
    [[nodiscard]] std::string fetch(std::size_t peer, std::size_t round, Time deadline,
                                    const std::function<bool()>& gives_up) const;

    std::vector<net::HostAndPort> all_;
    std::size_t own_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t rounds_ = 0;
    std::map<std::size_t, std::string> texts_;  // of the last two rounds: no peer can be further behind
    std::set<std::size_t> done_;                // those that will fetch no more
    service::HttpServer server_;
};

}  // namespace farplane::bots
