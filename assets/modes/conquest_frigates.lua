-- Each team has a frigate in each lane. It makes for the station that is to be taken next, and counts as force there.
local common = require "common"
local front = require "conquest_front"
local siege = require "conquest_siege"

local frigates = {}

local FIRST_LAUNCH = 10
local RELAUNCH_TIME = 70
local QUIET_AFTER = 10 -- it is under attack for so long after a hit
local SPEED = 75
local CLEARANCE = 650
local TOUGHNESS = 1.2 -- for each pilot that a team has in the lane
local FORCE = 0.15 -- likewise, but at least one ship's

-- It stops this far short of a station, and this far above it, so that the station is not between two frigates. The
-- teams keep to either side of the lane, so that they can pass.
local STAND_OFF, HEIGHT = 1050, 900
local OFFSET = { red = 600, blue = -600 }

local SIEGE_RANGE = 2400 -- above or below an exposed part of the enemy's flagship

-- Each is a team's place for a frigate in one lane: { lane, team, vessel, launch_at, ... }.
local berths = {}

-- A team's frigate in a lane, if it has one, and whether that is under attack.
function frigates.of(lane, team)
    local berth = lane.berths and lane.berths[team]
    return berth and berth.vessel, berth and berth.under_attack
end

local function beside(station, team, stand_off)
    local position = station.position
    local toward_home = game.bases[team].z < 0 and -1 or 1
    return { position.x + OFFSET[team], position.y + HEIGHT, position.z + toward_home * stand_off }
end

-- With the whole lane taken, it goes on to the flagship while that is exposed.
local function destination_of(berth)
    local last, target = front.edge_of(berth.lane, berth.team)
    if target then return beside(target, berth.team, STAND_OFF), target end
    local part = siege.exposed_part(common.enemy_of[berth.team])
    if not part then return beside(last, berth.team, -STAND_OFF) end

    -- Each lane's frigate keeps a little toward its own lane, so that they do not all make for one spot.
    local at, from = part.position, last.position
    local height = at.y < 0 and -SIEGE_RANGE or SIEGE_RANGE
    return { at.x + from.x / 5, at.y + height + from.y / 10, at.z }
end

-- It appears behind the team's last station, or without one by the flagship.
local function launch(berth)
    local last, target = front.edge_of(berth.lane, berth.team)
    local home = game.bases[berth.team]
    local from = last and beside(last, berth.team, 1.5 * STAND_OFF)
        or { target.position.x / 2, target.position.y / 2, home.z }
    local position = game.open_space(from, CLEARANCE)
    if not position then return end
    berth.vessel = game.add_object {
        kind = "vessel",
        structure = "frigate",
        team = berth.team,
        position = position,
        facing = destination_of(berth),
        speed = SPEED,
    }
    berth.hull = 1
end

local function steer(berth)
    local vessel, pilots = berth.vessel, front.pilots_per_lane()
    local destination, station = destination_of(berth)
    vessel.destination = game.distance(vessel, destination) > CLEARANCE / 2 and destination or nil
    vessel.toughness = pilots * TOUGHNESS
    if station and game.distance(vessel, station.position) < front.zone_radius then
        station.support[berth.team] = math.max(pilots * FORCE, 1)
    end

    if vessel.hull < berth.hull then berth.hurt_at = game.time end
    berth.hull, berth.under_attack = vessel.hull, berth.hurt_at and game.time - berth.hurt_at < QUIET_AFTER
end

local function add_berths(lane)
    lane.berths = {}
    for _, team in ipairs(common.teams) do
        lane.berths[team] = { lane = lane, team = team, launch_at = game.time + FIRST_LAUNCH }
        table.insert(berths, lane.berths[team])
    end
end

-- Call it once a second.
function frigates.update()
    while #berths > 0 and berths[#berths].lane.closed do
        local vessel = table.remove(berths).vessel
        if vessel then game.remove(vessel) end
    end
    for _, lane in ipairs(front.lanes) do
        if not lane.berths then add_berths(lane) end
        for _, station in ipairs(lane.stations) do station.support.red, station.support.blue = 0, 0 end
    end
    for _, berth in ipairs(berths) do
        if not berth.vessel and game.time >= berth.launch_at then launch(berth) end
        if berth.vessel then steer(berth) end
    end
end

-- A team that is counter-attacking replaces it sooner.
function frigates.lose(vessel)
    for _, berth in ipairs(berths) do
        if berth.vessel == vessel then
            berth.vessel, berth.hurt_at, berth.under_attack = nil, nil, nil
            berth.launch_at = game.time + RELAUNCH_TIME * (front.rallying[berth.team] and 0.5 or 1)
        end
    end
end

return frigates
