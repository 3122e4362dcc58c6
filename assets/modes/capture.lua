local common = require "common"
local tuning = game.tuning.capture

-- A long run takes several carriers, so it needs fewer captures, and a dropped beacon waits longer for the next one.
local is_long_run = game.distance(game.bases.red, game.bases.blue) > tuning.long_run_distance
local slowdown = is_long_run and tuning.long_run_slowdown or 1
local captures = is_long_run and tuning.long_run_captures or tuning.captures

-- In a small match a carrier has no escort, so captures are harder.
local function raise_limit()
    game.score_limit = game.players < tuning.small_match_below and math.max(captures - 1, 1) or captures
end

raise_limit()
on.join = raise_limit

-- Each beacon has three objectives: its enemies', its owners', and its carrier's.
local attack, guard, deliver = {}, {}, {}

local function show_at_home(beacon)
    attack[beacon].task, attack[beacon].label = "take", "TAKE"
    guard[beacon].task, guard[beacon].label = "defend", nil
end

for _, team in ipairs(common.teams) do
    local enemy = common.enemy_of[team]
    local goal = game.add_zone { team = enemy, position = game.bases[enemy], radius = tuning.home_range }
    local beacon = game.add_object {
        kind = "beacon",
        team = team,
        position = game.bases[team],
        goals = { goal },
        return_time = tuning.return_time * slowdown,
        defender_speedup = tuning.defender_speedup // slowdown,
    }
    attack[beacon] = game.add_objective { team = enemy, at = beacon }
    guard[beacon] = game.add_objective { team = team, at = beacon, holder = team, urgent = true }
    deliver[beacon] = game.add_objective { by_order = true, at = goal.position, task = "reach", label = "HOME" }
    show_at_home(beacon)
end

-- A team is warned while enemies are close to its beacon at home.
local WATCHED_RANGE = 2000

for _, team in ipairs(common.teams) do
    local beacon, raise = game.objects("beacon", team)[1], common.alarm(team)
    local approach = game.add_zone { position = game.bases[team], radius = WATCHED_RANGE }
    game.every(1, function()
        local is_home = guard[beacon].task == "defend"
        if is_home and approach[common.enemy_of[team]] > 0 then raise("OUR BEACON", game.bases[team]) end
    end)
end

function on.take(beacon, carrier)
    carrier.order = deliver[beacon]
    attack[beacon].task, attack[beacon].label = "escort", "ESCORT"
    guard[beacon].task, guard[beacon].label = "recover", "RECOVER"
end

function on.drop(beacon, carrier)
    if carrier then carrier.order = nil end
    attack[beacon].task, attack[beacon].label = "take", "TAKE"
end

function on.recover(beacon, defender)
    if defender then game.award(defender, "defence", game.tuning.points.beacon_return) end
    show_at_home(beacon)
end

function on.capture(beacon, carrier)
    carrier.order = nil
    game.award(carrier, "capture", game.tuning.points.beacon_capture)
    show_at_home(beacon)
    common.score(carrier.team, 1)
end
