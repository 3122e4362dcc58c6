#include "client/bots/plan/start_time.hpp"

#include <fmt/format.h>

#include <charconv>
#include <iomanip>
#include <optional>
#include <sstream>

#include "shared/config/quantity.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

namespace chrono = std::chrono;

constexpr int tm_first_year = 1900;

std::optional<std::tm> read_as(const std::string& text, const std::string& format) {
    // get_time accepts a text that stops early. A full stop at the end of both makes it match all of the format.
    std::istringstream stream(text + ".");
    std::tm parts{};
    stream >> std::get_time(&parts, (format + ".").c_str());
    return stream && stream.peek() == EOF ? std::optional(parts) : std::nullopt;
}

std::optional<Date> read_time(std::string text, Date now) {
    std::uint32_t unix_seconds = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), unix_seconds);
    if (error == std::errc() && end == text.data() + text.size()) return Date(chrono::seconds(unix_seconds));

    if (text.ends_with('z')) text.pop_back();
    for (const std::string date : {"", "%Y-%m-%dt", "%Y-%m-%d "}) {
        for (const char* time : {"%H:%M:%S", "%H:%M"}) {
            const std::optional<std::tm> parts = read_as(text, date + time);
            if (!parts) continue;
            const chrono::year_month_day day =
                date.empty() ? chrono::year_month_day(chrono::floor<chrono::days>(now))
                             : chrono::year(parts->tm_year + tm_first_year) / (parts->tm_mon + 1) / parts->tm_mday;
            if (!day.ok()) return std::nullopt;
            return chrono::sys_days(day) + chrono::hours(parts->tm_hour) + chrono::minutes(parts->tm_min) +
                   chrono::seconds(parts->tm_sec);
        }
    }
    return std::nullopt;
}

}  // namespace

Date parse_start_time(std::string_view text, Date now) {
    const std::optional<Date> start = read_time(folded(text), now);
    if (!start) {
        throw BadInput(
            fmt::format("\"{}\" is not a time in UTC: write one like 14:30, 2027-01-31T14:30:00Z or 1801405800", text));
    }
    if (*start < now - chrono::years(1) || *start > now + chrono::years(1)) {
        throw BadInput(fmt::format("{} is more than a year away", text));
    }
    if (*start < now) {
        throw BadInput(fmt::format("{} was {} ago (times are in UTC)", text,
                                   config::format_duration(chrono::ceil<chrono::seconds>(now - *start))));
    }
    return *start;
}

}  // namespace farplane::bots
