#include "shared/sim/round/spawning.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "shared/sim/combat/armament.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/modes/vessels.hpp"
#include "shared/sim/physics/flight.hpp"
#include "shared/sim/physics/point_set.hpp"
#include "shared/sim/wings/mate_spawn.hpp"

namespace farplane::sim {
namespace {

// So many may spawn in a tick, or in a large battle a share of the players, which keeps ahead of their deaths.
constexpr std::int32_t spawns_in_a_tick = 32;
constexpr std::int32_t players_per_spawn = 128;

constexpr int attempts = 14;
constexpr Fixed terrain_clearance = 300_fx;
constexpr Box spawn_area = grown({}, edge_warning);

// The first attempts keep inside the zone, among its cover. Each later one may be this much farther out.
constexpr int attempts_in_zone = 8;
constexpr Fixed stride = 700_fx;

Fixed longest_gun_range(const Content& content) {
    Fixed range;
    for (const ShipClass& ship : content.classes) {
        for (const WeaponId gun : ship.guns) range = std::max(range, content[gun].range);
    }
    return range;
}

using PointsByTeam = std::array<std::vector<PointSet::Point>, kind_count<Team>>;

// One team's live ships, with those that have spawned in this tick.
class TeamPlaces {
public:
    struct Nearest {
        Vec3 position;
        std::int32_t squared_distance = std::numeric_limits<std::int32_t>::max();
    };

    void assign(std::span<const PointSet::Point> flying) { flying_.assign(flying); }
    void add(Vec3 position) { spawned_.emplace_back(position); }

    [[nodiscard]] std::size_t size() const { return flying_.points().size() + spawned_.size(); }
    [[nodiscard]] Vec3 operator[](std::size_t index) const {
        const std::size_t flying = flying_.points().size();
        return (index < flying ? flying_.points()[index] : spawned_[index - flying]).position();
    }

    [[nodiscard]] Nearest nearest(Vec3 position) const {
        Nearest best;
        if (!flying_.points().empty()) {
            const PointSet::Neighbour found = flying_.nearest(position);
            best = {flying_.points()[found.place].position(), found.squared_distance};
        }
        const PointSet::Point from(position);
        for (const PointSet::Point& ship : spawned_) {
            const std::int32_t gap = ship.squared_distance(from);
            if (gap < best.squared_distance) best = {ship.position(), gap};
        }
        return best;
    }

private:
    PointSet flying_;
    std::vector<PointSet::Point> spawned_;
};

// Finds places that are close to the fight but not in it. One serves all the spawns of a tick.
class Spawner {
public:
    Spawner(World& world, const Rules& rules, const PointsByTeam& flying)
        : world_(world),
          rules_(rules),
          safe_range_(longest_gun_range(*rules.content) + rules.tuning().respawn.safe_margin),
          zone_(std::max(zone_radius(rules.tuning().zone, world.players()), rules.arena().radius)) {
        for (std::size_t team = 0; team < ships_.size(); ++team) ships_[team].assign(flying[team]);
    }

    // Nothing if every attempt fell among terrain. The next tick tries again.
    std::optional<Pose> place(const Ship& ship) {
        std::optional<Pose> pose = find_pose(ship);
        if (pose && ship.person && rules_.mission() != nullptr) {
            // Not the way that a mate faces, since a mission's wingmen have jobs of their own.
            const Vec3 job = nearest_job(ship, pose->position).value_or(Vec3{});
            pose->orientation = Quat::looking(job - pose->position);
        }
        return pose;
    }

private:
    struct Candidate {
        Vec3 position;
        std::int32_t safety = 0;  // the squared distance to the nearest enemy; -1 among terrain
        Vec3 nearest_enemy;
    };

    std::optional<Pose> find_pose(const Ship& ship) {
        const Team team = ship.status.team;
        if (const std::optional<Pose> beside_mate = place_beside_mate(world_, rules_, ship)) {
            ships_[index_of(team)].add(beside_mate->position);
            return beside_mate;
        }
        const TeamPlaces& enemies = ships_[index_of(team == Team::none ? team : opponent_of(team))];
        if (const std::vector<Sphere> areas = areas_for(ship); !areas.empty()) return place_in(areas, ship, enemies);

        Candidate best = judge(propose(team, enemies, 0), enemies);
        for (int attempt = 1; attempt < attempts && best.safety < PointSet::squared(safe_range_); ++attempt) {
            const Candidate next = judge(propose(team, enemies, attempt), enemies);
            if (next.safety > best.safety) best = next;
        }
        if (best.safety < 0) return std::nullopt;
        const Vec3 fight = forming_up(team, enemies) ? Vec3{} : best.nearest_enemy;
        ships_[index_of(team)].add(best.position);
        return Pose{best.position, Quat::looking(fight - best.position)};
    }

