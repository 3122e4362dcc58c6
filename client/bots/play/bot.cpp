#include "client/bots/play/bot.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "client/bots/measure/disconnects.hpp"
#include "shared/protocol/prefetch.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_away = 1s;  // of a churning bot, on average
constexpr Duration input_interval = bot_interval / 2;
constexpr Duration line_spacing = 1s;
constexpr Duration link_reading_interval = 1s;

// A bot that has waited this long to get in cannot tell that it ever will.
constexpr Duration overdue_join_wait = 2s;

constexpr auto small_talk = std::to_array<std::string_view>(
    {"gg", "On your six!", "Two bombers coming in low, behind the big rock", "Regroup at the station", "Nice shot"});

pilot::Orders orders_for(Behaviour behaviour) {
    if (behaviour == Behaviour::crowd) return pilot::Orders::crowd;
    if (behaviour == Behaviour::roam) return pilot::Orders::roam;
    return pilot::Orders::fight;
}

std::string_view cause_of(const session::SessionEnd& end) {
    using Cause = session::SessionEnd::Cause;
    if (end.cause == Cause::refused) return protocol::name_of(end.refusal);
    if (end.cause == Cause::lost) return "lost";
    if (end.cause == Cause::untrusted) return "wrong_key";
    if (end.cause != Cause::no_link) return "bad_server";
    if (end.link == net::DisconnectCause::full) return "full";
    if (end.link == net::DisconnectCause::address_limit) return "address_limit";
    return end.link == net::DisconnectCause::unreachable ? "unreachable" : "handshake";
}

// A player would try another server then.
bool means_no_room(std::string_view cause) { return cause == "full" || cause == "busy"; }

// Mixed twice, so that runs with neighbouring seeds do not share their bots' sequences.
std::uint64_t seed_of_bot(std::uint64_t run_seed, std::size_t number) {
    const std::uint64_t base = Random(run_seed).next();
    return Random(base + number).next();
}

// Records a time without snapshots that the session has no samples for, because it lost its link or has ended.
void add_outage(Duration length, Measurements& measured) {
    measured.snapshot_gap.add_stall(length, bot_interval);
    measured.input_ack.add_stall(length, input_interval);
}

}  // namespace

Bot::Bot(const BotContext& context, const BotPlan& plan, std::size_t number, std::span<BoardReader> boards)
    : context_(&context),
      group_(plan.group),
      number_(number),
      server_(plan.server),
      party_(plan.party),
      is_light_(plan.is_light),
      boards_(boards),
      random_(seed_of_bot(context.seed, number)),
      pilot_(plan.group->skill, random_.next(), orders_for(plan.group->behaviour)) {}

void Bot::activate(Time due) {
    active_ = true;
    join_at_ = due;
}

void Bot::deactivate() {
    active_ = false;
    join_at_ = Time::max();
    if (connection_) connection_->leave_at = Time::min();
}

void Bot::begin_stage(const LoadStage& stage, Time now) {
    stage_ = &stage;
    next_chat_ = Time::max();
    if (stage.chat_every > 0s) {
        const Duration first_wait = around(stage.chat_every) - stage.chat_every / 2;
        next_chat_ = now + first_wait;
    }
    next_line_ = now + around(line_spacing / 2);
    lines_said_ = 0;
    if (active_ && !connection_) join_at_ = std::min(join_at_, now + around(time_away));
    if (stage.reconnect && connection_ && connection_->session.state() == session::SessionState::playing) {
        connection_->session.reconnect();
        connection_->reconnect_planned = true;
    }
}

BotStatus Bot::status() const {
    BotStatus status{.churning = is_churning()};
    if (!connection_) {
        status.kept_out = active_ && !ever_joined_ && join_at_ == Time::max();
        return status;
    }
    const session::Session& session = connection_->session;
    status.in_sessions = 1;
    status.connecting = session.state() == session::SessionState::connecting;
    status.downloading = session.state() == session::SessionState::downloading;
    status.playing = session.state() == session::SessionState::playing && active_;
    status.in_match = is_in_match();
    status.silence = silence();
    status.server_name = session.server_name();
    status.server_key = session.server_key();
    status.mode = connection_->mode;
    return status;
}

bool Bot::is_churning() const {
    const bool is_kept_out = connection_ && !connection_->joined && is_overdue(connection_->updated);
    return active_ && churning_ && !is_kept_out;
}

bool Bot::is_in_match() const {
    return connection_ && connection_->joined && connection_->session.state() != session::SessionState::leaving;
}

std::optional<Duration> Bot::silence() const {
    if (!is_in_match() || connection_->reconnect_planned || !connection_->last_snapshot) return std::nullopt;
    return connection_->updated - *connection_->last_snapshot;
}

