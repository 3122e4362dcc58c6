#include "shared/bake/baker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "shared/archive/fields.hpp"
#include "shared/bake/asset_folders.hpp"
#include "shared/bake/mesh_file.hpp"
#include "shared/config/toml_value.hpp"
#include "shared/content/mesh_coding.hpp"
#include "shared/content/pack_reader.hpp"
#include "shared/content/schema.hpp"
#include "shared/math/box.hpp"
#include "shared/system/error.hpp"
#include "shared/system/folders.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::bake {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 20;

mesh::Rgb parse_colour(const config::TomlValue& value) {
    const std::string text = value.text();
    std::uint32_t rgb = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, rgb, 16).ptr != end) {
        value.fail(fmt::format("must be a colour such as \"#ff8000\", not \"{}\"", text));
    }
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb)};
}

Vec3 parse_axis(const config::TomlValue& value) {
    constexpr std::array<std::string_view, 6> names{"x", "y", "z", "-x", "-y", "-z"};
    constexpr std::array axes{x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis};
    return axes[value.choice(names)];
}

MeshFit parse_fit(const config::TomlValue& table, const content::MeshLimits& limits) {
    MeshFit fit{.max_triangles = limits.triangles};
    const std::optional<config::TomlValue> forward = table.find("mesh_forward");
    const std::optional<config::TomlValue> up = table.find("mesh_up");
    if (forward) fit.forward = parse_axis(*forward);
    if (up) fit.up = parse_axis(*up);
    if (dot(fit.forward, fit.up) != 0_fx)
        (up ? *up : *forward).fail("is wrong: mesh_forward and mesh_up must be different axes");
    if (const auto length = table.find("mesh_length")) fit.length = length->fixed(1_fx, limits.extent * 2);
    return fit;
}

// Answers the schema from TOML files, and writes each answer down.
class Baker final : public content::Source {
public:
    explicit Baker(const AssetFolders& folders) : folders_(folders) {}

    std::vector<std::byte> bake() {
        archive_(content::pack_magic, content::pack_version);
        std::ignore = content::read_content(*this);
        if (bits_.failed()) throw BadInput("the content is larger than 4 MiB: use fewer or simpler meshes");
        return {bits_.written().begin(), bits_.written().end()};
    }

    bool has(Key key) override { return record(!values_of(key).empty()); }
    bool flag(Key key) override { return record(at(key).boolean()); }

    std::int32_t whole(Key key, std::int32_t low, std::int32_t high) override {
        return record(static_cast<std::int32_t>(at(key).integer(low, high)));
    }

    Fixed number(Key key, Fixed low, Fixed high) override { return {record(at(key).fixed(low, high).raw)}; }

    Vec3 point(Key key, Fixed extent) override {
        const Vec3 point = at(key).vec3(-extent, extent);
        archive_(point.x.raw, point.y.raw, point.z.raw);
        return point;
    }

    mesh::Rgb colour(Key key) override {
        const mesh::Rgb colour = parse_colour(at(key));
        archive_(colour.red, colour.green, colour.blue);
        return colour;
    }

    std::string text(Key key, std::size_t max_bytes) override {
        std::string text = clean_text(at(key).text(), max_file_bytes);
        if (text.empty() || text.size() > max_bytes)
            fail(key, fmt::format("must be 1 to {} bytes long, not {}", max_bytes, text.size()));
        record_text(text);
        return text;
    }

    std::size_t choice(Key key, std::span<const std::string> names) override {
        return record_count(at(key).choice(names));
    }

    mesh::MeshData mesh(Key key, const content::MeshLimits& limits) override {
        const std::filesystem::path file = find_mesh(key);
        const MeshFit fit = parse_fit(here_.front(), limits);
        mesh::MeshData mesh;
        try {
            mesh = load_mesh_file(file, fit);
        } catch (const BadInput& error) {
            fail(key, fmt::format("cannot be used: {}", error.what()));
        }
        const auto too_far = [&](Vec3 vertex) { return !overlap(Box::at(vertex), grown({}, limits.extent)); };
        if (std::ranges::any_of(mesh.vertices, too_far)) {
            fail(key, fmt::format("reaches more than {} units from its origin: scale it with mesh_length",
                                  limits.extent.round()));
        }
        content::write_mesh(bits_, mesh);
        return mesh;
    }

