#include "server/status/http_endpoint.hpp"

#include <httplib.h>

#include <thread>

#include "server/status/metrics.hpp"
#include "server/status/status_json.hpp"
#include "shared/net/sockets/host_lookup.hpp"
#include "shared/net/sockets/system_socket.hpp"

namespace farplane::status {
namespace {

using namespace std::chrono_literals;
using httplib::Request;
using httplib::Response;

// A proxy on this machine passes on the requests of strangers, and says so in a header.
bool is_from_this_machine(const Request& request) {
    const auto host = net::parse_ip_address(request.remote_addr);
    const bool proxied =
        request.has_header("Forwarded") || request.has_header("X-Forwarded-For") || request.has_header("X-Real-IP");
    return host && host->is_loopback() && !proxied;
}

std::string status_for(const Request& request, StatusReport report) {
    if (report.is_private && !is_from_this_machine(request)) {
        for (PersonStatus& person : report.people) person.entry.name.clear();
    }
    return to_json(report);
}

void add_routes(httplib::Server& server, const StatusBoard& board) {
    server.Get("/metrics", [&board](const Request&, Response& response) {
        response.set_content(to_metrics(*board.latest(), Clock::now()), "text/plain; version=0.0.4; charset=utf-8");
    });
    server.Get("/healthz", [&board](const Request&, Response& response) {
        const bool healthy = board.healthy(Clock::now());
        response.status = healthy ? 200 : 503;
        response.set_content(healthy ? "ok\n" : "the tick loop is stuck\n", "text/plain");
    });
    server.Get("/status", [&board](const Request& request, Response& response) {
        response.set_content(status_for(request, *board.latest()), "application/json");
    });
}

void set_limits(httplib::Server& server) {
    server.set_default_headers({{"X-Content-Type-Options", "nosniff"}});
    server.set_read_timeout(1s);
    server.set_write_timeout(1s);
    server.set_payload_max_length(0);
    // An open connection holds one of a few threads.
    server.set_keep_alive_max_count(1);
    server.set_keep_alive_timeout(1);
    // httplib's own choice, SO_REUSEPORT, would let a second server share the port without a word.
    server.set_socket_options([](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
}

// Returns the port that was bound.
std::uint16_t bind_port(httplib::Server& server, net::Address local) {
    const std::string host = net::to_string(local.host);
    if (local.port == 0) {
        const int picked = server.bind_to_any_port(host);
        if (picked >= 0) return static_cast<std::uint16_t>(picked);
    } else if (server.bind_to_port(host, local.port)) {
        return local.port;
    }
    net::throw_cannot_bind("the HTTP port", local);
}

}  // namespace

class HttpEndpoint::Listener {
public:
    Listener(const net::Address& local, const StatusBoard& board) {
        add_routes(server_, board);
        set_limits(server_);
        port_ = bind_port(server_, local);
        thread_ = std::jthread([this] { server_.listen_after_bind(); });

        // Until then, stopping it would do nothing.
        while (!server_.is_running()) std::this_thread::sleep_for(1ms);
    }

    ~Listener() { server_.stop(); }

    [[nodiscard]] std::uint16_t port() const { return port_; }

private:
    httplib::Server server_;
    std::uint16_t port_ = 0;
    std::jthread thread_;
};

HttpEndpoint::HttpEndpoint(net::Address local, const StatusBoard& board) : address_(local) {
    if (local.host == net::any_host && !net::machine_has_ipv6()) address_.host = net::any_ipv4_host;
    listeners_.push_back(std::make_unique<Listener>(address_, board));
    address_.port = listeners_.front()->port();
    if (local.host == net::loopback_host && net::machine_has_ipv6()) {
        listeners_.push_back(std::make_unique<Listener>(net::Address{net::ipv6_loopback_host, address_.port}, board));
    }
}

HttpEndpoint::~HttpEndpoint() = default;

}  // namespace farplane::status