void Bot::update(Time due, Time now, Measurements& measured) {
    if (!connection_ && now >= join_at_) connect(now);
    if (!connection_) return;
    session::Session& session = connection_->session;

    // Lateness while joining does not count: every bot then waits for one thread to open the content.
    if (connection_->joined) {
        const Time first_due = std::min(due, connection_->updated + bot_interval);
        measured.generator_late.add(now - first_due);
    }

    if (now >= connection_->leave_at) try_to_leave(now, measured);
    if (session.state() == session::SessionState::playing) talk(now, measured);

    // The pilot thinks once for both of an update's ticks.
    std::optional<sim::Input> input;
    const auto steer_once = [&] {
        if (!input) input = steer(now);
        return *input;
    };
    session.update(now, std::ref(steer_once));

    record_progress(now, measured);
    record_delays(now, measured);
    connection_->updated = now;
    if (session.end()) end_connection(now, measured);
}

void Bot::prefetch_connection() const {
    if (connection_) protocol::prefetch(connection_.get());
}

void Bot::step_link(Time now) {
    if (connection_) connection_->transport.flush(now);
}

// The key is random and not from the seed, so that generators with equal seeds do not take each other's seats.
void Bot::connect(Time now) {
    const Target& target = context_->servers[server_];
    session::SessionOptions options{
        .server = target.addresses,
        .identity = net::random_key_pair(),
        .name = fmt::format("bot-{}", number_ + 1),
        .password = context_->password,
        .choices = {.party = party_code()},
        .awaits_restart = false,
        .always_download = group_->download,
        .decoding = is_light_ ? session::Decoding::own_ship : session::Decoding::surroundings};
    if (target.key) options.trust = [invited = *target.key](const net::PublicKey& key) { return key == invited; };
    connection_ = std::make_unique<Connection>(target.open_transport(group_->link, random_.next()), std::move(options),
                                               *context_->store, std::exchange(join_at_, Time::max()), now);
}

std::string Bot::party_code() const { return party_ ? fmt::format("bots-{:08x}-{}", context_->run, *party_) : ""; }

bool Bot::is_overdue(Time now) const {
    if (!connection_->joined) return now - connection_->join_due >= overdue_join_wait;
    return now - connection_->last_snapshot.value_or(now) >= overdue_snapshot_wait;
}

// A session takes half a minute to give up on a server. If the bot simply left meanwhile, a dead server would go
// uncounted, so it first waits to hear that the server is still there.
void Bot::try_to_leave(Time now, Measurements& measured) {
    Connection& connection = *connection_;
    if (connection.session.state() == session::SessionState::leaving) return;

    if (is_overdue(now)) {
        connection.give_up_at = std::min(connection.give_up_at, now + final_answer_wait);
        if (now < connection.give_up_at) return;
        count_lost_session("no_answer", "the server had not answered when the bot's time was up", now, measured);
    } else {
        churning_ = active_;
    }
    add_open_wait(now, measured);
    connection.session.leave();
}

sim::Input Bot::steer(Time now) {
    const bool is_idle = group_->behaviour == Behaviour::idle;
    if (is_idle && boards_.empty()) return {};
    const sight::Scope scope = is_idle ? sight::Scope::focus : pilot_.scope_wanted();
    const sight::Sight& sight = connection_->session.sight(scope);
    if (sight.rules == nullptr) return {};
    if (!boards_.empty()) context_->servers[server_].board->post(sight, now);
    if (is_idle) return {};
    if (!is_light_) return pilot_.fly(sight);

    if (!sight.own || sight.own->status.incoming_missile == EntityId::none) last_without_missile_ = now;
    return pilot_.fly(boards_[server_].complete(sight, scope, now - last_without_missile_, now));
}

void Bot::record_progress(Time now, Measurements& measured) {
    Connection& connection = *connection_;
    Counts& counts = measured.counts;
    counts.chat_heard += connection.session.chat().size();
    if (connection.session.state() != session::SessionState::playing) return;

    if (connection.joined) {
        const std::uint64_t played = whole_micros(now - connection.updated);
        counts.playing_us += played;
        if (is_light_) counts.light_playing_us += played;
    } else {
        connection.joined = true;
        churning_ = false;
        ++counts.joins;
        if (!ever_joined_) ++counts.joined;
        ever_joined_ = true;
        moves_ = 0;
        measured.join.add(now - connection.join_due);
        connection.next_link_reading = now + link_reading_interval;
        if (group_->behaviour == Behaviour::churn)
            connection.leave_at = std::min(connection.leave_at, now + around(group_->stay));
    }
    if (const std::uint64_t rounds = connection.session.totals().rounds; rounds != connection.rounds) {
        if (connection.rounds > 0) ++counts.round_changes;
        connection.rounds = rounds;
        const sim::Rules& rules = *connection.session.sight(sight::Scope::focus).rules;
        connection.mode = rules.mode().name;
        connection.session.set_choices({.ship_class = pilot_.favourite_class(*rules.content),
                                        .ready = true,
                                        .party = party_code(),
                                        .loadout = pilot_.favourite_loadout(*rules.content)});
    }
    if (now >= connection.next_link_reading) {
        connection.next_link_reading = now + link_reading_interval;
        const session::LinkQuality link = connection.session.link();
        measured.round_trip.add(link.round_trip);
        counts.loss_up_ppm += static_cast<std::uint64_t>(std::llround(link.loss_up * parts_per_million));
        ++counts.loss_up_readings;
        if (link.shedding != protocol::Shedding::none) ++counts.shed_readings;
        if (link.limit_kbit) ++counts.limited_readings;
    }
}

