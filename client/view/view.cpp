#include "client/view/view.hpp"

#include <optional>

#include "client/view/camera/finale.hpp"
#include "client/view/camera/kill_cam.hpp"
#include "client/view/camera/pilot_rig.hpp"
#include "client/view/camera/spectator_rig.hpp"
#include "client/view/cockpit.hpp"
#include "client/view/colours.hpp"
#include "client/view/effects/dust.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/scenery.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr Fixed earshot = 5000_fx;

// What is forgotten at a seek, and at a new round.
struct Story {
    Effects effects;
    KillCam kill_cam;
    News news;
    PilotRig pilot_rig;
};

// How hard the own ship was lately hit, from 0 to 1.
Fixed pain(const News& news, Moment now) {
    if (news.wounds.empty()) return {};
    const Wound& wound = news.wounds.back();
    return progress(seconds(now - wound.when), 0.25_fx, 0_fx) * (wound.shielded ? 0.4_fx : 1_fx);
}

Quat shaken(Quat orientation, Fixed strength, Moment now) {
    const Angle most = 0.55_deg * strength;
    return turned(orientation, {most * wave(now, 113ms), most * wave(now, 149ms), most * wave(now, 181ms) * 2});
}

}  // namespace

struct View::Parts {
    Font font;
    Cockpit cockpit;
    std::optional<ViewStage> stage;
    std::optional<Scenery> scenery;
    RoundSetup setup;  // that the scenery is for

    Moment now{};
    Story story;
    SpectatorRig spectator_rig;
    Orbit map{.heading = 70_deg, .elevation = 50_deg};

    // Of the last update.
    Sight whole;  // with the own ship among the contacts
    CameraControls controls;
    Vantage vantage;
    std::vector<Cue> cues;
    Palette palette = standard_palette();

    void set_stage(const Rules& rules) {
        const bool same_stage = stage && stage->is_for(*rules.content, rules.setup.arena);
        if (same_stage && setup == rules.setup) return;
        if (!same_stage) {
            stage.emplace(rules.content, rules.setup.arena);
            spectator_rig = {};  // its last subject may be of a class that the new content lacks
        }
        scenery.emplace(*stage, rules);
        setup = rules.setup;
        story = {};
    }

    void place_camera(const Sight& sight, FrameTime elapsed, const ViewSettings& settings) {
        whole = sight;
        if (controls.map) map.steer(controls, elapsed.wall);
        if (!sight.own) {
            vantage = spectator_rig.update(sight, controls, elapsed.wall, now);
            if (controls.camera == SpectatorCamera::director) vantage = finale(sight).value_or(vantage);
            return;
        }
        vantage = finale(sight).value_or(story.pilot_rig.update(sight, settings, elapsed.game));
        if (sight.own->condition.alive) {
            const Contact own = story.pilot_rig.own_contact(*sight.own);
            whole.contacts.insert(std::ranges::lower_bound(whole.contacts, own.id, {}, &Contact::id), own);
        }
    }

    // While the kill cam plays, its sounds take the place of the live world's.
    void follow_world(const ViewSettings& settings) {
        const std::size_t from_news = cues.size();
        story.effects.update(whole, vantage.pose.position, now, cues);
        if (story.kill_cam.playback()) cues.resize(from_news);
        if (whole.own && settings.kill_cam && whole.round.phase < Phase::results) {
            story.kill_cam.update(whole, now, cues);
        } else if (story.kill_cam.playback()) {
            story.kill_cam = {};
        }
        if (const auto* const playback = story.kill_cam.playback()) vantage = playback->vantage;
        std::erase_if(cues, [this](const Cue& cue) {
            return cue.position && cue.sound != Sound::great_explosion &&
                   !within(*cue.position, vantage.pose.position, earshot);
        });
    }

