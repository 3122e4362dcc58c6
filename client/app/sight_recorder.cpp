#include "client/app/sight_recorder.hpp"

#include <algorithm>
#include <utility>

#include "shared/sight/blend.hpp"
#include "shared/sight/ship_contact.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::app {
namespace {

// A longer gap between frames, as after a lost link, is left out and not filled in.
constexpr Ticks longest_filled_gap = std::chrono::seconds(1);

// With the own ship, and with whatever a client has carried on beyond the world's limits brought back within them.
std::vector<sight::Contact> recordable_contacts(const sight::Sight& sight) {
    std::vector<sight::Contact> contacts = sight.contacts;
    if (sight.own && sight.own->status.alive) {
        const sight::OwnShip& own = *sight.own;
        const bool is_firing = own.input.fire && own.flight.gun_cooldown > 0;
        sight::Contact ship = sight::ship_contact(own.id, own.flight, own.status, own.input, is_firing);
        ship.pose = own.pose;
        contacts.insert(std::ranges::lower_bound(contacts, ship.id, {}, &sight::Contact::id), ship);
    }
    constexpr Box speed_box = grown(Box{}, sim::speed_limit);
    for (sight::Contact& contact : contacts) {
        contact.pose.position = clamped(contact.pose.position, sim::world_box);
        contact.velocity = clamped(contact.velocity, speed_box);
    }
    return contacts;
}

}  // namespace

SightRecorder::SightRecorder(replay::RecordSettings settings) : writer_(with_own_log(std::move(settings))) {}

replay::RecordSettings SightRecorder::with_own_log(replay::RecordSettings settings) {
    settings.log = [this](const std::string& line, bool trouble) {
        const std::scoped_lock lock(problems_mutex_);
        if (trouble) problems_.push_back(line);
    };
    return settings;
}

std::vector<std::string> SightRecorder::take_problems() {
    const std::scoped_lock lock(problems_mutex_);
    return std::exchange(problems_, {});
}

void SightRecorder::begin_round_if_new(const sim::Rules& rules) {
    if (content_ == rules.content && setup_ == rules.setup) return;
    content_ = rules.content;
    setup_ = rules.setup;
    last_.reset();
    events_.clear();
    writer_.begin_round();
}

void SightRecorder::add(const sight::Sight& sight, std::span<const sight::ChatLine> chat) {
    begin_round_if_new(*sight.rules);
    for (const sight::ChatLine& line : chat) {
        if (line.channel == sight::ChatChannel::all) writer_.add_line(line);
    }
    for (sim::Event event : sight.events) {
        event.position = clamped(event.position, sim::world_box);
        events_.push_back(event);
    }
    if (last_ && std::chrono::abs(sight.tick - last_->tick) > longest_filled_gap) last_.reset();
    const Ticks due = last_ ? sight.tick - last_->tick : Ticks(1);
    if (due <= Ticks{}) return;

    Sample now{sight.tick, sight.tick_fraction, recordable_contacts(sight)};
    sight::Sight at_tick = sight;
    at_tick.own.reset();
    for (Ticks ago = due - Ticks(1); ago >= Ticks{}; --ago) {
        at_tick.tick = sight.tick - ago;
        at_tick.events = std::exchange(events_, {});
        at_tick.contacts = now.contacts;
        if (last_) {
            const Fixed back_to_tick = Fixed::from_int(ago.count()) + now.fraction;
            const Fixed back_to_last = Fixed::from_int(due.count()) + now.fraction - last_->fraction;
            sight::blend_toward(at_tick.contacts, last_->contacts, back_to_tick / back_to_last);
        }
        writer_.add_tick(at_tick);
    }
    last_ = std::move(now);
}

}  // namespace farplane::app