void Bot::record_delays(Time now, Measurements& measured) {
    Connection& connection = *connection_;
    const session::SessionSamples& samples = connection.session.samples();
    for (const Duration delay : samples.input_acks) measured.input_ack.add(delay);
    for (const Duration gap : samples.snapshot_gaps) measured.snapshot_gap.add_stall(gap, bot_interval);
    for (const Duration cost : samples.server_ticks) measured.server_tick.add(cost);

    if (samples.server_ticks.empty()) return;
    if (connection.last_snapshot) {
        const Duration wait = now - *connection.last_snapshot;
        const bool is_new_link = samples.snapshot_gaps.size() < samples.server_ticks.size();
        if (is_new_link && !connection.wait_recorded) add_outage(wait, measured);
        if (!connection.reconnect_planned) measured.counts.snapshots_due_us += whole_micros(wait);
    }
    connection.last_snapshot = now;
    connection.wait_recorded = false;
    connection.reconnect_planned = false;
}

void Bot::talk(Time now, Measurements& measured) {
    const auto say = [&](std::string_view line) {
        connection_->session.say(sight::ChatChannel::all, line);
        ++measured.counts.chat_sent;
    };
    if (stage_ != nullptr && lines_said_ < stage_->say.size() && now >= next_line_) {
        say(stage_->say[lines_said_++]);
        next_line_ = now + line_spacing;
    }
    if (const std::optional<sim::CallKind> call = pilot_.take_call(); call && party_) connection_->session.call(*call);
    if (now >= next_chat_) {
        say(small_talk[random_.below(small_talk.size())]);
        next_chat_ = now + around(stage_->chat_every);
    }
}

void Bot::count_lost_session(std::string_view cause, std::string_view why, Time now, Measurements& measured) {
    churning_ = false;
    if (connection_->joined) {
        ++measured.counts.dropped;
        count_disconnect(measured.drops, cause, why);
        measured.counts.snapshots_due_us += whole_micros(now - connection_->last_snapshot.value_or(now));
    } else {
        ++measured.counts.refused;
        count_disconnect(measured.refusals, cause, why);
    }
}

void Bot::end_connection(Time now, Measurements& measured) {
    const session::SessionEnd& end = *connection_->session.end();
    const bool has_servers_to_try = active_ && moves_ + 1 < context_->servers.size();
    if (!connection_->joined && means_no_room(cause_of(end)) && has_servers_to_try) {
        move_to_next_server(measured);
        return;
    }
    if (end.cause != session::SessionEnd::Cause::left) count_lost_session(cause_of(end), end.why, now, measured);
    add_open_wait(now, measured);
    add_counts(measured);
    connection_.reset();
    moves_ = 0;
    if (active_ && group_->behaviour == Behaviour::churn) join_at_ = now + around(time_away);
}

// The join stays due when it first was, so its delay counts every attempt.
void Bot::move_to_next_server(Measurements& measured) {
    ++measured.counts.moves;
    add_counts(measured);
    join_at_ = connection_->join_due;
    connection_.reset();
    server_ = (server_ + 1) % context_->servers.size();
    ++moves_;
}

void Bot::add_counts(Measurements& measured) {
    if (!connection_) return;
    Counts counts{connection_->session.totals()};
    const net::TransportCounters traffic = connection_->session.traffic();
    counts.down_bytes = traffic.received.bytes;
    counts.up_bytes = traffic.sent.bytes;
    counts.down_datagrams = traffic.received.datagrams;
    counts.up_datagrams = traffic.sent.datagrams;
    measured.counts += counts - connection_->counted;
    connection_->counted = counts;
}

void Bot::add_open_wait(Time now, Measurements& measured) {
    if (!connection_ || !connection_->last_snapshot || connection_->wait_recorded) return;
    connection_->wait_recorded = true;

    // A shorter wait says nothing: the next snapshot may have been on time.
    const Duration wait = now - *connection_->last_snapshot;
    if (wait >= overdue_snapshot_wait) add_outage(wait, measured);
}

void Bot::add_open_join(Time now, Measurements& measured) const {
    if (!connection_ || connection_->joined || !is_overdue(now)) return;
    ++measured.counts.unfinished_joins;
    measured.join.add(now - connection_->join_due);
}

// A random time from half of the mean to one and a half times it.
Duration Bot::around(Duration mean) {
    constexpr int steps = 1000;
    return mean / steps * random_.between(steps / 2, steps + steps / 2);
}

}  // namespace farplane::bots
