#include "shared/config/quantity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::config {
namespace {

using namespace std::chrono_literals;

struct TimeUnit {
    std::string_view name;
    Duration length;
};

// Largest first.
constexpr std::array<TimeUnit, 5> time_units{{{"d", 24h}, {"h", 1h}, {"m", 1min}, {"s", 1s}, {"ms", 1ms}}};

std::string lower_case_without_spaces(std::string_view text) {
    std::string result = folded(text);
    std::erase(result, ' ');
    return result;
}

// Takes a number that is not negative from the front of the text.
std::optional<double> take_number(std::string_view& text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc() && number >= 0 ? std::optional(number) : std::nullopt;
}

}  // namespace

Duration parse_duration(std::string_view text) {
    const std::string compact = lower_case_without_spaces(text);
    if (compact == "0") return {};
    std::chrono::duration<double> total{};
    std::string_view rest = compact;
    do {
        const std::optional<double> number = take_number(rest);
        const std::string_view name = rest.substr(0, rest.find_first_of("0123456789."));
        const auto unit = std::ranges::find(time_units, name == "min" ? "m" : name, &TimeUnit::name);
        if (!number || unit == time_units.end()) {
            throw BadInput(fmt::format("\"{}\" is not a duration: write one like 200ms, 30s, 10m, 2h or 7d", text));
        }
        total += *number * unit->length;
        rest.remove_prefix(name.size());
    } while (!rest.empty());
    if (total > std::chrono::years(100)) throw BadInput(fmt::format("\"{}\" is longer than 100 years", text));
    return std::chrono::round<Duration>(total);
}

std::string format_duration(Duration duration) {
    std::string text;
    for (const auto& [name, length] : time_units) {
        if (duration >= length) text += fmt::format("{}{}", duration / length, name);
        duration %= length;
    }
    return text.empty() ? "0s" : text;
}

double parse_fraction(std::string_view text) {
    const std::string compact = lower_case_without_spaces(text);
    std::string_view rest = compact;
    const std::optional<double> number = take_number(rest);
    const double whole = rest == "%" ? 100 : 1;
    if (!number || *number > whole || (!rest.empty() && rest != "%")) {
        throw BadInput(fmt::format("\"{}\" is not a share from 0% to 100%: write one like 5% or 0.05", text));
    }
    return *number / whole;
}

}  // namespace farplane::config
