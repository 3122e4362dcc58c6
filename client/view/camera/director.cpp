#include "client/view/camera/director.hpp"

#include "client/view/style.hpp"
#include "client/view/targeting.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr struct DirectorStyle {
    milliseconds shortest_hold = 5s;
    milliseconds hold_after_kill = 1800ms;
    milliseconds review_interval = 500ms;
    std::size_t ships_rated_per_review = 96;
    std::size_t most_pairs_per_review = 100'000;  // rating a ship compares it with every contact

    // A fight's score is aim times closeness times stakes, plus the bonuses.
    Fixed fight_range = 2400_fx;
    Fixed point_blank_range = 300_fx;
    Fixed least_aim = 0.1_fx;
    Fixed least_closeness = 0.1_fx;
    Fixed stakes = 3_fx;  // less the target's hull and half of its shield
    Fixed beacon_bonus = 2_fx;
    Fixed firing_bonus = 0.6_fx;

    // A fight near the present one is a shorter move for the camera.
    Fade nearby_by_distance{.none = 5000_fx, .full = 0_fx};
    Fraction nearby_bonus{1, 2};

    // Another fight must score this much more to be worth leaving for.
    Fixed switch_margin = 1.3_fx;
} director_style;

struct RatedFight {
    Fight fight;
    Fixed score = -1_fx;
};

// Highest for a close chase of a ship that is nearly dead, or that carries a beacon.
Fixed chase_score(Vec3 offset, Vec3 nose, const sight::Contact& target) {
    const DirectorStyle& style = director_style;
    const Fixed range = length(offset);
    const Fixed cosine = std::clamp(dot(offset, nose) / range, 0_fx, 1_fx);
    const Fixed aim = style.least_aim + cosine * cosine;
    const Fixed closeness = style.least_closeness + inverse_lerp(range, style.fight_range, style.point_blank_range);
    Fixed stakes = style.stakes - target.hull - target.shield / 2;
    if (target.flags.carrying) stakes += style.beacon_bonus;
    return aim * closeness * stakes;
}

RatedFight best_fight_of(const sight::Sight& sight, const sight::Contact& attacker) {
    const Vec3 nose = forward_of(attacker.pose.orientation);
    RatedFight best{{attacker.id}, 0_fx};
    for (const sight::Contact& target : sight.contacts) {
        if (!within(target.pose.position, attacker.pose.position, director_style.fight_range)) continue;
        if (target.id == attacker.id || !is_hostile(target, attacker.team)) continue;
        const Fixed score = chase_score(target.pose.position - attacker.pose.position, nose, target);
        if (score > best.score) best = {{attacker.id, target.id}, score};
    }
    if (attacker.flags.firing) best.score += director_style.firing_bonus;
    if (attacker.flags.carrying) best.score += director_style.beacon_bonus;
    return best;
}

// In a large battle only a sample of the ships is rated, and another sample at each review.
RatedFight best_fight(const sight::Sight& sight, const sight::Contact* current, std::size_t review) {
    const DirectorStyle& style = director_style;
    const std::size_t contacts = sight.contacts.size();
    const std::size_t stride =
        std::max(contacts / style.ships_rated_per_review, contacts * contacts / style.most_pairs_per_review) + 1;
    RatedFight best;
    for (std::size_t i = 0; i < sight.contacts.size(); ++i) {
        const sight::Contact& contact = sight.contacts[i];
        if (contact.kind != sim::ContactKind::ship) continue;
        const bool is_sampled = (i + review) % stride == 0;
        const bool is_first = best.fight.attacker == EntityId::none;
        if (!is_sampled && !is_first && !contact.flags.carrying) continue;

        RatedFight candidate = best_fight_of(sight, contact);
        if (current) {
            const Fixed nearby = style.nearby_by_distance.at(distance(contact.pose.position, current->pose.position));
            candidate.score += style.nearby_bonus.of(nearby);
        }
        if (candidate.score > best.score) best = candidate;
    }
    return best;
}

}  // namespace

Fight Director::update(const sight::Sight& sight, ViewTime now) {
    const DirectorStyle& style = director_style;
    for (const sim::Event& event : sight.events) {
        const bool is_watched = event.subject == fight_.attacker || event.subject == fight_.target;
        if (event.kind == sim::EventKind::kill && is_watched) held_until_ = now + style.hold_after_kill;
    }
    if (now < held_until_) return fight_;

    const sight::Contact* const attacker = sight::find_contact(sight, fight_.attacker);
    const RatedFight best = best_fight(sight, attacker, static_cast<std::size_t>(now / style.review_interval));
    const RatedFight current = attacker ? best_fight_of(sight, *attacker) : RatedFight{};
    const bool stays = attacker && best.score < current.score + style.switch_margin;
    fight_ = stays ? current.fight : best.fight;

    const bool is_new = !stays && fight_.attacker != EntityId::none;
    held_until_ = now + (is_new ? style.shortest_hold : style.review_interval);
    return fight_;
}

}  // namespace farplane::view
