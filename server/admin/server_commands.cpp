#include <fmt/core.h>

#include "server/admin/handlers.hpp"
#include "server/settings/load_settings.hpp"
#include "shared/config/choice.hpp"
#include "shared/sim/rules.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::handlers {
namespace {

// Whether the line ends with the word, which is all that may be left of it.
bool ends_with(Arguments& arguments, std::string_view word) {
    if (arguments.empty()) return false;
    if (folded(arguments.rest()) != word) throw Arguments::UsageError{};
    return true;
}

std::string play(Call& call, Stage stage) {
    const bool later = ends_with(call.arguments, "next");
    if (later) {
        call.context.match.queue_stage(stage);
    } else {
        play_now(call.context.match, stage);
    }
    return (later ? "next: " : "now: ") + describe(stage, call.context.content);
}

std::string show(const Setting& setting) {
    const std::string value = setting.shown();
    return value.empty() ? fmt::format("{} is not set", setting.name) : fmt::format("{} = {}", setting.name, value);
}

void assign(const Setting& setting, const std::string& value) {
    if (setting.applies == Setting::Applies::restart) throw BadInput(fmt::format("{} needs a restart", setting.name));
    if (setting.applies == Setting::Applies::on_reload) throw BadInput(fmt::format("{} needs a reload", setting.name));
    try {
        setting.set_from_words(std::span(&value, 1));
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}: {}", setting.name, error.what()));
    }
}

}  // namespace

void play_now(Match& match, Stage stage) {
    const Stage promised = match.next_stage();
    match.queue_stage(stage);
    match.next_round();
    if (match.next_stage() != promised && stage != promised) match.queue_stage(promised);
}

std::string setting_name_in(std::string_view word) {
    std::string name = folded(word);
    std::ranges::replace(name, '-', '_');
    return name;
}

Stage stage_with_mode(const AdminContext& context, const std::string& word) {
    return {parse_mode(word), context.match.rules().setup.arena};
}

Stage stage_with_arena(const AdminContext& context, const std::string& word) {
    return {context.match.rules().setup.mode, parse_arena(word, context.content)};
}

std::string describe(const Stage& stage, const Content& content) {
    return fmt::format("{} in {}", mode_of(stage.mode).name, content[stage.arena].name);
}

std::string mode(Call& call) { return play(call, stage_with_mode(call.context, call.arguments.next())); }
std::string arena(Call& call) { return play(call, stage_with_arena(call.context, call.arguments.next())); }

std::string next(Call& call) {
    const Stage stage = call.context.match.next_stage();
    call.context.match.next_round();
    return "now: " + describe(stage, call.context.content);
}

std::string hold(Call& call) {
    const bool held = !ends_with(call.arguments, "off");
    call.context.match.hold_warm_up(held);
    if (!held) return "the warm-up is no longer held";
    const bool warming_up = call.context.match.round().phase == Phase::warm_up;
    return warming_up ? "the warm-up lasts until `start`" : "the next warm-up lasts until `start`";
}

std::string start(Call& call) {
    if (call.context.match.round().phase != Phase::warm_up) throw BadInput("the round has started already");
    call.context.match.end_warm_up();
    return "the round starts";
}

std::string restart(Call& call) {
    call.context.match.restart_round();
    return "the round begins again";
}

std::string set(Call& call) {
    const AdminContext& context = call.context;
    ServerSettings settings = context.settings;
    if (call.arguments.empty()) {
        std::string text = show_settings(settings);
        text.pop_back();
        return text;
    }

    const std::vector<Setting> table = settings_of(settings);
    const Setting& setting = table[parse_choice(setting_name_in(call.arguments.next()), names_of(table))];
    if (call.arguments.empty()) return show(setting);

    assign(setting, call.arguments.rest());
    settings.origins[std::string(setting.name)] = fmt::format("set {}", setting.name);
    check_settings(settings);
    if (settings.rotation != context.settings.rotation) plan_rotation(settings, context.content);
    context.change_settings(settings);
    return show(setting);
}

std::string drain(Call& call) {
    AdminContext& context = call.context;
    const bool draining = !ends_with(call.arguments, "off");
    if (draining && !context.draining) context.match.say("The server will stop when this round ends.");
    if (!draining && context.draining) context.match.say("The server will carry on.");
    context.draining = draining;
    return draining ? "draining: the server stops when the round ends or everyone has left" : "not draining";
}

}  // namespace farplane::handlers
