#pragma once

#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "shared/net/sockets/tcp_socket.hpp"
#include "shared/system/clock.hpp"
#include "shared/system/files.hpp"

namespace farplane::browser {

// The browser's threads run on the real clock, so its tests wait for outcomes and never time them.
inline bool eventually(const std::function<bool()>& done) {
    using namespace std::chrono_literals;
    for (const Time end = Clock::now() + 30s; !done(); std::this_thread::sleep_for(2ms)) {
        if (Clock::now() > end) return false;
    }
    return true;
}

inline std::string response(const std::string& status_and_headers, const std::string& body = "") {
    return "HTTP/1.1 " + status_and_headers + "\r\nConnection: close\r\n\r\n" + body;
}
inline std::string ok(const std::string& body) { return response("200 OK", body); }
inline std::string redirect(const std::string& location) { return response("302 Found\r\nLocation: " + location); }

// A site on loopback that gives each response to one request, in order. After the last it answers nothing.
class WebSite {
public:
    explicit WebSite(const std::vector<std::string>& responses)
        : thread_([this, responses] {
              for (const std::string& next : responses) answer(next);
          }) {}

    [[nodiscard]] std::string url(const std::string& path = "/servers.txt") const {
        return "http://" + to_string(listener_.address()) + path;
    }

    // Waits until every response has been given.
    [[nodiscard]] std::vector<std::string> request_lines() {
        thread_.join();
        return request_lines_;
    }

private:
    void answer(const std::string& text) {
        std::unique_ptr<net::TcpStream> client;
        if (!eventually([&] { return (client = listener_.accept()) != nullptr; })) return;
        net::Bytes request(4096);
        eventually([&] { return client->receive(request) != 0; });
        request_lines_.emplace_back(chars_of(request).substr(0, chars_of(request).find('\r')));
        net::ByteView rest = bytes_of(text);
        eventually([&] { return (rest = rest.subspan(client->send(rest).value_or(rest.size()))).empty(); });
    }

    // libcurl would send even a request for loopback to a proxy that the environment names.
    static inline const bool bypasses_proxies = setenv("no_proxy", "*", 1) == 0;

    net::TcpListener listener_{{net::loopback_host, 0}, "a site"};
    std::vector<std::string> request_lines_;
    std::jthread thread_;
};

}  // namespace farplane::browser
