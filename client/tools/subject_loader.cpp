#include "client/tools/subject_loader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/tools/content_subjects.hpp"
#include "shared/bake/baker.hpp"
#include "shared/bake/mesh_file.hpp"
#include "shared/system/error.hpp"
#include "shared/system/folders.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::tools {
namespace {

namespace fs = std::filesystem;

bool is_data_file(const fs::path& target) { return folded(target.extension().string()) == ".toml"; }
bool is_bare_name(const fs::path& target) { return !target.has_extension() && !target.has_parent_path(); }
fs::path folder_of(const fs::path& file) { return fs::absolute(file).lexically_normal().parent_path(); }

bool is_same_folder(const fs::path& first, const fs::path& second) {
    std::error_code ignored;
    return fs::equivalent(first, second, ignored);
}

}  // namespace

SubjectLoader::SubjectLoader(fs::path target, std::vector<fs::path> mods)
    : target_(std::move(target)), mods_(std::move(mods)) {
    if (!is_data_file(target_)) return;
    const fs::path mod = folder_of(target_).parent_path();
    const auto is_that_mod = [&mod](const fs::path& other) { return is_same_folder(mod, other); };
    if (!is_that_mod(assets_folder()) && std::ranges::none_of(mods_, is_that_mod)) mods_.push_back(mod);
}

Subject SubjectLoader::load() {
    if (is_bare_name(target_)) return load_from_content();
    std::error_code ignored;
    if (fs::is_directory(target_, ignored)) {
        throw BadInput(
            fmt::format("{}: is a folder: give a mesh, or the TOML file of a ship or an arena", target_.string()));
    }
    if (!is_data_file(target_)) return load_bare_mesh();
    if (!fs::exists(target_, ignored)) throw BadInput(fmt::format("{}: there is no such file", target_.string()));
    const std::string folder = folded(folder_of(target_).filename().string());
    if (folder != "ships" && folder != "arenas" && folder != "structures" && folder != "weapons") {
        throw BadInput(
            fmt::format("{}: is not in a mod's ships, arenas, structures or weapons folder", target_.string()));
    }
    return load_from_content();
}

Subject SubjectLoader::load_bare_mesh() {
    watch_.add(target_);
    bake::LoadedMesh loaded;
    try {
        loaded = bake::load_mesh_file(target_, {.longest_side = Subject::mesh_side});
    } catch (const BadInput&) {
        watch_.add(folder_of(target_));  // The cure may be a file that is yet to come.
        throw;
    }
    for (const fs::path& file : loaded.side_files) watch_.add(file);

    mesh::Mesh mesh(std::move(loaded.mesh));
    const Fixed radius = mesh.bounds().radius;
    std::vector<Guide> axes = axis_guides(radius);
    axes.back().label = "-z forward";  // These are the file's own.
    return {.name = printable(target_.filename().string()),
            .radius = radius,
            .mesh = std::move(mesh),
            .guides = std::move(axes),
            .is_bare_mesh = true,
            .choices = std::move(loaded.choices),
            .warnings = std::move(loaded.warnings)};
}

Subject SubjectLoader::load_from_content() {
    watch_.add_tree(assets_folder());
    for (const fs::path& mod : mods_) watch_.add_tree(mod);
    bake::Report report;
    const content::Library library = bake::bake_library(mods_, report);
    report.throw_if_failed();

    const std::string folder = is_bare_name(target_) ? "" : folded(folder_of(target_).filename().string());
    Subject subject = find_subject(library.pack->content, folder, target_.stem().string());
    subject.warnings = std::move(report.warnings);
    return subject;
}

}  // namespace farplane::tools
