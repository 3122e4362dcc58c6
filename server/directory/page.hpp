#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "server/directory/catalog.hpp"

namespace farplane::directory {

inline constexpr std::size_t max_page_rows = 200;

// The page needs nothing but its own style sheet, so the browser is told to allow nothing else.
inline constexpr std::string_view page_security_policy =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

// The busiest servers, each with a link to join it. The links name `own_url` as their directory, unless it is empty.
[[nodiscard]] std::string page_html(const Catalog& catalog, std::string_view title, const std::string& own_url);

}  // namespace farplane::directory
