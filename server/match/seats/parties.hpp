#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/sim/world.hpp"

namespace farplane::match {

// Who has given which party's code. The codes go no further than this: no other client, log or replay has them.
class Parties {
public:
    static constexpr std::size_t max_members = 5 * sim::wing_size;

    // Equal for codes that differ only in letter case or spacing, and empty for no party.
    [[nodiscard]] static std::string code_from(std::string_view text);

    // The player must be in no party, and this one must not be full.
    void add(ShipId id, const std::string& code);
    void remove(ShipId id);

    // Empty for a player who is in none.
    [[nodiscard]] std::string_view code_of(ShipId id) const;
    // In the order in which they came.
    [[nodiscard]] std::span<const ShipId> members(std::string_view code) const;
    [[nodiscard]] std::span<const ShipId> party_of(ShipId id) const { return members(code_of(id)); }
    [[nodiscard]] bool is_full(std::string_view code) const { return members(code).size() == max_members; }

    // Moves a player into a wing with others of their party who are on the same team, even if a stranger must leave
    // it. If there is no such place, they lead a wing, and never one that has another party in it.
    void gather(sim::World& world, ShipId id) const;

private:
    [[nodiscard]] bool make_room(sim::World& world, ShipId id, WingId wing) const;

    std::map<std::string, std::vector<ShipId>, std::less<>> members_;
    std::map<ShipId, std::string> codes_;
};

}  // namespace farplane::match
