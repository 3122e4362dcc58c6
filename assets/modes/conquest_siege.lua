-- When each flagship can be hurt. This gives a round its shape: the lead that exposes one shrinks as time goes on.
local common = require "common"
local front = require "conquest_front"

local siege = {}

-- `lead` is in stations, for one lane. With more lanes it grows, but slowly, since their swings even out.
-- After a generator falls, the shield is up for `lockdown` seconds whatever the lead, and its team counter-attacks.
local ANY_LEAD, NO_LEAD = 0.01, -100
local ACTS = {
    { minute = 0, lead = 3, lockdown = 180 },
    { minute = 6, lead = 1.5, lockdown = 150, news = "A smaller lead now brings a shield down." },
    { minute = 15, lead = ANY_LEAD, lockdown = 0, news = "Shields are failing. Any lead now exposes a flagship." },
    { minute = 22, lead = NO_LEAD, lockdown = 0, news = "Both shields are gone for good. Finish it." },
}
local LEAD_BY_LANES = { 1, 1.3, 1.5, 1.6, 1.7, 1.8, 1.9, 2 }

local STAYS_DOWN = 60 -- seconds after the lead is lost, so that a strike on its way is not wasted
local TOUGHNESS = 0.7 -- of a generator or the core, for each pilot that the commander sends against it

-- In the last act the flagships' toughness halves this often, in seconds, so that no defence holds for ever.
local HALF_LIFE = 35

local flagships, act = {}, ACTS[1]

for _, team in ipairs(common.teams) do
    local flagship = common.flagship(team)
    flagship.turrets = game.objects("turret", team)
    flagship.down_until, flagship.locked_until = 0, 0
    flagship.status = game.add_objective { team = common.enemy_of[team] }
    common.watch_flagship(flagship)
    flagships[team] = flagship
end

-- The part of a team's flagship that can be hurt now, if any.
function siege.exposed_part(team)
    return flagships[team].exposed
end

-- The share of a team that is sent to attack an exposed flagship, or to defend it.
function siege.share_of_team()
    return 1.2 / (#front.lanes + 1)
end

function siege.score()
    for _, team in ipairs(common.teams) do
        game.points[common.enemy_of[team]] = common.damage_to(flagships[team])
    end
end

-- The generators go one at a time, and then the core.
local function next_part(flagship)
    for _, generator in ipairs(flagship.generators) do
        if generator.alive then return generator end
    end
    return flagship.core
end

local function set_exposed(flagship, part)
    local team, enemy = flagship.team, common.enemy_of[flagship.team]
    if part and not flagship.exposed and act ~= ACTS[#ACTS] then
        game.radio("Their flagship's shield is down. Hit the " .. part.kind .. "!", "Command", enemy)
        game.radio("Our flagship's shield is down. Win back stations to raise it!", "Command", team)
    end
    flagship.exposed = part
    flagship.core.invulnerable = part ~= flagship.core
    for _, generator in ipairs(flagship.generators) do generator.invulnerable = part ~= generator end
end

local function show_status(flagship, missing, locked_for)
    local text
    if flagship.exposed then
        text = "Their flagship's " .. flagship.exposed.kind .. " is exposed"
    elseif locked_for > 0 then
        text = "Their shield is rerouted for " .. math.ceil(locked_for / 10) * 10 .. " s"
    else
        text = "Gain " .. missing .. (missing == 1 and " station" or " stations") .. " on them to expose their flagship"
    end
    flagship.status.text = text
end

local function update_flagship(flagship, time, pace)
    local lead_needed = math.ceil(act.lead * LEAD_BY_LANES[#front.lanes])
    local missing = lead_needed - front.lead_of(common.enemy_of[flagship.team])
    local is_locked = time < flagship.locked_until and act.lockdown > 0
    if missing <= 0 and not is_locked then flagship.down_until = time + STAYS_DOWN end
    front.rallying[flagship.team] = is_locked
    set_exposed(flagship, time < flagship.down_until and next_part(flagship) or nil)
    show_status(flagship, missing, is_locked and (flagship.locked_until - time) / pace or 0)

    local attackers = math.max(game.players / 2 * siege.share_of_team(), 1)
    local decay = 0.5 ^ (math.max(time - ACTS[#ACTS].minute * 60, 0) / HALF_LIFE)
    if flagship.exposed then flagship.exposed.toughness = math.max(attackers * TOUGHNESS * decay / pace, 0.125) end
    for _, turret in ipairs(flagship.turrets) do turret.toughness = attackers / 2 end
end

-- Call it once a second.
function siege.update(pace)
    local time = game.time * pace
    for _, later in ipairs(ACTS) do
        if later.minute > act.minute and time >= later.minute * 60 then
            act = later
            game.radio(act.news, "Command")
        end
    end
    for _, team in ipairs(common.teams) do update_flagship(flagships[team], time, pace) end
    siege.score()
end

-- A generator or a core has been destroyed.
function siege.lose(part, pace)
    local flagship, enemy = flagships[part.team], common.enemy_of[part.team]
    siege.score()
    if part == flagship.core then return game.finish(enemy) end
    if act.lockdown == 0 then return set_exposed(flagship, next_part(flagship)) end

    flagship.down_until, flagship.locked_until = 0, game.time * pace + act.lockdown
    set_exposed(flagship, nil)
    game.radio("Generator down. They have rerouted their shield: hold the front.", "Command", enemy)
    game.radio("We have lost a generator, but the shield is up again. Counter-attack!", "Command", part.team)
end

return siege
