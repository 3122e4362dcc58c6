-- The lanes of stations between the two flagships, and who holds them.
local common = require "common"

local front = {
    lanes = {}, -- those that are open
    rallying = {}, -- by team: true while it counter-attacks
}

-- A lane opens at this many players. The lanes bow out around the line between the flagships, each at its own angle.
-- The first two pass above and below, where neither meets one flagship's bow and the other's stern.
local LANES = {
    { name = "Anvil", players = 0, degrees = 90 },
    { name = "Bastion", players = 20, degrees = 270 },
    { name = "Citadel", players = 48, degrees = 0 },
    { name = "Drift", players = 96, degrees = 180 },
    { name = "Ember", players = 144, degrees = 45 },
    { name = "Forge", players = 208, degrees = 225 },
    { name = "Gate", players = 400, degrees = 135 },
    { name = "Haven", players = 800, degrees = 315 },
}
local CLOSES_AT = 0.6 -- of the players at which it opened
local MIRROR = math.random(2) == 1 and 1 or -1 -- which side the others are on, so that it favours neither team

-- A lane's stations, from red's end: how far along that line and out from it, and who begins with each.
local STATIONS = {
    { z = -9800, out = 7000, holder = "red" },
    { z = -5200, out = 10200, holder = "red" },
    { z = 0, out = 11500 },
    { z = 5200, out = 10200, holder = "blue" },
    { z = 9800, out = 7000, holder = "blue" },
}
local CORNER_STRETCH = 1.1 -- a slanting lane has room to reach farther out
local STATION_CLEARANCE = 1100

-- A station's zone grows from the first radius to the second, as the pilots of a team in a lane grow to CROWD.
local SMALLEST_ZONE, LARGEST_ZONE, CROWD = 1700, 2600, 64
local HOME_RADIUS = 3200
local REPAIR = 0.12 -- of a hull each second

local CAPTURE_TIME = 18 -- at best, to neutralise a station, and again to take it
local SLOWEST_CAPTURE = 0.35 -- of that speed, with only just more force than the enemy
local FULL_SPEED_ODDS = 0.4 -- the difference of the forces over their sum
local RALLY_BONUS = 1.3 -- multiplies the force of a team that counter-attacks
local CAPTURE_POINTS = 1.5
local NEWS_EVERY = 15 -- at most

-- A station's control runs from 1, which is red's, to -1. A team's way along a lane has the same sign.
local SIGN = { red = 1, blue = -1 }

local homes, last_news = {}, {}

for _, team in ipairs(common.teams) do
    local zone = game.add_zone { team = team, position = game.bases[team], radius = HOME_RADIUS }
    zone.spawns, zone.repair = true, REPAIR
    homes[team] = game.add_objective { at = zone, holder = team, label = "FLAGSHIP", spawns = true, repairs = true }
    last_news[team] = -NEWS_EVERY
end

