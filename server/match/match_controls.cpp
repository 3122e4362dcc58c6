// What a host reads from the Match and asks of it between updates. The update itself is in match.cpp.

#include <algorithm>
#include <utility>

#include "server/match/admission.hpp"
#include "server/match/chat_relay.hpp"
#include "server/match/match.hpp"
#include "server/match/replication/feeds.hpp"
#include "server/match/rounds/campaign.hpp"
#include "server/match/rounds/round.hpp"
#include "server/match/rounds/round_content.hpp"
#include "server/match/seats/teams.hpp"
#include "shared/sim/data/missions.hpp"
#include "shared/sim/round/pause.hpp"

namespace farplane::match {

void Match::report_cost(Duration cost) {
    if (ticks_with_snapshots_ > 0) feeds_->report_tick_cost(cost / ticks_with_snapshots_);
}

void Match::shed(protocol::Shedding shedding, Time now) {
    shedding_ = shedding;
    admission_->set_busy(protocol::refuses_newcomers(shedding));
    connections_->set_packet_interval(protocol::packet_interval(shedding), now);
}

void Match::add_observer(MatchObserver& observer) { observers_.add(observer); }
void Match::reserve_names(const NameRule& rule) { seats_->reserve_names(rule); }

const MatchSettings& Match::settings() const { return settings_; }
const MatchCounters& Match::counters() const { return counters_; }
const sim::Rules& Match::rules() const { return round_->rules(); }
const sim::World& Match::world() const { return round_->world(); }
const sim::RoundStatus& Match::round_status() const { return world().round; }
Tick Match::tick() const { return world().tick; }
const sight::Roster& Match::roster() const { return roster_; }
std::vector<Standing> Match::standings() const { return seats_->standings(); }
std::span<const Kill> Match::kills() const { return seats_->kills(); }

std::vector<const ClientInfo*> Match::people() const {
    std::vector<const ClientInfo*> people;
    for (const Connection& connection : connections_->all()) {
        if (connection.state == ConnectionState::in_game) people.push_back(&connection.person);
    }
    return people;
}

std::size_t Match::client_count() const { return feeds_->clients(); }

const ClientInfo* Match::person(net::PeerId peer) const {
    const Connection* connection = connections_->find(peer);
    return connection != nullptr && connection->state == ConnectionState::in_game ? &connection->person : nullptr;
}

void Match::change_settings(MatchSettings settings) {
    if (settings.password != settings_.password) admission_->set_password(settings.password);
    rotation_.set_list(settings.rotation);
    hosts_settings_ = std::move(settings);
    apply_settings(settings_.arrangement);
}

void Match::apply_settings(std::optional<Arrangement> arrangement) {
    settings_ = hosts_settings_;
    settings_.arrangement = std::move(arrangement);
    if (settings_.arrangement) {
        settings_.fill = 0;
        settings_.round = settings_.arrangement->limits;
        settings_.round.seed = hosts_settings_.round.seed;
    } else if (rules().mission() != nullptr) {
        settings_.fill = 0;
        settings_.max_players = std::min(settings_.max_players, sim::max_mission_people);
    }
}

void Match::arrange(std::optional<Arrangement> arrangement) {
    apply_settings(std::move(arrangement));
    admission_->reseat();
    if (settings_.arrangement) {
        feeds_->separate_spectators(settings_.arrangement->spectator_delay);
    } else {
        feeds_->unite();
        round_->hold_warm_up(false);
    }
}

PublicRound Match::public_round() const {
    const DelayLine* late = feeds_->delay_line();
    if (late == nullptr) return {*rules().content, rules().setup, round_status(), roster_, counters_.kills};
    const RoundIdentity& round = *late->round();
    return {*round.pack->content, round.setup, late->frame().status, late->roster(),
            counters_.kills - late->kills_held_back()};
}

const content::Library& Match::library() const { return content_->library(); }

void Match::change_library(std::shared_ptr<const content::Library> library) {
    content_->change_library(std::move(library), rotation_);
}

std::string_view Match::rule_set() const {
    return content_->rule_set() ? std::string_view(content_->rule_set()->name) : std::string_view();
}

void Match::say(std::string_view text) { chat_->announce(text); }

void Match::tell(net::PeerId peer, std::string_view text) {
    if (person(peer) != nullptr) feeds_->tell(peer, text);
}

void Match::kick(net::PeerId peer, std::string_view why) {
    if (Connection* connection = connections_->find(peer))
        connections_->send_off(*connection, protocol::Refusal::kicked, why);
}

void Match::move(ShipId ship, Team team) {
    teams_->assign(ship, team);
    seats_->derive_roster(roster_);
}

void Match::shut_down(std::string_view why, protocol::Refusal refusal) {
    round_->report_end(roster_);
    for (Connection& connection : connections_->all()) connections_->send_off(connection, refusal, why);
}

void Match::queue_round(const RotationEntry& entry) { rotation_.queue(entry); }
std::optional<RotationEntry> Match::queued_round() const { return rotation_.queued(); }
RotationEntry Match::current_round() const { return rotation_.current(); }
RotationEntry Match::upcoming_round() const { return rotation_.upcoming(); }
void Match::next_round() { begin_round(rotation_.advance()); }
void Match::restart_round() { begin_round(rotation_.repeat()); }
void Match::retry_mission() { begin_round(rotation_.repeat(checkpoint_to_keep(world()))); }

void Match::hold_warm_up(bool held) {
    round_->hold_warm_up(held);

    // A round that nobody has played in yet can still be given its warm-up.
    if (held && round_status().phase == sim::Phase::playing && round_->age() == Ticks{}) restart_round();
}

void Match::end_warm_up() { round_->end_warm_up(); }
void Match::set_ready(ShipId ship, bool ready) { sim::set_ready(round_->world(), ship, ready); }
void Match::pause() { sim::pause_round(round_->world()); }
void Match::resume() { sim::resume_round(round_->world()); }

}  // namespace farplane::match