    void feel_blows(const ViewSettings& settings) {
        const Fixed blast = shown_effects().blast_at(vantage.pose.position);
        const Fixed hurt = story.kill_cam.playback() ? 0_fx : pain(story.news, now);
        if (settings.shake && blast + hurt > 0_fx)
            vantage.pose.orientation = shaken(vantage.pose.orientation, blast + hurt, now);
        palette = stage->palette();
        if (!settings.flashes) return;
        if (hurt > 0_fx) palette = tinted(palette, {255, 40, 20}, hurt * 0.12_fx);
        if (blast > 0_fx) palette = tinted(palette, {255, 220, 170}, blast * blast * blast * 0.2_fx);
    }

    [[nodiscard]] const Effects& shown_effects() const {
        return story.kill_cam.playback() ? story.kill_cam.playback()->effects : story.effects;
    }
    [[nodiscard]] const Sight& shown_sight() const {
        return story.kill_cam.playback() ? story.kill_cam.playback()->sight : whole;
    }

    void compose_world(const ViewSettings& settings, Size size) {
        const Lens lens{.field_of_view = std::clamp(settings.field_of_view, 10_deg, 150_deg) + vantage.widening,
                        .pixel_aspect = settings.pixel_aspect};
        Scene& scene = stage->begin(Camera::at(vantage.pose, lens), size);
        scenery->show(*stage, whole);
        shown_effects().show(*stage, shown_sight(), vantage.inside ? vantage.subject : EntityId::none);
        show_dust(scene, vantage.velocity);
        if (vantage.inside && settings.hud) cockpit.show(scene, size, livery(*find_contact(whole, vantage.subject)));
    }

    void compose_map(const ViewSettings& settings, Size size) {
        Scene& scene = stage->begin(map_camera(*whole.rules, map, vantage.pose.position, settings.pixel_aspect), size);
        scenery->show(*stage, whole);
        dress_as_map(scene, *whole.rules);
    }

    void overlay_hud(const ViewSettings& settings, const Overlay& overlay, Framebuffer& frame) {
        const int scale = hud_scale(frame.size(), settings.supersampled);
        const Pen pen(Canvas(frame, &stage->blends()), font, scale);
        const Viewport viewport(stage->scene().camera, frame.size());
        draw_hud({pen, whole, shown_sight(), viewport, vantage, controls, story.news, overlay, now, settings.flashes,
                  hud_area(pen.size(), overlay.bottom_margin / scale)});
    }
};

View::View(Font font) : parts_(std::make_unique<Parts>()) { parts_->font = std::move(font); }
View::~View() = default;

void View::update(const Sight& sight, FrameTime elapsed, const ViewSettings& settings, const CameraControls& controls) {
    Parts& view = *parts_;
    view.now += elapsed.game;
    view.controls = controls;
    view.cues.clear();
    view.set_stage(*sight.rules);
    view.place_camera(sight, elapsed, settings);
    gather_news(view.story.news, view.whole, view.story.effects.tracks(), view.now, view.cues);
    view.follow_world(settings);
    view.feel_blows(settings);
}

void View::draw(const Sight& sight, const ViewSettings& settings, const Overlay& overlay, Framebuffer& frame) {
    Parts& view = *parts_;
    view.whole.rules = sight.rules;
    view.whole.roster = sight.roster;
    if (view.controls.map) {
        view.compose_map(settings, frame.size());
    } else {
        view.compose_world(settings, frame.size());
    }
    view.stage->draw(settings.render, frame);
    if (settings.hud || overlay.draft || overlay.scoreboard) view.overlay_hud(settings, overlay, frame);
}

void View::forget() {
    Story& story = parts_->story;
    story = {.news = {.phase = story.news.phase}};
    parts_->whole.contacts.clear();
    parts_->vantage.inside = false;
}

const Palette& View::palette() const { return parts_->palette; }
const BlendTables& View::blends() const { return parts_->stage ? parts_->stage->blends() : BlendTables::standard(); }
std::span<const Cue> View::cues() const { return parts_->cues; }
Pose View::viewpoint() const { return parts_->vantage.pose; }
EntityId View::subject() const { return parts_->vantage.subject; }

}  // namespace farplane
