#include "server/status/agones.hpp"

#include <httplib.h>

#include <utility>

#include "server/status/status_json.hpp"
#include "shared/system/worker.hpp"

namespace farplane::status {
namespace {

using namespace std::chrono_literals;

constexpr Duration step_interval = 500ms;
constexpr Duration sidecar_timeout = 1s;

std::optional<std::string> call_sidecar(std::uint16_t port, std::string_view method, const std::string& path) {
    httplib::Client client(net::to_string(net::loopback_host), port);
    client.set_connection_timeout(sidecar_timeout);
    client.set_read_timeout(sidecar_timeout);
    const auto result = method == "GET" ? client.Get(path) : client.Post(path, "{}", "application/json");
    return result && result->status == 200 ? std::optional(result->body) : std::nullopt;
}

}  // namespace

void AgonesLifeCycle::step(const StatusBoard& board, Time now) {
    if (!board.healthy(now)) return;
    const bool was_reachable = std::exchange(reachable_, call_("POST", "/health").has_value());
    if (was_reachable && !reachable_) log_.warning("agones_unreachable", {{"why", "its sidecar does not answer yet"}});
    if (!ready_) {
        ready_ = tell("/ready");
        last_needed_ = now;
        return;
    }

    const auto [state, name] = agones_status_in(call_("GET", "/gameserver").value_or(""));
    if (name && !address_) learn_address(*name);
    const auto report = board.latest();
    const bool occupied = !report->people.empty() || report->kept_seats > 0;
    if (occupied || state != "Allocated") last_needed_ = now;
    if (occupied && (state == "Ready" || state == "Reserved")) tell("/allocate");
    if (!occupied && state == "Allocated" && now - last_needed_ >= linger_ && tell("/ready")) last_needed_ = now;
}

void AgonesLifeCycle::learn_address(const net::HostAndPort& name) {
    lookup_.start(name);
    const std::optional<std::vector<net::Address>> found = lookup_.take();
    if (!found || found->empty()) return;
    address_ = found->front();
    log_.info("agones_address", {{"address", net::to_string(*address_)}});
}

bool AgonesLifeCycle::tell(const std::string& path) {
    const bool heard = call_("POST", path).has_value();
    if (heard) log_.info("agones", {{"told", path.substr(1)}});
    return heard;
}

AgonesReporter::AgonesReporter(std::uint16_t port, Duration linger, const StatusBoard& board, const log::Log& log)
    : thread_([this, port, linger, &board, &log](const std::stop_token& stop) {
          AgonesLifeCycle life_cycle(std::bind_front(call_sidecar, port), linger, log);
          do {
              life_cycle.step(board, Clock::now());
              const std::scoped_lock lock(mutex_);
              address_ = life_cycle.address();
          } while (sleep_unless_stopped(stop, step_interval));
          life_cycle.shut_down();
      }) {}

std::optional<net::Address> AgonesReporter::address() const {
    const std::scoped_lock lock(mutex_);
    return address_;
}

}  // namespace farplane::status
