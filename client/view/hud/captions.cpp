#include "client/view/hud/captions.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "client/view/hud/text_column.hpp"

// Captions stack up from above the weapons' gauges, each with an arrow toward its sound.

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

constexpr struct CaptionStyle {
    std::chrono::milliseconds shown_for = 2500ms;
    PerLayout rows{5, 2};
    PerLayout gap{16, 4};  // above the instruments

    // A sound from this near the own ship is taken to be its own.
    Fixed own_range = 100_fx;
} caption_style;

enum class CaptionKind : std::uint8_t {
    cue,     // on the radio, or a warning: it has a row before any other
    own,     // something happened to the own ship
    nearby,  // it is captioned within its range, unless the own ship made it
};

struct CaptionRule {
    audio::Sound sound;
    std::string_view text;
    CaptionKind kind;
    Fixed range{};  // of a nearby one
};

// A sound that is not here has no caption.
constexpr std::array caption_rules{
    CaptionRule{audio::Sound::missile_warning, "Missile warning", CaptionKind::cue},
    CaptionRule{audio::Sound::lock_warning, "Lock warning", CaptionKind::cue},
    CaptionRule{audio::Sound::radio_order, "Radio: new order", CaptionKind::cue},
    CaptionRule{audio::Sound::radio_mark, "Radio: target marked", CaptionKind::cue},
    CaptionRule{audio::Sound::radio_help, "Radio: call for help", CaptionKind::cue},
    CaptionRule{audio::Sound::radio_answer, "Radio: acknowledged", CaptionKind::cue},
    CaptionRule{audio::Sound::good_news, "Radio: good news", CaptionKind::cue},
    CaptionRule{audio::Sound::bad_news, "Radio: bad news", CaptionKind::cue},
    CaptionRule{audio::Sound::chat, "Radio: message", CaptionKind::cue},
    CaptionRule{audio::Sound::lock_gained, "Lock tone", CaptionKind::own},
    CaptionRule{audio::Sound::shield_hit, "Shield hit", CaptionKind::own},
    CaptionRule{audio::Sound::hull_hit, "Hull hit", CaptionKind::own},
    CaptionRule{audio::Sound::collision, "Collision", CaptionKind::own},
    CaptionRule{audio::Sound::pickup, "Pickup", CaptionKind::own},
    CaptionRule{audio::Sound::repaired, "Repair", CaptionKind::own},
    CaptionRule{audio::Sound::large_explosion, "Huge explosion", CaptionKind::nearby, 16000_fx},
    CaptionRule{audio::Sound::explosion, "Explosion", CaptionKind::nearby, 1200_fx},
    CaptionRule{audio::Sound::launch, "Missile launch", CaptionKind::nearby, 1200_fx},
    CaptionRule{audio::Sound::mine_laid, "Mine laid", CaptionKind::nearby, 1200_fx},
    CaptionRule{audio::Sound::light_shot, "Gunfire", CaptionKind::nearby, 600_fx},
    CaptionRule{audio::Sound::heavy_shot, "Gunfire", CaptionKind::nearby, 600_fx},
    CaptionRule{audio::Sound::scatter_shot, "Gunfire", CaptionKind::nearby, 600_fx},
    CaptionRule{audio::Sound::drain_shot, "Gunfire", CaptionKind::nearby, 600_fx},
    CaptionRule{audio::Sound::beam_shot, "Gunfire", CaptionKind::nearby, 600_fx},
};

// The warnings beep for as long as their cause lasts, and are not events.
std::optional<SoundEvent> lasting_warning(const sight::Sight& sight) {
    if (!sight.own || !sight.own->status.alive) return std::nullopt;
    const sim::ShipStatus& status = sight.own->status;
    if (status.incoming_missile != EntityId::none) {
        const sight::Contact* const missile = sight::find_contact(sight, status.incoming_missile);
        return SoundEvent{audio::Sound::missile_warning,
                          missile ? std::optional(missile->pose.position) : std::nullopt};
    }
    if (status.being_locked) return SoundEvent{audio::Sound::lock_warning, std::nullopt};
    return std::nullopt;
}

// As on the radar, up is ahead and down is behind.
std::string_view arrow_toward(const Hud& hud, Vec3 position) {
    const Vec3 toward = unit(to_local(position, hud.is_flying() ? hud.sight.own->pose : hud.camera.pose));
    if (abs(toward.x) > abs(toward.z)) return toward.x < 0_fx ? " ←" : " →";
    return toward.z < 0_fx ? " ↓" : " ↑";
}

}  // namespace

void Captions::update(const sight::Sight& sight, std::span<const SoundEvent> sounds, Vec3 listener, ViewTime now) {
    std::erase_if(showing_, [now](const Caption& caption) { return now - caption.heard > caption_style.shown_for; });
    const auto hear = [&](const SoundEvent& event) {
        const auto rule = std::ranges::find(caption_rules, event.sound, &CaptionRule::sound);
        if (rule == caption_rules.end()) return;
        if (rule->kind == CaptionKind::nearby && event.position) {
            const bool is_own = sight.own && within(*event.position, sight.own->pose.position, caption_style.own_range);
            if (is_own || !within(*event.position, listener, rule->range)) return;
        }
        add({rule->text, rule->kind == CaptionKind::cue, event.position, now});
    };
    if (const std::optional<SoundEvent> warning = lasting_warning(sight)) hear(*warning);
    for (const SoundEvent& event : sounds) hear(event);
}

void Captions::add(const Caption& caption) {
    const auto same = std::ranges::find(showing_, caption.text, &Caption::text);
    if (same == showing_.end()) {
        showing_.push_back(caption);
    } else {
        *same = caption;
    }
}

void draw_captions(const Hud& hud) {
    const std::span<const Caption> showing = hud.state.captions.showing();
    const render::Point foot{hud.area.right(), hud.instruments_top() - hud.pick(caption_style.gap)};
    TextColumn column(hud, foot, render::Align::right, Direction::up);
    int rows_left = hud.pick(caption_style.rows);
    for (const bool urgent : {true, false}) {
        for (const Caption& caption : showing) {
            if (caption.is_urgent != urgent || rows_left-- <= 0) continue;
            const std::string text = "[" + std::string(caption.text) + "]";
            column.add({TextRun{text, urgent ? ink::notice : ink::text},
                        TextRun{caption.position ? arrow_toward(hud, *caption.position) : "", ink::white}});
        }
    }
}

}  // namespace farplane::view
