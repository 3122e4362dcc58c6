#include "client/view/camera/director.hpp"

#include "client/view/targeting.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr auto shortest_shot = 5s;
constexpr auto between_reviews = 500ms;
constexpr auto after_a_death = 1800ms;
constexpr Fixed fight_range = 2400_fx;
constexpr std::size_t most_auditions = 96;

// Another fight must be this much better to be worth leaving for.
constexpr Fixed loyalty = 1.3_fx;

struct Audition {
    Fight fight;
    Fixed appeal = -1_fx;
};

// A close chase of a ship that is nearly dead is best, and a beacon on the move is always news.
Audition audition(const Sight& sight, const Contact& hunter) {
    const Vec3 nose = forward_of(hunter.pose.orientation);
    Audition best{{hunter.id}, 0_fx};
    for (const Contact& prey : sight.contacts) {
        if (!within(prey.pose.position, hunter.pose.position, fight_range)) continue;
        if (prey.id == hunter.id || !is_hostile(prey, hunter.team)) continue;
        const Vec3 offset = prey.pose.position - hunter.pose.position;
        const Fixed range = length(offset);
        const Fixed aim = progress(dot(offset, nose) / range, 0_fx, 1_fx);
        const Fixed drama = 2_fx - prey.hull - prey.shield / 2 + (prey.flags.carrying ? 2_fx : 0_fx);
        const Fixed appeal = (0.1_fx + aim * aim) * (progress(range, fight_range, 300_fx) + 0.1_fx) * (1_fx + drama);
        if (appeal > best.appeal) best = {{hunter.id, prey.id}, appeal};
    }
    best.appeal += (hunter.flags.firing ? 0.6_fx : 0_fx) + (hunter.flags.carrying ? 2_fx : 0_fx);
    return best;
}

// A large battle is sampled, with other ships each time. A fight nearby is preferred, as it is a shorter move.
Audition best_fight(const Sight& sight, const Contact* current, std::size_t review) {
    const std::size_t stride = sight.contacts.size() / most_auditions + 1;
    Audition best;
    for (std::size_t i = 0; i < sight.contacts.size(); ++i) {
        const Contact& contact = sight.contacts[i];
        if (contact.kind != ContactKind::ship) continue;
        if ((i + review) % stride != 0 && !contact.flags.carrying && best.fight.hunter != EntityId::none) continue;
        Audition candidate = audition(sight, contact);
        if (current)
            candidate.appeal += progress(distance(contact.pose.position, current->pose.position), 5000_fx, 0_fx) / 2;
        if (candidate.appeal > best.appeal) best = candidate;
    }
    return best;
}

}  // namespace

Fight Director::update(const Sight& sight, Moment now) {
    for (const Event& event : sight.events) {
        const bool in_shot = event.subject == fight_.hunter || event.subject == fight_.prey;
        if (event.kind == EventKind::kill && in_shot) held_until_ = now + after_a_death;
    }
    if (now < held_until_) return fight_;

    const Contact* const hunter = find_contact(sight, fight_.hunter);
    const Audition best = best_fight(sight, hunter, static_cast<std::size_t>(now / between_reviews));
    const Audition current = hunter ? audition(sight, *hunter) : Audition{};
    const bool stays = hunter && best.appeal < current.appeal + loyalty;
    fight_ = stays ? current.fight : best.fight;
    held_until_ = now + (stays || fight_.hunter == EntityId::none ? Moment(between_reviews) : shortest_shot);
    return fight_;
}

}  // namespace farplane
