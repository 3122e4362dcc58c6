#include "client/view/camera/kill_cam.hpp"

#include "client/view/camera/framing.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

// The wait to respawn has three parts: the victim watches their own explosion, the playback runs up to the kill, and it
// lingers on the kill. The lead-up takes whatever the other two leave of the wait that the rules set.
constexpr struct KillCamStyle {
    std::chrono::milliseconds delay = 700ms;
    std::chrono::milliseconds longest_lead_up = 4s;
    std::chrono::milliseconds linger = 600ms;
    std::chrono::milliseconds keyframe_interval = 25ms;
    std::chrono::milliseconds turn_half_life = 120ms;
    Fixed recorded_range = 4000_fx;
} kill_cam_style;

ViewTime lead_up(const sim::Rules& rules) {
    const KillCamStyle& style = kill_cam_style;
    const auto wait = std::chrono::duration_cast<ViewTime>(rules.tuning().respawn.delay);
    return std::clamp<ViewTime>(wait - style.delay - style.linger, 0s, style.longest_lead_up);
}

// The time that a playback shows at `now`.
ViewTime playback_time(const sim::Rules& rules, ViewTime now) { return now - kill_cam_style.delay - lead_up(rules); }

// The contacts of `before`, moved a share of the way to where they are in `after`.
void interpolate(const sight::Sight& before, const sight::Sight& after, Fixed share, std::vector<sight::Contact>& out) {
    out = before.contacts;
    for (sight::Contact& contact : out) {
        const sight::Contact* const next = sight::find_contact(after, contact.id);
        if (!next || next->life != contact.life) continue;
        contact.pose = {lerp(contact.pose.position, next->pose.position, share),
                        nlerp(contact.pose.orientation, next->pose.orientation, share)};
    }
}

}  // namespace

void KillCam::update(const sight::Sight& sight, ViewTime now, std::vector<SoundEvent>& sounds) {
    const sim::ShipStatus& own = sight.own->status;
    if (own.alive) {
        died_.reset();
        playback_.reset();
    } else if (!died_) {
        died_ = now;
    }
    record(sight, now);
    if (!died_ || now < *died_ + kill_cam_style.delay) return;

    if (playback_) {
        play(sight, playback_time(*sight.rules, now), sounds);
        return;
    }
    // It begins only if the wait leaves time for it, and both ships are there to be seen.
    if (lead_up(*sight.rules) == 0s) return;
    const sight::Sight& first = keyframes_.front().sight;
    const sight::Contact* const killer = sight::find_contact(first, own.attacker);
    const sight::Contact* const victim = sight::find_contact(first, entity_of(sight.own->id));
    if (!killer || !victim || killer == victim) return;
    killer_is_mounted_ = killer->kind != sim::ContactKind::ship;
    const Vec3 line_of_fire = victim->pose.position - killer->pose.position;
    heading_ = Quat::looking(killer_is_mounted_ ? -line_of_fire : line_of_fire, basis_of(killer->pose.orientation).up);
    played_ = std::max(keyframes_.front().time, playback_time(*sight.rules, now));
    playback_.emplace();
    play(sight, played_, sounds);
}

void KillCam::record(const sight::Sight& sight, ViewTime now) {
    const bool is_due = keyframes_.empty() || now - keyframes_.back().time >= kill_cam_style.keyframe_interval;
    if (is_due || !sight.events.empty()) {
        sight::Sight& recorded = keyframes_.emplace_back(now).sight;
        recorded.events = sight.events;
        std::ranges::copy_if(
            sight.contacts, std::back_inserter(recorded.contacts), [&sight](const sight::Contact& contact) {
                return within(contact.pose.position, sight.own->pose.position, kill_cam_style.recorded_range);
            });
    }
    // Keeps the last keyframe that the playback has reached, to interpolate from, and all after it.
    const ViewTime needed_from = playback_ ? played_ : playback_time(*sight.rules, now);
    while (keyframes_.size() > 1 && keyframes_[1].time <= needed_from) keyframes_.pop_front();
}

void KillCam::play(const sight::Sight& live, ViewTime then, std::vector<SoundEvent>& sounds) {
    then = std::max(then, played_);
    sight::Sight& sight = playback_->sight;
    sight.rules = live.rules;
    sight.events.clear();
    std::size_t current = 0;
    for (std::size_t i = 0; i < keyframes_.size() && keyframes_[i].time <= then; ++i) {
        current = i;
        if (keyframes_[i].time > played_)
            std::ranges::copy(keyframes_[i].sight.events, std::back_inserter(sight.events));
    }
    const Keyframe& before = keyframes_[current];
    const Keyframe& after = keyframes_[std::min(current + 1, keyframes_.size() - 1)];
    const Fixed share = inverse_lerp(seconds(then - before.time), 0_fx, seconds(after.time - before.time));
    interpolate(before.sight, after.sight, share, sight.contacts);

    aim(live, then - played_);
    playback_->effects.update(sight, playback_->camera.pose.position, then, sounds);
    played_ = then;
}

void KillCam::aim(const sight::Sight& live, std::chrono::nanoseconds elapsed) {
    CameraState& camera = playback_->camera;
    camera.subject = live.own->status.attacker;
    if (const sight::Contact* const killer = sight::find_contact(playback_->sight, camera.subject)) {
        killer_ = {killer->pose.position, sim::radius_of(*live.rules->content, killer->kind, killer->type)};
        camera.velocity = killer->velocity;
    }
    if (const sight::Contact* const victim = sight::find_contact(playback_->sight, entity_of(live.own->id))) {
        victim_ = {victim->pose.position, sim::radius_of(*live.rules->content, victim->kind, victim->type)};
    }
    const Sphere& followed = killer_is_mounted_ ? victim_ : killer_;
    const Sphere& faced = killer_is_mounted_ ? killer_ : victim_;
    const Quat wanted = Quat::looking(faced.centre - followed.centre, basis_of(heading_).up);
    heading_ = nlerp(heading_, wanted, damping(elapsed, kill_cam_style.turn_half_life));
    camera.pose = over_shoulder(Obstacles(playback_->sight), followed, heading_);
}

}  // namespace farplane::view
