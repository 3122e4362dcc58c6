#include "server/match/match.hpp"

#include "server/match/admission.hpp"
#include "server/match/broadcast.hpp"
#include "server/match/reception.hpp"
#include "server/match/rounds.hpp"
#include "server/match/seats.hpp"
#include "server/match/teams.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr Duration housekeeping_interval = 200ms;

// While nobody is connected, and while someone is on the way in.
constexpr Duration idle_interval = 25ms;
constexpr Duration joining_interval = 5ms;

void finish_stage(const MatchState& match, TickStage stage) { match.notify(&MatchObserver::on_stage_done, stage); }

void keep_house(MatchState& match) {
    if (match.now < match.next_housekeeping) return;
    match.next_housekeeping = match.now + housekeeping_interval;
    watch_connections(match);
    free_expired_seats(match);
    fill_with_ai(match);
    if (const std::optional<ShipId> moved = balance_teams(match)) {
        tell(*match.occupants[index_of(*moved)].client, "You were moved to the other team to even the sides.");
    }
}

void run_tick(MatchState& match, bool with_snapshots) {
    take_inputs(match);
    fly_ai(match);
    finish_stage(match, TickStage::pilots);

    step(match.world, match.rules, match.inputs);
    ++match.counters.ticks;
    finish_stage(match, TickStage::simulate);

    match.survey.update(match.world, match.rules);
    match.source.record(match.world.tick, match.survey.contacts(), match.roster.size());
    update_roster(match);
    route_events(match);
    publish_news(match);
    report_tick(match);
    finish_stage(match, TickStage::bookkeeping);

    if (with_snapshots) send_snapshots(match);
    finish_stage(match, TickStage::snapshots);
}

void run_due_ticks(MatchState& match) {
    const bool was_running = std::exchange(match.running, match.entered > 0);
    match.whole_ticks = 0;
    if (!match.running) return;
    if (!was_running) match.schedule.restart(match.now);

    // While catching up, only the last snapshot for each half of the clients is worth sending.
    const TickSchedule::Due due = match.schedule.take(match.now);
    match.whole_ticks = std::min<std::int64_t>(due.ticks, snapshot_interval.count());
    match.counters.skipped_ticks += static_cast<std::uint64_t>(due.skipped);
    for (std::int64_t left = due.ticks; left > 0; --left) run_tick(match, left <= snapshot_interval.count());
}

}  // namespace

Match::Match(SecureTransport& transport, std::shared_ptr<const ContentPack> pack, MatchSettings settings,
             Tick first_tick)
    : state_(new MatchState{.transport = transport, .pack = std::move(pack)}) {
    const std::uint64_t seed = settings.round.seed;
    change_settings(std::move(settings));
    state_->rotation.seeds = Random(seed);
    begin_round(*state_, take_stage(*state_), seed, first_tick);
}

Match::~Match() = default;

Time Match::update(Time now) {
    MatchState& match = *state_;
    match.now = now;
    receive(match);
    keep_house(match);
    rotate(match);
    finish_stage(match, TickStage::receive);

    run_due_ticks(match);

    send_content(match);
    match.transport.flush(now);
    finish_stage(match, TickStage::flush);
    return match.running ? match.schedule.next() : now + (match.connected > 0 ? joining_interval : idle_interval);
}

void Match::report_cost(Duration cost) {
    if (state_->whole_ticks > 0) state_->recent_costs = {cost / state_->whole_ticks, state_->recent_costs.front()};
}

void Match::add_observer(MatchObserver& observer) { state_->observers.push_back(&observer); }

const MatchSettings& Match::settings() const { return state_->settings; }
const MatchCounters& Match::counters() const { return state_->counters; }
const Rules& Match::rules() const { return state_->rules; }
const World& Match::world() const { return state_->world; }
const RoundStatus& Match::round() const { return state_->world.round; }
Tick Match::tick() const { return state_->world.tick; }
const Roster& Match::roster() const { return state_->roster; }

std::vector<const Person*> Match::people() const {
    std::vector<const Person*> people;
    for (const std::unique_ptr<Client>& client : state_->clients) {
        if (client && client->standing == Standing::entered) people.push_back(&client->person);
    }
    return people;
}

const Person* Match::person(PeerId peer) const {
    const Client* client = state_->client(peer);
    return client && client->standing == Standing::entered ? &client->person : nullptr;
}

void Match::change_settings(MatchSettings settings) {
    if (settings.password != state_->settings.password) state_->password.set_password(settings.password);
    if (settings.rotation != state_->settings.rotation) state_->rotation.position = 0;
    state_->settings = std::move(settings);
}

void Match::say(std::string_view text) {
    announce(*state_, {.channel = ChatChannel::server, .text = clean_text(text, max_chat_bytes)});
}

void Match::tell(PeerId peer, std::string_view text) {
    if (person(peer) != nullptr) farplane::tell(*state_->client(peer), text);
}

void Match::kick(PeerId peer, std::string_view why) {
    if (Client* client = state_->client(peer)) send_off(*state_, *client, Refusal::kicked, why);
}

void Match::move(ShipId ship, Team team) {
    if (!state_->world.has(ship)) return;
    state_->occupants[index_of(ship)].placed = true;
    change_team(*state_, ship, team);
}

void Match::shut_down(std::string_view why) {
    report_round_end(*state_);
    for (const std::unique_ptr<Client>& client : state_->clients) {
        if (client) send_off(*state_, *client, Refusal::shutdown, why);
    }
}

void Match::queue_stage(Stage stage) { state_->rotation.queued = stage; }
Stage Match::next_stage() const { return upcoming_stage(*state_); }
void Match::next_round() { state_->rotation.starting = take_stage(*state_); }
void Match::restart_round() { state_->rotation.starting = current_stage(*state_); }

void Match::hold_warm_up(bool held) {
    state_->rotation.held = held;
    hold_round(state_->world, held);
}

void Match::end_warm_up() {
    hold_warm_up(false);
    if (round().phase == Phase::warm_up) start_round(state_->world, state_->rules);
}

}  // namespace farplane
