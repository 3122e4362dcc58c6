#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "shared/bake/layered_table.hpp"
#include "shared/bake/loaded_meshes.hpp"
#include "shared/content/source.hpp"

namespace farplane::bake {

// Answers the schema from data files. Where a value is missing or wrong, it reports that and answers with a stand-in
// that is within the bounds, so that one reading finds every mistake.
class TomlSource final : public content::Source {
public:
    // Without `meshes`, every mesh is a stand-in.
    TomlSource(const Definitions& definitions, LoadedMeshes* meshes, Report& report)
        : definitions_(definitions), meshes_(meshes), report_(report) {}

    // Once it has been read: whether a required key was missing from this definition.
    [[nodiscard]] bool lacked_keys(const Definition& definition) const { return incomplete_.contains(&definition); }

    bool has(Key key) override;
    bool flag(Key key) override;
    std::int32_t whole(Key key, std::int32_t low, std::int32_t high) override;
    Fixed number(Key key, Fixed low, Fixed high) override;
    Vec3 point(Key key, Fixed extent) override;
    mesh::Rgb colour(Key key) override;
    std::string text(Key key, std::size_t max_bytes) override;
    std::size_t choice(Key key, std::span<const std::string> names) override;
    std::size_t variant(Key key, std::span<const std::string> names) override;
    mesh::MeshData mesh(Key key, const content::MeshLimits& limits) override;
    void table(Key key, const Reader& read) override;
    void list(Key key, std::size_t fewest, std::size_t most, const Reader& read_item) override;
    void file(std::string_view name, const Reader& read) override;
    void folder(std::string_view name, std::size_t most, const std::function<void(std::string)>& read_file) override;
    void fail(Key key, std::string_view problem) override;

private:
    // A table or a list's item that the schema is inside.
    struct Scope {
        std::optional<LayerValue> item;
        std::optional<LayeredTable> table;  // for an item, made when it is first asked for a key
        std::vector<std::string> wrong_keys;
        std::vector<Fixed> stand_ins;
    };

    struct WildcardKey {
        std::string line;
        std::size_t unknown_to = 0;  // so many of the folder's things
    };

    // Gives what `parse` makes of the key's value, or nothing if that is missing or `parse` throws BadInput.
    template <typename Parse>
    auto read_value(Key key, const Parse& parse) -> std::optional<std::invoke_result_t<Parse, config::TomlValue>>;

    [[nodiscard]] LayeredTable& here();
    [[nodiscard]] LayeredTable table_from(std::vector<LayerValue> values);
    [[nodiscard]] std::vector<LayerValue> values_of(Key key);
    void inside(Scope scope, const Reader& read);
    void read_definition(const Definition& definition, const Reader& read);
    void add_error(std::string line, Layer::Origin origin = Layer::Origin::mod);

    const Definitions& definitions_;
    LoadedMeshes* meshes_;
    Report& report_;

    const Definition* definition_ = nullptr;  // the one being read
    Scope scope_;
    std::optional<mesh::MeshData> made_distant_mesh_;  // from the last mesh, for a file that names no distant one
    std::set<const Definition*> incomplete_;
    std::set<std::string> faulty_names_;  // of the things with errors, to which a reference proves nothing
    std::map<std::string, WildcardKey> wildcard_keys_;
};

}  // namespace farplane::bake
