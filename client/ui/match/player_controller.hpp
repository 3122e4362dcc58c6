#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "client/ui/match/chat_box.hpp"
#include "client/ui/match/coach.hpp"
#include "client/ui/match/control_names.hpp"
#include "client/ui/match/current_match.hpp"
#include "client/ui/match/input_mapper.hpp"
#include "client/ui/match/map_controls.hpp"
#include "client/ui/match/match_music.hpp"
#include "client/ui/match/match_sounds.hpp"
#include "client/ui/match/wing_controls.hpp"
#include "client/view/view.hpp"

namespace farplane::ui {

// The player's side of a match, live or replayed: controls, target, cameras, chat, hints, picture and sound.
// Each frame, call in this order: handle() for each event, advance(), take_input() for each tick, observe() once the
// CurrentMatch has its new Sight, and draw().
class PlayerController {
public:
    // All must outlive it.
    PlayerController(CurrentMatch& match, Settings& settings, const input::Devices& devices, const render::Font& font,
                     audio::Mixer& mixer);

    // Returns the actions that the event pressed. Some, such as `menu`, are for the caller to perform.
    std::vector<input::Action> handle(const input::InputEvent& event);
    void advance(Duration elapsed);
    [[nodiscard]] sim::Input take_input();

    void observe(std::span<const sight::ChatLine> lines, view::FrameTime elapsed,
                 const view::ViewSettings& view_settings);
    void add_graph_sample(view::GraphSample sample);

    // The caller sets the overlay's status and margin, and this sets the rest.
    void draw(view::Overlay overlay, render::Framebuffer& frame);

    void release_controls() { mapper_.release(); }

    // Puts a spectator's camera on a ship.
    void follow(EntityId ship);
    [[nodiscard]] const view::CameraControls& camera() const { return camera_; }

    // Drops the effects and the chat, after a seek in a replay.
    void reset();

    [[nodiscard]] bool wants_pointer() const;
    [[nodiscard]] bool takes_text() const { return chat_box_.draft().has_value(); }
    [[nodiscard]] std::vector<view::ChatDraft> take_sent_chat();
    [[nodiscard]] std::optional<input::Rumble> take_rumble() { return std::exchange(rumble_, std::nullopt); }
    [[nodiscard]] const view::View& view() const { return view_; }

private:
    [[nodiscard]] bool shows_scores() const;
    [[nodiscard]] bool chooses_on_map() const { return camera_.map && match_.sight.own && !is_briefing(); }
    [[nodiscard]] bool is_briefing() const;
    [[nodiscard]] bool is_on_last_page() const { return briefing_page_ + 1 >= view_.briefing_pages(); }
    [[nodiscard]] bool always_opens_menu(const input::InputEvent& event) const;
    bool turn_score_page(const input::InputEvent& event);
    void act(input::Action action);
    void act_as_pilot(input::Action action);
    void use_call_key();
    void use_ready_key();
    void read_on();
    void act_as_spectator(input::Action action);
    void keep_a_target();
    void follow_own_ship();
    void follow_phase(Duration elapsed);
    void follow_with_coach(Duration elapsed);
    void receive_chat(std::span<const sight::ChatLine> lines, Duration elapsed);
    void aim_camera(Duration elapsed);
    [[nodiscard]] std::string hint() const;
    [[nodiscard]] std::string pilot_hint() const;

    CurrentMatch& match_;
    Settings& settings_;
    const input::Devices& devices_;
    audio::Mixer& mixer_;
    InputMapper mapper_;
    ControlNames control_names_{settings_.bindings, devices_};
    Coach coach_{settings_.learnt};
    view::View view_;
    MapControls map_controls_{match_, view_};
    view::ViewSettings view_settings_;
    ChatBox chat_box_;
    CallListener call_listener_;
    ShipSounds ship_sounds_;
    MatchMusic music_;
    std::optional<input::Rumble> rumble_;

    view::CameraControls camera_;
    Duration zoom_{};  // how long the wheel still zooms: in if positive
    EntityId target_ = EntityId::none;
    EntityId hostile_target_ = EntityId::none;  // the target at the last look, if it was an enemy
    std::optional<std::uint8_t> life_;
    int score_page_ = 0;
    bool graph_shown_ = false;
    std::vector<view::GraphSample> graph_;
    std::optional<std::pair<sim::RoundSetup, sim::Phase>> phase_;  // and the round that it is of
    Duration time_in_phase_{};
    bool was_briefing_ = false;
    int briefing_page_ = 0;
    Duration since_camera_change_{};
};

}  // namespace farplane::ui
