local common = require "common"

local function raise_limit()
    game.score_limit = common.score_limit(game.tuning.teams)
end

raise_limit()
on.join = raise_limit

-- Any loss is the other team's point, so flying into a rock denies them nothing.
function on.kill(victim)
    common.score(common.enemy_of[victim.team], 1)
end
