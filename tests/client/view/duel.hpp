#pragma once

#include <chrono>
#include <set>
#include <string>
#include <vector>

#include "client/view/easing.hpp"
#include "client/view/view.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::view {

using namespace std::chrono_literals;

inline constexpr auto tick = std::chrono::duration_cast<ViewTime>(Ticks(1));
inline constexpr auto enemy = static_cast<EntityId>(1);
inline constexpr render::Size default_size{960, 540};

inline int pixels_apart(const render::Framebuffer& a, const render::Framebuffer& b, render::Rect area) {
    int count = 0;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) count += a.at({x, y}) != b.at({x, y});
    }
    return count;
}

inline int pixels_apart(const render::Framebuffer& a, const render::Framebuffer& b) {
    return pixels_apart(a, b, a.bounds());
}

// A red pilot in empty space, facing a blue fighter. The test moves them itself.
struct Duel {
    explicit Duel(sim::ModeId mode = built_in_mode::teams) : rules(built_in_rules({.mode = mode})) {
        rules.terrain = {};
        sight.round = {.phase = sim::Phase::playing, .phase_ends = Tick{} + 5min, .score_limit = 20};
        sight.own = sight::OwnShip{.status = {.alive = true, .team = Team::red, .hull = 1_fx, .shield = 1_fx}};
        sight.contacts = {{.id = enemy, .team = Team::blue, .pose = {{150_fx, 60_fx, 500_fx}, {}}, .hull = 1_fx}};
        step();
    }

    void step(ViewTime elapsed = tick) {
        view.update(sight, {elapsed, elapsed}, settings, controls);
        sight.events.clear();
        for (const SoundEvent& sound_event : view.sound_events()) heard.insert(sound_event.sound);
    }

    void run(ViewTime time, int frames_per_second = 60) {
        const ViewTime frame = ViewTime(1s) / frames_per_second;
        for (; time > frame; time -= frame) step(frame);
        step(time);
    }

    render::Framebuffer picture(render::Size size = default_size) {
        render::Framebuffer frame(size);
        view.draw(sight, settings, overlay, frame);
        return frame;
    }

    Transcript transcript(render::Size size = default_size) {
        Transcript written;
        overlay.transcript = &written;
        picture(size);
        overlay.transcript = nullptr;
        return written;
    }

    // All the text on the HUD.
    std::vector<std::string> words(render::Size size = default_size) {
        std::vector<std::string> texts;
        for (const TranscriptEntry& entry : transcript(size)) texts.push_back(entry.text);
        return texts;
    }

    void set_respawn_delay(Ticks delay) {
        const auto content = std::make_shared<sim::Content>(*rules.content);
        content->tuning.respawn.delay = delay;
        rules.content = content;
    }

    void kill(EntityId killer, EntityId victim) {
        sight.events.push_back({.kind = sim::EventKind::kill, .actor = killer, .subject = victim, .by_weapon = true});
        std::erase_if(sight.contacts, [victim](const sight::Contact& contact) { return contact.id == victim; });
        if (victim == EntityId{}) sight.own->status = {.team = Team::red, .respawn_in = 3s, .attacker = killer};
        step();
    }

    sim::Rules rules;
    sight::Roster roster{{.name = "Ann", .seat = sight::SeatState::human, .team = Team::red},
                         {.name = "Bo", .seat = sight::SeatState::ai, .team = Team::blue}};
    sight::Sight sight{.rules = &rules, .roster = &roster};
    ViewSettings settings;
    CameraControls controls;
    Overlay overlay;
    View view{render::Font()};
    std::multiset<audio::Sound> heard;
};

}  // namespace farplane::view
