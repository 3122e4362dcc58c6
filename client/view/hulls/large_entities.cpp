#include "client/view/hulls/large_entities.hpp"

#include "client/view/colours.hpp"
#include "client/view/contact_style.hpp"
#include "client/view/hulls/fire.hpp"
#include "client/view/hulls/hull_details.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::view {
namespace {

constexpr struct LargeEntityStyle {
    Fixed hit_scatter = 0.5_fx;  // so that fire from one side does not open one breach again and again
    Fixed extra_light = 0.08_fx;
    std::size_t most_breakups = 16;
} large_entity_style;

}  // namespace

const sim::Shape* large_shape_of(const sim::Content& content, const sight::Contact& contact) {
    const sim::Shape* const shape = sim::shape_of(content, contact.kind, contact.type);
    if (!shape || !is_large(*shape)) return nullptr;
    const bool is_fitting = contact.kind == sim::ContactKind::turret || contact.kind == sim::ContactKind::generator;
    return is_fitting || style_of(contact.kind).spins ? nullptr : shape;
}

Fixed hull_fire_strength(std::size_t number, Fixed hull) {
    const Fixed fires = (1_fx - hull) * static_cast<int>(max_hull_fires + 1);
    return std::clamp(fires - Fixed::from_int(static_cast<int>(number) + 1), 0_fx, 1_fx);
}

void LargeEntities::update(const sight::Sight& sight, const ViewEntities& entities, ViewTime now) {
    const LargeEntityStyle& style = large_entity_style;
    std::erase_if(breakups_, [now](const Breakup& breakup) { return breakup.is_over(now); });
    while (breakups_.size() > style.most_breakups) breakups_.erase(breakups_.begin());
    std::erase_if(in_sight_, [&sight](const auto& entry) {
        const sight::Contact* const contact = sight::find_contact(sight, entry.first);
        return !contact || large_shape_of(*sight.rules->content, *contact) != entry.second.shape;
    });
    for (const sight::Contact& contact : sight.contacts) {
        const sim::Shape* const shape = large_shape_of(*sight.rules->content, contact);
        if (!shape) continue;
        std::vector<Breach>& breaches = in_sight_.try_emplace(contact.id, Damage{shape}).first->second.breaches;
        while (!breaches.empty() && hull_fire_strength(breaches.size() - 1, contact.hull) == 0_fx) breaches.pop_back();
        while (breaches.size() < max_hull_fires && hull_fire_strength(breaches.size(), contact.hull) > 0_fx) {
            const Vec3 hit = unrotate(entities[contact.id].hit_direction, contact.pose.orientation);
            breaches.push_back(breach_toward(shape->close, unit(hit + random_.direction() * style.hit_scatter)));
        }
    }
}

void LargeEntities::add_to(SceneBuilder& builder, const ViewEntities& entities, EntityId hidden, ViewTime now) const {
    for (const auto& [id, damage] : in_sight_) {
        if (id == hidden) continue;
        const sight::Contact& contact = entities[id].contact;
        const render::Object like{.transform = Matrix::placing(contact.pose),
                                  .team_ramp = livery(contact),
                                  .glow = style_of(contact.kind).panel_glow,
                                  .extra_light = large_entity_style.extra_light,
                                  .opacity = contact.presence,
                                  .faceted = true};
        add_hull_details(builder, builder.large_hull(*damage.shape), like, now);
        for (std::size_t i = 0; i < damage.breaches.size(); ++i) {
            add_fire(builder, damage.breaches[i], contact.pose, hull_fire_strength(i, contact.hull), now);
        }
    }
    for (const Breakup& breakup : breakups_) add_breakup(builder, breakup, now);
}

}  // namespace farplane::view
