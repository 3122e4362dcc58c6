#include "client/ui/match/player_controller.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/match/prompts.hpp"
#include "client/ui/match/rumble.hpp"
#include "client/view/map_options.hpp"
#include "client/view/targeting.hpp"
#include "shared/sight/objectives.hpp"
#include "shared/sim/combat/armament.hpp"
#include "shared/sim/physics/flight.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t chat_lines_kept = 32;
constexpr Duration zoom_per_notch = 150ms;
constexpr Duration spectator_hint_time = 6s;
constexpr Duration briefing_settles = 500ms;  // so that the click which began a mission does not also end its briefing

std::optional<double> throttle_to_match(const sight::Sight& sight, EntityId id) {
    const sight::Contact* target = sight::find_contact(sight, id);
    if (!sight.own || !target) return std::nullopt;
    const sim::Content& content = *sight.rules->content;
    const sim::ShipStatus& status = sight.own->status;
    const Fixed full = top_speed(content[status.ship_class], utility_of(content, status), sight.own->input.power,
                                 content.tuning.power);
    return std::min(length(target->velocity) / full, 1_fx).to_double();
}

}  // namespace

PlayerController::PlayerController(CurrentMatch& match, Settings& settings, const input::Devices& devices,
                                   const render::Font& font, audio::Mixer& mixer)
    : match_(match),
      settings_(settings),
      devices_(devices),
      mixer_(mixer),
      mapper_(settings, devices, match.is_replay),
      view_(font) {}

std::vector<input::Action> PlayerController::handle(const input::InputEvent& event) {
    const bool is_about_devices =
        std::holds_alternative<input::FocusEvent>(event) || std::holds_alternative<input::JoystickPlugEvent>(event);
    if (!is_about_devices && (chat_box_.handle(event) || turn_score_page(event))) return {};
    if (always_opens_menu(event)) return {input::Action::menu};
    if (chooses_on_map() && map_controls_.handle(event)) return {};
    if (std::holds_alternative<input::PointerEvent>(event) && !wants_pointer()) return {};
    if (const auto* wheel = std::get_if<input::WheelEvent>(&event); wheel && (camera_.map || !match_.sight.own)) {
        zoom_ += wheel->notches * zoom_per_notch;
        return {};
    }
    std::vector<input::Action> pressed = mapper_.handle(event);
    for (const input::Action action : pressed) act(action);
    return pressed;
}

// Escape does, and so does a pad's Start unless it is bound to something.
bool PlayerController::always_opens_menu(const input::InputEvent& event) const {
    if (const auto* key = std::get_if<input::KeyEvent>(&event)) {
        return key->down && !key->repeat && key->key == input::Key::escape;
    }
    const auto* press = std::get_if<input::JoystickButtonEvent>(&event);
    const input::Joystick* joystick = press ? devices_.in_slot(press->slot) : nullptr;
    return joystick && joystick->info.pad && press->down && press->button == input::pad::start &&
           !settings_.bindings.action_of(input::Control::of(input::pad::start), match_.is_replay);
}

std::vector<view::ChatDraft> PlayerController::take_sent_chat() {
    std::vector<view::ChatDraft> lines = std::exchange(match_.chat_to_send, {});
    for (view::ChatDraft& line : chat_box_.take_sent()) lines.push_back(std::move(line));
    return lines;
}

bool PlayerController::shows_scores() const {
    return mapper_.held(input::Action::scores) || match_.sight.round.phase == sim::Phase::results;
}

bool PlayerController::turn_score_page(const input::InputEvent& event) {
    if (!shows_scores()) {
        score_page_ = 0;
        return false;
    }
    const int before = score_page_;
    if (const auto* wheel = std::get_if<input::WheelEvent>(&event)) score_page_ -= wheel->notches;
    if (const auto* key = std::get_if<input::KeyEvent>(&event); key && key->down) {
        if (key->key == input::Key::page_down) ++score_page_;
        if (key->key == input::Key::page_up) --score_page_;
    }
    if (const auto* hat = std::get_if<input::JoystickAxisEvent>(&event);
        hat && hat->axis == input::first_hat_axis + 1) {
        score_page_ += static_cast<int>(hat->position);
    }
    return score_page_ != before;
}

