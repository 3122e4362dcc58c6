#include "client/bots/run/server_watcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "shared/http/http_client.hpp"
#include "shared/system/error.hpp"
#include "shared/system/worker.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

constexpr Duration scrape_interval = 1s;
constexpr http::Limits scrape_limits{
    .max_bytes = 1 << 20, .connect_timeout = 2s, .total_timeout = 3s, .max_redirects = 0};

ServerScrape scrape(const std::string& url, const std::stop_token& stop) {
    const std::string text = http::get(url, scrape_limits, stop);
    return parse_scrape(text, Clock::now());
}

std::optional<ServerScrape> try_to_scrape(const std::string& url, const std::stop_token& stop) {
    try {
        return scrape(url, stop);
    } catch (const Failure&) {
        return std::nullopt;
    }
}

}  // namespace

ServerWatcher::ServerWatcher(const std::vector<std::string>& urls) : urls_(urls), untaken_(urls.size()) {
    for (const std::string& url : urls_) {
        try {
            scrape(url, {});
        } catch (const Failure& error) {
            throw Failure(fmt::format("{}: {}: start the server with --http-port, and an --http-bind that reaches here",
                                      url, error.what()));
        }
    }
}

void ServerWatcher::start() {
    thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

std::vector<ServerCounts> ServerWatcher::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(untaken_, std::vector<ServerCounts>(urls_.size()));
}

// After the first, the fetches come halfway between the run's readings, so that each reading has exactly one.
void ServerWatcher::watch(const std::stop_token& stop) {
    std::vector<std::optional<ServerScrape>> last(urls_.size());
    Time due = Clock::now() - scrape_interval / 2;
    do {
        for (std::size_t server = 0; server < urls_.size(); ++server) {
            std::optional<ServerScrape> latest = try_to_scrape(urls_[server], stop);
            if (!latest) continue;
            const std::scoped_lock lock(mutex_);
            if (last[server]) untaken_[server] += counts_between(*last[server], *latest);
            last[server] = std::move(latest);
        }
        while (due <= Clock::now()) due += scrape_interval;
    } while (sleep_unless_stopped(stop, due - Clock::now()));
}

}  // namespace farplane::bots