    [[nodiscard]] std::optional<Vec3> place_of(ObjectiveId id) const {
        const Objective* const objective = find_objective(world_.mode.objectives, id);
        if (!objective) return std::nullopt;
        const std::optional<TargetInfo> target = find_target(world_, objective->entity);
        return target ? target->position : objective->position;
    }

    // The place of its order, or else of the nearest objective that gives it a task.
    [[nodiscard]] std::optional<Vec3> nearest_job(const Ship& ship, Vec3 from) const {
        const ShipStatus& status = ship.status;
        if (const std::optional<Vec3> ordered = place_of(status.order)) return ordered;
        std::vector<Vec3> places;
        for (const Objective& objective : world_.mode.objectives) {
            const bool is_job = objective.state == ObjectiveState::open && objective.task != Task::none;
            if (!is_job || !is_meant_for(objective, status.team, status.order)) continue;
            if (const std::optional<Vec3> place = place_of(objective.id)) places.push_back(*place);
        }
        if (places.empty()) return std::nullopt;
        return std::ranges::min(places, {}, [&](Vec3 place) { return length_squared_raw(place - from); });
    }

    // Where the mode's script has said that it spawns, if anywhere. Of several zones, it takes the nearest to its
    // pilot's choice, or else to its order.
    [[nodiscard]] std::vector<Sphere> areas_for(const Ship& ship) const {
        if (ship.spawn_area) return {*ship.spawn_area};
        std::vector<Sphere> areas;
        for (const Zone& zone : world_.mode.zones) {
            if (zone.spawns && zone.serves(ship.status.team)) areas.push_back(zone.sphere);
        }
        std::optional<Vec3> wanted = place_of(ship.spawn_choice.objective);
        if (!wanted) wanted = place_of(ship.status.order);
        if (!wanted || areas.empty()) return areas;
        return {
            std::ranges::min(areas, {}, [&](const Sphere& area) { return length_squared_raw(area.centre - *wanted); })};
    }

    // The safest of a few places in those areas. It looks outside them only if all of those are among terrain.
    std::optional<Pose> place_in(std::span<const Sphere> areas, const Ship& ship, const TeamPlaces& enemies) {
        Candidate best{.safety = -1};
        for (int attempt = 0; attempt < attempts && best.safety < PointSet::squared(safe_range_); ++attempt) {
            const Fixed beyond = stride * std::max(attempt - attempts_in_zone + 1, 0);
            if (beyond > 0_fx && best.safety >= 0) break;
            const Sphere& area = areas[world_.random.below(static_cast<std::uint32_t>(areas.size()))];
            const Vec3 offset = world_.random.in_ball(std::min(area.radius + beyond, world_limit));
            const Candidate next = judge(area.centre + offset, enemies);
            if (next.safety > best.safety) best = next;
        }
        if (best.safety < 0) return std::nullopt;

        const Vec3 ahead = place_of(ship.status.order).value_or(enemies.size() == 0 ? Vec3{} : best.nearest_enemy);
        ships_[index_of(ship.status.team)].add(best.position);
        return Pose{best.position, Quat::looking(ahead - best.position)};
    }

    [[nodiscard]] bool forming_up(Team team, const TeamPlaces& enemies) const {
        return enemies.size() == 0 ||
               (team != Team::none && world_.tick - world_.phase_began < rules_.tuning().respawn.form_up_time);
    }

    // A random place: near the team's base while it forms up, and otherwise just out of range of one enemy.
    Vec3 propose(Team team, const TeamPlaces& enemies, int attempt) {
        Random& random = world_.random;
        const Vec3 home = team == Team::none ? Vec3{} : rules_.bases[side_of(team)];
        const Fixed beyond = stride * std::max(attempt - attempts_in_zone + 1, 0);
        if (forming_up(team, enemies)) {
            const Fixed formation_radius = zone_radius(rules_.tuning().zone, world_.players()) / 3;
            return home + random.in_ball(formation_radius + beyond);
        }

        const Vec3 enemy = limit_length(enemies[random.below(static_cast<std::uint32_t>(enemies.size()))], zone_);
        const Vec3 leaning = unit(home - enemy) * pull_toward_home(team, beyond > 0_fx);
        const Fixed margin = rules_.tuning().respawn.safe_margin;
        const Fixed gap = safe_range_ + random.between(margin / 8, margin) + beyond;
        Vec3 position = limit_length(enemy + unit(random.direction() + leaning) * gap, zone_ + beyond);
        if (rules_.mode().bases != Bases::none) {
            // Keep to the team's own third of the way between the bases, so that dying is no short cut.
            const Fixed front = home.z / 3;
            position.z = home.z < 0_fx ? std::min(position.z, front) : std::max(position.z, front);
        }
        return position;
    }

