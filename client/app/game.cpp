#include "client/app/game.hpp"

#include <fmt/format.h>

#include "client/app/listen_server.hpp"
#include "client/app/live_match.hpp"
#include "client/app/replay_playback.hpp"
#include "client/app/solo_flags.hpp"
#include "client/app/video_export.hpp"
#include "client/tools/unused_name.hpp"
#include "client/ui/local_time.hpp"
#include "client/ui/pages/online_pages.hpp"
#include "client/ui/pages/pages.hpp"
#include "server/host/read_content.hpp"
#include "shared/system/files.hpp"

namespace farplane::app {
namespace {

using Start = GameOptions::Start;

constexpr Duration saving_interval = std::chrono::seconds(1);

// A video is at full volume, however quiet the player keeps their own speakers.
audio::Volumes volumes_of(const ui::Settings& settings, const GameOptions& options) {
    const auto share = [](int percent) { return static_cast<float>(percent) / 100; };
    return {.master = options.video.empty() ? share(settings.volume) : 1,
            .effects = share(settings.effects_volume),
            .music = share(settings.music_volume),
            .radio = share(settings.radio_volume)};
}

}  // namespace

Game::Game(GameOptions options, UserFiles files)
    : options_(std::move(options)),
      files_(std::move(files)),
      saved_(files_.settings(), options_),
      starting_(options_.start != Start::menu) {
    ui_.settings = saved_.at_start();
    ui_.party = options_.party;
    // Without menus, only a server of one's own needs the built-in content.
    if (!options_.headless || options_.start == Start::menu || options_.runs_own_server()) {
        const host::ContentReading content = host::read_content(options_.mods);
        content.report.throw_if_failed();
        ui_.library = content.library;
        ui_.content = content.library->pack->content;
    }
    request_start();
    options_.record.clear();  // later matches must not record to the same file
    if (const auto& problem = saved_.problem(); problem && !options_.headless) {
        const std::string text = *problem +
                                 ". The file is kept as it is. Until it is mended or deleted, the game uses the "
                                 "defaults and saves no changes.";
        if (starting_) ui_.notices.notify(text);
        if (!starting_) ui::open_message(ui_, "The settings did not load", text);
    }
}

Game::~Game() = default;

void Game::request_start() {
    switch (options_.start) {
    case Start::menu: ui::open_front_page(ui_, options_.clicked_link); break;
    case Start::solo: execute(ui::PlaySolo{game_from_flags(options_, *ui_.library)}); break;
    case Start::host: execute(hosting_from_flags(options_, *ui_.library, ui_.settings)); break;
    case Start::connect:
        execute(ui::JoinServer{net::parse_invitation(options_.server), options_.password, options_.spectate});
        break;
    case Start::replay: execute(ui::WatchReplay{options_.replay, options_.at, options_.follow}); break;
    }
}

void Game::handle(const input::InputEvent& event) {
    if (const auto* plug = std::get_if<input::JoystickPlugEvent>(&event)) handle_unplugging(*plug);
    ui_.devices.handle(event);
    ui::migrate_bindings(ui_.settings, ui_.devices, event);
    const auto* focus = std::get_if<input::FocusEvent>(&event);
    const auto* key = std::get_if<input::KeyEvent>(&event);
    if (focus) focused_ = focus->focused;
    if (std::holds_alternative<input::CloseEvent>(event)) return handle_close();
    // A joystick reports to every window, and belongs to the one in front.
    if (input::is_from_joystick(event) && !focused_) return;

    const auto* paste = std::get_if<input::PasteEvent>(&event);
    if (paste && !source_ && !online_join_ && net::holds_link(paste->text))
        return ui::open_invitation(ui_, paste->text);

    const bool was_capturing = ui_.menu.is_open() && key && ui_.menu.page().capture_input;
    if (ui_.menu.handle(event)) {
        if (source_ && focus) source_->controller.handle(event);
        if (key && !was_capturing) handle_key_in_menu(*key);
    } else if (source_) {
        const std::vector<input::Action> pressed = source_->controller.handle(event);
        source_->handle(event, pressed);
        for (const input::Action action : pressed) act(action);
    }
}

// A pad whose battery dies must not leave a solo game running with nobody at the controls.
void Game::handle_unplugging(const input::JoystickPlugEvent& plug) {
    if (plug.plugged || ui_.devices.slot_in_use() != plug.slot) return;
    ui_.notices.notify(ui_.devices.joystick_in_use()->info.name + " is disconnected");
    if (!ui_.menu.is_open()) act(input::Action::menu);
}

// A host gets one question, however often the close button is pressed.
void Game::handle_close() {
    if (ui_.match) {
        ui_.menu.close_all();
        source_->controller.release_controls();
    }
    ui::ask_to_quit(ui_);
}

// Screenshot, full screen and saving a clip work in a menu too, if they are on keys that type nothing.
void Game::handle_key_in_menu(const input::KeyEvent& key) {
    const bool is_function_key = key.key >= input::Key::f1;
    if (!key.down || key.repeat || !is_function_key) return;
    const auto action = ui_.settings.bindings.action_of(input::Control::of(key.key), false);
    if (action == input::Action::screenshot || action == input::Action::full_screen) act(*action);
    if (action == input::Action::save_clip && !ui_.open_replay) act(*action);
}

void Game::act(input::Action action) {
    if (action == input::Action::screenshot) take_screenshot();
    if (action == input::Action::full_screen) ui_.settings.full_screen = !ui_.settings.full_screen;
    if (!match_source()) return;
    if (action == input::Action::menu) ui::open_match_menu(ui_);
    if (action == input::Action::save_clip) execute(ui::SaveClip{});
    if (action == input::Action::hangar && source_->match.sight.own) ui::open_hangar(ui_);
    if (ui::channel_of(action) && ui_.devices.joystick_in_use()) ui::open_chat_and_map(ui_);
    if (ui_.menu.is_open()) source_->controller.release_controls();
}

void Game::take_screenshot() {
    try {
        const std::filesystem::path file = tools::unused_name(files_.screenshots() / ui::time_stamp(), ".png");
        write_file(file, render::encode_png(composer_.screenshot()));
        ui_.notices.notify("Saved " + file.string());
    } catch (const std::runtime_error& error) {
        ui_.notices.warn(fmt::format("The screenshot is not saved: {}", error.what()));
    }
}

void Game::update(Duration elapsed) {
    ui_.notices.advance(elapsed);
    try {
        execute_requests();
        if (search_) search_->update(ui_.servers);
        if (online_join_ && !source_) update_online_join(elapsed);
        if (export_) update_export();
        if (source_) update_match(elapsed);
    } catch (const std::runtime_error& error) {
        if (options_.headless || (starting_ && !dynamic_cast<const JoinQuestion*>(&error))) throw;
        show_error(error);
    }
    update_ui(elapsed);
}

void Game::execute_requests() {
    for (const ui::Request& request : std::exchange(ui_.requests, {})) {
        std::visit([this](const auto& chosen) { execute(chosen); }, request);
    }
}

void Game::execute(const ui::PlaySolo& solo) {
    end_match();
    debriefing_.load_career();  // which the rotation depends on
    ClaimedIdentity identity = claim_identity(files_, ui_.notices);
    auto server = std::make_unique<ListenServer>(context_, solo, identity.keys.public_key);
    const ui::JoinServer locally{.server = server->local_invitation(), .spectate = starting_ && options_.spectate};
    join(std::move(identity), locally, std::move(server));
}

void Game::execute(const ui::HostGame& host) {
    end_match();
    debriefing_.load_career();
    ClaimedIdentity identity = claim_identity(files_, ui_.notices);
    auto server = std::make_unique<ListenServer>(context_, host, identity.keys.public_key);
    const ui::JoinServer locally{
        .server = server->local_invitation(), .password = host.password, .spectate = starting_ && options_.spectate};
    join(std::move(identity), locally, std::move(server));
}

void Game::execute(const ui::JoinServer& join) {
    end_match();
    this->join(claim_identity(files_, ui_.notices), join, nullptr);
}

void Game::join(ClaimedIdentity identity, const ui::JoinServer& join, std::unique_ptr<ListenServer> server) {
    auto live = std::make_unique<LiveMatch>(context_, std::move(identity), join, std::move(server));
    ui::open_progress(ui_, [&match = *live] { return match.status(); });
    source_ = std::move(live);
}

void Game::execute(const ui::PlayOnline& /*play*/) {
    execute(ui::LeaveMatch{});
    execute(ui::SearchServers{});
    online_join_.emplace();
    ui::open_progress(ui_, [] { return "Looking for the best server…"; });
}

// The page of progress that is open, the search's or the last failed join's, gives way to the next.
void Game::update_online_join(Duration elapsed) {
    if (!online_join_->choose(ui_.servers, elapsed)) return;
    ui_.menu.close();
    if (const std::optional<browser::ServerEntry> server = online_join_->take_next()) {
        ui_.notices.notify("Joining " + server->info.name);
        execute(ui::JoinServer{server->invitation});
    } else {
        ui::open_no_server(ui_, online_join_->why_none());
        online_join_.reset();
    }
}

void Game::execute(const ui::WatchReplay& watch) {
    end_match();
    source_ = std::make_unique<ReplayPlayback>(context_, watch);
}

void Game::execute(const ui::SearchServers& search) {
    browser::ServerSources sources = ui::server_sources(ui_.settings);
    sources.lan = search.lan;
    ui_.servers = {};
    search_.emplace(sources);
}

void Game::execute(const ui::AskForPeople& ask) {
    if (search_) search_->ask_for_people(ask.server);
}

void Game::execute(const ui::CopyText& copy) {
    copied_text_ = copy.text;
    ui_.notices.notify("Copied " + copy.name);
}

void Game::execute(const ui::LoadCareer& /*load*/) { debriefing_.load_career(); }

void Game::execute(const ui::LeaveMatch& leave) {
    if (online_join_ && !source_) ui_.menu.close();
    online_join_.reset();
    end_match();
    starting_ = false;
    if (!leave.to_missions) return;
    ui::open_front_page(ui_);
    ui::open_missions(ui_);
}

void Game::execute(const ui::Quit& /*quit*/) { has_quit_ = true; }

void Game::update_match(Duration elapsed) {
    ui::PlayerController& controller = source_->controller;
    controller.advance(elapsed);
    const MatchSource::Progress progress = source_->update(elapsed, ui_.match && ui_.menu.is_open());
    if (match_source() && !ui_.match) {
        ui_.match = &source_->match;
        ui_.menu.close_all();
        starting_ = false;
        online_join_.reset();
    }
    if (progress.awaits_restart != awaits_restart_) show_restart_wait(progress.awaits_restart);
    controller.observe(progress.chat, {progress.played, elapsed}, view());
    debriefing_.update(*source_, progress);
}

void Game::show_restart_wait(bool awaits_restart) {
    awaits_restart_ = awaits_restart;
    ui_.menu.close_all();
    if (!awaits_restart) return ui_.notices.notify("The server is back");
    if (options_.headless) ui_.notices.warn(source_->status());
    source_->controller.release_controls();
    ui::open_restart_wait(ui_, [&source = *source_] { return source.status(); });
}

// A join that came to nothing leaves the player on the page that asked for it.
void Game::end_match() {
    if (!source_) return;
    debriefing_.save_round();
    if (ui_.match) {
        ui_.menu.close_all();
    } else {
        ui_.menu.close();
    }
    ui_.match = nullptr;
    source_.reset();
    awaits_restart_ = false;
    mixer_.set_hum({});
}

void Game::show_error(const std::runtime_error& error) {
    if (online_join_ && source_) {
        online_join_->record_failure(error.what());
        end_match();
        ui::open_progress(ui_, [] { return "Trying the next server…"; });
        return;
    }
    const bool had_joined = ui_.match != nullptr;
    execute(ui::LeaveMatch{});
    if (!ui_.menu.is_open()) ui::open_front_page(ui_);
    const auto* question = dynamic_cast<const JoinQuestion*>(&error);
    if (!question) return ui::open_message(ui_, had_joined ? "Disconnected" : "That did not work", error.what());
    if (question->unverified_key) return ui::open_key_question(ui_, question->join, *question->unverified_key);
    ui::open_password_question(ui_, question->join, question->why);
}

void Game::update_ui(Duration elapsed) {
    if (!source_ && !ui_.menu.is_open()) ui::open_front_page(ui_);
    ui_.menu.advance(elapsed);
    for (const audio::Sound sound : ui_.menu.take_sounds()) mixer_.play(sound);
    mixer_.set_volumes(volumes_of(ui_.settings, options_));
    if (!match_source()) mixer_.set_mood(audio::Mood::title);
    since_saving_ += elapsed;
    if (since_saving_ >= saving_interval) {
        since_saving_ = {};
        save_settings();
    }
    composer_.advance(elapsed);
}

// A save that fails is tried again each second, so each cause is reported only once.
void Game::save_settings() {
    try {
        saved_.save(ui_.settings);
        save_error_.clear();
    } catch (const std::runtime_error& error) {
        if (save_error_ != error.what()) ui_.notices.warn(fmt::format("The settings are not saved: {}", error.what()));
        save_error_ = error.what();
    }
}

const FrameComposer& Game::draw(render::Size window) {
    composer_.draw(ui_, ui_.match ? source_.get() : nullptr, view(), window);
    return composer_;
}

bool Game::wants_pointer() const {
    return match_source() && !ui_.menu.is_open() && source_->controller.wants_pointer();
}

bool Game::takes_text() const {
    return ui_.menu.is_open() ? ui_.menu.takes_text() : source_ && source_->controller.takes_text();
}

view::ViewSettings Game::view() const {
    view::ViewSettings view = ui::view_settings(ui_.settings);
    if (options_.depth == ui_.settings.depth) view.render.depth = *options_.depth;  // even in the classic look
    if (ui_.menu.is_open()) view.hud = false;
    return view;
}

}  // namespace farplane::app
