#include "server/records/results/result_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <system_error>

#include "server/records/records_json.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"

namespace farplane::records {
namespace {

namespace fs = std::filesystem;

// Several times the largest result.
constexpr std::size_t max_result_bytes = std::size_t{256} << 20;

// A file is called TIME-COUNT-ID.json. Those of Farplane 1.0 end in four digits of the seed instead.
bool was_named_here(const fs::path& file) {
    constexpr std::size_t id_digits = 16;
    const std::string stem = file.stem().string();
    const std::size_t dash = stem.find_last_not_of("0123456789abcdef");
    const bool ends_in_id = dash != std::string::npos && stem[dash] == '-' && stem.size() - dash - 1 == id_digits;
    return ends_in_id && stem.find("Z-") == std::string_view("2030-01-31T235959").size();
}

}  // namespace

fs::path ResultFolder::write(const RoundResult& result) {
    // Windows allows no colon in a name.
    std::string time = log::utc_text(result.ended);
    std::erase(time, ':');
    fs::path file = path_ / fmt::format("{}-{}-{}.json", time, written_ + 1, id_text(result));
    write_file(file, to_json(result));
    ++written_;
    return file;
}

std::size_t ResultFolder::shrink_to(std::uint64_t max_bytes, const fs::path& newest) const {
    // Another server may be deleting the same files.
    std::error_code vanished;
    std::uint64_t bytes = 0;
    std::size_t deleted = 0;
    const std::vector<fs::path> files = list();
    for (const fs::path& file : std::views::reverse(files)) {
        if (!was_named_here(file)) continue;
        const std::uint64_t size = fs::file_size(file, vanished);
        if (!vanished) bytes += size;
        if (bytes > max_bytes && file != newest && fs::remove(file, vanished)) ++deleted;
    }
    return deleted;
}

void ResultFolder::for_each_with(const net::PublicKey& key, const Visitor& visit) const {
    const std::string digits = net::to_string(key);
    for (const fs::path& file : list()) {
        std::string text;
        try {
            text = read_file(file, max_result_bytes);
        } catch (const BadInput& error) {
            if (std::error_code ignored; fs::exists(file, ignored)) throw Failure(error.what());
        }
        if (text.find(digits) != std::string::npos) visit(file, text);
    }
}

std::vector<fs::path> ResultFolder::list() const {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(path_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code vanished;
        if (entry->path().extension() == ".json" && entry->is_regular_file(vanished)) files.push_back(entry->path());
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        throw Failure(fmt::format("{}: cannot read: {}", path_.string(), error.message()));
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace farplane::records