    // A team spawns on its own side of the enemy. A lone ship prefers the middle, and the outside once that has failed.
    static Fixed pull_toward_home(Team team, bool outside_zone) {
        if (team != Team::none) return 1_fx;
        return outside_zone ? -1_fx : 0.5_fx;
    }

    Candidate judge(Vec3 position, const TeamPlaces& enemies) const {
        position = clamped(position, spawn_area);
        if (!is_open_space(world_, rules_, {position, terrain_clearance})) return {position, -1};
        const TeamPlaces::Nearest enemy = enemies.nearest(position);
        return {position, enemy.squared_distance, enemy.position};
    }

    World& world_;
    const Rules& rules_;
    Fixed safe_range_;  // from every enemy
    Fixed zone_;
    std::array<TeamPlaces, kind_count<Team>> ships_;  // by Team
};

void spawn(World& world, const Rules& rules, ShipId id, const Pose& pose) {
    Ship& ship = world[id];
    const ShipClass& ship_class = (*rules.content)[ship.class_to_fly()];
    ship.flight = {.pose = pose,
                   .velocity = forward_of(pose.orientation) * (ship_class.speed / 2),
                   .shots_fired = ship.flight.shots_fired};
    ship.status = {.alive = true,
                   .team = ship.status.team,
                   .life = static_cast<std::uint8_t>(ship.status.life + 1),
                   .flight_overrides = ship.status.flight_overrides,
                   .hull = 1_fx,
                   .shield = ship_class.shield > 0_fx ? 1_fx : 0_fx,
                   .protected_for = rules.tuning().respawn.protection,
                   .order = ship.status.order,
                   .lives = ship.status.lives};
    outfit(ship.status, *rules.content, ship.class_to_fly(), ship.loadout_to_fly());
    if (ship.status.lives) --*ship.status.lives;
    world.mode.triggers.push_back({TriggerKind::spawned, id});
    ship.spawned = ship.last_hurt = ship.last_attacked = ship.burst_ends = ship.next_missile = ship.next_flare =
        world.tick;

    world.position_histories[index_of(id)].positions.fill(pose.position);
}

struct Muster {
    PointsByTeam flying;
    std::vector<ShipId> due;
};

// Runs down one ship's wait or its protection, and notes where it is or that it is due.
void muster_ship(Ship& ship, ShipId id, Muster& muster) {
    ShipStatus& status = ship.status;
    Ticks& countdown = status.alive ? status.protected_for : status.respawn_in;
    if (countdown > Ticks{}) --countdown;
    if (status.alive) {
        muster.flying[index_of(status.team)].emplace_back(ship.flight.pose.position);
    } else if (ship.present && countdown == Ticks{} && status.lives != 0) {
        muster.due.push_back(id);
    }
}

}  // namespace

void spawn_ships(World& world, const Rules& rules, const TaskRunner& tasks) {
    // When play has only just begun, the mode's script has yet to say who spawns where.
    if (world.round.phase == Phase::playing && world.phase_began == world.tick) return;

    const std::vector<Muster> musters = tasks.collect_by_range<Muster>(
        world.ships.size(),
        [&](std::size_t i, Muster& muster) { muster_ship(world.ships[i], static_cast<ShipId>(i), muster); });
    std::vector<ShipId> due;
    for (const Muster& muster : musters) due.insert(due.end(), muster.due.begin(), muster.due.end());
    if (due.empty()) return;
    const auto most = static_cast<std::size_t>(std::max(spawns_in_a_tick, world.players() / players_per_spawn));
    due.resize(std::min(due.size(), most));

    PointsByTeam flying;
    for (const Muster& muster : musters) {
        for (std::size_t team = 0; team < flying.size(); ++team)
            flying[team].insert(flying[team].end(), muster.flying[team].begin(), muster.flying[team].end());
    }
    Spawner spawner(world, rules, flying);
    for (const ShipId id : due) {
        if (const std::optional<Pose> pose = spawner.place(world[id])) spawn(world, rules, id, *pose);
    }
}

}  // namespace farplane::sim
