#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/sim/ids.hpp"
#include "shared/sim/kind_table.hpp"

namespace farplane::sim {

// The kinds of entity. Their order means nothing: to tell them apart, ask traits_of(kind).
enum class ContactKind : std::uint8_t {
    ship,
    missile,
    flare,
    pickup,
    turret,
    generator,
    core,
    beacon,
    mine,
    vessel,
    last = vessel
};

// What the number in an entity's `type` is.
enum class TypeMeaning : std::uint8_t { unused, class_id, weapon_id, pickup_kind, structure_id };

struct ContactTraits {
    std::string_view title;  // for players
    TypeMeaning type = TypeMeaning::unused;
    bool flies = false;       // moves freely and leaves a wake; the other kinds are slow, or are carried
    bool has_guns = false;    // its `firing` flag stands for a stream of bolts
    bool targetable = false;  // a pilot can select it and lock a missile on it
    bool hard_point = false;  // solid, with a hull of its own: a vessel, or a part of one or of a flagship
    bool objective = false;   // every watcher sees it from anywhere
    bool carriable = false;   // a ship can pick it up and fly with it
};

// One row for each kind. Without its row, a new kind does not compile.
[[nodiscard]] constexpr std::optional<ContactTraits> contact_row(ContactKind kind) {
    using Row = ContactTraits;
    using enum TypeMeaning;
    switch (kind) {
    case ContactKind::ship:
        return Row{.title = "Ship", .type = class_id, .flies = true, .has_guns = true, .targetable = true};
    case ContactKind::missile: return Row{.title = "Missile", .type = weapon_id, .flies = true};
    case ContactKind::mine: return Row{.title = "Mine", .type = weapon_id};
    case ContactKind::flare: return Row{.title = "Flare", .flies = true};
    case ContactKind::pickup: return Row{.title = "Pickup", .type = pickup_kind};
    case ContactKind::turret:
        return Row{.title = "Turret", .type = weapon_id, .has_guns = true, .targetable = true, .hard_point = true};
    case ContactKind::generator:
        return Row{.title = "Generator", .targetable = true, .hard_point = true, .objective = true};
    case ContactKind::core: return Row{.title = "Core", .targetable = true, .hard_point = true, .objective = true};
    case ContactKind::beacon: return Row{.title = "Beacon", .objective = true, .carriable = true};
    case ContactKind::vessel:
        return Row{.title = "Vessel", .type = structure_id, .targetable = true, .hard_point = true};
    }
    return std::nullopt;
}

static_assert(has_row_for_each_kind(contact_row), "give each ContactKind a row, and keep `last` at the last one");

inline constexpr auto contact_traits = make_kind_table(contact_row);

[[nodiscard]] constexpr const ContactTraits& traits_of(ContactKind kind) { return contact_traits[index_of(kind)]; }

[[nodiscard]] constexpr bool is_objective(ContactKind kind) { return traits_of(kind).objective; }
[[nodiscard]] constexpr bool is_hard_point(ContactKind kind) { return traits_of(kind).hard_point; }

}  // namespace farplane::sim
