#include "client/ui/match/wing_controls.hpp"

#include <algorithm>
#include <utility>

#include "client/view/hud/wording.hpp"
#include "client/view/targeting.hpp"
#include "shared/sight/calls.hpp"
#include "shared/sight/objectives.hpp"
#include "shared/sim/physics/flight.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::ui {
namespace {

constexpr Angle marking_cone = 5_deg;
// A mark on nothing is this far ahead, unless there is terrain in the way.
constexpr Fixed open_space_range = 4000_fx;

struct UnderCrosshair {
    EntityId entity = EntityId::none;
    const sim::Objective* objective = nullptr;
    Vec3 position;
};

Vec3 place_ahead(const sight::Sight& sight) {
    const Pose& own = sight.own->pose;
    const Vec3 far_end = clamped(own.position + forward_of(own.orientation) * open_space_range, sim::world_box);
    const std::optional<mesh::Hit> hit = sight.rules->terrain.trace(own.position, far_end);
    return hit ? lerp(own.position, far_end, hit->fraction) : far_end;
}

bool is_worth_marking(const sight::Sight& sight, const sight::Contact& contact) {
    // In a large battle some far ship is always near the crosshair.
    constexpr Fixed ships_within = 6000_fx;
    if (sim::is_objective(contact.kind)) return true;
    const bool is_for_taking = contact.kind == sim::ContactKind::pickup;
    return (is_for_taking || view::is_hostile(contact, sight.own->status.team)) &&
           within(contact.pose.position, sight.own->pose.position, ships_within);
}

// What is at the least angle from the nose. An objective wins a tie with its own entity.
UnderCrosshair under_crosshair(const sight::Sight& sight) {
    UnderCrosshair best{.position = place_ahead(sight)};
    Angle least = marking_cone;
    const auto consider = [&](const UnderCrosshair& candidate) {
        const Angle off_nose = acos(unit(to_local(candidate.position, sight.own->pose)).z);
        if (least <= off_nose) return;
        least = off_nose;
        best = candidate;
    };
    for (const sim::Objective* objective : possible_orders(sight)) {
        const sight::Goal goal = *sight::goal_of(sight, *objective);
        const bool is_shown = !objective->label.empty();
        if (is_shown) consider({goal.contact != nullptr ? goal.contact->id : EntityId::none, objective, goal.position});
    }
    for (const sight::Contact& contact : sight.contacts) {
        if (is_worth_marking(sight, contact)) consider({contact.id, nullptr, contact.pose.position});
    }
    return best;
}

void mark(CurrentMatch& match) {
    const sight::Sight& sight = match.sight;
    const UnderCrosshair found = under_crosshair(sight);
    if (found.objective == nullptr || !sight.wing.is_led_by(sight.own->id)) {
        match.calls_to_send.push_back(
            {.kind = sim::CallKind::mark, .subject = found.entity, .position = found.position});
        return;
    }
    const bool takes_it_back = sight.wing.overruled && found.objective->id == sight.own->status.order;
    match.order_to_send = takes_it_back ? sim::ObjectiveId::none : found.objective->id;
}

audio::Sound cue_for(sim::CallKind kind) {
    switch (kind) {
    case sim::CallKind::mark: return audio::Sound::radio_mark;
    case sim::CallKind::attack:
    case sim::CallKind::form_up:
    case sim::CallKind::order: return audio::Sound::radio_order;
    case sim::CallKind::cover:
    case sim::CallKind::repair: return audio::Sound::radio_help;
    case sim::CallKind::roger:
    case sim::CallKind::unable: break;
    }
    return audio::Sound::radio_answer;
}

}  // namespace

std::vector<const sim::Objective*> possible_orders(const sight::Sight& sight) {
    std::vector<const sim::Objective*> orders;
    for (const sim::Objective& objective : sight.objectives) {
        if (sim::may_be_ordered(objective, sight.own->status.team) && sight::goal_of(sight, objective))
            orders.push_back(&objective);
    }
    return orders;
}

bool make_call(CurrentMatch& match, sim::CallKind kind) {
    const sight::Sight& sight = match.sight;
    if (!sight.own || !sight.own->status.alive || sight.wing.members.empty()) return false;

    if (kind == sim::CallKind::mark) {
        mark(match);
    } else if (kind == sim::CallKind::attack) {
        const sight::Contact* const target = sight::find_contact(sight, sight.own->input.target);
        if (target == nullptr || !view::is_hostile(*target, sight.own->status.team)) return false;
        match.calls_to_send.push_back({.kind = kind, .subject = target->id});
    } else {
        match.calls_to_send.push_back({.kind = kind});
    }
    return true;
}

// People come first, since they are whom a player wants to be with.
void cycle_spawn_mate(CurrentMatch& match, int direction) {
    const sight::Sight& sight = match.sight;
    std::vector<std::optional<ShipId>> choices;
    for (const sight::WingMember& member : sight.wing.members) {
        if (member.id != sight.own->id) choices.emplace_back(member.id);
    }
    std::ranges::stable_partition(choices, [&](std::optional<ShipId> mate) {
        const sight::RosterEntry* const pilot = view::pilot_of(sight, entity_of(*mate));
        return pilot != nullptr && pilot->seat == sight::SeatState::human;
    });
    choices.emplace_back();

    const auto count = std::ssize(choices);
    const auto current = std::min(std::ranges::find(choices, match.spawn_choice.mate) - choices.begin(), count - 1);
    match.spawn_choice.mate = choices[static_cast<std::size_t>((current + count + direction) % count)];
}

void CallListener::update(const CurrentMatch& match, bool hears_others, audio::Mixer& mixer) {
    const sight::Sight& sight = match.sight;
    const std::vector<sim::Call> before = std::exchange(heard_, {});
    for (const sim::Call& call : sight.calls) {
        if (!sight::standing_call(sight, call)) continue;
        const bool is_muted = !hears_others || match.muted.contains(view::name_of(sight, entity_of(call.caller)));
        if (is_muted && call.caller != sight.own->id) continue;

        heard_.push_back(call);
        // A far subject can drop out of sight and come back, which must not sound again.
        const bool is_new = sight.tick - call.tick < std::chrono::seconds(2) && std::ranges::count(before, call) == 0;
        if (is_new) mixer.play(cue_for(call.kind));
    }
}

}  // namespace farplane::ui
