#include "client/view/effects/effects.hpp"

#include "client/view/colours.hpp"
#include "client/view/contact_style.hpp"
#include "client/view/effects/entities.hpp"
#include "client/view/style.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

// How large an explosion each thing makes.
constexpr struct DestructionStyle {
    Fraction warhead_share_of_blast{1, 4};
    Interval warhead_radius{22_fx, 200_fx};
    Interval victim_radius{10_fx, 400_fx};
    Fixed unseen_victim_radius = 40_fx;
    Fixed core_scale = 2.5_fx;

    // When its core goes, a chain of explosions runs over a capital ship's hull.
    int chain_length = 48;
    std::chrono::milliseconds chain_interval = 110ms;
    Interval chain_radius{70_fx, 200_fx};
} destruction_style;

constexpr struct EffectBudgetStyle {
    std::size_t max_explosions = 256;
    Fixed hit_and_launch_range = 4500_fx;

    // With more trails than this within the range, every entity's effects are toned down.
    int trails_at_full_detail = 24;
    Fixed crowd_range = 3000_fx;
} effect_budget_style;

Fixed entity_detail(const Sight& sight, Vec3 eye) {
    constexpr std::int64_t full = effect_budget_style.trails_at_full_detail;
    const std::int64_t trails = std::ranges::count_if(sight.contacts, [eye](const Contact& contact) {
        return traits_of(contact.kind).flies && within(contact.pose.position, eye, effect_budget_style.crowd_range);
    });
    return sqrt(Fixed::ratio(full, std::max(trails, full)));
}

}  // namespace

void Effects::update(const Sight& sight, Vec3 eye, ViewTime now, std::vector<SoundEvent>& sounds) {
    constexpr std::size_t most = effect_budget_style.max_explosions;
    const bool time_passed = now != now_;
    now_ = now;

    // Events come first: a ship that has respawned at once would lose the entry that says where it died.
    for (const Event& event : sight.events) on_event(*sight.rules, event, sounds);
    std::erase_if(explosions_, [now](const Explosion& explosion) { return explosion.is_over(now); });
    if (explosions_.size() > most) explosions_.erase(explosions_.begin(), explosions_.end() - most);

    entities_.update(sight, now);
    gunfire_.update(sight, entities_, eye, now, sounds);
    if (time_passed) notice_hits_and_launches(sight, eye, sounds);
}

// What an event shows in the world. What it shows on the HUD is in hud/hud_state.cpp.
void Effects::on_event(const Rules& rules, const Event& event, std::vector<SoundEvent>& sounds) {
    switch (event.kind) {
    case EventKind::kill:
        explode_subject(rules, event);
        sounds.push_back({Sound::explosion, event.position});
        break;
    case EventKind::objective_destroyed:
        explode_subject(rules, event);
        sounds.push_back({Sound::large_explosion, event.position});
        break;
    case EventKind::detonation:
        explode_warhead(rules, event);
        sounds.push_back({Sound::detonation, event.position});
        break;
    // A hit is drawn from the victim's loss of health, which every watcher sees.
    case EventKind::gun_hit:
    case EventKind::missile_hit:
    case EventKind::collision:
    case EventKind::pickup:
    case EventKind::beacon_taken:
    case EventKind::beacon_dropped:
    case EventKind::beacon_returned:
    case EventKind::beacon_captured: break;
    }
}

void Effects::explode_warhead(const Rules& rules, const Event& event) {
    const DestructionStyle& style = destruction_style;
    const Fixed blast_radius = event.by_weapon ? (*rules.content)[event.weapon].blast_radius : 0_fx;
    explosions_.push_back({.begins = now_,
                           .pose = {event.position, {}},
                           .radius = style.warhead_radius.clamp(style.warhead_share_of_blast.of(blast_radius)),
                           .seed = random_.next()});
}

void Effects::explode_subject(const Rules& rules, const Event& event) {
    const DestructionStyle& style = destruction_style;
    Explosion explosion{
        .begins = now_, .pose = {event.position, {}}, .radius = style.unseen_victim_radius, .seed = random_.next()};
    if (const ViewEntity* const entity = entities_.find(event.subject)) {
        const Contact& victim = entity->contact;
        explosion.pose = victim.pose;
        explosion.velocity = victim.velocity;
        explosion.radius = style.victim_radius.clamp(radius_of(*rules.content, victim.kind, victim.type));
        explosion.shape = shape_of(*rules.content, victim.kind, victim.type);
        explosion.livery = livery(victim);
        if (victim.kind == ContactKind::core) {
            explosion.radius = explosion.radius * style.core_scale;
            explode_capital_ship(rules, victim.team);
        }
    }
    explosions_.push_back(explosion);
}

void Effects::explode_capital_ship(const Rules& rules, Team team) {
    const DestructionStyle& style = destruction_style;
    for (const PlacedStructure& placed : rules.terrain.structures()) {
        if (placed.team != team) continue;
        const std::span<const Vec3> faces = (*rules.content)[placed.structure->shape].close.face_centres();
        for (int i = 0; i < style.chain_length; ++i) {
            const Vec3 face = faces[random_.below(static_cast<std::uint32_t>(faces.size()))];
            explosions_.push_back({.begins = now_ + i * style.chain_interval,
                                   .pose = {clamped(to_world(face, placed.pose), world_box), {}},
                                   .radius = style.chain_radius.pick(random_),
                                   .seed = random_.next()});
        }
    }
}

void Effects::notice_hits_and_launches(const Sight& sight, Vec3 eye, std::vector<SoundEvent>& sounds) {
    for (const Contact& contact : sight.contacts) {
        const Vec3 position = contact.pose.position;
        if (!within(position, eye, effect_budget_style.hit_and_launch_range)) continue;
        ViewEntity& entity = entities_[contact.id];
        if (entity.last_hit == now_) {
            entity.hit_direction = gunfire_.stop_nearest_bolt(contact, now_).value_or(unit(eye - position));
        }
        if (entity.first_seen != now_) continue;
        if (const auto sound = style_of(contact.kind).launch_sound) sounds.push_back({*sound, position});
    }
}

void Effects::add_to(SceneBuilder& builder, const Sight& sight, EntityId hidden) const {
    const Fixed detail = entity_detail(sight, builder.scene().camera.position);
    for (const Contact& contact : sight.contacts) {
        if (contact.id != hidden) add_entity(builder, entities_[contact.id], now_, detail);
    }
    gunfire_.add_to(builder, now_);
    add_explosions(builder, explosions_, now_);
}

Fixed Effects::blast_at(Vec3 point) const {
    Fixed strongest;
    for (const Explosion& explosion : explosions_) strongest = std::max(strongest, explosion.blast_at(point, now_));
    return strongest;
}

}  // namespace farplane
