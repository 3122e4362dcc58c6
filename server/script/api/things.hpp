#pragma once

#include <lua.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "server/script/sandbox/library.hpp"
#include "server/script/sandbox/sandbox.hpp"
#include "shared/math/index_of.hpp"

namespace farplane::script {

// There is one each of the first three.
enum class ThingKind : std::uint8_t { game, on, points, ship, object, zone, objective, wing, timer, last = timer };

inline constexpr std::array<std::string_view, index_of(ThingKind::last) + 1> thing_names{
    "game", "on", "game.points", "ship", "object", "zone", "objective", "wing", "timer"};

// Anything of the game's that a script can hold. The id is the simulation's own: a ShipId, an EntityId and so on.
struct Thing {
    ThingKind kind{};
    std::uint32_t id = 0;

    template <typename Id>
    [[nodiscard]] Id as() const {
        return static_cast<Id>(id);
    }
};

[[nodiscard]] Thing thing_of(ThingKind kind, auto id) { return {kind, static_cast<std::uint32_t>(id)}; }

// A Thing as a Lua value. The game uses ids again, so a handle that outlives its thing is marked as gone, and the id's
// next holder gets a new one.
struct Handle {
    UserdataHeader header;
    Thing thing;
    bool gone = false;
};

// Null unless the value is a handle.
[[nodiscard]] const Handle* handle_at(lua_State* lua, int index);

// Gives each thing one handle, so that a script can compare them and use them as keys.
class Handles {
public:
    // Pops the metatable that every handle is to have.
    void set_up(lua_State* lua);

    void push(lua_State* lua, Thing thing);

    // Marks the thing's handle as gone, if it has one.
    void retire(lua_State* lua, Thing thing) const;

private:
    Reference metatable_{};
    Reference by_thing_{};
    std::uint64_t next_serial_ = 0;
};

}  // namespace farplane::script
