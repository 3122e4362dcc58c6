#include "server/script/api/tuning.hpp"

#include <initializer_list>
#include <variant>

namespace farplane::script {
namespace {

struct TuningEntry {
    const char* key;
    std::variant<std::int32_t, Fixed, Ticks> value;
};

void set_tuning_table(lua_State* lua, const char* name, std::initializer_list<TuningEntry> entries) {
    lua_newtable(lua);
    for (const auto& [key, value] : entries) {
        if (const auto* whole = std::get_if<std::int32_t>(&value)) {
            lua_pushinteger(lua, *whole);
        } else if (const auto* number = std::get_if<Fixed>(&value)) {
            lua_pushnumber(lua, number->to_double());
        } else {
            lua_pushnumber(lua, std::chrono::duration<double>(std::get<Ticks>(value)).count());
        }
        lua_setfield(lua, -2, key);
    }
    lua_setfield(lua, -2, name);
}

void set_score_limit_table(lua_State* lua, const char* name, const sim::ScoreLimitTuning& limit) {
    set_tuning_table(
        lua, name,
        {{"base", limit.base}, {"per_player", limit.per_player}, {"least", limit.least}, {"most", limit.most}});
}

}  // namespace

void push_tuning(lua_State* lua, const sim::Tuning& tuning) {
    const sim::PointsTuning& points = tuning.points;
    const sim::CaptureTuning& capture = tuning.capture;
    lua_newtable(lua);
    set_tuning_table(lua, "respawn", {{"delay", tuning.respawn.delay}});
    set_tuning_table(lua, "points",
                     {{"kill", points.kill},
                      {"team_kill", points.team_kill},
                      {"kill_credit_time", points.kill_credit_time},
                      {"turret", points.turret},
                      {"generator", points.generator},
                      {"core", points.core},
                      {"beacon_capture", points.beacon_capture},
                      {"beacon_return", points.beacon_return},
                      {"ai_share", points.ai_share},
                      {"assist", points.assist},
                      {"assist_time", points.assist_time},
                      {"strike", points.strike},
                      {"repair", points.repair},
                      {"rearm", points.rearm}});
    set_score_limit_table(lua, "deathmatch", tuning.deathmatch);
    set_score_limit_table(lua, "teams", tuning.teams);
    set_tuning_table(lua, "capture",
                     {{"captures", capture.captures},
                      {"small_match_below", capture.small_match_below},
                      {"home_range", capture.home_range},
                      {"return_time", capture.return_time},
                      {"defender_speedup", capture.defender_speedup},
                      {"long_run_distance", capture.long_run_distance},
                      {"long_run_captures", capture.long_run_captures},
                      {"long_run_slowdown", capture.long_run_slowdown}});
    set_tuning_table(lua, "assault", {{"generator_points", tuning.assault.generator_points}});
}

}  // namespace farplane::script
