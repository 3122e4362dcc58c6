#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "shared/config/parse_number.hpp"
#include "shared/config/quantity.hpp"
#include "shared/net/emulation/link_model.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::net {
namespace {

constexpr Duration max_delay = std::chrono::seconds(5);

Duration parse_delay(std::string_view text) {
    const Duration delay = config::parse_duration(text);
    if (delay > max_delay) throw BadInput(fmt::format("{} is more than {}", text, config::format_duration(max_delay)));
    return delay;
}

template <typename Number>
Number read_number(std::string_view text, Number low, Number high) {
    if (const auto value = config::parse_number(text, low, high)) return *value;
    throw BadInput(fmt::format("\"{}\" is not a number from {} to {}", text, low, high));
}

std::uint64_t parse_bit_rate(std::string_view text) {
    struct RateUnit {
        std::string_view name;
        double bits;
    };
    constexpr std::array<RateUnit, 6> units{
        {{"kbit", 1e3}, {"kbit/s", 1e3}, {"kbps", 1e3}, {"mbit", 1e6}, {"mbit/s", 1e6}, {"mbps", 1e6}}};
    constexpr double least_bits = 1e3;
    constexpr double most_bits = 1e10;

    std::string tidy = folded(text);
    std::erase(tidy, ' ');
    const std::size_t number_end = std::min(tidy.find_first_not_of("0123456789."), tidy.size());
    const auto unit = std::ranges::find(units, std::string_view(tidy).substr(number_end), &RateUnit::name);
    if (unit != units.end()) {
        const auto number =
            config::parse_number(tidy.substr(0, number_end), least_bits / unit->bits, most_bits / unit->bits);
        if (number) return static_cast<std::uint64_t>(std::llround(*number * unit->bits));
    }
    throw BadInput(fmt::format("\"{}\" is not a rate from 1kbit to 10000mbit: write one like 96kbit or 1.5mbit", text));
}

using Link = LinkConditions;
using Text = std::string_view;

constexpr std::array<LinkSetting, 9> settings = {{
    {"latency", "200ms", "Add this much to the round trip",
     [](Link& link, Text text) { link.latency = parse_delay(text); }},
    {"jitter", "20ms", "Vary each way's delay by up to this much",
     [](Link& link, Text text) { link.jitter = parse_delay(text); }},
    {"loss", "5%", "Lose this share of datagrams, each way",
     [](Link& link, Text text) { link.loss = config::parse_fraction(text); }},
    {"burst", "4", "Lose them in runs of this mean length",
     [](Link& link, Text text) { link.burst = read_number(text, 1.0, 1000.0); }},
    {"duplicate", "2%", "Deliver this share twice",
     [](Link& link, Text text) { link.duplicate = config::parse_fraction(text); }},
    {"reorder", "2%", "Hold this share back by 35 to 100 ms",
     [](Link& link, Text text) { link.reorder = config::parse_fraction(text); }},
    {"mtu", "1280", "Lose every datagram above this many bytes, headers included",
     [](Link& link, Text text) { link.max_datagram = read_number<std::size_t>(text, 68, 65535); }},
    {"bandwidth", "96kbit", "Carry no more than this a second, each way",
     [](Link& link, Text text) { link.bandwidth = parse_bit_rate(text); }},
    {"queue", "2s", "Let datagrams wait this long for that bandwidth before they are lost (default 250ms)",
     [](Link& link, Text text) { link.queue = parse_delay(text); }},
}};

}  // namespace

std::span<const LinkSetting> link_settings() { return settings; }

}  // namespace farplane::net
