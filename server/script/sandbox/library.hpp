#pragma once

#include <lua.h>

#include <cstdint>
#include <string_view>

namespace farplane::script {

// What Lua calls the library's own code in an error.
inline constexpr std::string_view library_chunk_name = "library";

// Every userdata that a script can reach starts with this. It gives them an order as keys, which addresses would not.
struct UserdataHeader {
    std::uint64_t serial = 0;
};

// Sets the globals to the part of Lua's standard library that is safe and repeatable. It reaches nothing outside the
// state, no call of it can run for long without being counted, and `pairs` and `math.random` depend only on the seed.
void install_library(lua_State* lua, std::uint64_t seed);

}  // namespace farplane::script
