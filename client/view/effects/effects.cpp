#include "client/view/effects/effects.hpp"

#include "client/view/colours.hpp"
#include "client/view/effects/entities.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_explosions = 256;
constexpr Fixed warhead_radius = 22_fx;
constexpr Fixed hit_range = 4500_fx;

// 1 in a skirmish, and less the more ships and missiles there are near the eye.
Fixed elbow_room(const Sight& sight, Vec3 eye) {
    constexpr int skirmish = 24;
    const auto near = std::ranges::count_if(sight.contacts, [eye](const Contact& contact) {
        return contact.kind <= ContactKind::flare && within(contact.pose.position, eye, 3000_fx);
    });
    return sqrt(Fixed::ratio(skirmish, std::max<std::int64_t>(near, skirmish)));
}

}  // namespace

void Effects::update(const Sight& sight, Vec3 eye, Moment now, std::vector<Cue>& cues) {
    const bool time_passed = now != now_;
    now_ = now;

    // First, as a ship that has respawned at once would lose the track that says where it died.
    for (const Event& event : sight.events) react(sight, event, cues);
    std::erase_if(explosions_, [now](const Explosion& explosion) { return explosion.is_over(now); });
    if (explosions_.size() > max_explosions) explosions_.erase(explosions_.begin(), explosions_.end() - max_explosions);

    tracks_.update(sight, now);
    gunfire_.update(sight, tracks_, eye, now, cues);
    if (time_passed) notice_changes(sight, eye, cues);
}

void Effects::notice_changes(const Sight& sight, Vec3 eye, std::vector<Cue>& cues) {
    for (const Contact& contact : sight.contacts) {
        const Vec3 position = contact.pose.position;
        if (!within(position, eye, hit_range)) continue;
        Track& track = tracks_[contact.id];
        if (track.hurt == now_) track.hurt_from = gunfire_.absorb(contact, now_).value_or(unit(eye - position));
        if (track.first_seen != now_) continue;
        if (contact.kind == ContactKind::missile) cues.push_back({Sound::launch, position});
        if (contact.kind == ContactKind::flare) cues.push_back({Sound::flare, position});
    }
}

void Effects::react(const Sight& sight, const Event& event, std::vector<Cue>& cues) {
    if (event.kind == EventKind::kill || event.kind == EventKind::objective_destroyed) {
        destroy(*sight.rules, event, cues);
    } else if (event.kind == EventKind::detonation) {
        const Fixed blast = event.by_weapon ? (*sight.rules->content)[event.weapon].blast_radius : 0_fx;
        explosions_.push_back({.begins = now_,
                               .pose = {event.position, {}},
                               .radius = std::clamp(blast / 4, warhead_radius, 200_fx),
                               .seed = random_.next()});
        cues.push_back({Sound::detonation, event.position});
    }
}

void Effects::destroy(const Rules& rules, const Event& event, std::vector<Cue>& cues) {
    Explosion explosion{.begins = now_, .pose = {event.position, {}}, .radius = 40_fx, .seed = random_.next()};
    if (const Track* const track = tracks_.find(event.subject)) {
        const Contact& victim = track->contact;
        explosion.pose = victim.pose;
        explosion.velocity = victim.velocity;
        explosion.radius = std::clamp(radius_of(*rules.content, victim.kind, victim.type), 10_fx, 400_fx);
        explosion.shape = shape_of(*rules.content, victim.kind, victim.type);
        explosion.livery = livery(victim);
        if (victim.kind == ContactKind::core) {
            explosion.radius = explosion.radius * 2.5_fx;
            wreck_capital_ship(rules, victim.team);
        }
    }
    explosions_.push_back(explosion);
    cues.push_back({event.kind == EventKind::kill ? Sound::explosion : Sound::great_explosion, event.position});
}

// Blasts run over the hull for several seconds.
void Effects::wreck_capital_ship(const Rules& rules, Team team) {
    for (const PlacedStructure& placed : rules.terrain.structures()) {
        if (placed.team != team) continue;
        const std::span<const Vec3> faces = (*rules.content)[placed.structure->shape].close.face_centres();
        for (int i = 0; i < 48; ++i) {
            const Vec3 face = faces[random_.below(static_cast<std::uint32_t>(faces.size()))];
            explosions_.push_back({.begins = now_ + i * 110ms,
                                   .pose = {clamped(to_world(face, placed.pose), world_box), {}},
                                   .radius = random_.between(70_fx, 200_fx),
                                   .seed = random_.next()});
        }
    }
}

void Effects::show(ViewStage& stage, const Sight& sight, EntityId hidden) const {
    const Fixed room = elbow_room(sight, stage.scene().camera.position);
    for (const Contact& contact : sight.contacts) {
        if (contact.id != hidden) show_entity(stage, tracks_[contact.id], now_, room);
    }
    gunfire_.show(stage, now_);
    show_explosions(stage, explosions_, now_);
}

Fixed Effects::blast_at(Vec3 point) const {
    Fixed strongest;
    for (const Explosion& explosion : explosions_) {
        const Fixed reach = explosion.radius * 14;
        if (now_ < explosion.begins || !within(point, explosion.pose.position, reach)) continue;
        const Fixed near = progress(distance(point, explosion.pose.position), reach, 0_fx);
        strongest = std::max(strongest, near * progress(explosion.age(now_), 0.45_fx, 0_fx));
    }
    return strongest;
}

}  // namespace farplane
