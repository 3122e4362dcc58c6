#include "client/app/live_match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "client/app/listen_server.hpp"
#include "client/app/server_trust.hpp"
#include "shared/net/client_transport.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::app {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_recent_servers = 12;
constexpr Duration leaving_step = 5ms;
constexpr double traffic_window = 0.5;  // seconds

// On a thread that nobody waits for: a look-up cannot be cancelled, and may take many seconds.
std::future<std::vector<net::Address>> look_up(const net::HostAndPort& server) {
    std::packaged_task<std::vector<net::Address>()> task([server] { return net::resolve(server); });
    std::future<std::vector<net::Address>> addresses = task.get_future();
    std::thread(std::move(task)).detach();
    return addresses;
}

}  // namespace

LiveMatch::LiveMatch(const GameContext& context, ClaimedIdentity identity, ui::JoinServer join,
                     std::unique_ptr<ListenServer> server)
    : MatchSource(context, false),
      context_(context),
      identity_(std::move(identity)),
      join_(std::move(join)),
      server_(std::move(server)),
      addresses_(look_up(join_.server)),
      store_(context.files.packs()) {
    if (context.options.autopilot)
        autopilot_.emplace(pilot::Skill::ace, context.options.seed.value_or(net::secure_random()));
}

LiveMatch::~LiveMatch() {
    if (!session_ || session_->end()) return;
    if (server_) server_->resume();
    session_->leave();
    while (!session_->end()) {
        session_->update(now_ += leaving_step, [] { return sim::Input{}; });
        std::this_thread::sleep_for(leaving_step);
    }
}

void LiveMatch::connect(const std::vector<net::Address>& addresses) {
    const GameOptions& options = context_.options;
    const std::string& name = context_.ui.settings.name;
    sent_choices_ = choices();
    session_.emplace(
        net::open_client_transport(addresses, options.link, options.seed.value_or(net::secure_random())),
        session::SessionOptions{.server = addresses,
                                .identity = identity_.keys,
                                .name = name.empty() ? "Pilot" : name,
                                .password = join_.password,
                                .spectate = join_.spectate,
                                .choices = sent_choices_,
                                .trust = [this](const net::PublicKey& key) { return server_ || trust(key); }},
        store_, now_);
}

// Without a password nothing is at stake, so any key will do.
bool LiveMatch::trust(const net::PublicKey& key) {
    const GameOptions& options = context_.options;
    const bool approved_by_flag = options.trust_new_key && net::parse_host_and_port(options.server) == join_.server;
    const bool approved = approved_by_flag || join_.new_key == key;
    unverified_key_ =
        verify_server_key(context_.files.known_servers(), join_.server, key, approved, context_.ui.notices);
    return !unverified_key_ || join_.password.empty();
}

std::string LiveMatch::status() const {
    return session_ ? session_->status() : "Looking up " + join_.server.host + "…";
}

void LiveMatch::update_listen_server(bool in_menu) {
    ui::Notices& notices = context_.ui.notices;
    const std::string last_note = match.hosting_note;
    server_->update(match, in_menu && match.is_loaded());
    if (match.hosting_note != last_note) notices.notify(match.hosting_note);
    for (const std::string& error : server_->take_errors()) notices.warn(error);
}

MatchSource::Progress LiveMatch::update(Duration elapsed, bool in_menu) {
    if (server_) update_listen_server(in_menu);
    if (match.pauses && in_menu && match.is_loaded()) elapsed = 0s;
    now_ += elapsed;

    if (!session_ && addresses_.wait_for(0s) != std::future_status::ready) return {};
    if (!session_) connect(addresses_.get());
    send_choices();
    session_->update(now_, [this] { return take_input(); });
    if (const auto error = store_.take_save_error()) context_.ui.notices.warn(*error);
    if (session_->end()) fail(*session_->end());
    if (session_->has_sight()) take_sight(elapsed);
    return {elapsed, session_->chat()};
}

sim::Input LiveMatch::take_input() {
    if (!autopilot_ || !session_->has_sight()) return controller.take_input();
    const sight::Sight& sight = session_->sight(autopilot_->scope_wanted());
    events_.insert(events_.end(), sight.events.begin(), sight.events.end());
    return autopilot_->fly(sight);
}

