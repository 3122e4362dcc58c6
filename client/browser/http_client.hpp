#pragma once

#include <chrono>
#include <cstddef>
#include <stop_token>
#include <string>

namespace farplane::browser {

struct HttpLimits {
    std::size_t max_bytes = 0;  // of the body, after it is decompressed
    std::chrono::milliseconds connect_timeout = std::chrono::seconds(5);
    std::chrono::milliseconds total_timeout = std::chrono::seconds(10);  // redirects included
    long max_redirects = 5;
};

// Fetches the body of an http:// or https:// URL, following redirects to those two protocols only. It blocks until it
// is done, a limit is reached or a stop is requested. Throws BadInput for a bad URL and Failure for anything else. The
// messages do not name the URL.
[[nodiscard]] std::string http_get(const std::string& url, const HttpLimits& limits, const std::stop_token& stop = {});

}  // namespace farplane::browser
