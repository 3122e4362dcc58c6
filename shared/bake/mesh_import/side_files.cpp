#include "shared/bake/mesh_import/side_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake::mesh_import {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_warnings = 16;
constexpr std::size_t max_name_bytes = 1024;

fs::path path_from(std::string_view name) {
    std::string text = printable(name.substr(0, max_name_bytes));
    std::ranges::replace(text, '\\', '/');
    return std::u8string(text.begin(), text.end());
}

std::string utf8_of(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

}  // namespace

std::optional<fs::path> SideFiles::find(std::string_view name, const fs::path& named_in) {
    const fs::path given = path_from(name);
    const fs::path folder = named_in.parent_path();
    // An absolute path is never opened: it could name any file of the host, or a share on another machine.
    const fs::path relative = given.has_root_path() ? given.filename() : given;
    for (const fs::path& candidate : {relative, given.filename(), "textures" / given.filename()}) {
        if (std::optional<fs::path> found = follow(folder, candidate)) {
            paths_.insert(*found);
            return found;
        }
    }
    paths_.insert(folder / relative);
    return std::nullopt;
}

std::optional<fs::path> SideFiles::follow(fs::path folder, const fs::path& relative) {
    std::error_code error;
    for (const fs::path& part : relative) {
        if (fs::exists(folder / part, error)) {
            folder /= part;
            continue;
        }
        const Listing& listing = listing_of(folder);
        const auto entry = listing.find(folded(utf8_of(part)));
        if (entry == listing.end()) return std::nullopt;
        folder /= entry->second;
    }
    return fs::is_regular_file(folder, error) ? std::optional(folder) : std::nullopt;
}

const SideFiles::Listing& SideFiles::listing_of(const fs::path& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (!is_new) return listing->second;
    std::error_code error;
    for (fs::directory_iterator entry(folder / ".", error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        listing->second.emplace(folded(utf8_of(entry->path().filename())), entry->path().filename());
    }
    return listing->second;
}

const Image* SideFiles::image_file(std::string_view name, const fs::path& named_in) {
    const std::optional<fs::path> file = find(name, named_in);
    return image(std::string(name), [&file] {
        if (!file) throw BadInput("is missing");
        return read_file(*file, max_side_file_bytes);
    });
}

const Image* SideFiles::image(const std::string& name, const std::function<std::string()>& read_bytes) {
    const auto [entry, is_new] = images_.try_emplace(name);
    std::optional<Image>& decoded = entry->second;
    if (is_new) {
        try {
            texels_left_ -= decoded.emplace(read_bytes(), texels_left_).texels();
        } catch (const BadInput& error) {
            warn(fmt::format("its texture {} {}: the faces get their material's plain colour", in_quotes(name),
                             error.what()));
        }
    }
    return decoded ? &*decoded : nullptr;
}

void SideFiles::warn(const std::string& line) {
    if (warnings_.size() < max_warnings) warnings_.insert(line);
}

std::string in_quotes(std::string_view name) {
    constexpr std::size_t max_shown_bytes = 120;
    return fmt::format("\"{}\"", printable(name.substr(0, max_shown_bytes)));
}

}  // namespace farplane::bake::mesh_import
