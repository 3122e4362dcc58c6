#include "shared/bake/toml_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "shared/bake/hex_colour.hpp"
#include "shared/bake/mesh_keys.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake {
namespace {

using config::TomlValue;

constexpr std::string_view mesh_key = "mesh";
constexpr std::string_view distant_mesh_key = "distant_mesh";
constexpr std::string_view gun_key = "gun";
constexpr std::string_view alternatives_key = "alternatives";

mesh::MeshData stand_in_mesh() { return {.vertices = {x_axis, y_axis, z_axis}, .faces = {{.corners = {0, 1, 2}}}}; }

}  // namespace

template <typename Parse>
auto TomlSource::read_value(Key key, const Parse& parse) -> std::optional<std::invoke_result_t<Parse, TomlValue>> {
    std::optional<LayerValue> found = scope_.item;
    if (!key.empty()) {
        const std::vector<LayerValue> values = here().require(key);
        found = values.empty() ? std::nullopt : std::optional(values.front());
    }
    try {
        if (found) return parse(found->value);
    } catch (const BadInput& error) {
        add_error(error.what(), found->origin);
    }
    scope_.wrong_keys.emplace_back(key);
    return std::nullopt;
}

bool TomlSource::has(Key key) { return !values_of(key).empty() || (key == distant_mesh_key && made_distant_mesh_); }

bool TomlSource::flag(Key key) {
    return read_value(key, [](const TomlValue& value) { return value.boolean(); }).value_or(false);
}

std::int32_t TomlSource::whole(Key key, std::int32_t low, std::int32_t high) {
    const auto parse = [=](const TomlValue& value) { return static_cast<std::int32_t>(value.integer(low, high)); };
    return read_value(key, parse).value_or(low);
}

Fixed TomlSource::number(Key key, Fixed low, Fixed high) {
    // The bound may be another key's value, and if that is a stand-in, nothing is known of the true one.
    const bool is_bound_known = std::ranges::count(scope_.stand_ins, high) == 0;
    const auto parse = [=](const TomlValue& value) { return is_bound_known ? value.fixed(low, high) : low; };
    if (const std::optional<Fixed> number = read_value(key, parse)) return *number;
    scope_.stand_ins.push_back(low);
    return low;
}

Vec3 TomlSource::point(Key key, Fixed extent) {
    return read_value(key, [=](const TomlValue& value) { return value.vec3(-extent, extent); }).value_or(Vec3{});
}

mesh::Rgb TomlSource::colour(Key key) { return read_value(key, parse_colour).value_or(mesh::Rgb{}); }

std::string TomlSource::text(Key key, std::size_t max_bytes) {
    return read_value(key, [=](const TomlValue& value) { return parse_text(value, max_bytes); }).value_or("");
}

std::size_t TomlSource::choice(Key key, std::span<const std::string> names) {
    return read_value(key, [=](const TomlValue& value) { return value.choice(names); }).value_or(0);
}

std::size_t TomlSource::variant(Key key, std::span<const std::string> names) {
    const std::size_t index = choice(key, names);
    here().note_variant(key);
    if (std::ranges::count(scope_.wrong_keys, key) > 0) here().give_up_on_keys();
    return index;
}

mesh::MeshData TomlSource::mesh(Key key, const content::MeshLimits& limits) {
    const bool is_distant = key == distant_mesh_key;
    if (is_distant && values_of(key).empty()) return made_distant_mesh_.value_or(stand_in_mesh());

    const MeshKeys keys{[this](std::string_view other) -> std::optional<TomlValue> {
        const std::vector<LayerValue> values = here().find_beside(other, mesh_key);
        if (values.empty()) return std::nullopt;
        return values.front().value;
    }};
    std::optional<MeshFit> fit;
    try {
        fit = read_mesh_keys(keys, limits);
        fit->chosen.may_match_nothing = is_distant;
    } catch (const BadInput& error) {
        add_error(error.what());
    }
    const auto load = [&](const TomlValue& name) {
        return meshes_ != nullptr && fit ? meshes_->get(name, *fit, limits) : LoadedMesh{stand_in_mesh()};
    };
    LoadedMesh loaded = read_value(key, load).value_or(LoadedMesh{stand_in_mesh()});
    for (std::string& warning : loaded.warnings) report_.add_warning(std::move(warning));
    made_distant_mesh_ = std::move(loaded.distant);
    return std::move(loaded.mesh);
}

