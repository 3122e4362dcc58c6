#include "server/match/match.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "server/match/admission.hpp"
#include "server/match/chat_relay.hpp"
#include "server/match/connections/player_input.hpp"
#include "server/match/debrief/debriefer.hpp"
#include "server/match/replication/content_sender.hpp"
#include "server/match/replication/feeds.hpp"
#include "server/match/rounds/campaign.hpp"
#include "server/match/rounds/round.hpp"
#include "server/match/rounds/round_content.hpp"
#include "server/match/seats/ai_fill.hpp"
#include "server/match/seats/script_crew.hpp"
#include "server/match/wings/party_requests.hpp"
#include "server/match/wings/wing_radio.hpp"
#include "shared/net/security/secure_transport.hpp"
#include "shared/system/thread_pool.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;

constexpr Duration check_interval = 200ms;

// How often to update while nobody is connected, and while the only clients are on their way in.
constexpr Duration idle_interval = 25ms;
constexpr Duration joining_interval = 5ms;

// An update that is later than this is a stall, which throws the clients' clocks out.
constexpr Ticks longest_harmless_delay{4};

// A visitor made of lambdas. Unlike a chain of tests, it fails to compile when a message has no handler.
template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};

}  // namespace

Match::Match(net::SecureTransport& transport, std::shared_ptr<const content::Library> library, MatchSettings settings,
             Tick first_tick)
    : transport_(transport),
      hosts_settings_(std::move(settings)),
      settings_(hosts_settings_),
      pool_(std::make_unique<ThreadPool>(1)),
      rotation_(settings_.round.seed),
      round_(std::make_unique<Round>(observers_, sim::TaskRunner::on(*pool_), first_tick)),
      connections_(std::make_unique<Connections>(transport_, counters_, *pool_)),
      seats_(std::make_unique<Seats>(round_->world(), round_->rules())),
      script_crew_(std::make_unique<ScriptCrew>(*seats_)),
      teams_(std::make_unique<Teams>(*seats_, round_->world(), round_->rules(), settings_)),
      ai_fill_(std::make_unique<AiFill>(*seats_, *teams_, settings_, round_->rules())),
      content_sender_(std::make_unique<ContentSender>(transport_)),
      feeds_(std::make_unique<Feeds>(transport_, *round_, *pool_)),
      content_(std::make_unique<RoundContent>(std::move(library), *content_sender_, feeds_->live())),
      admission_(std::make_unique<AdmissionControl>(*connections_, *seats_, observers_, settings_, content_->pack())),
      chat_(std::make_unique<ChatRelay>(*connections_, *feeds_, round_->world(), observers_)),
      party_requests_(std::make_unique<PartyRequests>(*seats_, *teams_, *feeds_)),
      wing_radio_(std::make_unique<WingRadio>(*seats_, round_->world(), round_->rules(), *feeds_, observers_)),
      debriefer_(std::make_unique<Debriefer>(*seats_, round_->world(), round_->rules(), feeds_->live())) {
    rotation_.set_list(settings_.rotation);
    PlannedRound first = rotation_.advance();
    first.checkpoint = settings_.checkpoint;
    begin_round(first);
}

Match::~Match() = default;

Time Match::update(Time now) {
    if (running_ && now - schedule_.next() > longest_harmless_delay) connections_->note_server_stall(now);
    receive(now);
    run_periodic_checks(now);
    handle_departures(now);
    admission_->seat_those_waiting(now);
    rotate_if_due(now);
    finish_stage(TickStage::receive);

    run_due_ticks(now);

    content_sender_->send(now);
    transport_.flush(now);
    finish_stage(TickStage::flush);

    if (running_) return schedule_.next();
    return now + (connections_->count() > 0 ? joining_interval : idle_interval);
}

void Match::run_due_ticks(Time now) {
    const bool was_running = std::exchange(running_, feeds_->clients() > 0);
    if (running_ && !was_running) schedule_.restart(now);
    const TickSchedule::Due due = running_ ? schedule_.take(now) : TickSchedule::Due{};
    counters_.skipped_ticks += static_cast<std::uint64_t>(due.skipped);

    // While catching up, only the last snapshot for each client is worth sending.
    ticks_with_snapshots_ = std::min<std::int64_t>(due.ticks, protocol::packet_interval(shedding_).count());
    for (std::int64_t left = due.ticks; left > 0; --left) run_tick(now, left <= ticks_with_snapshots_);
    if (due.ticks == 0) seats_->derive_roster(roster_);
}

