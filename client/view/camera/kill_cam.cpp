#include "client/view/camera/kill_cam.hpp"

#include "shared/sim/rules.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

// The victim sees their own end first. The playback then reaches it with half a second to spare before they respawn.
constexpr auto delay = 700ms;
constexpr auto lead_up = 1700ms;

constexpr auto between_stills = 25ms;
constexpr Fixed recorded_range = 4000_fx;

// The contacts of `before`, moved a share of the way to where they are in `after`.
void interpolate(const Sight& before, const Sight& after, Fixed share, std::vector<Contact>& out) {
    out = before.contacts;
    for (Contact& contact : out) {
        const Contact* const next = find_contact(after, contact.id);
        if (!next || next->life != contact.life) continue;
        contact.pose = {lerp(contact.pose.position, next->pose.position, share),
                        nlerp(contact.pose.orientation, next->pose.orientation, share)};
    }
}

}  // namespace

void KillCam::update(const Sight& sight, Moment now, std::vector<Cue>& cues) {
    const Condition& own = sight.own->condition;
    if (own.alive) {
        died_.reset();
        playback_.reset();
    } else if (!died_) {
        died_ = now;
    }
    record(sight, now);
    if (!died_ || now < *died_ + delay) return;

    if (playback_) {
        play(sight, now - delay - lead_up, cues);
        return;
    }
    // It begins only if both ships are there to be seen.
    const Sight& first = stills_.front().sight;
    const Contact* const killer = find_contact(first, own.attacker);
    const Contact* const victim = find_contact(first, entity_of(sight.own->id));
    if (!killer || !victim || killer == victim) return;
    heading_ = Quat::looking(victim->pose.position - killer->pose.position, basis_of(killer->pose.orientation).up);
    played_ = std::max(stills_.front().taken, now - delay - lead_up);
    playback_.emplace();
    play(sight, played_, cues);
}

void KillCam::record(const Sight& sight, Moment now) {
    if (stills_.empty() || now - stills_.back().taken >= between_stills || !sight.events.empty()) {
        Sight& still = stills_.emplace_back(now).sight;
        still.events = sight.events;
        std::ranges::copy_if(sight.contacts, std::back_inserter(still.contacts), [&sight](const Contact& contact) {
            return within(contact.pose.position, sight.own->pose.position, recorded_range);
        });
    }
    // The playback has not yet taken the events of any but the first.
    const Moment needed_from = playback_ ? played_ : now - delay - lead_up;
    while (stills_.size() > 1 && stills_[1].taken <= needed_from) stills_.pop_front();
}

void KillCam::play(const Sight& live, Moment then, std::vector<Cue>& cues) {
    then = std::max(then, played_);
    Sight& sight = playback_->sight;
    sight.rules = live.rules;
    sight.events.clear();
    std::size_t current = 0;
    for (std::size_t i = 0; i < stills_.size() && stills_[i].taken <= then; ++i) {
        current = i;
        if (stills_[i].taken > played_) std::ranges::copy(stills_[i].sight.events, std::back_inserter(sight.events));
    }
    const Still& before = stills_[current];
    const Still& after = stills_[std::min(current + 1, stills_.size() - 1)];
    const Fixed share = progress(seconds(then - before.taken), 0_fx, seconds(after.taken - before.taken));
    interpolate(before.sight, after.sight, share, sight.contacts);

    aim(live, then - played_);
    playback_->effects.update(sight, playback_->vantage.pose.position, then, cues);
    played_ = then;
}

void KillCam::aim(const Sight& live, std::chrono::nanoseconds elapsed) {
    Vantage& vantage = playback_->vantage;
    vantage.subject = live.own->condition.attacker;
    if (const Contact* const killer = find_contact(playback_->sight, vantage.subject)) {
        killer_ = {killer->pose.position, radius_of(*live.rules->content, killer->kind, killer->type)};
        vantage.velocity = killer->velocity;
    }
    if (const Contact* const victim = find_contact(playback_->sight, entity_of(live.own->id))) {
        victim_ = victim->pose.position;
    }
    heading_ = nlerp(heading_, Quat::looking(victim_ - killer_.centre, basis_of(heading_).up), settled(elapsed, 120ms));
    vantage.pose = over_shoulder(live.rules->terrain, killer_, heading_);
}

}  // namespace farplane
