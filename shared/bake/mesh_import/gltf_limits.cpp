#include "shared/bake/mesh_import/gltf_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "shared/config/nesting.hpp"
#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import {
namespace {

// Both versions of GLB give the JSON's length at one offset and the JSON at another.
std::string_view json_of(std::string_view contents) {
    constexpr std::size_t length_offset = 12;
    constexpr std::size_t json_offset = 20;
    if (!contents.starts_with("glTF") || contents.size() < json_offset) return contents;
    std::uint32_t length = 0;
    std::memcpy(&length, &contents[length_offset], sizeof length);
    return contents.substr(json_offset, length);
}

// Some exporters write names in Latin-1, which Assimp accepts and our parser does not. Spelling each byte beyond ASCII
// in hexadecimal keeps different names different.
std::string as_ascii(std::string_view json) {
    constexpr unsigned char last_ascii = 0x7F;
    std::string ascii;
    ascii.reserve(json.size());
    for (const char symbol : json) {
        const auto byte = static_cast<unsigned char>(symbol);
        if (byte > last_ascii) {
            ascii += fmt::format("%{:02x}", byte);
        } else {
            ascii += symbol;
        }
    }
    return ascii;
}

// Who is whose child. glTF 2 refers to a node by its index and glTF 1 by its name: both are kept as text.
class Hierarchy {
public:
    void add_root(const std::string& node) { link(scene_, node); }
    void add_child(const std::string& parent, const std::string& child) { link(find(parent), child); }

    // Assimp may read any node, even one that is in no scene.
    void check() {
        measure(scene_, 0);
        for (auto& [name, node] : nodes_) measure(node, 1);
    }

private:
    struct Node {
        enum class Visit { not_yet, under_way, done };

        std::vector<Node*> children;
        Visit visit = Visit::not_yet;
        std::size_t levels_below = 0;
        std::size_t descendants = 0;
    };

    Node& find(const std::string& name) {
        // Assimp reads a name only as far as its first NUL.
        Node& node = nodes_[name.substr(0, name.find('\0'))];
        limit_count(nodes_.size());
        return node;
    }

    void link(Node& parent, const std::string& child) {
        parent.children.push_back(&find(child));
        limit_count(parent.children.size());
    }

    static void limit_count(std::size_t count) {
        if (count > max_gltf_nodes) throw BadInput(fmt::format("has more than the limit of {} nodes", max_gltf_nodes));
    }

    // Works out each node's totals once, however many parents it has.
    static void measure(Node& node, std::size_t depth) {
        if (node.visit == Node::Visit::under_way) throw BadInput("has a node that is its own ancestor");
        if (depth + node.levels_below > max_gltf_node_depth) {
            throw BadInput(fmt::format("has nodes nested more than {} levels deep", max_gltf_node_depth));
        }
        if (node.visit == Node::Visit::done) return;
        node.visit = Node::Visit::under_way;
        for (Node* child : node.children) {
            measure(*child, depth + 1);
            node.levels_below = std::max(node.levels_below, child->levels_below + 1);
            node.descendants += child->descendants + 1;
            limit_count(node.descendants);
        }
        node.visit = Node::Visit::done;
    }

    Node scene_;  // The parent of every scene's roots.
    std::map<std::string, Node> nodes_;
};

// Collects scenes[*].nodes[*] and nodes[*].children[*] as the parser goes by. Unlike a parsed tree, it keeps nothing
// else, and it sees both values of a key that is written twice.
class HierarchyReader final : public nlohmann::json::json_sax_t {
public:
    explicit HierarchyReader(Hierarchy& hierarchy) : hierarchy_(hierarchy) {}

    bool number_integer(number_integer_t index) override { return reference(std::to_string(index)); }
    bool number_unsigned(number_unsigned_t index) override { return reference(std::to_string(index)); }
    bool string(string_t& name) override { return reference(name); }

    bool null() override { return end_value(); }
    bool boolean(bool /*value*/) override { return end_value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return end_value(); }
    bool binary(binary_t& /*value*/) override { return end_value(); }

    bool start_object(std::size_t /*size*/) override { return enter({.is_array = false}); }
    bool start_array(std::size_t /*size*/) override { return enter({.is_array = true}); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        path_.back().key = name;
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

private:
    // Where the parser is within one array or object.
    struct Step {
        bool is_array = false;
        std::size_t index = 0;
        std::string key;

        [[nodiscard]] std::string name() const { return is_array ? std::to_string(index) : key; }
    };

    bool reference(const std::string& node) {
        constexpr std::size_t steps_to_a_reference = 4;
        if (path_.size() == steps_to_a_reference) {
            const std::string& section = path_[0].key;
            const Step& owner = path_[1];
            const std::string& list = path_[2].key;
            if (section == "scenes" && list == "nodes") hierarchy_.add_root(node);
            if (section == "nodes" && list == "children") hierarchy_.add_child(owner.name(), node);
        }
        return end_value();
    }

    bool enter(const Step& step) {
        path_.push_back(step);
        return true;
    }

    bool leave() {
        path_.pop_back();
        return end_value();
    }

    bool end_value() {
        if (!path_.empty()) ++path_.back().index;
        return true;
    }

    Hierarchy& hierarchy_;
    std::vector<Step> path_;
};

}  // namespace

void check_gltf_limits(std::string_view contents) {
    const std::string_view json = json_of(contents);
    config::check_json_nesting(json);
    Hierarchy hierarchy;
    HierarchyReader reader(hierarchy);
    if (!nlohmann::json::sax_parse(as_ascii(json), &reader)) {
        throw BadInput("cannot be read: its JSON is broken or cut short");
    }
    hierarchy.check();
}

}  // namespace farplane::bake::mesh_import
