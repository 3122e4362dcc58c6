#include "shared/pilot/pilot.hpp"

#include <array>

#include "shared/pilot/combat.hpp"
#include "shared/pilot/mind.hpp"
#include "shared/pilot/steering.hpp"
#include "shared/pilot/tactics.hpp"

namespace farplane {
namespace {

constexpr std::array<std::string_view, 3> names{"rookie", "veteran", "ace"};

constexpr std::array<Traits, 3> traits_by_skill{{
    {.thinks_every = Ticks(32),
     .aim_wander = 0.085_fx,
     .lead = 0.5_fx,
     .fires_within = 3_fx,
     .stick = 0.7_fx,
     .alertness = 0.2_fx},
    {.thinks_every = Ticks(26),
     .aim_wander = 0.05_fx,
     .lead = 0.9_fx,
     .fires_within = 2_fx,
     .stick = 0.9_fx,
     .alertness = 0.55_fx,
     .tactical = true},
    {.thinks_every = Ticks(22),
     .aim_wander = 0.018_fx,
     .lead = 1_fx,
     .anticipation = 0.7_fx,
     .fires_within = 1.5_fx,
     .stick = 1_fx,
     .alertness = 0.9_fx,
     .tactical = true},
}};

// A longer gap between Sights is a new session or round, whose clock has nothing to do with the last.
constexpr Ticks longest_gap = std::chrono::seconds(2);

// Returns whether this Sight is the wider one that the pilot asked for. The periods vary, so that pilots who
// start together soon think on different ticks.
bool keep_time(Mind& mind, Tick now) {
    const bool thinks = mind.thought_due;
    const std::int32_t period = mind.traits.thinks_every.count();
    if (!mind.last_tick || std::chrono::abs(now - *mind.last_tick) > longest_gap) {
        mind.life.reset();
        mind.next_thought = now + Ticks(mind.random.between(0, period));
    } else if (thinks) {
        mind.next_thought = now + Ticks(period + mind.random.between(-4, 4));
    }
    mind.last_tick = now;
    mind.thought_due = now >= mind.next_thought;
    return thinks;
}

Course choose_course(Mind& mind, const Situation& at, const std::optional<Solution>& solution) {
    constexpr Fixed cruises_beyond = 1100_fx;
    if (at.now < mind.manoeuvre.ends) {
        const bool turned = dot(mind.manoeuvre.direction, at.axes.forward) > 0.7_fx;
        return {.direction = mind.manoeuvre.direction,
                .reach = at.ship.speed * 2,
                .throttle = turned ? 1_fx : 0.6_fx,
                .slide = mind.weave,
                .boost = mind.manoeuvre.boost && turned};
    }
    if (mind.plan.waypoint) {
        Course course = course_to(mind, at, *mind.plan.waypoint, cruises_beyond, mind.plan.urgent);
        if (at.condition.shield < 1_fx && course.reach > cruises_beyond) course.slide = mind.weave;
        return course;
    }
    if (solution) return attack_course(mind, at, *solution);
    return {.direction = at.axes.forward, .reach = at.ship.speed * 2};
}

}  // namespace

std::span<const std::string_view> skill_names() { return names; }

Pilot::Pilot(Skill skill, std::uint64_t seed, Orders orders)
    : mind_(std::make_unique<Mind>(Mind{.traits = traits_by_skill[index_of(skill)],
                                        .orders = orders,
                                        .seed = Random(seed).next(),
                                        .random = Random(~seed)})) {}

Pilot::Pilot(Pilot&&) noexcept = default;
Pilot& Pilot::operator=(Pilot&&) noexcept = default;
Pilot::~Pilot() = default;

Scope Pilot::scope_wanted() const { return mind_->thought_due ? Scope::surroundings : Scope::focus; }

Input Pilot::fly(const Sight& sight) {
    Mind& mind = *mind_;
    const bool thinks = keep_time(mind, sight.tick);
    if (!sight.rules || !sight.own || !sight.own->condition.alive) {
        mind.life.reset();
        return {};
    }
    const OwnShip& own = *sight.own;
    const Situation at{sight,
                       *sight.rules,
                       (*sight.rules->content)[own.condition.ship_class],
                       own.flight,
                       own.condition,
                       sight.tick,
                       own.flight.pose.position,
                       basis_of(own.flight.pose.orientation)};
    if (mind.life != own.condition.life) begin_life(mind, at);
    if (thinks) think(mind, at);

    const Contact* target = find_contact(sight, mind.plan.target);
    const std::optional<Solution> solution = target ? std::optional(solve(mind, at, *target)) : std::nullopt;
    Course course = choose_course(mind, at, solution);
    avoid_terrain(mind, at, course);

    Input input = controls_for(mind, at, course);
    input.target = mind.plan.target;
    input.power = mind.plan.power;
    if (solution) use_weapons(mind, at, *solution, input);
    defeat_missile(mind, at, input);
    return input;
}

ClassId Pilot::favourite_class(const Content& content) const {
    return static_cast<ClassId>(mind_->seed % content.classes.size());
}

}  // namespace farplane
