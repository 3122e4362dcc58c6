#include "client/browser/server_browser.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <numeric>
#include <thread>

#include "client/browser/server_list.hpp"
#include "client/browser/server_query.hpp"
#include "shared/net/udp_socket.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {

// Shared with the threads, which may outlive the search: a DNS look-up cannot be interrupted.
struct ServerSearch::Findings {
    using State = ServerEntry::State;

    void change(const HostAndPort& name, const std::function<void(ServerEntry&)>& edit) {
        const std::scoped_lock lock(mutex);
        const auto found = std::ranges::find(results.servers, name, &ServerEntry::name);
        edit(found != results.servers.end() ? *found : results.servers.emplace_back(ServerEntry{.name = name}));
    }

    void answered(const HostAndPort& name, const A2sInfo& info, Duration ping, bool on_lan) {
        change(name, [&](ServerEntry& entry) { entry = {name, State::answered, entry.on_lan || on_lan, info, ping}; });
    }

    void give_up(const HostAndPort& name, State state) {
        change(name, [&](ServerEntry& entry) { entry.state = entry.state == State::asking ? state : entry.state; });
    }

    void complain(const std::string& problem) {
        const std::scoped_lock lock(mutex);
        results.problems.push_back(printable(problem));
    }

    std::mutex mutex;
    SearchResults results;
    std::atomic<int> running = 0;
    std::stop_source stop;
};

namespace {

using Findings = ServerSearch::Findings;

// The threads of a list run side by side, so a slow name or a silent server holds up few others.
constexpr std::size_t servers_a_thread = 64;

// Over all the threads of a list, so that answers queue neither in a socket nor in a home router.
constexpr std::chrono::microseconds between_servers(600);

void ask_some(Findings& findings, std::span<const HostAndPort> names, Duration stagger) {
    std::multimap<Address, HostAndPort> names_at;
    std::vector<Address> addresses;
    for (const HostAndPort& name : names) {
        if (findings.stop.stop_requested()) return;
        try {
            addresses.push_back(names_at.emplace(resolve(name), name)->first);
        } catch (const Failure&) {
            findings.give_up(name, ServerEntry::State::unknown_host);
        }
    }
    query_servers(addresses, stagger, findings.stop.get_token(),
                  [&](Address server, const A2sInfo& info, Duration ping) {
                      for (auto [at, end] = names_at.equal_range(server); at != end; ++at)
                          findings.answered(at->second, info, ping, false);
                  });
    for (const HostAndPort& name : names) findings.give_up(name, ServerEntry::State::silent);
}

void ask_all(Findings& findings, std::span<const HostAndPort> names) {
    for (const HostAndPort& name : names) findings.change(name, [](ServerEntry&) {});
    const Duration stagger = between_servers * ((names.size() + servers_a_thread - 1) / servers_a_thread);
    std::vector<std::future<void>> parts;
    for (std::size_t first = 0; first < names.size(); first += servers_a_thread) {
        const auto some = names.subspan(first, std::min(servers_a_thread, names.size() - first));
        parts.push_back(std::async(std::launch::async, ask_some, std::ref(findings), some, stagger));
    }
    for (std::future<void>& part : parts) part.get();
}

void ask_listed(Findings& findings, const std::string& url) {
    const ServerList list = fetch_server_list(url, findings.stop.get_token());
    if (!list.problem.empty()) findings.complain(url + ": " + list.problem);
    ask_all(findings, list.servers);
}

void ask_lan(Findings& findings) {
    std::array<std::uint16_t, lan_port_count> ports{};
    std::iota(ports.begin(), ports.end(), default_game_port);
    query_lan(ports, findings.stop.get_token(), [&](Address server, const A2sInfo& info, Duration ping) {
        findings.answered({to_string(server.host), server.port}, info, ping, true);
    });
}

void start(const std::shared_ptr<Findings>& findings, std::string subject, std::function<void(Findings&)> job) {
    ++findings->running;
    std::thread([findings, subject = std::move(subject), job = std::move(job)] {
        try {
            job(*findings);
        } catch (const std::exception& error) {
            findings->complain(subject + ": " + error.what());
        }
        --findings->running;
    }).detach();
}

}  // namespace

ServerSearch::ServerSearch(const ServerSources& sources) : findings_(std::make_shared<Findings>()) {
    std::vector<HostAndPort> names;
    for (const std::string& server : sources.servers) {
        try {
            names.push_back(parse_host_and_port(server));
        } catch (const BadInput& error) {
            findings_->complain(error.what());
        }
    }
    if (!names.empty()) start(findings_, "saved servers", [names](Findings& findings) { ask_all(findings, names); });
    for (const std::string& url : sources.list_urls) {
        start(findings_, url, [url](Findings& findings) { ask_listed(findings, url); });
    }
    if (sources.lan) start(findings_, "LAN", ask_lan);
}

ServerSearch::~ServerSearch() { findings_->stop.request_stop(); }

SearchResults ServerSearch::results() const {
    const std::scoped_lock lock(findings_->mutex);
    findings_->results.finished = findings_->running == 0;
    return findings_->results;
}

std::optional<Ipv4> lan_host() {
    constexpr Ipv4 somewhere_else{0xC6336401};  // 198.51.100.1, which is kept for examples.
    return own_host_towards(somewhere_else);
}

}  // namespace farplane