void Match::run_tick(Time now, bool with_snapshots) {
    take_player_inputs(*connections_, world(), settings_.rewind, now, seats_->inputs());
    ai_fill_->fly(round_->sight_builder(), tick(), round_->tasks());
    finish_stage(TickStage::pilots);

    const bool was_paused = round_status().is_paused();
    round_->step(seats_->inputs());
    finish_stage(TickStage::simulate);

    if (!was_paused) seats_->record_step();
    report_script_messages();
    ++counters_.ticks;
    if (round_->age() == Ticks(1)) ++counters_.rounds;
    counters_.kills +=
        static_cast<std::uint64_t>(std::ranges::count(world().events, sim::EventKind::kill, &sim::Event::kind));
    round_->update_sight_builder();
    seats_->derive_roster(roster_, round_->tasks());
    feeds_->record_step(roster_);
    debriefer_->update();
    round_->report_step(roster_);
    finish_stage(TickStage::bookkeeping);

    if (with_snapshots) feeds_->send_snapshots(shedding_, now);
    finish_stage(TickStage::snapshots);
}

void Match::report_script_messages() {
    for (const script::ScriptMessage& message : round_->take_script_messages()) {
        observers_.notify(&MatchObserver::on_script_message, message.text, message.is_error);
        if (message.is_error) say(message.text);
    }
}

void Match::finish_stage(TickStage stage) const { observers_.notify(&MatchObserver::on_stage_done, stage); }

void Match::receive(Time now) {
    connections_->receive_inputs(now, tick(), [&](const Connection& from, const protocol::InputPacket& packet) {
        feeds_->receive(from.person.peer, packet, now);
    });
    while (const std::optional<Received> received = connections_->poll(now)) handle(*received, now);
}

void Match::handle(const Received& received, Time now) {
    Connection& from = received.from;
    const Overloaded handlers{
        [&](const protocol::Hello& hello) { admission_->greet(from, hello, now); },
        [&](const protocol::WantContent& wanted) {
            using enum ContentSender::Receiver;
            const ContentSender::Receiver receiver = from.state == ConnectionState::in_game ? in_game : joining;
            if (!content_sender_->start(from.person.peer, receiver, wanted.content_hash, now))
                connections_->punish(from, Offence::malformed, now);
        },
        [&](const protocol::Enter& message) { enter(from, message.choices, now); },
        [&](const protocol::SetChoices& message) { change_choices(from, message.choices, now); },
        [&](const protocol::Say& said) { chat_->relay(from, said, now); },
        [&](const protocol::Goodbye&) { connections_->drop(from, Departure::left, "left"); },
        [&](const protocol::MakeCall& call) { wing_radio_->call(from, call, now); },
        [&](const protocol::OrderWing& order) { wing_radio_->order(from, order.objective, now); },
        [&](const protocol::ChooseSpawn& spawn) {
            if (from.person.ship) round_->world()[*from.person.ship].spawn_choice = spawn.choice;
        },
        [&](const protocol::SkipObjective& skip) {
            if (!from.person.ship) return;
            round_->world().mode.triggers.push_back(
                {.kind = sim::TriggerKind::skipped, .ship = *from.person.ship, .objective = skip.objective});
        },
    };
    std::visit(handlers, received.message);
}

void Match::enter(Connection& connection, const protocol::PlayerChoices& choices, Time now) {
    if (!admission_->passes_observers(connection)) return;
    const ClientInfo& person = connection.person;
    if (person.ship) {
        seats_->enter(*person.ship, choices, teams_->team_on_entry(*person.ship, choices));
        teams_->follow_party(*person.ship);
        teams_->follow_arrangement();
        // Now, since a tick with one ship too many would raise the score limit for good.
        ai_fill_->adjust();
    }
    connection.state = ConnectionState::in_game;
    if (const auto news = content_->news_for_newcomer()) connections_->send(connection, *news);
    feeds_->add(connection, content_sender_->link_limit(person.peer));
    content_sender_->forget(person.peer);
    round_->note_new_player();

    if (connection.resumed) {
        ++counters_.resumes;
        if (person.ship) debriefer_->catch_up(*person.ship);
    } else {
        ++counters_.joins;
        std::istringstream greeting(settings_.message_of_the_day);
        for (std::string line; std::getline(greeting, line);) feeds_->tell(person.peer, line);
        feeds_->tell(person.peer, content_->briefing());
    }
    if (person.ship) party_requests_->request(connection, choices.party, now);
    observers_.notify(&MatchObserver::on_join, person, connection.resumed);
}

void Match::change_choices(Connection& connection, const protocol::PlayerChoices& choices, Time now) {
    if (!connection.person.ship) return;
    const ShipId id = *connection.person.ship;
    sim::set_ready(round_->world(), id, choices.ready);
    sim::set_class(round_->world(), rules(), id, choices.ship_class, choices.loadout);
    party_requests_->request(connection, choices.party, now);
    if (const auto refusal = teams_->request(id, choices.team, now)) feeds_->tell(connection.person.peer, *refusal);
}

void Match::run_periodic_checks(Time now) {
    if (now < next_checks_) return;
    next_checks_ = now + check_interval;
    connections_->watch(now, [this](net::PeerId peer) { return content_sender_->bytes_delivered(peer); });
    for (const net::PeerId peer : feeds_->backlogged()) {
        if (Connection* stuck = connections_->find(peer)) {
            connections_->drop(*stuck, Departure::lost, "the connection stalled");
        }
    }
    if (!settings_.arrangement || round_status().phase == sim::Phase::warm_up) seats_->free_expired(now);
    admission_->call_up_substitutes();
    party_requests_->retry(now);
    ai_fill_->adjust();
    balance_teams();
    wing_radio_->update();
}

