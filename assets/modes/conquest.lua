-- Conquest: docs/conquest.md has the rules. Each part of it is in a file of its own.
local common = require "common"
local front = require "conquest_front"
local frigates = require "conquest_frigates"
local siege = require "conquest_siege"
local commander = require "conquest_commander"

-- A round is shaped for this clock. The clocks that suit other modes are lengthened to it, and on a shorter one
-- the round runs faster.
local FULL_CLOCK = 30 * 60
local USUAL_CLOCK = 10 * 60 -- or more

-- Long enough to open the map and choose a spawn.
local RESPAWN_DELAY = math.max(6, game.tuning.respawn.delay)

-- In a crowded lane many guns are on each ship, so ships are tougher: by up to this much, from the first number of a
-- team's pilots in a lane to the second.
local CROWD_TOUGHNESS = 0.4
local UNCROWDED, CROWDED = 8, 64

if game.time_left and game.time_left > USUAL_CLOCK - 1 then game.time_left = math.max(game.time_left, FULL_CLOCK) end
local pace = math.max(FULL_CLOCK / (game.time_left or FULL_CLOCK), 1)

local function update()
    front.update(pace)
    siege.update(pace)
    frigates.update()
    commander.update_orders()
end

update()
game.every(1, update)
commander.start()

on.join = commander.enlist
on.change_team = commander.enlist

function on.spawn(ship)
    local crowding = (front.pilots_per_lane() - UNCROWDED) / (CROWDED - UNCROWDED)
    ship.toughness = 1 + CROWD_TOUGHNESS * math.min(math.max(crowding, 0), 1)
end

function on.kill(victim)
    victim.respawn_in = RESPAWN_DELAY
end

function on.destroy(object)
    if object.kind == "vessel" then
        frigates.lose(object)
    elseif object.kind ~= "turret" then
        siege.lose(object, pace)
    end
end

-- The flagships' damage decides, and if that is even, the stations.
function on.time_up()
    siege.score()
    if game.points.red ~= game.points.blue then return end
    for _, team in ipairs(common.teams) do
        if front.lead_of(team) > 0 then game.finish(team) end
    end
end
