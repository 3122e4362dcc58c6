#include "client/bots/bot.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "client/bots/mishap.hpp"
#include "shared/sim/rules.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_away = 1s;  // of a churning bot, on average
constexpr Duration line_spacing = 1s;
constexpr Duration link_reading_interval = 1s;

// A shorter wait that is cut off by the end of a session says nothing: the next snapshot may have been on time.
constexpr Duration shortest_open_wait = 250ms;
constexpr Duration shortest_unfinished_join = 2s;

constexpr auto small_talk = std::to_array<std::string_view>(
    {"gg", "On your six!", "Two bombers coming in low, behind the big rock", "Regroup at the station", "Nice shot"});

Orders orders_for(Behaviour behaviour) {
    return behaviour == Behaviour::crowd ? Orders::crowd : behaviour == Behaviour::roam ? Orders::roam : Orders::fight;
}

// The session forgets what it was waiting for when it loses its link, but a player does not.
void add_outage(Duration length, Tally& tally) {
    tally.snapshot_gap.add_stall(length, bot_interval);
    tally.input_ack.add_stall(length, bot_interval / 2);
}

}  // namespace

Bot::Bot(const Target& target, const Group& group, std::size_t number)
    : target_(&target),
      group_(&group),
      number_(number),
      random_(Random(Random(target.seed).next() + number).next()),
      pilot_(group.skill, random_.next(), orders_for(group.behaviour)) {}

void Bot::enlist(Time due) {
    enlisted_ = true;
    join_at_ = due;
}

void Bot::dismiss() {
    enlisted_ = false;
    join_at_ = Time::max();
    if (visit_) visit_->leave_at = Time::min();
}

void Bot::begin_stage(const LoadStage& stage, Time now) {
    stage_ = &stage;
    next_chat_ = stage.chat_every > 0s ? now + (around(stage.chat_every) - stage.chat_every / 2) : Time::max();
    next_line_ = now + around(line_spacing / 2);
    lines_said_ = 0;
    if (enlisted_ && !visit_) join_at_ = std::min(join_at_, now + around(time_away));
    if (visit_ && stage.reconnect) visit_->session.reconnect();
}

void Bot::update(Time due, Time now, Tally& tally) {
    if (!visit_ && now >= join_at_) connect(now);
    if (!visit_) return;
    Session& session = visit_->session;
    // Not while joining, when all wait for one thread to open the content.
    if (visit_->joined) tally.generator_late.add(now - std::min(due, visit_->updated + bot_interval));

    if (now >= visit_->leave_at) {
        add_open_wait(now, tally);
        session.leave();
        churning_ = enlisted_;
    }
    if (session.state() == SessionState::playing) talk(now, tally);

    // The pilot thinks once for both of an update's ticks.
    std::optional<Input> input;
    session.update(now, [this, &input] { return input ? *input : input.emplace(steer()); });

    note_progress(now, tally);
    note_delays(now, tally);
    visit_->updated = now;
    if (session.end()) end_visit(now, tally);
}

void Bot::step_link(Time now) {
    if (visit_) visit_->transport.flush(now);
}

// Its key is never from the seed, so that generators with equal seeds do not take each other's seats.
void Bot::connect(Time now) {
    SessionOptions options{.server = target_->server,
                           .identity = random_key_pair(),
                           .name = fmt::format("bot-{}", number_ + 1),
                           .password = target_->password,
                           .always_download = group_->download};
    visit_ = std::make_unique<Visit>(target_->open_transport(group_->link, random_.next()), std::move(options),
                                     *target_->store, std::exchange(join_at_, Time::max()), now);
}

Input Bot::steer() {
    if (group_->behaviour == Behaviour::idle) return {};
    const Sight& sight = visit_->session.sight(pilot_.scope_wanted());

    return sight.rules != nullptr ? pilot_.fly(sight) : Input{};
}

