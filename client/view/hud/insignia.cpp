#include "client/view/hud/insignia.hpp"

namespace farplane::view {
namespace {

constexpr struct InsigniaStyle {
    Insignia own{ink::white, Emblem::triangle};
    Insignia wing{ink::wing, Emblem::ring};
    Insignia ally{ink::ally, Emblem::chevron};
    Insignia foe{ink::foe, Emblem::diamond};

    Insignia red_team{render::palette_index(mesh::Ramp::red, 14), Emblem::diamond};
    Insignia blue_team{render::palette_index(mesh::Ramp::blue, 15), Emblem::square};
    Insignia no_team{render::palette_index(mesh::Ramp::fire, 12), Emblem::triangle};
} insignia_style;

}  // namespace

Insignia insignia_of(sight::Relation relation) {
    switch (relation) {
    case sight::Relation::own: return insignia_style.own;
    case sight::Relation::wing: return insignia_style.wing;
    case sight::Relation::ally: return insignia_style.ally;
    case sight::Relation::foe: return insignia_style.foe;
    case sight::Relation::neutral: break;
    }
    return neutral_insignia;
}

Insignia insignia_of(const sight::Sight& sight, const sight::Contact& contact) {
    return insignia_of(sight, contact.id, contact.team);
}

Insignia insignia_of(const sight::Sight& sight, EntityId id, Team team) {
    if (sight.own) return insignia_of(sight::relation_of(sight, id, team));
    return team == Team::none ? insignia_style.no_team : insignia_of(sight, team);
}

Insignia insignia_of(const sight::Sight& sight, Team team) {
    if (team == Team::none) return neutral_insignia;
    if (sight.own) return team == sight.own->status.team ? insignia_style.ally : insignia_style.foe;
    return team == Team::red ? insignia_style.red_team : insignia_style.blue_team;
}

}  // namespace farplane::view
