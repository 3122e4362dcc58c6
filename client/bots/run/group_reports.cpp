#include "client/bots/run/group_reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/bots/plan/bot_plan.hpp"
#include "shared/config/quantity.hpp"

namespace farplane::bots {
namespace {

std::string percent_text(double share) { return fmt::format("{:g}%", 100 * share); }

std::string play_text(const Group& group) {
    std::string text(behaviour_names[index_of(group.behaviour)]);
    if (group.behaviour == Behaviour::churn) text += " every " + config::format_duration(group.stay);
    if (group.behaviour != Behaviour::idle) text += fmt::format(", {}", pilot::skill_names()[index_of(group.skill)]);
    if (group.download) text += ", downloads";
    if (group.light > 0) text += fmt::format(", {} light", percent_text(group.light));
    return text;
}

std::string link_text(const net::LinkConditions& link) {
    constexpr double bits_per_kbit = 1000;
    const net::LinkConditions clean;
    std::vector<std::string> parts;
    if (link.latency != clean.latency) parts.push_back("latency " + config::format_duration(link.latency));
    if (link.jitter != clean.jitter) parts.push_back("jitter " + config::format_duration(link.jitter));
    if (link.loss != clean.loss) parts.push_back("loss " + percent_text(link.loss));
    if (link.burst != clean.burst) parts.push_back(fmt::format("burst {:g}", link.burst));
    if (link.duplicate != clean.duplicate) parts.push_back("duplicate " + percent_text(link.duplicate));
    if (link.reorder != clean.reorder) parts.push_back("reorder " + percent_text(link.reorder));
    if (link.max_datagram != clean.max_datagram) parts.push_back(fmt::format("mtu {}", link.max_datagram));
    if (link.bandwidth != clean.bandwidth)
        parts.push_back(fmt::format("bandwidth {:g}kbit", static_cast<double>(link.bandwidth) / bits_per_kbit));
    if (link.queue != clean.queue) parts.push_back("queue " + config::format_duration(link.queue));
    return parts.empty() ? "unimpaired" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

void add_groups(Report& report, const Scenario& scenario) {
    const std::vector<BotPlan> plans = plan_bots(scenario.groups, peak_count(scenario));
    for (const Group& group : scenario.groups) {
        const net::LinkConditions& link = group.link;
        add_group(report, {.name = group.name,
                           .count = static_cast<std::size_t>(std::ranges::count(plans, &group, &BotPlan::group)),
                           .play = play_text(group),
                           .link = link_text(link),
                           .loss = link.loss + link.reorder,  // A snapshot that was overtaken is as good as lost.
                           .may_be_limited = link != net::LinkConditions{.latency = link.latency}});
    }
}

}  // namespace farplane::bots
