#include <fmt/core.h>

#include "shared/config/parse_number.hpp"
#include "shared/config/quantity.hpp"
#include "shared/net/link_model.hpp"
#include "shared/system/error.hpp"

namespace farplane {
namespace {

constexpr Duration max_delay = std::chrono::seconds(5);

Duration parse_delay(std::string_view text) {
    const Duration delay = parse_duration(text);
    if (delay > max_delay) throw BadInput(fmt::format("{} is more than {}", text, format_duration(max_delay)));
    return delay;
}

template <typename Number>
Number read_number(std::string_view text, Number low, Number high) {
    if (const auto value = parse_number(text, low, high)) return *value;
    throw BadInput(fmt::format("\"{}\" is not a number from {} to {}", text, low, high));
}

using Link = LinkConditions;
using Text = std::string_view;

constexpr std::array<LinkSetting, 7> settings = {{
    {"latency", "200ms", "Add this much to the round trip",
     [](Link& link, Text text) { link.latency = parse_delay(text); }},
    {"jitter", "20ms", "Vary each way's delay by up to this much",
     [](Link& link, Text text) { link.jitter = parse_delay(text); }},
    {"loss", "5%", "Lose this share of datagrams, each way",
     [](Link& link, Text text) { link.loss = parse_share(text); }},
    {"burst", "4", "Lose them in runs of this mean length",
     [](Link& link, Text text) { link.burst = read_number(text, 1.0, 1000.0); }},
    {"duplicate", "2%", "Deliver this share twice", [](Link& link, Text text) { link.duplicate = parse_share(text); }},
    {"reorder", "2%", "Hold this share back by 35 to 100 ms",
     [](Link& link, Text text) { link.reorder = parse_share(text); }},
    {"mtu", "1280", "Lose every datagram above this many bytes, headers included",
     [](Link& link, Text text) { link.max_datagram = read_number<std::size_t>(text, 68, 65535); }},
}};

}  // namespace

std::span<const LinkSetting> link_settings() { return settings; }

}  // namespace farplane
