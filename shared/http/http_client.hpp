#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <stop_token>
#include <string>

namespace farplane::http {

struct Limits {
    std::size_t max_bytes = 0;  // of the body, after it is decompressed
    std::chrono::milliseconds connect_timeout = std::chrono::seconds(5);
    std::chrono::milliseconds total_timeout = std::chrono::seconds(10);  // redirects included
    long max_redirects = 5;
};

// Fetches the body of an http:// or https:// URL, following redirects to those two protocols only. It blocks until it
// is done, a limit is reached or a stop is requested. Throws BadInput for a bad URL and Failure for anything else. The
// messages do not name the URL.
[[nodiscard]] std::string get(const std::string& url, const Limits& limits, const std::stop_token& stop = {});

struct Response {
    long status = 0;
    std::map<std::string, std::string> headers;  // by their names in lower case
    std::string body;
};

// Blocks and throws as `get` does, except that it follows no redirect and returns a response of any status.
[[nodiscard]] Response post_json(const std::string& url, const std::string& json, const Limits& limits,
                                 const std::stop_token& stop = {});

// Throws the BadInput that a request for this URL would.
void check_url(const std::string& url);

}  // namespace farplane::http
