#pragma once

#include <functional>
#include <memory>

#include "client/tools/parse_size.hpp"
#include "client/tools/render_command.hpp"
#include "client/tools/view_command.hpp"
#include "shared/config/command_line.hpp"

namespace farplane::tools {

// What the chosen subcommand does. Its callback sets this, and main() runs it once all flags are read.
using Command = std::function<ExitCode()>;

// An option that takes one of the names, which are in the order of the enum's values.
template <typename Enum>
void add_named_option(CLI::App& app, const std::string& flag, std::optional<Enum>& value,
                      std::span<const std::string_view> names, const std::string& help) {
    const std::vector<std::string> choices(names.begin(), names.end());
    const auto read = [&value, names](const std::string& name) {
        value = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
    };
    app.add_option_function<std::string>(flag, read, help)->transform(CLI::IsMember(choices, CLI::ignore_case));
}

inline void add_view_command(CLI::App& app, Command& command) {
    const auto flags = std::make_shared<ViewCommand>();
    CLI::App& view =
        *app.add_subcommand("view", "Look at a mesh, a ship or an arena, and see it change as you edit its files");
    view.add_option("WHAT", flags->target,
                    "An OBJ, glTF, GLB, STL, PLY, OFF or .tri file; a mod's TOML file; or a name")
        ->required()
        ->type_name("");
    view.add_option("--mod", flags->mods, "A mod in which to look for the name")
        ->type_name("DIR")
        ->allow_extra_args(false);
    view.add_option("--screenshot", flags->screenshot, "Save a PNG and open no window")->type_name("OUT.png");
    config::add_parsed_option(
        view, "--size", [flags](const std::string& text) { flags->size = parse_size(text); },
        "Of the window or the screenshot")
        ->type_name("WxH");
    view.add_option("--keys", flags->keys, "Letters to press first; the viewer's panel lists them")
        ->type_name("LETTERS");
    view.footer(
        "Examples:\n  farplane view ship.obj\n  farplane view my-mod/ships/hornet.toml\n  farplane view belt\n  "
        "farplane view ship.glb --keys gha --screenshot smooth.png");
    view.callback([&command, flags] { command = [flags] { return run_view(*flags); }; });
}

inline void add_render_command(CLI::App& app, Command& command) {
    const auto flags = std::make_shared<RenderCommand>();
    CLI::App& render = *app.add_subcommand("render", "Draw a scene file to a PNG, or time it");
    render.add_option("SCENE", flags->scene, "A TOML scene: see docs/rendering.md")->required()->type_name("");
    render.add_option("--out", flags->out, "The picture; by default named after the scene")->type_name("OUT.png");
    config::add_parsed_option(
        render, "--size", [flags](const std::string& text) { flags->size = parse_size(text); }, "By default 1920x1080")
        ->type_name("WxH");
    render.add_option("--frames", flags->frames, "Draw it this many times and print the median time")
        ->check(CLI::Range(1, 1'000'000));
    render.add_option("--threads", flags->threads, "By default 1")->check(CLI::Range(1, render::max_render_threads));
    add_named_option(render, "--depth", flags->depth, render::depth_method_names, "The hidden-surface method");
    add_named_option(render, "--shading", flags->shading, render::shading_names, "Light each face, or each vertex");
    render.add_flag("--antialias", flags->antialias, "Take four samples for each pixel");
    render.footer(
        "Examples:\n  farplane render scene.toml --out scene.png\n  farplane render scene.toml --size 320x200 --depth "
        "sort --frames 500");
    render.callback([&command, flags] { command = [flags] { return run_render(*flags); }; });
}

// Declares `farplane view` and `farplane render`. Only main.cpp includes this, as CLI11 is slow to compile.
inline void add_tool_commands(CLI::App& app, Command& command) {
    add_view_command(app, command);
    add_render_command(app, command);
}

}  // namespace farplane::tools
