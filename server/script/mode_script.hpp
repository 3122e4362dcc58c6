#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/script/crew.hpp"
#include "server/script/sandbox/budget.hpp"

namespace farplane::script {

class ScriptRun;

struct ScriptMessage {
    std::string text;
    bool is_error = false;  // or else the script printed it
};

// The script of one round. It begins afresh when a warm-up ends, and stops when the round is decided. If it fails, the
// round ends as Ending::error.
class ModeScript {
public:
    // Starts it. The world, the rules and the crew must outlive it.
    ModeScript(sim::World& world, const sim::Rules& rules, Crew& crew, CpuClock clock = thread_cpu_time);
    ~ModeScript();

    // Call these around each sim::step.
    void before_step();
    void after_step();

    // Since the last call.
    [[nodiscard]] std::vector<ScriptMessage> take_messages();

private:
    void start();
    void attempt(void (ScriptRun::*part)());
    [[nodiscard]] bool is_idle() const;

    sim::World& world_;
    const sim::Rules& rules_;
    Crew& crew_;
    CpuClock clock_;
    std::uint32_t starts_ = 0;  // the world's count when this run began
    std::vector<std::string> printed_;
    std::vector<ScriptMessage> messages_;
    std::unique_ptr<ScriptRun> run_;  // null after an error
};

}  // namespace farplane::script
