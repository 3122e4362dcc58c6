#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/script/mode_script.hpp"
#include "tests/shared/sim/proving_ground.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::script {

[[nodiscard]] inline sim::Content with_script(std::string_view name, std::string source, sim::Content content) {
    std::ranges::find(content.scripts, name, &sim::Script::name)->source = std::move(source);
    return content;
}

// The proving ground, with a mode's script directing it. Nobody flies the ships that the script adds.
class ScriptedGround : public sim::ProvingGround, public Crew {
public:
    // With the built-in script of the setup's mode.
    explicit ScriptedGround(const sim::RoundSetup& setup, sim::Content content = sim::proving_content())
        : ProvingGround(setup, with_built_in_scripts(std::move(content))) {
        start();
    }

    // With this source in place of modes/teams.lua.
    explicit ScriptedGround(const std::string& source, const sim::RoundSetup& setup = {.mode = built_in_mode::teams},
                            Duration cpu_time_per_reading = {})
        : ProvingGround(setup, with_script("teams", source, with_built_in_scripts(sim::proving_content()))),
          cpu_time_per_reading_(cpu_time_per_reading) {
        start();
    }

    // The same, with other content.
    ScriptedGround(const sim::RoundSetup& setup, sim::Content content, const std::string& source)
        : ProvingGround(setup, with_script("teams", source, with_built_in_scripts(std::move(content)))) {
        start();
    }

    std::optional<ShipId> hire(std::string_view /*name*/, pilot::Pilot /*pilot*/,
                               const sim::ShipSetup& setup) override {
        const auto id = static_cast<ShipId>(inputs.size());
        inputs.emplace_back();
        sim::add_ship(world, rules, id, setup);
        return id;
    }

    void dismiss(ShipId id) override { sim::remove_ship(world, id); }
    [[nodiscard]] std::string name_of(ShipId id) const override { return "Pilot " + std::to_string(index_of(id)); }
    [[nodiscard]] bool is_person(ShipId id) const override { return !world[id].scripted; }

    std::vector<std::string> printed;
    std::string error;

private:
    void start() {
        script_.emplace(world, rules, *this, [this] { return cpu_time_ += cpu_time_per_reading_; });
        take_messages();
        before_step = [this] { script_->before_step(); };
        after_step = [this] {
            script_->after_step();
            take_messages();
        };
    }

    void take_messages() {
        for (ScriptMessage& message : script_->take_messages()) {
            if (message.is_error) {
                error = std::move(message.text);
            } else {
                printed.push_back(std::move(message.text));
            }
        }
    }

    Duration cpu_time_per_reading_{};
    Duration cpu_time_{};
    std::optional<ModeScript> script_;
};

}  // namespace farplane::script
