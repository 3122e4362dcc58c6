#pragma once

#include <array>

#include "server/match/match_observer.hpp"

namespace farplane::status {

struct TickHistogram {
    // Upper bounds in seconds. A tick has 0.0166 of them.
    static constexpr std::array<double, 14> bounds = {0.0001, 0.00025, 0.0005, 0.001,  0.002, 0.004, 0.006,
                                                      0.008,  0.01,    0.0125, 0.0166, 0.025, 0.05,  0.25};

    std::array<std::uint64_t, bounds.size() + 1> counts{};  // Not cumulative. The last is for the rest.
    Duration total{};

    void add(Duration cost);
};

inline constexpr std::array<std::string_view, index_of(match::TickStage::last) + 1> tick_stage_names = {
    "receive", "pilots", "simulate", "bookkeeping", "snapshots", "flush"};

struct TickCosts {
    TickHistogram wall;
    TickHistogram cpu;
    std::array<Duration, tick_stage_names.size()> stages{};  // Wall time.
};

// Times a match's updates on the real clocks.
class TickMeter final : public match::MatchObserver {
public:
    void begin();
    void on_stage_done(match::TickStage stage) override;

    // Returns the CPU time since `begin`. An update that ran no tick stays out of the histograms.
    Duration end(bool ticked);

    [[nodiscard]] const TickCosts& costs() const { return costs_; }

private:
    Time began_;
    Time stage_began_;
    Duration cpu_before_{};
    TickCosts costs_;
};

}  // namespace farplane::status
