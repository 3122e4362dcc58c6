local common = require "common"

local function raise_limit()
    game.score_limit = common.score_limit(game.tuning.deathmatch)
end

raise_limit()
on.join = raise_limit

-- The simulation has already given the killer the points for it.
function on.kill(_, killer)
    if killer and killer.points >= game.score_limit then game.finish() end
end
