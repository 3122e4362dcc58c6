-- What several modes need. A mod's script can `require "common"` too.
local common = {}

common.teams = { "red", "blue" }
common.enemy_of = { red = "blue", blue = "red" }

-- A score limit that rises with the players. `limit` is a table of tuning.toml, such as game.tuning.teams.
function common.score_limit(limit)
    local wanted = limit.base + limit.per_player * game.players
    return math.min(math.max(wanted, limit.least), limit.most)
end

-- Adds to a team's points, and ends the round if that takes it to the score limit.
function common.score(team, points)
    game.points[team] = game.points[team] + points
    if game.points[team] >= game.score_limit then game.finish(team) end
end

-- A team's flagship: its core and its generators.
function common.flagship(team)
    return { team = team, core = game.objects("core", team)[1], generators = game.objects("generator", team) }
end

-- How much of a flagship has been destroyed, out of 100. That is the other team's points.
function common.damage_to(flagship)
    local FULL_POINTS, GENERATOR_POINTS = 100, game.tuning.assault.generator_points
    local core, generators, lost = flagship.core, flagship.generators, 0
    for _, generator in ipairs(generators) do
        lost = lost + 1 - generator.hull
    end
    local points = lost / #generators * GENERATOR_POINTS + (1 - core.hull) * (FULL_POINTS - GENERATOR_POINTS)
    return math.min(math.floor(points), core.alive and FULL_POINTS - 1 or FULL_POINTS)
end

-- Gives a function, raise(label, place), that warns a team of an attack and marks the place for some seconds.
function common.alarm(team)
    local LASTS = 8
    local warning, timer
    return function(label, place)
        if warning and warning.exists then
            game.remove(timer)
        else
            warning = game.add_objective { team = team, holder = team, urgent = true, under_attack = true }
        end
        warning.label, warning.at = label, place
        timer = game.after(LASTS, function() game.remove(warning) end)
    end
end

-- Warns a flagship's team whenever a generator or the core is being hurt, and marks the worst hit.
function common.watch_flagship(flagship)
    local raise = common.alarm(flagship.team)
    local parts = { flagship.core, table.unpack(flagship.generators) }
    local hulls = {}
    game.every(1, function()
        local worst, most = nil, 0
        for i, part in ipairs(parts) do
            local lost = (hulls[i] or 1) - part.hull
            if part.alive and lost > most then worst, most = part, lost end
            hulls[i] = part.hull
        end
        if worst then raise("OUR " .. worst.kind:upper(), worst) end
    end)
end

return common
