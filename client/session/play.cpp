#include "client/session/play.hpp"

#include <utility>

#include "shared/protocol/prefetch.hpp"
#include "shared/sim/rules.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

// With no new snapshot the others coast this far, and then stand still.
constexpr Ticks longest_coast{15};

// After a longer hitch, the pilot is not asked about ticks that the server has already run.
constexpr Ticks longest_catch_up{8};

constexpr int inputs_per_packet = 2;
constexpr Duration longest_input_wait = 30ms;
constexpr Duration keep_alive_interval = 50ms;
constexpr std::size_t max_waiting_events = 256;

Input within_limits(Input input, Duration view_lag) {
    for (Axis* axis : {&input.pitch, &input.yaw, &input.roll, &input.strafe, &input.lift, &input.throttle}) {
        *axis = std::max<Axis>(*axis, -axis_limit);
    }
    input.view_lag = std::clamp(std::chrono::round<Ticks>(std::clamp<Duration>(view_lag, 0s, 1s)), {}, max_view_lag);
    return input;
}

}  // namespace

Play::Play(std::optional<ShipId> own, SessionTotals& totals, SessionSamples& samples, Time now)
    : own_(own),
      totals_(totals),
      samples_(samples),
      reader_(totals),
      clock_(now),
      last_advance_(now),
      last_sent_(now) {}

void Play::start_round(std::uint8_t number, std::shared_ptr<const Rules> rules) {
    rules_ = std::move(rules);
    reader_.start_round(number);
    predictor_.forget_flight();
    events_.clear();
    under_way_ = heard_in_this_update_ = false;
}

void Play::prefetch_for_next() const {
    prefetch(&clock_);
    predictor_.prefetch_for_next();
    reader_.prefetch_for_next();
}

bool Play::receive(ByteView snapshot, Time now) {
    if (!rules_) return false;
    const SnapshotHead* head = reader_.read(snapshot, *rules_->content);
    if (head == nullptr) return false;

    heard_in_this_update_ = true;
    echo_ = head->echo;
    loss_up_ = static_cast<double>(head->input_loss) / SnapshotHead::loss_steps;
    if (last_snapshot_) samples_.snapshot_gaps.push_back(now - *last_snapshot_);
    last_snapshot_ = now;
    samples_.server_ticks.emplace_back(head->tick_cost);

    if (own_ && head->own) confirm(head->tick, *head->own, now);
    for (const Event& event : head->events) note(event);
    return true;
}

void Play::confirm(Tick tick, const OwnState& own, Time now) {
    if (predictor_.condition().life == own.condition.life && under_way_) {
        totals_.shots += static_cast<std::uint8_t>(own.flight.shots_fired - predictor_.confirmed_flight().shots_fired);
    }
    if (own.newest_input) note_acknowledged(tick + *own.newest_input, now);
    const Predictor::Verdict verdict = predictor_.confirm(tick, own.flight, own.condition, *rules_);
    totals_.predictions += verdict != Predictor::Verdict::excused;
    totals_.prediction_misses += verdict == Predictor::Verdict::missed;
}

void Play::note_acknowledged(Tick newest_input, Time now) {
    if (!unacknowledged_) return;
    Tick& oldest = *unacknowledged_;
    oldest = std::clamp(oldest, predictor_.next() - Predictor::reach, predictor_.next());
    for (; oldest <= newest_input && oldest < predictor_.next(); ++oldest) {
        samples_.input_acks.push_back(now - clock_.due(oldest));
    }
}

void Play::note(const Event& event) {
    if (own_) {
        const bool by_me = event.actor == entity_of(*own_);
        const bool to_me = event.subject == entity_of(*own_);
        totals_.hits += by_me && event.kind == EventKind::gun_hit;
        totals_.kills += by_me && !to_me && event.kind == EventKind::kill && ship_of(event.subject);
        totals_.deaths += to_me && event.kind == EventKind::kill;
    }
    if (events_.size() < max_waiting_events) events_.push_back(event);
}

