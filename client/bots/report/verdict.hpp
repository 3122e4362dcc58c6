#pragma once

#include <string>
#include <vector>

#include "client/bots/report/report.hpp"
#include "shared/system/error.hpp"

// What a run must do to pass.

namespace farplane::bots {

// Every run is held to these, unless it already has a threshold of its own on the same metric. One for a named group or
// stage replaces nothing, since it says nothing of the others.
void add_standard_thresholds(Report& report);

// The same for each trial of a search. A search that has no thresholds of its own also gets the default ones.
void add_search_thresholds(Report& report);

// Each reason why the run did not pass, apart from its thresholds and its capacity.
[[nodiscard]] std::vector<std::string> run_failures(const Report& report);

[[nodiscard]] Check check_of(const Threshold& threshold, const Report& report);

// Of its own thresholds, and then those of its parts.
[[nodiscard]] std::vector<Check> checks_of(const Report& report);

struct Verdict {
    ExitCode exit_code = ExitCode::done;
    std::vector<std::string> failures;  // every reason, each as one line

    [[nodiscard]] bool passed() const { return failures.empty(); }
};

[[nodiscard]] Verdict verdict_of(const Report& report);

}  // namespace farplane::bots
