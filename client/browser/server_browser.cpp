#include "client/browser/server_browser.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <numeric>
#include <ranges>
#include <thread>

#include "client/browser/server_list.hpp"
#include "client/browser/server_query.hpp"
#include "shared/net/enet/enet_client.hpp"
#include "shared/net/sockets/host_lookup.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::browser {

// Shared with the threads, which may outlive the search: a DNS look-up cannot be interrupted.
struct ServerSearch::SharedResults {
    using State = ServerEntry::State;

    void change(const net::HostAndPort& name, const std::function<void(ServerEntry&)>& edit) {
        const std::scoped_lock lock(mutex);
        const auto found = std::ranges::find(results.servers, name, &ServerEntry::name);
        if (found != results.servers.end()) return edit(*found);
        edit(results.servers.emplace_back(ServerEntry{.name = name}));
    }

    void answered(const net::HostAndPort& name, const net::A2sInfo& info, Duration ping, bool on_lan) {
        change(name, [&](ServerEntry& entry) {
            // A name with several addresses answers at each, and a game would join by the quickest.
            if (entry.state == State::answered) ping = std::min(ping, entry.ping);
            entry = {name, State::answered, entry.on_lan || on_lan, info, ping};
        });
    }

    // A server on the LAN answers over both families, and is listed once: under IPv4, which is easier to pass on.
    void found_on_lan(const net::Address& address, const net::A2sInfo& info, Duration ping) {
        const net::HostAndPort name{net::to_string(address.host), address.port};
        {
            const std::scoped_lock lock(mutex);
            const auto twin = std::ranges::find_if(results.servers, [&](const ServerEntry& entry) {
                return info.instance != 0 && entry.on_lan && entry.info.instance == info.instance;
            });
            if (twin != results.servers.end()) {
                if (!address.host.is_ipv4() || net::parse_ip_address(twin->name.host)->is_ipv4()) return;
                results.servers.erase(twin);
            }
        }
        answered(name, info, ping, true);
    }

    void give_up(const net::HostAndPort& name, State state) {
        change(name, [&](ServerEntry& entry) {
            if (entry.state == State::asking) entry.state = state;
        });
    }

    void add_problem(const std::string& problem) {
        const std::scoped_lock lock(mutex);
        results.problems.push_back(printable(problem));
    }

    std::mutex mutex;
    SearchResults results;
    std::atomic<int> running = 0;
    std::stop_source stop;
};

namespace {

using SharedResults = ServerSearch::SharedResults;

// The threads of a list run side by side, so a slow name or a silent server holds up few others.
constexpr std::size_t servers_per_thread = 64;

// The gap between first queries, over all the threads of a list. It keeps answers from queueing in a socket or a
// router.
constexpr std::chrono::microseconds between_servers(600);

// As many as a game would try on joining.
constexpr std::size_t addresses_per_name = net::EnetClient::max_addresses;

void query_batch(SharedResults& shared, std::span<const net::HostAndPort> names, Duration stagger) {
    std::multimap<net::Address, net::HostAndPort> names_at;
    std::vector<net::Address> addresses;
    for (const net::HostAndPort& name : names) {
        if (shared.stop.stop_requested()) return;
        try {
            const std::vector<net::Address> resolved = net::resolve(name);
            for (const net::Address& address : resolved | std::views::take(addresses_per_name)) {
                addresses.push_back(address);
                names_at.emplace(address, name);
            }
        } catch (const Failure&) {
            shared.give_up(name, ServerEntry::State::unknown_host);
        }
    }
    query_servers(addresses, stagger, shared.stop.get_token(),
                  [&](net::Address server, const net::A2sInfo& info, Duration ping) {
                      for (auto [at, end] = names_at.equal_range(server); at != end; ++at)
                          shared.answered(at->second, info, ping, false);
                  });
    for (const net::HostAndPort& name : names) shared.give_up(name, ServerEntry::State::silent);
}

void query_all(SharedResults& shared, std::span<const net::HostAndPort> names) {
    for (const net::HostAndPort& name : names) shared.change(name, [](ServerEntry&) {});
    const std::size_t threads = (names.size() + servers_per_thread - 1) / servers_per_thread;
    const Duration stagger = between_servers * threads;
    std::vector<std::future<void>> parts;
    for (std::size_t first = 0; first < names.size(); first += servers_per_thread) {
        const auto some = names.subspan(first, std::min(servers_per_thread, names.size() - first));
        parts.push_back(std::async(std::launch::async, query_batch, std::ref(shared), some, stagger));
    }
    for (std::future<void>& part : parts) part.get();
}

void query_list(SharedResults& shared, const std::string& url) {
    const ServerList list = fetch_server_list(url, shared.stop.get_token());
    if (!list.problem.empty()) shared.add_problem(url + ": " + list.problem);
    query_all(shared, list.servers);
}

void search_lan(SharedResults& shared) {
    std::array<std::uint16_t, lan_port_count> ports{};
    std::iota(ports.begin(), ports.end(), net::default_game_port);
    query_lan(ports, shared.stop.get_token(), [&](net::Address server, const net::A2sInfo& info, Duration ping) {
        shared.found_on_lan(server, info, ping);
    });
}

void start(const std::shared_ptr<SharedResults>& shared, std::string subject, std::function<void(SharedResults&)> job) {
    ++shared->running;
    std::thread([shared, subject = std::move(subject), job = std::move(job)] {
        try {
            job(*shared);
        } catch (const std::exception& error) {
            shared->add_problem(subject + ": " + error.what());
        }
        --shared->running;
    }).detach();
}

}  // namespace

ServerSearch::ServerSearch(const ServerSources& sources) : shared_(std::make_shared<SharedResults>()) {
    std::vector<net::HostAndPort> names;
    for (const std::string& server : sources.servers) {
        try {
            names.push_back(net::parse_host_and_port(server));
        } catch (const BadInput& error) {
            shared_->add_problem(error.what());
        }
    }
    if (!names.empty()) start(shared_, "saved servers", [names](SharedResults& shared) { query_all(shared, names); });
    for (const std::string& url : sources.list_urls) {
        start(shared_, url, [url](SharedResults& shared) { query_list(shared, url); });
    }
    if (sources.lan) start(shared_, "LAN", search_lan);
}

ServerSearch::~ServerSearch() { shared_->stop.request_stop(); }

SearchResults ServerSearch::results() const {
    const std::scoped_lock lock(shared_->mutex);
    shared_->results.finished = shared_->running == 0;
    return shared_->results;
}

std::optional<net::IpAddress> lan_host() {
    // Both are kept for examples, so the route to them is the default one.
    constexpr net::IpAddress far_by_ipv4 = net::IpAddress::ipv4(0xC6336401);  // 198.51.100.1
    constexpr net::IpAddress far_by_ipv6 = net::IpAddress::ipv6({0x2001, 0xDB8, 0, 0, 0, 0, 0, 1});
    if (const std::optional<net::IpAddress> own = net::own_host_towards(far_by_ipv4)) return own;

    // A game for this network only would not answer those who came by a public address.
    const std::optional<net::IpAddress> own = net::own_host_towards(far_by_ipv6);
    return own && own->is_private() && !own->is_link_local() ? own : std::nullopt;
}

}  // namespace farplane::browser