void LiveMatch::take_sight(Duration elapsed) {
    if (!match.is_loaded() && !server_) remember_server();
    match.sight = session_->sight();
    match.sight.events.insert(match.sight.events.begin(), events_.begin(), events_.end());
    events_.clear();
    match.own_name = session_->player_name();
    if (elapsed > 0s) measure(elapsed);
}

void LiveMatch::remember_server() {
    std::vector<std::string>& recent = context_.ui.settings.recent;
    std::erase(recent, to_string(join_.server));
    recent.insert(recent.begin(), to_string(join_.server));
    recent.resize(std::min(recent.size(), max_recent_servers));
}

// Until the server's content has come, the built-in is the best guess at the class's id.
protocol::PlayerChoices LiveMatch::choices() const {
    const ui::UiState& ui = context_.ui;
    const auto& content = match.is_loaded() ? match.sight.rules->content : ui.content;
    const auto ship_class = content ? sim::find_class(*content, ui.settings.ship) : std::nullopt;
    return {.team = match.wanted_team,
            .ship_class = ship_class.value_or(ClassId{}),
            .ready = match.ready || (autopilot_ && match.sight.round.phase == sim::Phase::warm_up)};
}

void LiveMatch::send_choices() {
    if (!match.is_loaded()) return;
    if (const protocol::PlayerChoices current = choices(); current != sent_choices_) {
        sent_choices_ = current;
        session_->set_choices(current);
    }
    if (!match.sight.own) session_->watch(controller.view().viewpoint().position, controller.view().subject());
    for (const view::ChatDraft& line : controller.take_sent_chat()) session_->say(line.channel, line.text);
}

void LiveMatch::measure(Duration elapsed) {
    const double seconds = std::chrono::duration<double>(elapsed).count();
    if (const auto& own = match.sight.own; own && own->status.alive) {
        flown_ += length(own->flight.velocity).to_double() * seconds;
        const EulerAngles spin = own->flight.spin;
        const double degrees_per_tick = std::hypot(spin.pitch.degrees().to_double(), spin.yaw.degrees().to_double());
        turned_ += degrees_per_tick * sim::ticks_per_second * seconds;
    }
    const std::uint64_t received = session_->traffic().received.bytes;
    const auto bits = static_cast<double>(8 * (received - bytes_received_));
    bytes_received_ = received;
    // An exponential moving average over about traffic_window.
    bits_per_second_ += (bits - bits_per_second_ * seconds) / std::max(seconds, traffic_window);

    using std::chrono::microseconds;
    const session::LinkQuality link = session_->link();
    controller.add_graph_sample({.frame_time = std::chrono::round<microseconds>(elapsed),
                                 .round_trip = std::chrono::round<microseconds>(link.round_trip),
                                 .loss = Fixed::from_double(std::max(link.loss_down, link.loss_up)),
                                 .kbit_down = static_cast<int>(bits_per_second_ / 1000),
                                 .limit_kbit = link.limit_kbit});
}

void LiveMatch::fail(const session::SessionEnd& end) const {
    const std::string lead =
        fmt::format("{} {}: ", match.is_loaded() ? "disconnected from" : "cannot join", to_string(join_.server));
    if (end.cause == session::SessionEnd::Cause::untrusted && unverified_key_) {
        const std::string why = unverified_key_->has_changed
                                    ? "its key has changed"
                                    : fmt::format("its key cannot be checked ({})", unverified_key_->problem);
        const std::string cure = "if its host confirms the key, add --trust-new-key";
        throw JoinQuestion(fmt::format("{}{}, so the password was not sent ({})", lead, why, cure), join_, why,
                           unverified_key_);
    }
    if (end.cause == session::SessionEnd::Cause::refused &&
        (end.refusal == protocol::Refusal::password_needed || end.refusal == protocol::Refusal::wrong_password)) {
        throw JoinQuestion(lead + end.why + " (see --password)", join_, end.why, std::nullopt);
    }
    throw Failure(lead + end.why);
}

void LiveMatch::draw(const ui::MenuCanvas& /*pen*/, int /*samples*/, render::Framebuffer& frame) {
    controller.draw({.status = status()}, frame);
}

void LiveMatch::add_to(RunReport& report) const {
    report.server = session_->server_name();
    report.live = {session_->player_name(), session_->totals(), session_->link(), flown_, turned_};
}

}  // namespace farplane::app
