#include "client/bots/measure/measurements.hpp"

#include <algorithm>
#include <array>

namespace farplane::bots {
namespace {

constexpr auto counts = std::to_array<CountField>({
    {"joined", &Counts::joined},
    {"joins", &Counts::joins},
    {"refused", &Counts::refused},
    {"unfinished_joins", &Counts::unfinished_joins},
    {"moves", &Counts::moves},
    {"dropped", &Counts::dropped},
    {"reconnects", &Counts::reconnects},
    {"kills", &Counts::kills},
    {"deaths", &Counts::deaths},
    {"shots", &Counts::shots},
    {"hits", &Counts::hits},
    {"round_changes", &Counts::round_changes},
    {"chat_sent", &Counts::chat_sent},
    {"chat_heard", &Counts::chat_heard},
    {"snapshots", &Counts::snapshots},
    {"snapshots_sent", &Counts::snapshots_sent},
    {"snapshots_missing", &Counts::snapshots_missing},
    {"malformed", &Counts::malformed},
    {"ship_updates", &Counts::ship_updates},
    {"ship_update_bits", &Counts::ship_update_bits},
    {"full_rate_updates", &Counts::full_rate_updates},
    {"full_rate_update_bits", &Counts::full_rate_update_bits},
    {"full_rate_baseline_ticks", &Counts::full_rate_baseline_ticks},
    {"predictions", &Counts::predictions},
    {"prediction_misses", &Counts::prediction_misses},
    {"content_bytes", &Counts::content_bytes},
    {"down_bytes", &Counts::down_bytes},
    {"up_bytes", &Counts::up_bytes},
    {"down_datagrams", &Counts::down_datagrams},
    {"up_datagrams", &Counts::up_datagrams},
    {"playing_us", &Counts::playing_us},
    {"light_playing_us", &Counts::light_playing_us},
    {"snapshots_due_us", &Counts::snapshots_due_us},
    {"generator_cpu_us", &Counts::generator_cpu_us},
    {"loss_up_ppm", &Counts::loss_up_ppm},
    {"loss_up_readings", &Counts::loss_up_readings},
    {"shed_readings", &Counts::shed_readings},
    {"limited_readings", &Counts::limited_readings},
});

constexpr auto server_counts = std::to_array<ServerCountField>({
    {"watched_us", &ServerCounts::watched_us},
    {"cpu_us", &ServerCounts::cpu_us},
    {"allowed_cpu_us", &ServerCounts::allowed_cpu_us},
    {"load_us", &ServerCounts::load_us},
    {"shedding_step_us", &ServerCounts::shedding_step_us},
    {"ticks", &ServerCounts::ticks},
    {"late_ticks", &ServerCounts::late_ticks},
});

constexpr auto delays = std::to_array<DelayField>({
    {"join_ms", "Time to join", &Measurements::join},
    {"input_ack_ms", "Input acknowledged", &Measurements::input_ack},
    {"snapshot_gap_ms", "Wait for a snapshot", &Measurements::snapshot_gap},
    {"round_trip_ms", "Round trip", &Measurements::round_trip},
    {"server_tick_ms", "Server's tick", &Measurements::server_tick},
    {"generator_late_ms", "Generator's lateness", &Measurements::generator_late},
});

void add_disconnects(DisconnectsByCause& to, const DisconnectsByCause& more) {
    for (const auto& [cause, disconnects] : more) {
        Disconnects& sum = to[cause];
        if (sum.count == 0) sum.why = disconnects.why;
        sum.count += disconnects.count;
    }
}

// One thing was due in each bot_interval of `micros`. Returns the share of them that were not done.
std::optional<double> shortfall(std::uint64_t done, std::uint64_t micros) {
    if (micros == 0) return std::nullopt;
    const double due = std::chrono::duration<double, std::micro>(micros) / bot_interval;
    return std::max(1 - static_cast<double>(done) / due, 0.0);
}

}  // namespace

std::span<const CountField> count_fields() { return counts; }
std::span<const ServerCountField> server_count_fields() { return server_counts; }
std::span<const DelayField> delay_fields() { return delays; }

Counts& operator+=(Counts& a, const Counts& b) {
    for (const CountField& field : counts) a.*field.member += b.*field.member;
    return a;
}

Counts operator-(Counts a, const Counts& b) {
    for (const CountField& field : counts) a.*field.member -= b.*field.member;
    return a;
}

ServerCounts& ServerCounts::operator+=(const ServerCounts& other) {
    for (const ServerCountField& field : server_counts) this->*field.member += other.*field.member;
    for (const auto& [stage, micros] : other.tick_stage_us) tick_stage_us[stage] += micros;
    return *this;
}

Measurements& Measurements::operator+=(const Measurements& other) {
    counts += other.counts;
    for (const DelayField& field : delays) this->*field.member += other.*field.member;
    add_disconnects(refusals, other.refusals);
    add_disconnects(drops, other.drops);
    server += other.server;
    return *this;
}

Period Period::of_group(const std::string& name) const {
    return by_group.contains(name) ? with_only(by_group.at(name)) : with_only({});
}

Period Period::of_server(std::size_t server) const {
    return server < by_server.size() ? with_only(by_server[server]) : with_only({});
}

void Period::append(const Period& later) {
    const Duration both = length + later.length;
    add_concurrent(later);
    length = both;
}

void Period::add_concurrent(const Period& other) {
    length = std::max(length, other.length);
    measured += other.measured;
    overloaded = overloaded || other.overloaded;
    for (const auto& [name, share] : other.by_group) by_group[name] += share;
    by_server.resize(std::max(by_server.size(), other.by_server.size()));
    for (std::size_t i = 0; i < other.by_server.size(); ++i) by_server[i] += other.by_server[i];
}

std::optional<double> server_stall_rate(const Measurements& measured) {
    return shortfall(measured.counts.snapshots_sent, measured.counts.snapshots_due_us);
}

// Each update of a bot that has joined adds one sample of lateness.
std::optional<double> generator_stall_rate(const Measurements& measured) {
    return shortfall(measured.generator_late.count(), measured.counts.playing_us);
}

bool is_overloaded(const Measurements& measured) {
    constexpr double p99 = 0.99;
    if (measured.generator_late.count() == 0) return false;
    return measured.generator_late.percentile(p99) > Ticks(1) ||
           generator_stall_rate(measured).value_or(0) >= generator_stall_limit;
}

}  // namespace farplane::bots