void Play::advance(Time now, const std::function<Input()>& steer) {
    const bool heard = std::exchange(heard_in_this_update_, false);
    if (heard) clock_.hear(*reader_.newest(), echo_, now);
    const bool jumped = clock_.advance(now, loss_up_, reader_.loss());
    under_way_ |= heard && clock_.running();

    predictor_.settle(now - std::exchange(last_advance_, now));
    if (under_way_ && own_) fly_due_ticks(jumped, steer);
}

void Play::fly_due_ticks(bool clock_jumped, const std::function<Input()>& steer) {
    const Tick due = std::min(clock_.own().tick, predictor_.confirmed() + Predictor::reach);
    if (due - predictor_.next() > Predictor::reach) return;  // Only a server that tells impossible times gets here.
    if (clock_jumped) predictor_.rewind_to(due);

    // The server has repeated the last input for these, so the same is predicted.
    if (clock_jumped || due - predictor_.next() > longest_catch_up) {
        while (predictor_.next() < due) predictor_.fly(predictor_.last_input(), *rules_);
        unacknowledged_ = predictor_.next();
    }
    for (; predictor_.next() <= due; ++unsent_inputs_) {
        predictor_.fly(within_limits(steer(), clock_.view_lag()), *rules_);
    }
}

std::optional<InputPacket> Play::packet_due(Time now) {
    const Duration waited = now - last_sent_;
    if (unsent_inputs_ < inputs_per_packet &&
        waited < (unsent_inputs_ > 0 ? longest_input_wait : keep_alive_interval)) {
        return std::nullopt;
    }
    // Stamped with when its oldest new input may have been due, the echo covers the wait here as well as the link.
    InputPacket packet{.stamp = clock_.stamp(std::exchange(last_sent_, now)), .acks = reader_.acks()};
    if (!own_) packet.viewpoint = viewpoint_;
    if (unacknowledged_) {
        const Tick end = predictor_.next();
        const Tick first = std::clamp(*unacknowledged_, end - Ticks(InputPacket::max_inputs), end);
        packet.first_tick = low_bits_of(first);
        for (Tick tick = first; tick != end; ++tick) packet.inputs[packet.input_count++] = predictor_.input_at(tick);
    }
    unsent_inputs_ = 0;
    return packet;
}

TickMoment Play::drawn_moment() const {
    const TickMoment moment = clock_.others();
    const Tick limit = *reader_.newest() + longest_coast;
    return moment.tick < limit ? moment : TickMoment{limit, {}};
}

void Play::list_in_scope(Scope scope) {
    const Condition& condition = predictor_.condition();
    ids_.clear();
    if (scope == Scope::everything) return reader_.tracks().list_all(ids_);

    ids_ = {own_ ? predictor_.last_input().target : viewpoint_.subject, condition.attacker, condition.incoming_missile};
    if (scope == Scope::surroundings) reader_.tracks().list_surroundings(ids_);
    std::ranges::sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
}

void Play::look(Sight& sight, Scope scope) {
    const TickMoment moment = drawn_moment();
    sight.tick = moment.tick;
    sight.tick_fraction = moment.fraction;
    sight.own.reset();
    if (own_) sight.own = predictor_.own_ship(*own_, clock_.own());

    const EntityId me = own_ ? entity_of(*own_) : EntityId::none;
    list_in_scope(scope);
    sight.contacts.clear();
    for (const EntityId id : ids_) {
        if (id == me) continue;
        if (const auto contact = reader_.tracks().contact_at(id, moment, clock_.lookahead())) {
            sight.contacts.push_back(*contact);
        }
    }

    // What happens to others waits until they are drawn that far. What the own ship feels or achieves does not.
    std::erase_if(events_, [&](const Event& event) {
        const bool felt = own_ && (event.subject == me || (event.actor == me && event.kind == EventKind::gun_hit));
        const bool shown = felt || event.tick <= moment.tick;
        if (shown) sight.events.push_back(event);
        return shown;
    });
}

LinkQuality Play::link() const {
    return {.view_lag = clock_.view_lag(), .loss_up = loss_up_, .loss_down = reader_.loss()};
}

}  // namespace farplane
