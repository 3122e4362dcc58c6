#include "shared/config/date_time.hpp"

#include <fmt/format.h>

#include <string>

#include "shared/config/toml_value.hpp"
#include "shared/system/error.hpp"

namespace farplane::config {

// The forms are TOML's, so its parser does the work. Only the seconds, which it insists on, may be left out.
std::chrono::sys_seconds parse_date_time(std::string_view text) {
    constexpr std::size_t end_of_year = std::string_view("2030").size();
    constexpr std::size_t end_of_minutes = std::string_view("2030-01-31T18:00").size();
    const auto not_a_date = [&] {
        return BadInput(fmt::format("\"{}\" is not a date: write one like 2030-01-31 or 2030-01-31T18:00", text));
    };
    const bool starts_with_year = text.find('-') == end_of_year;
    if (!starts_with_year || text.find_first_not_of("0123456789-:+. TtZz") != std::string_view::npos)
        throw not_a_date();

    std::string complete(text);
    const bool lacks_seconds = text.size() >= end_of_minutes && !text.substr(end_of_minutes).starts_with(':');
    if (lacks_seconds) complete.insert(end_of_minutes, ":00");
    try {
        return TomlValue::parse("date = " + complete, {})["date"].date_time();
    } catch (const BadInput&) {
        throw not_a_date();
    }
}

}  // namespace farplane::config
