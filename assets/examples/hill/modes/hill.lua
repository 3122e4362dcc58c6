local RADIUS = 1200
local MOVES_AFTER = 60 -- seconds

game.score_limit = 120

local hill = game.add_zone { position = { 0, 1200, 0 }, radius = RADIUS }
local objective = game.add_objective { at = hill, task = "hold", label = "HILL", text = "Hold the hill" }

game.every(1, function()
    local king = hill.red > hill.blue and "red" or hill.blue > hill.red and "blue" or nil
    objective.holder = king
    objective.progress = 1 - game.time % MOVES_AFTER / MOVES_AFTER
    if not king then return end

    game.points[king] = game.points[king] + 1
    if game.points[king] >= game.score_limit then game.finish(king) end
end)

-- A kill on the hill is worth an extra point to the pilot.
function on.kill(victim, killer)
    if killer and killer.team ~= victim.team and game.distance(killer, hill) < RADIUS then
        killer.points = killer.points + 1
    end
end

-- The bases lie along z, so a hill at z = 0 is as far from one as from the other.
game.every(MOVES_AFTER, function()
    local angle = math.random() * 2 * math.pi
    hill.position = { math.cos(angle) * game.radius / 2, math.sin(angle) * game.radius / 2, 0 }
    objective.at = hill
    game.radio("The hill has moved.", "Control")
end)