-- How many pilots each team has for each lane.
function front.pilots_per_lane()
    return math.max(game.players / 2 / #front.lanes, 1)
end

-- A team's last station in a lane, and the one after it. Either is nil at that end of the lane.
function front.edge_of(lane, team)
    local place = team == "red" and 1 or #lane.stations
    while lane.stations[place] and lane.stations[place].holder == team do
        place = place + SIGN[team]
    end
    return lane.stations[place - SIGN[team]], lane.stations[place]
end

-- How many more stations a team holds than the other.
function front.lead_of(team)
    local lead = 0
    for _, lane in ipairs(front.lanes) do
        for _, station in ipairs(lane.stations) do
            if station.holder then lead = lead + (station.holder == team and 1 or -1) end
        end
    end
    return lead
end

-- From 0 while a station is wholly the other team's, through a half, to 1. It is in steps, to save on updates.
function front.grip_of(station, team)
    return math.floor((station.control * SIGN[team] + 1) * 10) / 20
end

local function set_holder(station, team)
    station.holder = team
    station.vessel.team, station.zone.team, station.marker.holder = team, team, team
    station.zone.repair, station.marker.repairs = team and REPAIR or 0, team ~= nil
end

local function add_station(plan, number)
    local site, angle = STATIONS[number], math.rad(plan.degrees)
    local out = site.out * (plan.degrees % 90 == 0 and 1 or CORNER_STRETCH)
    local x, y = math.floor(math.cos(angle) * out + 0.5), math.floor(math.sin(angle) * out + 0.5)
    local wanted = { x = x * MIRROR, y = y, z = site.z }
    local position = game.open_space(wanted, STATION_CLEARANCE) or wanted
    local station = {
        name = plan.name .. " " .. number,
        position = position,
        control = SIGN[site.holder or ""] or 0,
        support = { red = 0, blue = 0 }, -- the force of frigates
        vessel = game.add_object { kind = "vessel", structure = "station", position = position, invulnerable = true },
        zone = game.add_zone { position = position, radius = SMALLEST_ZONE },
    }
    station.marker = game.add_objective { at = station.zone, label = station.name:upper() }
    set_holder(station, site.holder)
    return station
end

local function open_lane(plan)
    local lane, previous = { name = plan.name, stations = {} }, homes.red
    for number = 1, #STATIONS do
        local station = add_station(plan, number)
        station.marker.links = { previous, number == #STATIONS and homes.blue or nil }
        lane.stations[number], previous = station, station.marker
    end
    table.insert(front.lanes, lane)
end

-- The other parts of the mode see that it is closed, and clear up what they have in it.
local function close_lane()
    local lane = table.remove(front.lanes)
    lane.closed = true
    for _, station in ipairs(lane.stations) do
        for _, thing in ipairs { station.marker, station.zone, station.vessel } do game.remove(thing) end
    end
    game.radio("Lane " .. lane.name .. " is closed.", "Command")
end

local function fit_lanes_to_players()
    local was_open = #front.lanes
    while LANES[#front.lanes + 1] and game.players >= LANES[#front.lanes + 1].players do
        open_lane(LANES[#front.lanes + 1])
    end
    if #front.lanes > was_open and was_open > 0 then
        game.radio("The front has widened to lane " .. LANES[#front.lanes].name .. ".", "Command")
    end
    if game.players < LANES[#front.lanes].players * CLOSES_AT then close_lane() end
end

local function tell(team, news)
    if game.time - last_news[team] < NEWS_EVERY then return end
    last_news[team] = game.time
    game.radio(news, "Command", team)
end

-- It goes to this team, or to nobody if the other held it.
local function turn(station, team)
    if station.holder then
        tell(station.holder, "We have lost " .. station.name .. ".")
        set_holder(station, nil)
    else
        tell(team, station.name .. " is ours.")
        set_holder(station, team)
    end
    for _, ship in ipairs(game.ships(team, station.zone)) do game.award(ship, "capture", CAPTURE_POINTS) end
end

local function force_at(station, team)
    local ships = station.zone[team]
    if ships == 0 then return 0 end
    return (ships + station.support[team]) * (front.rallying[team] and RALLY_BONUS or 1)
end

-- `may_take` says which teams hold the station next to it. Left alone, it goes back to how it was.
local function contest(station, may_take, pace)
    local red, blue = force_at(station, "red"), force_at(station, "blue")
    local holder, step = station.holder, pace / CAPTURE_TIME
    local stronger = red > blue and "red" or blue > red and "blue" or nil
    if stronger and (may_take[stronger] or stronger == holder) then
        local odds = math.abs(red - blue) / (red + blue)
        local speed = SLOWEST_CAPTURE + (1 - SLOWEST_CAPTURE) * math.min(odds / FULL_SPEED_ODDS, 1)
        station.control = math.min(math.max(station.control + SIGN[stronger] * step * speed, -1), 1)
        local has_turned = station.control * SIGN[stronger] >= (holder and 0 or 1)
        if has_turned and stronger ~= holder then turn(station, stronger) end
    elseif red ~= blue or red == 0 then
        local gap, most = (SIGN[holder or ""] or 0) - station.control, step * SLOWEST_CAPTURE
        station.control = station.control + math.min(math.max(gap, -most), most)
    end
end

local function show(station, may_take, is_front_line, radius)
    local holder, marker = station.holder, station.marker
    local enemy = common.enemy_of[holder or ""]
    local is_slipping = math.abs(station.control) < 1
    station.under_attack = holder ~= nil and may_take[enemy] and (is_slipping or station.zone[enemy] > 0)

    -- Nobody spawns on the front line itself: they would be picked off as they appear, and no fight would ever end.
    local spawns = holder ~= nil and not is_front_line
    station.zone.spawns, marker.spawns, marker.under_attack = spawns, spawns, station.under_attack
    station.zone.radius, marker.radius = radius, radius
    marker.progress = is_slipping and math.floor(math.abs(station.control) * 10) / 10 or nil
end

-- Call it once a second.
function front.update(pace)
    fit_lanes_to_players()
    local crowding = math.min(front.pilots_per_lane() / CROWD, 1)
    front.zone_radius = (SMALLEST_ZONE + (LARGEST_ZONE - SMALLEST_ZONE) * math.sqrt(crowding)) // 100 * 100
    for _, lane in ipairs(front.lanes) do
        local red_last, red_target = front.edge_of(lane, "red")
        local blue_last, blue_target = front.edge_of(lane, "blue")
        for _, station in ipairs(lane.stations) do
            local may_take = { red = station == red_target, blue = station == blue_target }
            contest(station, may_take, pace)
            show(station, may_take, station == red_last or station == blue_last, front.zone_radius)
        end
    end
end

return front