void PlayerController::act(input::Action action) {
    if (!match_.is_loaded()) return;
    if (const auto channel = channel_of(action); channel && !match_.is_replay) {
        if (devices_.joystick_in_use()) return;  // the caller opens the page that has a keyboard on the screen
        chat_box_.open(*channel);
        mapper_.release();
    } else if (is_briefing() && (action == input::Action::fire || action == input::Action::map)) {
        if (action == input::Action::fire) read_on();
    } else if (action == input::Action::map) {
        camera_.map = !camera_.map;
        map_controls_.release();
        mapper_.release();
    } else if (action == input::Action::graph) {
        graph_shown_ = !graph_shown_;
    } else if (chooses_on_map() && map_controls_.act(action)) {
        mixer_.play(audio::Sound::menu_move);
    } else if (match_.sight.own) {
        act_as_pilot(action);
    } else {
        act_as_spectator(action);
    }
}

void PlayerController::act_as_pilot(input::Action action) {
    const sight::Sight& sight = match_.sight;
    const auto choose = [this](EntityId found) {
        if (found == EntityId::none) return;
        target_ = found;
        mixer_.play(audio::Sound::menu_move);
    };
    coach_.notice_press(action);
    switch (action) {
    case input::Action::target_ahead: choose(view::crosshair_target(sight)); break;
    case input::Action::target_nearest: choose(view::nearest_target(sight)); break;
    case input::Action::target_next: choose(view::next_target(sight, target_)); break;
    case input::Action::target_attacker: choose(view::attacking_target(sight)); break;
    case input::Action::target_objective: choose(view::next_objective_target(sight, target_)); break;
    case input::Action::target_ally: choose(view::next_ally_target(sight, target_)); break;
    case input::Action::match_speed: mixer_.play(audio::Sound::menu_move); break;
    case input::Action::call: use_call_key(); break;
    case input::Action::ready: use_ready_key(); break;
    case input::Action::camera:
        settings_.camera =
            settings_.camera == view::PilotCamera::chase ? view::PilotCamera::cockpit : view::PilotCamera::chase;
        break;
    default: break;
    }
}

// Between lives there is nothing to call about, and the key chooses whom to respawn beside.
void PlayerController::use_call_key() {
    if (!match_.sight.own->status.alive) {
        cycle_spawn_mate(match_, 1);
        mixer_.play(audio::Sound::menu_move);
    } else if (!make_call(match_, view::wheel_calls[index_of(mapper_.chosen_call())])) {
        mixer_.play(audio::Sound::menu_back);
    }
}

// In play there is nothing to be ready for, and the key skips a step that allows it.
void PlayerController::use_ready_key() {
    if (match_.sight.round.phase != sim::Phase::playing) {
        match_.ready = !match_.ready;
    } else if (const sim::Objective* const order = sight::own_order(match_.sight); order && order->skippable) {
        match_.skip_to_send = order->id;
    }
}

bool PlayerController::is_briefing() const {
    return match_.is_loaded() && match_.sight.rules->is_briefing(match_.sight.round);
}

// Turns the briefing's page. After the last, the pilot is ready.
void PlayerController::read_on() {
    if (time_in_phase_ < briefing_settles) return;
    mixer_.play(audio::Sound::menu_accept);
    if (is_on_last_page()) {
        match_.ready = true;
    } else {
        ++briefing_page_;
    }
}

void PlayerController::act_as_spectator(input::Action action) {
    if (action == input::Action::target_next) follow(view::next_ship(match_.sight, view_.subject()));
    if (action == input::Action::target_nearest) follow(view::previous_ship(match_.sight, view_.subject()));
    if (action != input::Action::camera) return;
    const std::size_t next = (static_cast<std::size_t>(camera_.camera) + 1) % view::spectator_camera_names.size();
    camera_ = {.camera = static_cast<view::SpectatorCamera>(next)};
    since_camera_change_ = {};
    mapper_.release();
}

void PlayerController::follow(EntityId ship) {
    camera_.subject = ship;
    if (camera_.camera != view::SpectatorCamera::orbit) camera_.camera = view::SpectatorCamera::follow;
}

// While the map is open the flight controls turn and zoom it, and the ship flies straight on.
void PlayerController::advance(Duration elapsed) {
    if (const auto action = std::exchange(match_.chosen_action, std::nullopt)) act(*action);
    std::optional<Angle> turn_rate;
    if (const auto& own = match_.sight.own; own && !camera_.map) {
        turn_rate = sim::turn_rate((*match_.sight.rules->content)[own->status.ship_class], own->flight);
    }
    mapper_.set_turn_rate(turn_rate);
    mapper_.allow_calls(match_.sight.own && !match_.sight.wing.members.empty() && !camera_.map);
    mapper_.set_matching_throttle(throttle_to_match(match_.sight, target_));
    if (!camera_.map) mapper_.advance(elapsed);
    map_controls_.advance(elapsed);
}