    void table(Key key, const Reader& read) override { inside(required_values_of(key), read); }

    void list(Key key, std::size_t fewest, std::size_t most, const Reader& read_item) override {
        const std::vector<config::TomlValue> items = at(key).items(fewest, most);
        record_count(items.size());
        for (const config::TomlValue& item : items) inside({item}, read_item);
    }

    void file(std::string_view name, const Reader& read) override {
        const std::vector<std::filesystem::path> versions = folders_.versions_of(name);
        inside_files(std::span(versions).first(1), read);
    }

    void merged_file(std::string_view name, const Reader& read) override {
        inside_files(folders_.versions_of(name), read);
    }

    void folder(std::string_view folder, std::size_t most, const std::function<void(std::string)>& read_file) override {
        const AssetFolders::Files files = folders_.data_files(folder);
        if (files.empty() || files.size() > most) {
            throw BadInput(
                fmt::format("the assets and mods must have 1 to {} {} in all, not {}", most, folder, files.size()));
        }
        record_count(files.size());
        for (const auto& file : files) {
            record_text(file.first);
            inside_files({&file.second, 1}, [&] { read_file(file.first); });
        }
    }

    [[noreturn]] void fail(Key key, std::string_view problem) override { at(key).fail(problem); }

private:
    // One table as each of several files gives it, the last mod's first. Most files have no layer but their own.
    using Layers = std::vector<config::TomlValue>;

    // Every layer is asked, so that none takes the key for an unknown one.
    [[nodiscard]] Layers values_of(Key key) const {
        Layers values;
        for (const config::TomlValue& table : here_) {
            if (const std::optional<config::TomlValue> value = table.find(key)) values.push_back(*value);
        }
        return values;
    }

    [[nodiscard]] Layers required_values_of(Key key) const {
        Layers values = values_of(key);
        // Indexing by a missing key throws the error that names it.
        if (values.empty()) values.push_back(here_.back()[key]);
        return values;
    }

    [[nodiscard]] config::TomlValue at(Key key) const {
        return key.empty() ? here_.front() : required_values_of(key).front();
    }

    void inside(Layers layers, const Reader& read) {
        Layers outer = std::exchange(here_, std::move(layers));
        read();
        here_ = std::move(outer);
    }

    void inside_files(std::span<const std::filesystem::path> paths, const Reader& read) {
        Layers tops;
        for (const std::filesystem::path& path : paths) tops.push_back(config::TomlValue::load(path, max_file_bytes));
        inside(tops, read);
        for (const config::TomlValue& top : tops) top.reject_unknown_keys();
    }

    std::filesystem::path find_mesh(Key key) {
        const std::string name = at(key).text();
        const AssetFolders::Files files = folders_.mesh_files();
        if (const auto found = files.find(folded(name)); found != files.end()) return found->second;
        std::vector<std::string> names;
        for (const auto& file : files) names.push_back(file.first);
        fail(key, fmt::format("names \"{}\", which is in no meshes folder{}", name, suggestion(name, names)));
    }

    template <typename Value>
    Value record(Value value) {
        archive_(value);
        return value;
    }

    std::size_t record_count(std::size_t count) { return record(static_cast<std::uint8_t>(count)); }

    void record_text(std::string_view text) {
        record_count(text.size());
        for (const char byte : text) record(byte);
    }

    const AssetFolders& folders_;
    Layers here_;
    std::vector<std::byte> buffer_ = std::vector<std::byte>(content::max_pack_bytes);
    BitWriter bits_{buffer_};
    WriteArchive archive_{bits_};
};

}  // namespace

content::ContentPack bake_content(std::span<const std::filesystem::path> mods) {
    std::vector<std::filesystem::path> layers{assets_folder()};
    layers.insert(layers.end(), mods.begin(), mods.end());
    const AssetFolders folders(layers);
    // The server too plays by what the bytes say, so that its rounding is its clients'.
    return content::open_content(Baker(folders).bake());
}

}  // namespace farplane::bake
