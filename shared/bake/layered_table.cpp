#include "shared/bake/layered_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <tuple>

#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::bake {

std::vector<LayerValue> LayeredTable::find(std::string_view key) { return find_within(key, layers_.size()); }

std::vector<LayerValue> LayeredTable::require(std::string_view key) {
    std::vector<LayerValue> values = find(key);
    if (values.empty() && !layers_.empty() && !is_uncertain_) missing_.emplace_back(key);
    return values;
}

std::vector<LayerValue> LayeredTable::find_beside(std::string_view key, std::string_view other) {
    return find_within(key, depth_of(other));
}

void LayeredTable::note_variant(std::string_view key) {
    for (LayerValue& below : layers_ | std::views::drop(depth_of(key))) below.may_have_other_keys = true;
}

std::vector<UnknownKey> LayeredTable::unknown_keys() const {
    std::vector<UnknownKey> unknown;
    for (const LayerValue& layer : layers_) {
        for (const std::string& key : unasked_keys(layer)) {
            const auto is_meant = [&](const std::string& missing) { return is_misspelling(key, missing); };
            if (is_uncertain_ && std::ranges::none_of(missing_, is_meant)) continue;
            const std::string id = fmt::format("{}: unknown key \"{}\"", layer.value[key].place(), key);
            unknown.push_back({id, id + suggestion(key, asked_), layer.origin});
        }
    }
    return unknown;
}

std::optional<std::string> LayeredTable::missing_keys() const {
    std::vector<std::string> keys = missing_;
    for (const LayerValue& layer : layers_) {
        for (const std::string& typed : unasked_keys(layer)) {
            std::erase_if(keys, [&](const std::string& missing) { return is_misspelling(typed, missing); });
        }
    }
    if (keys.empty()) return std::nullopt;

    const std::string place = layers_.front().value.place();
    if (keys.size() == 1) return fmt::format("{}: the key \"{}\" is missing", place, keys.front());
    const std::string last = keys.back();
    keys.pop_back();
    return fmt::format(R"({}: the keys "{}" and "{}" are missing)", place, fmt::join(keys, "\", \""), last);
}

// How many layers there are down to the topmost that has the key, that one included. All, if none has it.
std::size_t LayeredTable::depth_of(std::string_view key) const {
    std::size_t depth = 0;
    for (const LayerValue& layer : layers_) {
        ++depth;
        if (layer.value.find(key)) break;
    }
    return depth;
}

std::vector<LayerValue> LayeredTable::find_within(std::string_view key, std::size_t depth) {
    if (std::ranges::count(asked_, key) == 0) asked_.emplace_back(key);
    std::vector<LayerValue> values;
    for (const LayerValue& layer : layers_ | std::views::take(depth)) {
        if (const auto value = layer.value.find(key)) values.push_back({*value, layer.origin});
    }
    return values;
}

std::vector<std::string> LayeredTable::unasked_keys(const LayerValue& layer) const {
    if (layer.may_have_other_keys) return {};
    std::vector<std::string> keys = layer.value.keys();
    std::erase_if(keys, [&](const std::string& key) { return std::ranges::count(asked_, key) > 0; });
    return keys;
}

LayeredTable table_of(const Definition& definition) {
    std::vector<LayerValue> layers;
    layers.reserve(definition.layers.size());
    for (const Layer& layer : definition.layers) layers.push_back({*layer.table, layer.origin});
    LayeredTable table(std::move(layers));
    for (const std::string_view key : {based_on_key, remove_key}) std::ignore = table.find(key);
    return table;
}

std::string parse_text(const config::TomlValue& value, std::size_t max_bytes) {
    std::string text = clean_text(value.text(), config::TomlValue::default_max_bytes);
    if (text.empty() || text.size() > max_bytes)
        value.fail(fmt::format("must be 1 to {} bytes long, not {}", max_bytes, text.size()));
    return text;
}

}  // namespace farplane::bake
