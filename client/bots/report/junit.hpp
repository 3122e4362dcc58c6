#pragma once

#include <string>
#include <vector>

#include "client/bots/report/report.hpp"

// JUnit's XML, which CI systems show as a list of tests.

namespace farplane::bots {

struct JunitCase {
    std::string name;
    Check::Outcome outcome{};
    std::string message;  // unless it passed
};

struct JunitSuite {
    std::string name;
    std::string host;
    Date started;
    Duration length{};
    std::vector<JunitCase> cases;
    std::string output;
};

[[nodiscard]] std::string junit_xml(const JunitSuite& suite);

// A case for each threshold, and one for all else that can fail a run.
[[nodiscard]] std::string report_junit(const Report& report);

}  // namespace farplane::bots