void Bot::note_progress(Time now, Tally& tally) {
    Visit& visit = *visit_;
    Counts& counts = tally.counts;
    counts.chat_heard += visit.session.chat().size();
    if (visit.session.state() != SessionState::playing) return;

    if (std::exchange(visit.joined, true)) {
        counts.playing_us += static_cast<std::uint64_t>((now - visit.updated) / 1us);
    } else {
        churning_ = false;
        ++counts.joins;
        counts.joined += !std::exchange(ever_joined_, true);
        tally.join.add(now - visit.join_due);
        visit.next_link_reading = now + link_reading_interval;
        if (group_->behaviour == Behaviour::churn)
            visit.leave_at = std::min(visit.leave_at, now + around(group_->stay));
    }
    if (const std::uint64_t rounds = visit.session.totals().rounds; rounds != visit.rounds) {
        counts.round_changes += std::exchange(visit.rounds, rounds) > 0;
        const Content& content = *visit.session.sight(Scope::focus).rules->content;
        visit.session.wish({.ship_class = pilot_.favourite_class(content), .ready = true});
    }
    if (now >= visit.next_link_reading) {
        visit.next_link_reading = now + link_reading_interval;
        const LinkQuality link = visit.session.link();
        tally.round_trip.add(link.round_trip);
        counts.loss_up_ppm += static_cast<std::uint64_t>(std::llround(link.loss_up * 1e6));
        ++counts.loss_up_readings;
    }
}

void Bot::note_delays(Time now, Tally& tally) {
    Visit& visit = *visit_;
    const SessionSamples& samples = visit.session.samples();
    for (const Duration delay : samples.input_acks) tally.input_ack.add(delay);
    for (const Duration gap : samples.snapshot_gaps) tally.snapshot_gap.add_stall(gap, bot_interval);
    for (const Duration cost : samples.server_ticks) tally.server_tick.add(cost);

    if (samples.server_ticks.empty()) return;
    const bool is_new_link = samples.snapshot_gaps.size() < samples.server_ticks.size();
    if (is_new_link && visit.last_snapshot) add_outage(now - *visit.last_snapshot, tally);
    visit.last_snapshot = now;
}

void Bot::talk(Time now, Tally& tally) {
    const auto say = [&](std::string_view line) {
        visit_->session.say(ChatChannel::all, line);
        ++tally.counts.chat_sent;
    };
    if (stage_ != nullptr && lines_said_ < stage_->say.size() && now >= next_line_) {
        say(stage_->say[lines_said_++]);
        next_line_ = now + line_spacing;
    }
    if (now >= next_chat_) {
        say(small_talk[random_.below(small_talk.size())]);
        next_chat_ = now + around(stage_->chat_every);
    }
}

void Bot::end_visit(Time now, Tally& tally) {
    const SessionEnd& end = *visit_->session.end();
    if (end.cause != SessionEnd::Cause::left) {
        ++(visit_->joined ? tally.counts.dropped : tally.counts.refused);
        churning_ = false;
        note_mishap(visit_->joined ? tally.drops : tally.refusals, end);
    }
    add_open_wait(now, tally);
    add_counts(tally);
    visit_.reset();
    if (enlisted_ && group_->behaviour == Behaviour::churn) join_at_ = now + around(time_away);
}

void Bot::add_counts(Tally& tally) {
    if (!visit_) return;
    Counts counts{visit_->session.totals()};
    const TransportCounters traffic = visit_->session.traffic();
    counts.down_bytes = traffic.received.bytes;
    counts.up_bytes = traffic.sent.bytes;
    counts.down_datagrams = traffic.received.datagrams;
    counts.up_datagrams = traffic.sent.datagrams;
    tally.counts += counts - visit_->counted;
    visit_->counted = counts;
}

void Bot::add_open_wait(Time now, Tally& tally) {
    const std::optional<Time> since = visit_ ? std::exchange(visit_->last_snapshot, std::nullopt) : std::nullopt;
    if (since && now - *since >= shortest_open_wait) add_outage(now - *since, tally);
}

void Bot::add_open_join(Time now, Tally& tally) const {
    if (!visit_ || visit_->joined || now - visit_->join_due < shortest_unfinished_join) return;
    ++tally.counts.unfinished_joins;
    tally.join.add(now - visit_->join_due);
}

// From half of the mean to one and a half.
Duration Bot::around(Duration mean) { return mean / 1000 * random_.between(500, 1500); }

}  // namespace farplane::bots
