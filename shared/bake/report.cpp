#include "shared/bake/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "shared/system/error.hpp"

namespace farplane::bake {
namespace {

// A file of nothing but unknown keys would otherwise give a line for each.
constexpr std::size_t max_report_lines = 1000;

void add_once(std::vector<std::string>& lines, std::string line) {
    if (lines.size() < max_report_lines && std::ranges::find(lines, line) == lines.end())
        lines.push_back(std::move(line));
}

}  // namespace

void Report::add_error(std::string line) { add_once(errors, std::move(line)); }
void Report::add_warning(std::string line) { add_once(warnings, std::move(line)); }

void Report::throw_if_failed() const {
    if (errors.empty()) return;
    if (errors.size() == 1) throw BadInput(errors.front());
    throw BadInput(fmt::format("{} (and {} more: farplane-server --check-config lists them all)", errors.front(),
                               errors.size() - 1));
}

}  // namespace farplane::bake
