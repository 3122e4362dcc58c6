-- Each team's commander. It weighs the jobs that there are, and shares its wings out among them.
local common = require "common"
local front = require "conquest_front"
local frigates = require "conquest_frigates"
local siege = require "conquest_siege"

local commander = {}

-- What a job is worth. Each gets that share of the team's pilots, as nearly as whole wings allow.
local WEIGHT = {
    take = 3,
    nearly_taken = 2, -- on top of that, times the team's grip on the station
    watch = 0.4, -- over a station that could be attacked
    defend = 2,
    nearly_lost = 8, -- on top of that, times the enemy's
    escort = 0.8,
    strike = 0.8,
}

-- One lane at a time has the team's offensive. That keeps the front moving, however even the teams are.
local OFFENSIVE_BONUS = 1.8
local OFFENSIVE_TIME = 120

local REVIEW_EVERY = 4
local ORDER_STANDS = 15 -- at least, unless its job is gone
local SAME_LANE_BONUS = 0.4 -- in wings: a short way is worth a worse fit
local WORTH_A_MOVE = 0.15 -- likewise

local ESCORT_RADIUS = 1400
local GUARD_RADIUS = 2200

-- Pilots are paid this often for being within this range of their order's place, and for being in a station of their
-- own that is under attack.
local PAY_EVERY = 10
local ON_STATION = 2800
local ORDER_POINTS = 0.4
local DEFENCE_POINTS = 0.3

-- Long lists are gone through over several ticks, which keeps 10,000 players within a script's limits.
local WINGS_PER_TICK = 32
local SHIPS_PER_TICK = 128
local TICK = 1 / 60

-- A job is { order, weight, place, lane }. Its order is an objective, which is open while the job has a weight.
local job_of = {} -- by order
local staffs = {} -- by team

local function add_job(team, task, lane)
    local order = game.add_objective { team = team, by_order = true, task = task, state = "done" }
    local job = { order = order, weight = 0, lane = lane }
    job_of[order] = job
    table.insert(staffs[team].jobs, job)
    return job
end

for _, team in ipairs(common.teams) do
    local staff = { jobs = {}, given_at = {}, enlisted = 0, offensive_ends = 0 }
    staffs[team] = staff
    staff.assault, staff.guard = add_job(team, "destroy"), add_job(team, "defend")
end

local function offer(job, weight, place, label, text, progress)
    local order = job.order
    job.weight, job.place = weight, place
    order.state, order.at, order.label, order.text, order.progress = "open", place, label, text, progress
end

local function withdraw(job)
    job.weight, job.place = 0, nil
    job.order.state, job.order.under_attack = "done", false
end

local function hull_in_steps(object)
    return math.ceil(object.hull * 20) / 20
end

local function update_station_jobs(jobs, lane, team)
    local last, target = front.edge_of(lane, team)
    if target then
        local grip = front.grip_of(target, team)
        local bonus = staffs[team].offensive == lane and OFFENSIVE_BONUS or 1
        local weight = (WEIGHT.take + WEIGHT.nearly_taken * grip) * bonus
        offer(jobs.take, weight, target.zone, "TAKE " .. target.name:upper(), "Take " .. target.name, grip)
    else
        withdraw(jobs.take)
    end

    local _, enemy_target = front.edge_of(lane, common.enemy_of[team])
    if last and last == enemy_target then
        local grip = front.grip_of(last, team)
        local weight = last.under_attack and WEIGHT.defend + WEIGHT.nearly_lost * (1 - grip) or WEIGHT.watch
        offer(jobs.defend, weight, last.zone, "DEFEND " .. last.name:upper(), "Defend " .. last.name, grip)
    else
        withdraw(jobs.defend)
    end
end

local function update_frigate_jobs(jobs, lane, team)
    local ours, under_attack = frigates.of(lane, team)
    if ours then
        local text = "Escort our frigate in lane " .. lane.name
        offer(jobs.escort, WEIGHT.escort, ours, "OUR FRIGATE", text, hull_in_steps(ours))
        jobs.escort.order.under_attack = under_attack
    else
        withdraw(jobs.escort)
    end

    local theirs = frigates.of(lane, common.enemy_of[team])
    if theirs then
        local text = "Destroy their frigate in lane " .. lane.name
        offer(jobs.strike, WEIGHT.strike, theirs, "DESTROY", text, hull_in_steps(theirs))
    else
        withdraw(jobs.strike)
    end
end

-- Gives the weight of all the lane's jobs.
local function update_lane_jobs(lane, team)
    lane.jobs = lane.jobs or {}
    if not lane.jobs[team] then
        local escort = add_job(team, "escort", lane)
        escort.order.radius, escort.order.holder = ESCORT_RADIUS, team
        lane.jobs[team] = {
            take = add_job(team, "hold", lane),
            defend = add_job(team, "hold", lane),
            escort = escort,
            strike = add_job(team, "destroy", lane),
        }
    end
    local jobs = lane.jobs[team]
    update_station_jobs(jobs, lane, team)
    update_frigate_jobs(jobs, lane, team)
    return jobs.take.weight + jobs.defend.weight + jobs.escort.weight + jobs.strike.weight
end

