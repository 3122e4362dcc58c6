#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "shared/sight/roster.hpp"
#include "shared/system/clock.hpp"

// A replay names ships by their ids, and an id passes from one pilot to another. These find a pilot by name. They read
// the roster once in each chunk, which is every few seconds, and pass over damage. They throw BadInput as Replay does.

namespace farplane::replay {

// A time for which a pilot had one ship.
struct Stint {
    Duration from{};
    Duration to{};  // the first moment after it
    ShipId ship{};

    friend bool operator==(const Stint&, const Stint&) = default;
};

[[nodiscard]] std::optional<ShipId> ship_named(const sight::Roster& roster, std::string_view name);

// The name as the replay spells it, of the first pilot who has it in any case.
[[nodiscard]] std::optional<std::string> find_pilot(const std::filesystem::path& file, std::string_view typed);

// In order. A stop gives those that have been found so far.
[[nodiscard]] std::vector<Stint> stints_of(const std::filesystem::path& file, std::string_view name,
                                           const std::stop_token& stop = {});

}  // namespace farplane::replay