sim::Input PlayerController::take_input() {
    sim::Input input = mapper_.take_input();
    if (camera_.map) input.pitch = input.yaw = input.roll = input.strafe = input.lift = 0;
    input.target = target_;
    return input;
}

void PlayerController::observe(std::span<const sight::ChatLine> lines, view::FrameTime elapsed,
                               const view::ViewSettings& view_settings) {
    receive_chat(lines, elapsed.wall);
    if (!match_.is_loaded()) return;
    view_settings_ = view_settings;
    follow_phase(elapsed.wall);
    const bool was_destroyed = life_ && match_.sight.own && !match_.sight.own->status.alive;
    if (match_.sight.own) follow_own_ship();
    follow_with_coach(elapsed.game);
    aim_camera(elapsed.wall);
    call_listener_.update(match_, settings_.wing_calls, mixer_);
    view_.update(match_.sight, elapsed, view_settings_, camera_);
    play_sound_events(view_.sound_events(), view_.viewpoint(), mixer_);
    if (match_.sight.own) rumble_ = rumble_for(view_.sound_events(), was_destroyed, settings_.rumble / 100.0);
    mixer_.set_mood(music_.update(match_.sight, view_.viewpoint().position, elapsed.wall));
    ship_sounds_.update(match_.sight, elapsed.game, static_cast<float>(settings_.engine_volume) / 100, mixer_);
}

// There is always a target while there is an enemy, so that a new pilot has a lead marker and an arrow to follow. An
// enemy that changes sides is let go, but an ally that the pilot chose is kept.
void PlayerController::keep_a_target() {
    const sight::Sight& sight = match_.sight;
    const auto is_hostile = [&sight](EntityId id) {
        const sight::Contact* const contact = sight::find_contact(sight, id);
        return contact != nullptr && view::is_hostile(*contact, sight.own->status.team);
    };
    const bool has_changed_sides = target_ == hostile_target_ && !is_hostile(target_);
    if (has_changed_sides || !sight::find_contact(sight, target_)) target_ = view::crosshair_target(sight);
    if (target_ == EntityId::none) target_ = view::nearest_target(sight);
    hostile_target_ = is_hostile(target_) ? target_ : EntityId::none;
}

void PlayerController::follow_own_ship() {
    const sight::Sight& sight = match_.sight;
    const sim::ShipStatus& status = sight.own->status;
    if (!status.alive) {
        life_.reset();
        return;
    }
    if (std::exchange(life_, status.life) != status.life) {
        mapper_.begin_life();
        target_ = EntityId::none;
    }
    keep_a_target();

    const auto is_hit = [](const view::SoundEvent& sound_event) {
        return sound_event.sound == audio::Sound::shield_hit || sound_event.sound == audio::Sound::hull_hit;
    };
    if (std::ranges::any_of(view_.sound_events(), is_hit)) mapper_.stop_cruise();
}

// The server forgets who is ready at each new round, even one that begins in the middle of a warm-up. The map is open
// for as long as a briefing lasts.
void PlayerController::follow_phase(Duration elapsed) {
    const std::pair phase(match_.sight.rules->setup, match_.sight.round.phase);
    time_in_phase_ += elapsed;
    if (std::exchange(phase_, phase).value_or(phase) != phase) {
        match_.ready = false;
        time_in_phase_ = {};
        briefing_page_ = 0;
    }
    if (std::exchange(was_briefing_, is_briefing()) == is_briefing()) return;
    camera_.map = is_briefing();
    mapper_.release();
}

// No hint is used up while it cannot be read, or while the order has help of its own.
void PlayerController::follow_with_coach(Duration elapsed) {
    const sight::Sight& sight = match_.sight;
    if (!life_ || !sight.own || !settings_.hints || match_.unattended) return coach_.rest();
    const sim::Objective* const order = sim::find_objective(sight.objectives, sight.own->status.order);
    const bool is_being_taught = order && (!order->help.empty() || order->skippable);
    const bool is_readable = view_settings_.hud && !camera_.map && !shows_scores() && !sight.round.is_paused();
    coach_.update(sight, elapsed, is_readable && !is_being_taught && sight.round.phase == sim::Phase::playing);
}