void TomlSource::table(Key key, const Reader& read) { inside({.table = table_from(here().require(key))}, read); }

void TomlSource::list(Key key, std::size_t fewest, std::size_t most, const Reader& read_item) {
    const auto items = read_value(key, [=](const TomlValue& value) { return value.items(fewest, most); });
    if (!items) {
        for (std::size_t i = 0; i < fewest; ++i) inside({}, read_item);
        return;
    }
    // A wildcard's list is the same for every thing that gets it, so its mistakes are not counted like its other keys'.
    const Layer::Origin origin = std::min(here().find(key).front().origin, Layer::Origin::rule_set);
    for (const TomlValue& item : *items) inside({.item = LayerValue{item, origin}}, read_item);
}

void TomlSource::file(std::string_view name, const Reader& read) {
    bool is_there = false;
    for (const Definition& definition : definitions_.at(top_folder)) {
        if (definition.name != name) continue;
        read_definition(definition, read);
        is_there = true;
    }
    if (is_there) return;
    report_.add_error(fmt::format("the assets and mods must have a {}.toml", name));
    read_definition({}, read);
}

void TomlSource::folder(std::string_view name, std::size_t most, const std::function<void(std::string)>& read_file) {
    const std::vector<Definition>& things = definitions_.at(name);
    if (things.empty() || things.size() > most) {
        report_.add_error(
            fmt::format("the assets and mods must have 1 to {} {} in all, not {}", most, name, things.size()));
    }
    if (things.empty()) read_definition({}, [&] { read_file({}); });
    for (const Definition& thing : things) read_definition(thing, [&] { read_file(thing.name); });

    // A wildcard's key need not suit every thing, as a speed does not suit a beam.
    for (const auto& [id, key] : std::exchange(wildcard_keys_, {})) {
        if (key.unknown_to >= things.size()) report_.add_error(key.line);
    }
}

void TomlSource::fail(Key key, std::string_view problem) {
    if (std::ranges::count(scope_.wrong_keys, key) > 0) return;
    std::ignore = read_value(key, [&](const TomlValue& value) {
        if (!value.is_text() || !faulty_names_.contains(folded(value.text()))) value.fail(problem);
        return true;
    });
}

LayeredTable& TomlSource::here() {
    if (!scope_.table) scope_.table = scope_.item ? table_from({*scope_.item}) : LayeredTable({});
    return *scope_.table;
}

LayeredTable TomlSource::table_from(std::vector<LayerValue> values) {
    for (const LayerValue& layer : values) {
        try {
            if (!is_table(layer.value)) layer.value.fail("must be a table");
        } catch (const BadInput& error) {
            add_error(error.what(), layer.origin);
            return LayeredTable({});
        }
    }
    return LayeredTable(std::move(values));
}

// A file that arms a ship anew inherits no alternatives, so "railguns for all" means just that.
std::vector<LayerValue> TomlSource::values_of(Key key) {
    if (key == distant_mesh_key) return here().find_beside(key, mesh_key);
    if (key == alternatives_key) return here().find_beside(key, gun_key);
    return here().find(key);
}

void TomlSource::inside(Scope scope, const Reader& read) {
    Scope outer = std::exchange(scope_, std::move(scope));
    read();
    if (const std::optional<LayeredTable>& table = scope_.table) {
        if (table->has_missing_keys()) incomplete_.insert(definition_);
        for (const UnknownKey& key : table->unknown_keys()) {
            if (key.origin == Layer::Origin::wildcard) {
                ++wildcard_keys_.try_emplace(key.id, WildcardKey{key.line}).first->second.unknown_to;
            } else {
                add_error(key.line);
            }
        }
        if (const std::optional<std::string> line = table->missing_keys()) add_error(*line);
    }
    scope_ = std::move(outer);
}

void TomlSource::read_definition(const Definition& definition, const Reader& read) {
    definition_ = &definition;
    if (definition.layers.empty()) faulty_names_.insert(definition.name);
    inside({.table = table_of(definition)}, read);
    definition_ = nullptr;
}

// A built-in value is right by itself, so if it is wrong here, that is because of a layer above it.
void TomlSource::add_error(std::string line, Layer::Origin origin) {
    faulty_names_.insert(definition_->name);
    const Layer& top = definition_->layers.front();
    if (origin == Layer::Origin::built_in && top.origin != origin)
        line += fmt::format(": give it another value in {}", top.table->place());
    report_.add_error(std::move(line));
}

}  // namespace farplane::bake
