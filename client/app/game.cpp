#include "client/app/game.hpp"

#include <fmt/core.h>

#include "client/app/live_match.hpp"
#include "client/app/own_server.hpp"
#include "client/app/playback.hpp"
#include "client/app/unused_picture_name.hpp"
#include "client/ui/local_time.hpp"
#include "client/ui/pages/pages.hpp"
#include "shared/bake/baker.hpp"
#include "shared/content/content_pack.hpp"
#include "shared/system/files.hpp"

namespace farplane {
namespace {

using Start = GameOptions::Start;

constexpr Duration saving_interval = std::chrono::seconds(1);
constexpr std::size_t most_listed_replays = 200;

ReplayListing listing_of(const std::filesystem::path& file) {
    try {
        return {.file = file, .summary = summarise_replay(file)};
    } catch (const BadInput& error) {
        return {.file = file, .problem = error.what()};
    }
}

}  // namespace

Game::Game(GameOptions options, UserFiles files)
    : options_(std::move(options)),
      files_(std::move(files)),
      saved_(files_.settings(), options_),
      starting_(options_.start != Start::menu) {
    lobby_.settings = saved_.at_start();
    // Without menus, only a server of one's own needs the built-in content.
    if (!options_.headless || options_.start <= Start::solo) {
        pack_ = std::make_shared<const ContentPack>(bake_content(options_.mods));
        lobby_.content = pack_->content;
    }
    request_start();
    options_.record.clear();  // a file takes one match
    if (const auto& problem = saved_.problem(); problem && !options_.headless) {
        const std::string text = *problem +
                                 ". The file is kept as it is. Until it is mended or deleted, the game uses the "
                                 "defaults and saves no changes.";
        if (starting_) lobby_.notice = text;
        if (!starting_) open_message(lobby_, "The settings did not load", text);
    }
}

Game::~Game() = default;

void Game::request_start() {
    switch (options_.start) {
    case Start::menu: open_front_page(lobby_); break;
    case Start::solo: carry_out(PlaySolo{game_from_flags(options_, *lobby_.content)}); break;
    case Start::connect:
        carry_out(JoinServer{parse_host_and_port(options_.server), options_.password, options_.spectate});
        break;
    case Start::replay: carry_out(WatchReplay{options_.replay, options_.at}); break;
    }
}

void Game::handle(const InputEvent& event) {
    lobby_.joysticks.handle(event);
    const auto* focus = std::get_if<FocusEvent>(&event);
    const auto* key = std::get_if<KeyEvent>(&event);
    if (focus) focused_ = focus->focused;
    if (std::holds_alternative<CloseEvent>(event)) has_quit_ = true;
    // A joystick reports to every window, and belongs to the one in front.
    if (!focused_ &&
        (std::holds_alternative<JoystickAxisEvent>(event) || std::holds_alternative<JoystickButtonEvent>(event)))
        return;

    const bool was_listening = lobby_.menu.is_open() && key && lobby_.menu.page().listen;
    if (lobby_.menu.handle(event)) {
        if (activity_ && focus) activity_->helm.handle(event);
        if (!key || !key->down || key->repeat || key->key < Key::f1 || was_listening) return;
        const auto action = lobby_.settings.bindings.action_of(Control::of(key->key), false);
        if (action == Action::screenshot || action == Action::full_screen) act(*action);
    } else if (activity_) {
        const std::vector<Action> pressed = activity_->helm.handle(event);
        activity_->handle(event, pressed);
        for (const Action action : pressed) act(action);
    }
}

void Game::act(Action action) {
    if (action == Action::screenshot) noticing_trouble([this] { take_screenshot(); });
    if (action == Action::full_screen) lobby_.settings.full_screen = !lobby_.settings.full_screen;
    if (!activity()) return;
    if (action == Action::menu) open_match_menu(lobby_);
    if (action == Action::hangar && activity_->match.sight.own) open_hangar(lobby_);
    if (lobby_.menu.is_open()) activity_->helm.release_controls();
}

void Game::take_screenshot() {
    const std::string stem =
        local_time(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()), "%Y-%m-%d-%H%M%S");
    const std::filesystem::path file = unused_picture_name(files_.screenshots() / stem);
    write_file(file, encode_png(screen_.screenshot()));
    lobby_.notice = "Saved " + file.string();
}

void Game::update(Duration elapsed) {
    try {
        carry_out_requests();
        if (activity_) update_activity(elapsed);
    } catch (const std::runtime_error& trouble) {
        if (options_.headless || (starting_ && !dynamic_cast<const JoinQuestion*>(&trouble))) throw;
        show_trouble(trouble);
    }
    update_lobby(elapsed);
}

void Game::carry_out_requests() {
    for (const Request& request : std::exchange(lobby_.requests, {})) {
        std::visit([this](const auto& wish) { carry_out(wish); }, request);
    }
}

