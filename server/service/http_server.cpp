#include "server/service/http_server.hpp"

#include <httplib.h>

#include <cctype>
#include <thread>

#include "shared/net/sockets/host_lookup.hpp"
#include "shared/net/sockets/system_socket.hpp"

namespace farplane::service {
namespace {

using namespace std::chrono_literals;

std::string lower_case(std::string name) {
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return name;
}

HttpRequest from_library(const httplib::Request& request) {
    HttpRequest ours{.path = request.path,
                     .remote = net::parse_ip_address(request.remote_addr).value_or(net::any_host),
                     .parameters = {request.params.begin(), request.params.end()}};
    for (const auto& [name, value] : request.headers) {
        const auto [header, is_first] = ours.headers.try_emplace(lower_case(name), value);
        if (!is_first) header->second += "," + value;
    }
    return ours;
}

// From a provider, httplib neither copies the body nor compresses it, which with Brotli takes seconds a megabyte.
void to_library(const HttpResponse& ours, httplib::Response& response) {
    response.status = ours.status;
    for (const auto& [name, value] : ours.headers) response.set_header(name, value);
    const auto provide = [body = ours.body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        const std::string_view part = std::string_view(*body).substr(offset, length);
        return sink.write(part.data(), part.size());
    };
    if (ours.body->empty()) {
        response.set_content("", ours.content_type);
    } else {
        response.set_content_provider(ours.body->size(), ours.content_type, provide);
    }
}

void route_to(httplib::Server& server, const HttpServer::Handler& handler) {
    // This runs before a request's body is read, so none ever is.
    server.set_pre_routing_handler([handler](const httplib::Request& request, httplib::Response& response) {
        // httplib would send the body again for each range that is asked for, and has no setting against that.
        const_cast<httplib::Request&>(request).ranges.clear();
        const bool reads = request.method == "GET" || request.method == "HEAD";
        to_library(reads ? handler(from_library(request)) : HttpResponse::plain(405, "only GET is served"), response);
        return httplib::Server::HandlerResponse::Handled;
    });
}

void set_limits(httplib::Server& server, std::size_t threads) {
    server.new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
    server.set_default_headers({{"X-Content-Type-Options", "nosniff"}});
    server.set_read_timeout(1s);
    server.set_write_timeout(1s);
    // An open connection holds one of a few threads.
    server.set_keep_alive_max_count(1);
    server.set_keep_alive_timeout(1);
    // httplib's own choice, SO_REUSEPORT, would let a second server share the port without a word.
    server.set_socket_options([](socket_t socket) { net::prepare_to_bind(socket, SOCK_STREAM); });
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

std::string_view HttpRequest::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
}

HttpResponse HttpResponse::of(std::string body, std::string_view content_type) {
    return {.content_type = std::string(content_type), .body = std::make_shared<const std::string>(std::move(body))};
}

HttpResponse HttpResponse::plain(int status, std::string line) {
    HttpResponse response = of(std::move(line) + "\n", "text/plain; charset=utf-8");
    response.status = status;
    return response;
}

HttpResponse HttpResponse::not_found() { return plain(404, "there is no such page"); }

class HttpServer::Listener {
public:
    Listener(const net::Address& local, std::size_t threads, const Handler& handler) {
        route_to(server_, handler);
        set_limits(server_, threads);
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

HttpServer::HttpServer(net::Address local, std::size_t threads, const Handler& handler) : address_(local) {
    if (local.host == net::any_host && !net::machine_has_ipv6()) address_.host = net::any_ipv4_host;
    listeners_.push_back(std::make_unique<Listener>(address_, threads, handler));
    address_.port = listeners_.front()->port();
    if (local.host == net::loopback_host && net::machine_has_ipv6()) {
        const net::Address twin{net::ipv6_loopback_host, address_.port};
        listeners_.push_back(std::make_unique<Listener>(twin, threads, handler));
    }
}

HttpServer::~HttpServer() = default;

}  // namespace farplane::service
