#include "server/script/mode_script.hpp"

#include <utility>

#include "server/script/script_run.hpp"
#include "shared/sim/round/referee.hpp"

namespace farplane::script {

ModeScript::ModeScript(sim::World& world, const sim::Rules& rules, Crew& crew, CpuClock clock)
    : world_(world), rules_(rules), crew_(crew), clock_(std::move(clock)) {
    start();
}

ModeScript::~ModeScript() = default;

void ModeScript::before_step() {
    if (world_.mode.starts != starts_) return start();
    if (!is_idle()) attempt(&ScriptRun::before_step);
}

void ModeScript::after_step() {
    if (world_.mode.starts != starts_) return start();
    if (!is_idle()) attempt(&ScriptRun::after_step);
}

std::vector<ScriptMessage> ModeScript::take_messages() { return std::exchange(messages_, {}); }

// The simulation has already cleared away all that the last run added, except for its ships.
void ModeScript::start() {
    for (std::size_t i = 0; i < world_.ships.size(); ++i) {
        if (world_.ships[i].present && world_.ships[i].scripted) crew_.dismiss(static_cast<ShipId>(i));
    }
    starts_ = world_.mode.starts;
    run_ = std::make_unique<ScriptRun>(world_, rules_, crew_, printed_, clock_);
    attempt(&ScriptRun::start);
}

void ModeScript::attempt(void (ScriptRun::*part)()) {
    std::optional<std::string> error;
    try {
        (*run_.*part)();
    } catch (const ScriptError& thrown) {
        error = thrown.what();
    }
    for (std::string& line : std::exchange(printed_, {})) messages_.push_back({std::move(line)});
    if (!error) return;
    messages_.push_back({std::move(*error), true});
    run_.reset();
    sim::abort_round(world_, rules_);
}

bool ModeScript::is_idle() const { return !run_ || sim::is_decided(world_.round.phase); }

}  // namespace farplane::script
