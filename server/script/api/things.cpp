#include "server/script/api/things.hpp"

#include <lauxlib.h>

#include <new>

namespace farplane::script {
namespace {

lua_Integer key_of(Thing thing) {
    return lua_Integer{thing.id} * std::ssize(thing_names) + static_cast<int>(thing.kind);
}

}  // namespace

// Handles are the only userdata that a script can reach.
const Handle* handle_at(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TUSERDATA ? static_cast<const Handle*>(lua_touserdata(lua, index)) : nullptr;
}

void Handles::set_up(lua_State* lua) {
    metatable_ = keep(lua);
    lua_newtable(lua);
    by_thing_ = keep(lua);
}

void Handles::push(lua_State* lua, Thing thing) {
    luaL_checkstack(lua, 3, nullptr);
    script::push(lua, by_thing_);
    if (lua_rawgeti(lua, -1, key_of(thing)) == LUA_TNIL) {
        lua_pop(lua, 1);
        new (lua_newuserdatauv(lua, sizeof(Handle), 0)) Handle{{next_serial_++}, thing};
        script::push(lua, metatable_);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key_of(thing));
    }
    lua_remove(lua, -2);
}

void Handles::retire(lua_State* lua, Thing thing) const {
    luaL_checkstack(lua, 3, nullptr);
    script::push(lua, by_thing_);
    if (lua_rawgeti(lua, -1, key_of(thing)) != LUA_TNIL) {
        static_cast<Handle*>(lua_touserdata(lua, -1))->gone = true;
        lua_pushnil(lua);
        lua_rawseti(lua, -3, key_of(thing));
    }
    lua_pop(lua, 2);
}

}  // namespace farplane::script
