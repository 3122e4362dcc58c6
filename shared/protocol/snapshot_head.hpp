#pragma once

#include <chrono>
#include <optional>
#include <variant>
#include <vector>

#include "shared/archive/bits.hpp"
#include "shared/protocol/shedding.hpp"
#include "shared/sight/wing_status.hpp"
#include "shared/sim/event.hpp"
#include "shared/sim/ship.hpp"

namespace farplane::protocol {

// Tells a client when its newest packet arrived, so that it can set its clock.
struct Echo {
    std::uint16_t stamp = 0;
    Ticks held{};  // how long before the snapshot's tick it arrived

    friend bool operator==(const Echo&, const Echo&) = default;
};

// A client predicts its own flight to the bit, so nearly always it needs only to hear that it was right.
enum class FlightHash : std::uint16_t {};

[[nodiscard]] FlightHash hash_of(const sim::Flight& flight);

// Whether nothing but step_ship has touched a ship's flight between two of its statuses.
[[nodiscard]] constexpr bool is_undisturbed(const sim::ShipStatus& before, const sim::ShipStatus& after) {
    return before.alive == after.alive && before.life == after.life &&
           before.flight_overrides == after.flight_overrides && before.ship_class == after.ship_class &&
           before.loadout == after.loadout && before.carrying == after.carrying;
}

struct OwnState {
    std::variant<FlightHash, sim::Flight> flight;  // whole if the client cannot have predicted it, or has asked
    std::optional<sim::ShipStatus> status;         // unless the client has acknowledged it as it is
    std::optional<Ticks> newest_input;             // how far past the snapshot's tick the server has inputs

    friend bool operator==(const OwnState&, const OwnState&) = default;
};

// All of a snapshot that is particular to its client. The update lists follow it.
struct SnapshotHead {
    static constexpr std::size_t max_events = 15;
    static constexpr std::size_t max_passing_events = 7;
    static constexpr Ticks max_event_age{255};
    static constexpr int loss_steps = 127;

    using TickCost = std::chrono::duration<std::int32_t, std::ratio<1, 20'000>>;
    static constexpr TickCost max_tick_cost{16'383};

    std::uint8_t round = 0;
    Tick tick;  // the state is that before this tick's inputs
    TickCost tick_cost{};
    Shedding shedding = Shedding::none;
    std::uint8_t input_loss = 0;                   // in 127ths
    std::optional<std::uint16_t> link_limit_kbit;  // what the server holds this client's traffic to, a second

    // How many snapshots the server has left out on this connection for the sake of its link. It wraps, and is given
    // only for a few seconds after it has changed.
    std::optional<std::uint16_t> withheld;

    std::optional<Echo> echo;
    std::optional<OwnState> own;
    std::uint16_t first_event = 0;   // wraps; events are numbered in the order that they are sent
    std::vector<sim::Event> events;  // repeated until they are acknowledged

    // In a large battle, the deaths of strangers are too many to repeat, and nothing but an explosion is lost with one.
    std::vector<sim::Event> passing_events;

    std::optional<sight::WingStatus> wing;  // twice a second

    friend bool operator==(const SnapshotHead&, const SnapshotHead&) = default;
};

void write_head(BitWriter& bits, const SnapshotHead& head);
void read_head(BitReader& bits, SnapshotHead& head);

}  // namespace farplane::protocol
