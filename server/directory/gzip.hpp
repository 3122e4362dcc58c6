#pragma once

#include <string>
#include <string_view>

namespace farplane::directory {

// Whether the value of an Accept-Encoding header names gzip, and does not then refuse it with q=0.
[[nodiscard]] bool accepts_gzip(std::string_view accept_encoding);

// For speed rather than size. Throws Failure if memory runs out.
[[nodiscard]] std::string gzip(std::string_view text);

}  // namespace farplane::directory
