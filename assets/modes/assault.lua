local common = require "common"

-- Guards wait this much of the way from the middle to their own flagship.
local PICKET = 0.7

local flagships = {}

for _, team in ipairs(common.teams) do
    local flagship = common.flagship(team)
    flagships[team] = flagship

    -- Nobody is sent to a core while it is invulnerable, or to a generator that is gone.
    for _, part in ipairs { flagship.core, table.unpack(flagship.generators) } do
        game.add_objective { team = common.enemy_of[team], task = "destroy", at = part, label = "DESTROY" }
    end
    game.add_objective { team = team, task = "defend", at = { 0, 0, game.bases[team].z * PICKET } }
    common.watch_flagship(flagship)
end

-- Shields a team's core while a generator stands, and scores its flagship's damage for the other team.
local function assess(team)
    local flagship, shielded = flagships[team], false
    for _, generator in ipairs(flagship.generators) do
        shielded = shielded or generator.alive
    end
    flagship.core.invulnerable = shielded
    game.points[common.enemy_of[team]] = common.damage_to(flagship)
end

local function judge()
    assess("red")
    assess("blue")
    if not (flagships.red.core.alive and flagships.blue.core.alive) then game.finish() end
end

game.every(0.2, judge)
on.destroy = judge
on.time_up = judge
