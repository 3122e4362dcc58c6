#include "shared/bake/asset_folders.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "shared/content/source.hpp"
#include "shared/sim/data/content.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::bake {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 2> top_files{"fittings.toml", "tuning.toml"};

std::string name_of(const fs::path& path) { return folded(path.filename().string()); }
bool has_extension(const fs::path& path, std::string_view extension) {
    return folded(path.extension().string()) == extension;
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

// Sorted, and without the hidden files that editors and archivers leave behind.
std::optional<std::vector<fs::path>> entries_of(const fs::path& folder, Report& report) {
    std::error_code error;
    std::vector<fs::path> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (!name_of(entry).starts_with('.')) entries.push_back(entry);
    }
    if (error) {
        report.add_error(
            fmt::format("{}: cannot be read as a folder of content: {}", folder.string(), error.message()));
        return std::nullopt;
    }
    std::ranges::sort(entries);
    return entries;
}

// Some editors add the extension when they save.
void reject_added_txt(const fs::path& file, std::string_view extension, Report& report) {
    if (has_extension(file.stem(), extension) && has_extension(file, ".txt"))
        report.add_error(fmt::format("{}: remove \".txt\" from its name", file.string()));
}

void report_stray_folder(const fs::path& folder, Report& report) {
    const std::string name = name_of(folder);
    const std::vector<std::string> names = sim::names_of(subfolders);
    const std::string line = fmt::format("{}: unknown folder{}", folder.string(), suggestion(name, names));

    // A mod may well keep its sources in "models" or its licence in "rule", so those two are never taken for typos.
    const bool is_typo = std::ranges::any_of(names, [&](const std::string& known) {
        return known != mode_folder && known != rule_set_folder && is_misspelling(name, known);
    });
    if (is_typo) {
        report.add_error(line);
    } else {
        report.add_warning(fmt::format("{}: nothing in this folder is read: content goes in {}", folder.string(),
                                       fmt::join(names, ", ")));
    }
}

void report_stray_file(const fs::path& file, Report& report) {
    const std::string name = name_of(file);
    reject_added_txt(file, ".toml", report);
    if (has_extension(file, ".lua"))
        report.add_warning(fmt::format("{}: is not read: move it into {}", file.string(), mode_folder));
    if (!has_extension(file, ".toml")) return;

    if (std::ranges::any_of(top_files, [&](std::string_view known) { return is_misspelling(name, known); })) {
        report.add_error(fmt::format("{}: unknown file{}", file.string(), suggestion(name, top_files)));
    } else {
        report.add_error(fmt::format(
            "{}: is in no folder: move it into ships, weapons, structures, arenas, modes or rules", file.string()));
    }
}

}  // namespace

AssetFolders::AssetFolders(const fs::path& built_in, std::span<const fs::path> mods, Report& report) {
    files_[top_folder] = {};
    files_[script_files.name] = {};
    for (const Subfolder& subfolder : subfolders) files_[subfolder.name] = {};
    add_folder(built_in, true, report);
    for (const fs::path& mod : mods) add_folder(mod, false, report);
}

void AssetFolders::add_folder(const fs::path& folder, bool is_built_in, Report& report) {
    const std::size_t errors_before = report.errors.size();
    bool has_content = false;
    for (const fs::path& entry : entries_of(folder, report).value_or(std::vector<fs::path>())) {
        const std::string name = name_of(entry);
        const auto subfolder = std::ranges::find(subfolders, name, &Subfolder::name);
        if (subfolder != subfolders.end() && is_folder(entry)) {
            add_subfolder(entry, *subfolder, is_built_in, report);
            if (name == mode_folder) add_subfolder(entry, script_files, is_built_in, report);
            has_content = true;
        } else if (std::ranges::count(top_files, name) > 0) {
            add_file(top_folder, name_of(entry.stem()), {entry, is_built_in}, report);
            has_content = true;
        } else if (!is_folder(entry)) {
            report_stray_file(entry, report);
        } else if (!is_built_in) {
            report_stray_folder(entry, report);
        }
    }
    if (!has_content && report.errors.size() == errors_before) {
        report.add_error(fmt::format("{}: has no folder named {}, and no tuning.toml", folder.string(),
                                     fmt::join(sim::names_of(subfolders), ", ")));
    }
}

void AssetFolders::add_subfolder(const fs::path& path, const Subfolder& subfolder, bool is_built_in, Report& report) {
    for (const fs::path& entry : entries_of(path, report).value_or(std::vector<fs::path>())) {
        if (subfolder.extension.empty()) {
            add_file(subfolder.name, name_of(entry), {entry, is_built_in}, report);
        } else if (is_folder(entry)) {
            report.add_warning(fmt::format("{}: nothing in this folder is read: move its files up into {}",
                                           entry.string(), name_of(path)));
        } else if (!has_extension(entry, subfolder.extension)) {
            reject_added_txt(entry, subfolder.extension, report);
        } else if (const std::string name = name_of(entry.stem()); content::is_content_name(name)) {
            add_file(subfolder.name, name, {entry, is_built_in}, report);
        } else {
            report.add_error(fmt::format("{}: a name has at most {} letters a to z, digits, - and _: rename the file",
                                         entry.string(), content::max_content_name_bytes));
        }
    }
}

void AssetFolders::add_file(std::string_view subfolder, const std::string& name, const AssetFile& file,
                            Report& report) {
    std::vector<AssetFile>& versions = files_.at(subfolder)[name];
    const bool differs_only_in_case = !versions.empty() && versions.front().path != file.path &&
                                      versions.front().path.parent_path() == file.path.parent_path();
    if (differs_only_in_case && subfolder != mesh_folder) {
        report.add_error(
            fmt::format("{}: has the same name as {}", file.path.string(), versions.front().path.string()));
    }
    versions.insert(versions.begin(), file);
}

}  // namespace farplane::bake
