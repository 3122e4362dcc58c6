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

return common
