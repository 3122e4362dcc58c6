#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/net/address.hpp"

namespace farplane::service {

struct HttpRequest {
    std::string path;
    net::IpAddress remote;
    std::map<std::string, std::string> parameters;  // Of the query.
    std::map<std::string, std::string> headers;     // Names are in lower case. Repeated ones are joined by commas.

    // Empty if there is none.
    [[nodiscard]] std::string_view header(const std::string& name) const;
};

struct HttpResponse {
    // Shared, so that many requests can be answered from one large text.
    using Body = std::shared_ptr<const std::string>;

    int status = 200;
    std::string content_type;
    Body body;
    std::vector<std::pair<std::string, std::string>> headers;

    [[nodiscard]] static HttpResponse of(std::string body, std::string_view content_type);
    [[nodiscard]] static HttpResponse plain(int status, std::string line);
    [[nodiscard]] static HttpResponse not_found();
};

// Answers GET and HEAD requests on threads of its own, one request to a connection.
class HttpServer {
public:
    // Several threads call it at once. Its body is sent as it is, whole.
    using Handler = std::function<HttpResponse(const HttpRequest&)>;

    // Port 0 picks a free one. On 127.0.0.1 it listens on ::1 as well, as a TcpListener does. Throws Failure.
    HttpServer(net::Address local, std::size_t threads, const Handler& handler);

    // Waits for the requests that are under way.
    ~HttpServer();

    [[nodiscard]] net::Address address() const { return address_; }

private:
    class Listener;

    std::vector<std::unique_ptr<Listener>> listeners_;
    net::Address address_;
};

}  // namespace farplane::service
