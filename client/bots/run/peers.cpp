#include "client/bots/run/peers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "shared/config/parse_number.hpp"
#include "shared/http/http_client.hpp"
#include "shared/system/error.hpp"
#include "shared/system/sleep.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

constexpr http::Limits peer_limits{
    .max_bytes = 16 << 20, .connect_timeout = 2s, .total_timeout = 5s, .max_redirects = 0};

constexpr http::Limits farewell_limits{
    .max_bytes = 100, .connect_timeout = 500ms, .total_timeout = 500ms, .max_redirects = 0};

// A request for a text that is not there yet is held for this long, and then asked again.
constexpr Duration longest_hold = 1s;
constexpr Duration retry_interval = 100ms;
constexpr Duration longest_linger = 3s;
constexpr int http_ok = 200;
constexpr int http_unavailable = 503;

// A machine's own name often stands for loopback on that machine, where its peers could not reach it.
net::Address listening_address(const net::HostAndPort& own) {
    if (own.host == "localhost") return {net::loopback_host, own.port};
    return {net::parse_ip_address(own.host).value_or(net::any_host), own.port};
}

std::optional<std::size_t> number_in(const service::HttpRequest& request, const std::string& name, std::size_t most) {
    const auto found = request.parameters.find(name);
    if (found == request.parameters.end()) return std::nullopt;
    return config::parse_number<std::size_t>(found->second, 0, most);
}

}  // namespace

std::vector<net::HostAndPort> parse_generators(std::string_view text) {
    std::vector<net::HostAndPort> all;
    while (!text.empty()) {
        const std::string_view item = text.substr(0, text.find(','));
        text.remove_prefix(std::min(item.size() + 1, text.size()));
        const net::HostAndPort generator = net::parse_host_and_port(item);
        if (item.find(fmt::format(":{}", generator.port)) == std::string_view::npos)
            throw BadInput(
                fmt::format("\"{}\" needs a TCP port that is free there, as in east.example.org:9470", item));
        if (std::ranges::count(all, generator) > 0) throw BadInput(fmt::format("\"{}\" is listed twice", item));
        all.push_back(generator);
    }
    if (all.size() < 2 || all.size() > max_generators)
        throw BadInput(fmt::format("list from 2 to {} generators, with commas between them", max_generators));
    return all;
}

Peers::Peers(std::vector<net::HostAndPort> all, std::size_t own)
    : all_(std::move(all)),
      own_(own),
      server_(listening_address(all_[own]), all_.size(),
              [this](const service::HttpRequest& request) { return answer(request); }) {}

// To stop listening would cut off a text that is on its way, so it goes on until each peer has said that it is done.
Peers::~Peers() {
    for (std::size_t peer = 0; peer < all_.size(); ++peer) {
        if (peer != own_) say_done_to(peer);
    }
    std::unique_lock lock(mutex_);
    done_.insert(own_);
    changed_.wait_for(lock, longest_linger, [&] { return done_.size() == all_.size(); });
}

void Peers::say_done_to(std::size_t peer) const {
    try {
        (void)http::get(fmt::format("http://{}/done?from={}", net::to_string(all_[peer]), own_), farewell_limits);
    } catch (const Failure&) {
        return;  // It has gone already, or went on hearing this.
    }
}

std::vector<std::string> Peers::exchange(const std::string& text, Duration patience,
                                         const std::function<bool()>& gives_up) {
    std::unique_lock lock(mutex_);
    const std::size_t round = rounds_++;
    texts_[round] = text;
    if (texts_.size() > 2) texts_.erase(texts_.begin());
    lock.unlock();
    changed_.notify_all();

    const Time deadline = Clock::now() + patience;
    std::vector<std::string> texts;
    texts.reserve(all_.size());
    for (std::size_t peer = 0; peer < all_.size(); ++peer)
        texts.push_back(peer == own_ ? text : fetch(peer, round, deadline, gives_up));
    return texts;
}

service::HttpResponse Peers::answer(const service::HttpRequest& request) {
    std::unique_lock lock(mutex_);
    if (const std::optional<std::size_t> peer = number_in(request, "from", all_.size() - 1);
        peer && request.path == "/done") {
        done_.insert(*peer);
        changed_.notify_all();
        return service::HttpResponse::plain(http_ok, "noted");
    }
    const std::optional<std::size_t> round = number_in(request, "round", SIZE_MAX);
    if (request.path != "/exchange" || !round) return service::HttpResponse::not_found();

    changed_.wait_for(lock, longest_hold, [&] { return rounds_ > *round; });
    if (!texts_.contains(*round)) return service::HttpResponse::plain(http_unavailable, "it is not that round");
    return service::HttpResponse::of(texts_.at(*round), "text/plain; charset=utf-8");
}

std::string Peers::fetch(std::size_t peer, std::size_t round, Time deadline,
                         const std::function<bool()>& gives_up) const {
    const std::string place = net::to_string(all_[peer]);
    const std::string url = fmt::format("http://{}/exchange?round={}", place, round);
    while (true) {
        try {
            return http::get(url, peer_limits);
        } catch (const Failure& error) {
            if (Clock::now() >= deadline)
                throw Failure(fmt::format("the generator at {} did not answer: {}", place, error.what()));
        }
        if (gives_up && gives_up())
            throw Failure(fmt::format("interrupted while waiting for the generator at {}", place));
        sleep_until(Clock::now() + retry_interval);
    }
}

}  // namespace farplane::bots
