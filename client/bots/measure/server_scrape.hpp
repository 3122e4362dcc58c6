#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "client/bots/measure/measurements.hpp"

namespace farplane::bots {

// A server's /metrics page at one moment.
struct ServerScrape {
    Time at;
    std::map<std::string, double, std::less<>> samples;  // by their names, with any labels
};

// Throws Failure if the text is not a Farplane server's metrics.
[[nodiscard]] ServerScrape parse_scrape(std::string_view text, Time at);

// What the server did between two scrapes. Nothing, if it was restarted meanwhile.
[[nodiscard]] ServerCounts counts_between(const ServerScrape& earlier, const ServerScrape& later);

}  // namespace farplane::bots
