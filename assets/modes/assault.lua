local common = require "common"

-- A team's points are how much of the enemy's flagship it has destroyed, out of 100.
local FULL_POINTS = 100
local GENERATOR_POINTS = game.tuning.assault.generator_points

-- Guards wait this much of the way from the middle to their own flagship.
local PICKET = 0.7

local flagships = {}

for _, team in ipairs(common.teams) do
    local flagship = { core = game.objects("core", team)[1], generators = game.objects("generator", team) }
    flagships[team] = flagship

    -- Nobody is sent to a core while it is invulnerable, or to a generator that is gone.
    for _, part in ipairs { flagship.core, table.unpack(flagship.generators) } do
        game.add_objective { team = common.enemy_of[team], task = "destroy", at = part, label = "DESTROY" }
    end
    game.add_objective { team = team, task = "defend", at = { 0, 0, game.bases[team].z * PICKET } }
end

-- Shields a team's core while a generator stands, and scores its flagship's damage for the other team.
local function assess(team)
    local core, generators = flagships[team].core, flagships[team].generators
    local lost, shielded = 0, false
    for _, generator in ipairs(generators) do
        lost = lost + 1 - generator.hull
        shielded = shielded or generator.alive
    end
    core.invulnerable = shielded

    local points = lost / #generators * GENERATOR_POINTS + (1 - core.hull) * (FULL_POINTS - GENERATOR_POINTS)
    local most = core.alive and FULL_POINTS - 1 or FULL_POINTS
    game.points[common.enemy_of[team]] = math.min(math.floor(points), most)
end

local function judge()
    assess("red")
    assess("blue")
    if not (flagships.red.core.alive and flagships.blue.core.alive) then game.finish() end
end

game.every(0.2, judge)
on.destroy = judge
on.time_up = judge