local function update_flagship_jobs(team, weight_of_lanes)
    local staff, share = staffs[team], siege.share_of_team()
    local weight = weight_of_lanes * share / (1 - share)
    local theirs, ours = siege.exposed_part(common.enemy_of[team]), siege.exposed_part(team)
    if theirs then
        local text = "Destroy their flagship's " .. theirs.kind
        offer(staff.assault, weight, theirs, "DESTROY", text, hull_in_steps(theirs))
    else
        withdraw(staff.assault)
    end
    if ours then
        offer(staff.guard, weight / 2, ours, "GUARD", "Guard our flagship's " .. ours.kind, hull_in_steps(ours))
        staff.guard.order.radius = GUARD_RADIUS
    else
        withdraw(staff.guard)
    end
end

local function drop_closed_lanes(staff)
    local jobs = staff.jobs
    while jobs[#jobs].lane and jobs[#jobs].lane.closed do
        local job = table.remove(jobs)
        job.weight, job.place, job_of[job.order] = 0, nil, nil
        game.remove(job.order)
    end
end

-- Brings every order's place and words up to date. Call it once a second, after the rest of the mode.
function commander.update_orders()
    for _, team in ipairs(common.teams) do
        local staff, weight_of_lanes = staffs[team], 0
        drop_closed_lanes(staff)
        if game.time >= staff.offensive_ends then
            staff.offensive, staff.offensive_ends = front.lanes[math.random(#front.lanes)], game.time + OFFENSIVE_TIME
        end
        for _, lane in ipairs(front.lanes) do weight_of_lanes = weight_of_lanes + update_lane_jobs(lane, team) end
        update_flagship_jobs(team, weight_of_lanes)
    end
end

-- A new wing needs an order before it spawns. It is dealt to the lanes in turn, until the next review.
function commander.enlist(ship)
    local wing = ship.wing
    if not wing or wing.order then return end
    local staff = staffs[ship.team]
    staff.enlisted = staff.enlisted + 1
    local jobs = front.lanes[staff.enlisted % #front.lanes + 1].jobs[ship.team]
    wing.order = (jobs.take.weight > 0 and jobs.take or jobs.defend).order
end

-- Sets each job's `shortfall`: how many more pilots it should have. A job that is gone has none to offer.
local function count_shortfalls(staff, wings)
    local pilots, weight = 0, 0
    for _, job in ipairs(staff.jobs) do job.shortfall, weight = 0, weight + job.weight end
    for _, wing in ipairs(wings) do
        local job, size = wing.order and job_of[wing.order], wing.size
        pilots = pilots + size
        if job then job.shortfall = job.shortfall - size end
    end
    for _, job in ipairs(staff.jobs) do job.shortfall = job.shortfall + pilots * job.weight / weight end
end

local function best_job(staff, current, size)
    local best, most = nil, -math.huge
    if current and current.weight > 0 then best, most = current, current.shortfall + size * (1 + WORTH_A_MOVE) end
    for _, job in ipairs(staff.jobs) do
        if job.weight > 0 and job ~= current and job.shortfall then
            local is_far = current and current.lane and job.lane and job.lane ~= current.lane
            local need = job.shortfall - (is_far and size * SAME_LANE_BONUS or 0)
            if need > most then best, most = job, need end
        end
    end
    return best
end

local function review_wing(staff, wing, given_at)
    local current, size = wing.order and job_of[wing.order], wing.size
    if current and current.weight > 0 then
        local is_recent = given_at and game.time - given_at < ORDER_STANDS
        if is_recent or wing.overruled or not current.shortfall or current.shortfall >= 0 then return given_at end
    end
    local job = best_job(staff, current, size)
    if not job or job == current then return given_at end
    if current and current.shortfall then current.shortfall = current.shortfall + size end
    job.shortfall = job.shortfall - size
    wing.order = job.order
    return game.time
end

local function review(team)
    local staff, wings, given_at = staffs[team], game.wings(team), {}
    count_shortfalls(staff, wings)
    for i, wing in ipairs(wings) do
        if wing.size > 0 then given_at[wing] = review_wing(staff, wing, staff.given_at[wing]) end
        if i % WINGS_PER_TICK == 0 then game.wait(TICK) end
    end
    staff.given_at = given_at
end

local function pay_for_orders()
    for i, ship in ipairs(game.ships()) do
        local job = ship.alive and ship.order and job_of[ship.order]
        if job and job.place and job.place.exists and game.distance(ship, job.place) < ON_STATION then
            game.award(ship, "order", ORDER_POINTS)
        end
        if i % SHIPS_PER_TICK == 0 then game.wait(TICK) end
    end
end

local function pay_for_defence(team)
    for _, lane in ipairs(front.lanes) do
        local station = front.edge_of(lane, team)
        if station and station.under_attack then
            for _, ship in ipairs(game.ships(team, station.zone)) do game.award(ship, "defence", DEFENCE_POINTS) end
            game.wait(TICK)
        end
    end
end

function commander.start()
    for _, team in ipairs(common.teams) do
        game.every(REVIEW_EVERY, function() review(team) end)
        game.every(PAY_EVERY, function() pay_for_defence(team) end)
    end
    game.every(PAY_EVERY, pay_for_orders)
end

return commander
