#include "client/view/hud/news.hpp"

#include <fmt/core.h>

#include "client/view/hud/wording.hpp"
#include "shared/sim/rules.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

constexpr std::size_t kept_reports = 6;
constexpr Fixed wound_earshot = 80_fx;

template <typename Item>
void keep(std::deque<Item>& items, Item item) {
    items.push_back(std::move(item));
    if (items.size() > kept_reports) items.pop_front();
}

class Reporter {
public:
    Reporter(News& news, const Sight& sight, const SeenTracks& tracks, Moment now, std::vector<Cue>& cues)
        : news_(news), sight_(sight), tracks_(tracks), now_(now), cues_(cues) {}

    void report() {
        if (sight_.own) own_changes(sight_.own->condition);
        if (news_.phase != sight_.round.phase) new_phase();
        for (const Event& event : sight_.events) happening(event);
    }

private:
    [[nodiscard]] bool is_own(EntityId id) const { return sight_.own && id == entity_of(sight_.own->id); }
    [[nodiscard]] Team own_team() const { return sight_.own ? sight_.own->condition.team : Team::none; }
    void sound(Sound which) { cues_.push_back({which, std::nullopt}); }

    [[nodiscard]] Party party(EntityId id) const {
        if (id == EntityId::none) return {};
        if (const RosterEntry* const pilot = pilot_of(sight_, id)) return {pilot->name, pilot->team, is_own(id)};
        const Track* const track = tracks_.find(id);
        if (track && !ship_of(id)) return {std::string(kind_name(track->contact.kind)), track->contact.team};
        return {name_of(sight_, id), track ? track->contact.team : Team::none, is_own(id)};
    }

    void own_changes(const Condition& condition) {
        if (condition.alive && (!news_.condition.alive || condition.life != news_.condition.life)) {
            news_.own_death.reset();
            news_.wounds.clear();
            sound(Sound::spawn);
        }
        if (condition.lock == 1_fx && news_.condition.lock < 1_fx) sound(Sound::lock_gained);
        news_.condition = condition;
    }

    void new_phase() {
        const RoundStatus& round = sight_.round;
        news_.phase = round.phase;
        if (round.phase == Phase::playing) {
            news_.headline = {now_, std::string(sight_.rules->mode().goal)};
            sound(Sound::good_news);
        } else if (round.phase == Phase::results) {
            const bool won = is_own(round.winner) || are_allies(round.winning_team, own_team());
            sound(won || !sight_.own ? Sound::good_news : Sound::bad_news);
        }
    }

    void happening(const Event& event) {
        const Party actor = party(event.actor);
        const Party subject = party(event.subject);
        const std::string thing = fmt::format("{}'s {}", team_name(subject.team), folded(subject.name));
        switch (event.kind) {
        case EventKind::gun_hit:
        case EventKind::missile_hit: hit(event); break;
        case EventKind::collision:
            if (actor.is_own || subject.is_own) wound(event, Sound::collision);
            break;
        case EventKind::pickup:
            if (actor.is_own || subject.is_own) sound(Sound::pickup);
            break;
        case EventKind::kill: kill(event, actor, subject); break;
        case EventKind::detonation: break;
        case EventKind::beacon_taken: announce(subject.team, false, fmt::format("{} has {}", actor.name, thing)); break;
        case EventKind::beacon_dropped: announce(subject.team, true, fmt::format("{} is adrift", thing)); break;
        case EventKind::beacon_returned: announce(subject.team, true, fmt::format("{} is home again", thing)); break;
        case EventKind::beacon_captured:
            announce(subject.team, false, fmt::format("{} captured {}", actor.name, thing));
            break;
        case EventKind::objective_destroyed:
            announce(subject.team, false, fmt::format("{} is destroyed", thing));
            break;
        }
    }

    void hit(const Event& event) {
        if (is_own(event.subject)) {
            wound(event, event.shielded ? Sound::shield_hit : Sound::hull_hit);
        } else if (is_own(event.actor)) {
            news_.hit_landed = now_;
            news_.hit_was_shielded = event.shielded;
            sound(Sound::hit_confirmed);
        }
    }

    void wound(const Event& event, Sound cue) {
        const Contact* const attacker = event.kind == EventKind::gun_hit ? find_contact(sight_, event.actor) : nullptr;
        const Vec3 from = attacker ? attacker->pose.position : event.position;
        keep(news_.wounds, {now_, from, event.shielded});
        // It sounds on the own hull, however far off the attacker is.
        const Vec3 own = sight_.own->pose.position;
        cues_.push_back({cue, own + limit_length(from - own, wound_earshot)});
    }

    void kill(const Event& event, const Party& killer, const Party& victim) {
        const KillReport report{now_, event.actor == event.subject ? Party{} : killer, victim,
                                event.by_weapon ? (*sight_.rules->content)[event.weapon].title : "Collision"};
        if (victim.is_own) {
            news_.own_death = report;
        } else if (killer.is_own) {
            news_.own_kill = report;
            sound(Sound::kill_confirmed);
        }
        if (ship_of(event.subject)) keep(news_.kills, report);
    }

    // News of one team's beacon or objective, which is good or bad for that team.
    void announce(Team owner, bool good_for_owner, std::string text) {
        const Team gainer = good_for_owner ? owner : owner == Team::red ? Team::blue : Team::red;
        news_.headline = {now_, std::move(text), gainer};
        sound(!sight_.own || gainer == own_team() ? Sound::good_news : Sound::bad_news);
    }

    News& news_;
    const Sight& sight_;
    const SeenTracks& tracks_;
    Moment now_;
    std::vector<Cue>& cues_;
};

}  // namespace

void gather_news(News& news, const Sight& sight, const SeenTracks& tracks, Moment now, std::vector<Cue>& cues) {
    Reporter(news, sight, tracks, now, cues).report();
}

}  // namespace farplane
