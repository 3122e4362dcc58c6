#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/bake/layers.hpp"

namespace farplane::bake {

// A value, and whose it is.
struct LayerValue {
    config::TomlValue value;
    Layer::Origin origin{};
    bool may_have_other_keys = false;  // it was written for another kind of the thing, such as a gun that is now a beam
};

// A line about a key that a layer has, and that nothing asked for.
struct UnknownKey {
    std::string id;  // the same wherever this key of this file is found
    std::string line;
    Layer::Origin origin{};
};

// One table as each layer gives it, the topmost first. It remembers what was asked of it, to say afterwards which keys
// were missing and which are unknown.
class LayeredTable {
public:
    // Each value must be a table. With none, the table stands in for one whose error has been reported already.
    explicit LayeredTable(std::vector<LayerValue> layers) : layers_(std::move(layers)) {}

    // What each layer has for the key, the topmost first.
    [[nodiscard]] std::vector<LayerValue> find(std::string_view key);

    // The same, but a key that no layer has is noted as missing.
    [[nodiscard]] std::vector<LayerValue> require(std::string_view key);

    // For a key that belongs with another, as a mesh's length does with the mesh. Whoever gives the other anew inherits
    // nothing that went with the old one.
    [[nodiscard]] std::vector<LayerValue> find_beside(std::string_view key, std::string_view other);

    // The key decides which others the table has. So if a layer gives it anew, those below may have keys to spare.
    void note_variant(std::string_view key);

    // That key is missing or wrong, so there is no telling which other keys are.
    void give_up_on_keys() { is_uncertain_ = true; }

    [[nodiscard]] bool has_missing_keys() const { return !missing_.empty(); }
    [[nodiscard]] std::vector<UnknownKey> unknown_keys() const;

    // One line for all that are missing. It leaves out any that is there but misspelt, as `unknown_keys` has those.
    [[nodiscard]] std::optional<std::string> missing_keys() const;

private:
    [[nodiscard]] std::size_t depth_of(std::string_view key) const;
    [[nodiscard]] std::vector<LayerValue> find_within(std::string_view key, std::size_t depth);
    [[nodiscard]] std::vector<std::string> unasked_keys(const LayerValue& layer) const;

    std::vector<LayerValue> layers_;
    std::vector<std::string> asked_;
    std::vector<std::string> missing_;
    bool is_uncertain_ = false;
};

// The top table of a thing, with `based_on` and `remove` as known keys.
[[nodiscard]] LayeredTable table_of(const Definition& definition);

// A title or a description, cleaned. Throws BadInput if that leaves nothing, or too much.
[[nodiscard]] std::string parse_text(const config::TomlValue& value, std::size_t max_bytes);

}  // namespace farplane::bake
