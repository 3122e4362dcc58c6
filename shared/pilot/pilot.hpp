#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "shared/sight/sight.hpp"

namespace farplane::sim {
struct Content;
}  // namespace farplane::sim

namespace farplane::pilot {

enum class Skill : std::uint8_t { rookie, veteran, ace, last = ace };

// In the order of Skill.
[[nodiscard]] std::span<const std::string_view> skill_names();

// `fight` plays the mode. `crowd` fights within crowd_radius of the origin. `roam` tours the world and never fires.
enum class Orders : std::uint8_t { fight, crowd, roam };

inline constexpr Fixed crowd_radius = 3000_fx;

// Whether an AI in this ship does what such a call asks.
[[nodiscard]] bool can_obey(const sim::Content& content, const sim::ShipStatus& status, sim::CallKind kind);

struct PilotState;

// The AI. It may be asked every tick or every second one, and carries on across lives, rounds and sessions.
class Pilot {
public:
    Pilot(Skill skill, std::uint64_t seed, Orders orders = Orders::fight);
    Pilot(Pilot&&) noexcept;
    Pilot& operator=(Pilot&&) noexcept;
    ~Pilot();

    // What the next Sight must hold. It is `surroundings` two or three times a second.
    [[nodiscard]] sight::Scope scope_wanted() const;

    // Leaves view_lag at 0. Without a live ship of its own, it lets go of the controls.
    [[nodiscard]] sim::Input fly(const sight::Sight& sight);

    // What it has to say to its wing, if anything. Each call is given once.
    [[nodiscard]] std::optional<sim::CallKind> take_call();

    // The class that this pilot likes to fly: always the same for one seed.
    [[nodiscard]] ClassId favourite_class(const sim::Content& content) const;

    // What it likes to carry in that class.
    [[nodiscard]] sim::Loadout favourite_loadout(const sim::Content& content) const;

private:
    std::unique_ptr<PilotState> state_;
};

}  // namespace farplane::pilot
