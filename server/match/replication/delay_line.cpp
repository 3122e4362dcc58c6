#include "server/match/replication/delay_line.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace farplane::match {
namespace {

// While nobody is connected there are no ticks, but the server may go on talking.
constexpr std::size_t most_lines_in_a_tick = 32;

std::uint64_t kills_among(std::span<const sim::Event> events) {
    return static_cast<std::uint64_t>(std::ranges::count(events, sim::EventKind::kill, &sim::Event::kind));
}

const sight::Contact* contact_with(std::span<const sight::Contact> contacts, EntityId id) {
    const auto found = std::ranges::lower_bound(contacts, id, {}, &sight::Contact::id);
    return found != contacts.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

DelayLine::DelayLine(Ticks delay, RoundIdentity round, const sim::RoundStatus& status) : delay_(delay) {
    begin_round(std::move(round), status);
}

void DelayLine::begin_round(RoundIdentity round, const sim::RoundStatus& status) {
    live_round_ = std::make_shared<RoundIdentity>(std::move(round));
    live_mode_ = std::make_shared<sim::ModeState>();
    if (!has_stepped_) shown_ = {.round = live_round_, .roster = live_roster_, .mode = live_mode_, .status = status};
}

void DelayLine::add_line(const sight::ChatLine& line) {
    if (live_lines_.size() == most_lines_in_a_tick) live_lines_.erase(live_lines_.begin());
    live_lines_.push_back(line);
}

void DelayLine::step(const RoundFrame& frame, const sight::Roster& roster) {
    has_stepped_ = true;
    tick_ = frame.tick;
    store(frame, roster);
    if (std::ssize(stored_) > delay_.count()) show_oldest();
}

void DelayLine::store(const RoundFrame& frame, const sight::Roster& roster) {
    if (roster != *live_roster_) live_roster_ = std::make_shared<sight::Roster>(roster);
    follow_mode(frame.mode);
    StoredTick stored{.round = live_round_,
                      .roster = live_roster_,
                      .mode = live_mode_,
                      .status = frame.status,
                      .events = {frame.events.begin(), frame.events.end()},
                      .lines = std::exchange(live_lines_, {})};

    for (const sight::Contact& contact : frame.contacts) {
        const sight::Contact* before = contact_with(live_contacts_, contact.id);
        if (before == nullptr || *before != contact) stored.changed.push_back(contact);
    }
    stored.changed.shrink_to_fit();
    for (const sight::Contact& before : live_contacts_) {
        if (contact_with(frame.contacts, before.id) == nullptr) stored.gone.push_back(before.id);
    }
    live_contacts_.assign(frame.contacts.begin(), frame.contacts.end());

    kills_held_back_ += kills_among(stored.events);
    stored_.push_back(std::move(stored));
}

void DelayLine::follow_mode(const sim::ModeState& mode) {
    if (mode.objectives == live_mode_->objectives && mode.radio_lines == live_mode_->radio_lines) return;
    sim::ModeState copy{.objectives = mode.objectives, .radio = mode.radio, .radio_lines = mode.radio_lines};
    for (sim::RadioLine& line : copy.radio) line.tick = line.tick + delay_;
    live_mode_ = std::make_shared<sim::ModeState>(std::move(copy));
}

void DelayLine::show_oldest() {
    shown_ = std::move(stored_.front());
    stored_.pop_front();
    kills_held_back_ -= kills_among(shown_.events);

    sim::RoundStatus& status = shown_.status;
    status.phase_ends = status.phase_ends + delay_;
    if (status.is_paused()) status.clock_stands_at = status.clock_stands_at + delay_;
    for (sim::Event& event : shown_.events) event.tick = event.tick + delay_;

    // Where both lists have an id, a union takes it from the first.
    std::erase_if(contacts_,
                  [&](const sight::Contact& old) { return std::ranges::binary_search(shown_.gone, old.id); });
    std::vector<sight::Contact> merged;
    std::ranges::set_union(shown_.changed, contacts_, std::back_inserter(merged), {}, &sight::Contact::id,
                           &sight::Contact::id);
    contacts_ = std::move(merged);
}

}  // namespace farplane::match