void Game::carry_out(const PlaySolo& solo) {
    end_activity();
    ClaimedIdentity identity = claim_identity(files_);
    auto server = std::make_unique<OwnServer>(around_, pack_, solo, identity.keys.public_key);
    const JoinServer locally{.server = server->local_name(), .spectate = starting_ && options_.spectate};
    join(std::move(identity), locally, std::move(server));
}

void Game::carry_out(const HostGame& host) {
    end_activity();
    ClaimedIdentity identity = claim_identity(files_);
    auto server = std::make_unique<OwnServer>(around_, pack_, host, identity.keys.public_key);
    const JoinServer locally{.server = server->local_name(), .password = host.password};
    join(std::move(identity), locally, std::move(server));
}

void Game::carry_out(const JoinServer& join) {
    end_activity();
    this->join(claim_identity(files_), join, nullptr);
}

void Game::join(ClaimedIdentity identity, const JoinServer& join, std::unique_ptr<OwnServer> server) {
    auto live = std::make_unique<LiveMatch>(around_, std::move(identity), join, std::move(server));
    open_progress(lobby_, [&match = *live] { return match.status(); });
    activity_ = std::move(live);
}

void Game::carry_out(const WatchReplay& watch) {
    end_activity();
    activity_ = std::make_unique<Playback>(around_, watch.file, watch.at);
}

void Game::carry_out(const SearchServers& search) {
    const Settings& settings = lobby_.settings;
    ServerSources sources{.servers = settings.favourites, .list_urls = settings.lists, .lan = search.lan};
    sources.servers.insert(sources.servers.end(), settings.recent.begin(), settings.recent.end());
    search_.emplace(sources);
}

void Game::carry_out(const CopyText& copy) {
    copied_text_ = copy.text;
    lobby_.notice = "Copied " + copy.text;
}

void Game::carry_out(const ListReplays& /*list*/) {
    lobby_.replays.clear();
    std::vector<std::filesystem::path> files = list_replays(files_.replays());
    if (files.size() > most_listed_replays) {
        lobby_.notice =
            fmt::format("{} older replays are in {}", files.size() - most_listed_replays, files_.replays().string());
        files.resize(most_listed_replays);
    }
    for (const std::filesystem::path& file : files) lobby_.replays.push_back(listing_of(file));
}

void Game::carry_out(const LeaveMatch& /*leave*/) {
    end_activity();
    starting_ = false;
}

void Game::carry_out(const Quit& /*quit*/) { has_quit_ = true; }

void Game::update_activity(Duration elapsed) {
    Helm& helm = activity_->helm;
    helm.advance(elapsed);
    const Activity::Progress progress = activity_->update(elapsed, lobby_.match && lobby_.menu.is_open());
    if (activity() && !lobby_.match) {
        lobby_.match = &activity_->match;
        lobby_.menu.close_all();
        starting_ = false;
    }
    helm.observe(progress.chat, {progress.played, elapsed}, view());
}

// A join that came to nothing leaves the player on the page that asked for it.
void Game::end_activity() {
    if (!activity_) return;
    lobby_.match ? lobby_.menu.close_all() : lobby_.menu.close();
    lobby_.match = nullptr;
    activity_.reset();
    mixer_.set_hum({});
}

void Game::show_trouble(const std::runtime_error& trouble) {
    const bool was_in = lobby_.match != nullptr;
    carry_out(LeaveMatch{});
    if (!lobby_.menu.is_open()) open_front_page(lobby_);
    const auto* question = dynamic_cast<const JoinQuestion*>(&trouble);
    if (!question) return open_message(lobby_, was_in ? "Disconnected" : "That did not work", trouble.what());
    if (question->changed_key) return open_key_question(lobby_, question->join, *question->changed_key);
    open_password_question(lobby_, question->join, question->why);
}

void Game::update_lobby(Duration elapsed) {
    if (!activity_ && !lobby_.menu.is_open()) open_front_page(lobby_);
    if (search_) lobby_.servers = search_->results();
    if (lobby_.servers.finished) search_.reset();
    lobby_.menu.advance(elapsed);
    for (const Sound sound : lobby_.menu.take_sounds()) mixer_.play(sound);
    mixer_.set_volume(static_cast<float>(lobby_.settings.volume) / 100);
    since_saving_ += elapsed;
    if (since_saving_ >= saving_interval) {
        since_saving_ = {};
        noticing_trouble([this] { save_settings(); });
    }
    screen_.advance(lobby_, elapsed);
}

void Game::noticing_trouble(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::runtime_error& trouble) {
        lobby_.notice = trouble.what();
    }
}

const Screen& Game::draw(Size window) {
    screen_.draw(lobby_, lobby_.match ? activity_.get() : nullptr, view(), window);
    return screen_;
}

bool Game::wants_pointer() const { return activity() && !lobby_.menu.is_open() && activity_->helm.wants_pointer(); }

ViewSettings Game::view() const {
    ViewSettings view = view_settings(lobby_.settings);
    if (options_.depth == lobby_.settings.depth) view.render.depth = *options_.depth;  // even in the classic look
    if (lobby_.menu.is_open()) view.hud = false;
    return view;
}

}  // namespace farplane