void PlayerController::receive_chat(std::span<const sight::ChatLine> lines, Duration elapsed) {
    std::vector<view::RecentChatLine>& chat = match_.chat;
    for (view::RecentChatLine& heard : chat) heard.age += elapsed;
    for (const sight::ChatLine& line : lines) chat.push_back({line});
    std::erase_if(chat,
                  [this](const view::RecentChatLine& heard) { return match_.muted.contains(heard.line.speaker); });
    if (chat.size() > chat_lines_kept) chat.erase(chat.begin(), chat.end() - chat_lines_kept);
    const bool newest_is_shown = !lines.empty() && !chat.empty() && chat.back().line == lines.back();
    if (newest_is_shown && !lines.back().speaker.empty()) mixer_.play(audio::Sound::chat);
}

void PlayerController::aim_camera(Duration elapsed) {
    const auto axis = [this](input::Action action) { return Fixed::from_double(mapper_.balance(action)); };
    camera_.pitch = axis(input::Action::pitch_down);
    camera_.yaw = axis(input::Action::yaw_right);
    camera_.roll = axis(input::Action::roll_left);
    camera_.move = {axis(input::Action::strafe_right), axis(input::Action::rise), axis(input::Action::faster)};
    if (zoom_ != 0s) camera_.move.z = zoom_ > 0s ? 1_fx : -1_fx;
    zoom_ -= std::clamp(zoom_, -elapsed, elapsed);
    camera_.look_behind = mapper_.held(input::Action::look_behind);
    camera_.fast = mapper_.held(input::Action::boost);
    since_camera_change_ += elapsed;
}

void PlayerController::add_graph_sample(view::GraphSample sample) {
    if (graph_.size() == view::graph_samples) graph_.erase(graph_.begin());
    graph_.push_back(sample);
}

std::string PlayerController::hint() const {
    if (match_.sight.own) return pilot_hint();
    if (match_.unattended) return "";
    if (is_briefing()) return is_on_last_page() ? "" : briefing_prompt(control_names_, false, false);
    return since_camera_change_ < spectator_hint_time ? spectator_prompt(control_names_, camera_.camera) : "";
}

std::string PlayerController::pilot_hint() const {
    const sight::Sight& sight = match_.sight;
    const sim::Objective* const order = sight::own_order(sight);
    const bool has_help = life_ && !camera_.map && !sim::is_decided(sight.round.phase) && order && !order->help.empty();
    if (has_help) return control_names_.fill_in(order->help);
    if (match_.unattended) return "";
    if (match_.ready) return "Ready. Waiting for the others.";
    if (is_briefing()) return briefing_prompt(control_names_, is_on_last_page(), match_.is_host);
    if (sim::is_decided(sight.round.phase)) return match_.debrief ? debrief_prompt(control_names_) : "";
    if (camera_.map)
        return map_prompt(control_names_, !view::spawn_options(sight).empty(), !view::order_options(sight).empty());
    if (sight.round.phase == sim::Phase::warm_up) return warm_up_prompt(control_names_);
    if (!life_) return view::spawn_options(sight).empty() ? "" : respawn_prompt(control_names_);
    if (!coach_.hint().empty()) return control_names_.fill_in(coach_.hint());
    return mapper_.is_matching_speed() ? "Matching the target's speed" : "";
}

void PlayerController::draw(view::Overlay overlay, render::Framebuffer& frame) {
    overlay.chat = match_.chat;
    overlay.toasts = match_.toasts;
    overlay.draft = chat_box_.draft();
    overlay.scoreboard = mapper_.held(input::Action::scores);
    overlay.scoreboard_page = score_page_;
    if (wants_pointer()) overlay.stick = mapper_.stick();
    if (chooses_on_map()) overlay.map = map_controls_.overlay();
    overlay.hint = hint();
    if (const sim::Objective* const order = sight::own_order(match_.sight);
        order && order->skippable && !match_.unattended)
        overlay.skip_prompt = skip_prompt(control_names_);
    overlay.name_controls = [this](std::string_view text) { return control_names_.fill_in(text); };
    overlay.briefing_page = briefing_page_;
    overlay.wing = {.calls = call_listener_.calls(), .spawn_mate = match_.spawn_choice.mate};
    if (life_) overlay.wing.wheel = mapper_.call_wheel();
    if (!match_.unattended) overlay.wing.call_key = control_names_.of_call();
    if (graph_shown_) overlay.graph = graph_;
    view_.draw(match_.sight, view_settings_, overlay, frame);
}

void PlayerController::reset() {
    view_.forget();
    match_.chat.clear();
}

bool PlayerController::wants_pointer() const {
    if (match_.sight.own) return !camera_.map;
    const bool camera_is_steered =
        camera_.map || camera_.camera == view::SpectatorCamera::orbit || camera_.camera == view::SpectatorCamera::free;
    return camera_is_steered && mapper_.stick();
}

}  // namespace farplane::ui