void Match::balance_teams() {
    for (const ShipId moved : teams_->balance()) {
        if (const Connection* connection = (*seats_)[moved].holder->connection)
            tell(connection->person.peer, "You were moved to the other team to even the sides.");
    }
}

// The one place where a Connection is destroyed, and where a seat that has one is given up.
void Match::handle_departures(Time now) {
    for (const ClosedConnection& closed : connections_->take_closed(now)) handle_departure(closed, now);
}

void Match::handle_departure(const ClosedConnection& closed, Time now) {
    const Connection& connection = *closed.connection;
    const ClientInfo& person = connection.person;
    const bool was_in_game = connection.state == ConnectionState::in_game;
    const bool lost = closed.how == Departure::lost;
    const bool in_arranged_play = settings_.arrangement && round_status().phase == sim::Phase::playing;
    const bool quit_a_match = in_arranged_play && closed.how == Departure::left;

    content_sender_->forget(person.peer);
    if (person.ship) party_requests_->forget(*person.ship);
    if (was_in_game) {
        if (lost) ++counters_.lost_links;
        feeds_->remove(person.peer);
        observers_.notify(&MatchObserver::on_leave, person, closed.how, closed.why);
    } else if (closed.refusal) {
        observers_.notify(&MatchObserver::on_refusal, person, *closed.refusal, closed.why);
    }

    if (!person.ship) {
        if (connection.state >= ConnectionState::loading) seats_->remove_spectator(person.name);
    } else if ((lost || quit_a_match) && (was_in_game || connection.resumed)) {
        if (in_arranged_play) seats_->save_ship(*person.ship);
        seats_->keep(*person.ship, now);
    } else {
        seats_->free(*person.ship);
    }
}

// Once its people have all gone, a mission is given up with its campaign, so that the next to come starts afresh.
void Match::follow_mission() {
    if (seats_->player_count() > 0) round_->note_people();
    if (round_->has_had_people() && seats_->player_count() == 0) {
        rotation_.set_sequel(std::nullopt);
        next_round();
    } else {
        rotation_.set_sequel(sequel_of(rotation_.current(), library().content(), world()));
    }
}

void Match::rotate_if_due(Time now) {
    if (rules().mission() != nullptr) follow_mission();
    const sim::Phase phase = round_status().phase;
    const bool abandoned = round_->age() > Ticks{} && feeds_->clients() == 0 && seats_->player_count() == 0;
    const bool is_over = phase == sim::Phase::over;
    if (sim::is_decided(phase) && content_->prepare_for(rotation_.upcoming(), is_over, now)) return;
    if (is_over || (abandoned && phase == sim::Phase::results)) {
        next_round();
    } else if (rules().mission() == nullptr && (abandoned || round_->is_outgrown())) {
        restart_round();
    }
}

void Match::begin_round(const PlannedRound& plan) {
    seats_->derive_roster(roster_);
    round_->report_end(roster_);
    debriefer_->end_round();
    if (settings_.arrangement) round_->hold_warm_up(true);

    const std::shared_ptr<const sim::Content> previous_content = rules().content;
    content_->begin_round(plan.entry);
    const std::size_t fill = settings_.arrangement ? 0 : hosts_settings_.fill;
    sim::World previous =
        round_->begin(content_->pack()->content, plan, settings_.round, std::max(seats_->player_count(), fill));
    apply_settings(settings_.arrangement);
    rotation_.set_sequel(sequel_of(plan.entry, library().content(), world()));
    if (previous_content && previous_content != rules().content) carry_classes_over(previous, *previous_content);
    seats_->begin_round(previous);
    teams_->follow_arrangement();
    balance_teams();
    ai_fill_->adjust();
    round_->start_script(*script_crew_);
    round_->update_sight_builder();
    seats_->derive_roster(roster_);
    feeds_->begin_round(content_->pack());
    if (content_->rule_set() && feeds_->clients() > 0) say(content_->briefing());
}

// A person keeps the class of the same name. An AI chooses again, so that a new class is flown too.
void Match::carry_classes_over(sim::World& previous, const sim::Content& previous_content) const {
    const sim::Content& content = *rules().content;
    for (const ShipId id : seats_->ids()) {
        if (index_of(id) >= previous.ships.size()) continue;
        ClassId& ship_class = previous[id].next_class;
        const pilot::Pilot* const ai = (*seats_)[id].ai.get();
        ship_class = ai != nullptr ? ai->favourite_class(content)
                                   : sim::find_class(content, previous_content[ship_class].name).value_or(ClassId{});
        if (ai != nullptr) previous[id].next_loadout = ai->favourite_loadout(content);
    }
}

}  // namespace farplane::match
