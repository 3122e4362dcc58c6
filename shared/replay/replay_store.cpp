#include "shared/replay/replay_store.hpp"

#include <fmt/chrono.h>

#include <system_error>
#include <utility>

#include "shared/replay/replay_summary.hpp"
#include "shared/sim/rules.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"

namespace farplane::replay {
namespace {

namespace fs = std::filesystem;

// The name ends in a check of the rest of it, so that a replay that someone renames in any way is theirs to keep.
std::string sealed_name(std::string_view stem) {
    return fmt::format("{}_{:04x}{}", stem, fnv1a(bytes_of(stem)) >> 16, replay_extension);
}

bool has_sealed_name(const fs::path& file) {
    const std::string name = file.filename().string();
    return name == sealed_name(name.substr(0, name.rfind('_')));
}

}  // namespace

Store::Store(RecordSettings settings) : settings_(std::move(settings)), path_(settings_.path) {
    std::error_code ignored;
    is_folder_ = !path_.empty() && (!path_.has_filename() || fs::is_directory(path_, ignored));
    try {
        fs::create_directories(is_folder_ ? path_ : fs::absolute(path_).parent_path());
        if (is_folder_) {
            // Proves now that a file can be made, and not when the first player joins.
            open_in_folder(".trial");
            file_.reset();
            fs::remove(path_);
        } else {
            file_.emplace(path_);
        }
    } catch (const std::system_error& error) {
        const bool exists = error.code() == std::errc::file_exists;
        throw BadInput(
            fmt::format("{}: cannot record: {}", settings_.path.string(),
                        exists ? "it exists already (name a new file, or a folder)" : error.code().message()));
    }
    if (file_) log(fmt::format("recording to {}", path_.string()));
}

void Store::begin_file(const std::string& stem) {
    write({ChunkType::end});
    try {
        older_.clear();
        older_bytes_ = 0;
        for (const fs::path& file : list_replays(settings_.path)) {
            std::error_code vanished;
            const std::uint64_t size = fs::file_size(file, vanished);
            if (!vanished && has_sealed_name(file)) older_bytes_ += older_.emplace_back(file, size).second;
        }
        fs::create_directories(settings_.path);
        open_in_folder(stem);
        log(fmt::format("recording to {}", path_.string()));
    } catch (const std::system_error& error) {
        file_.reset();
        log(fmt::format("{}: cannot record this round: {}", settings_.path.string(), error.code().message()), true);
    }
}

void Store::open_in_folder(const std::string& stem) {
    for (int copy = 1;; ++copy) {
        path_ = settings_.path / sealed_name(copy > 1 ? fmt::format("{}_{}", stem, copy) : stem);
        try {
            file_.emplace(path_);
            return;
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::file_exists) throw;
        }
    }
}

void Store::write(const Chunk& chunk) {
    if (!file_) return;
    try {
        const Bytes packed = pack_chunk(chunk);
        if (!make_room(packed.size()))
            return give_up(fmt::format("it reached the limit of {} bytes", settings_.max_bytes));
        file_->write(packed);
    } catch (const std::exception& error) {
        give_up(error.what());
    }
}

bool Store::make_room(std::uint64_t bytes) {
    const auto fits = [&] {
        return settings_.max_bytes == 0 || older_bytes_ + file_->size() + bytes <= settings_.max_bytes;
    };
    for (; !fits() && !older_.empty(); older_.pop_back()) {
        const auto& [oldest, size] = older_.back();
        fs::remove(oldest);
        older_bytes_ -= size;
        log(fmt::format("deleted {} to stay within the recording limit", oldest.string()));
    }
    return fits();
}

void Store::give_up(std::string_view why) {
    if (file_) log(fmt::format("stopped recording to {}: {}", path_.string(), why), true);
    file_.reset();
}

void Store::log(const std::string& line, bool trouble) const {
    if (settings_.log) settings_.log(printable(line), trouble);
}

std::string file_stem(std::chrono::sys_seconds recorded, const Rules& rules) {
    return fmt::format("{:%Y-%m-%d_%H%M%S}_{}_{}", fmt::gmtime(std::chrono::system_clock::to_time_t(recorded)),
                       rules.mode().name, rules.arena().name);
}

}  // namespace farplane::replay
