#include "tests/support/scratch_folder.hpp"

#include <fmt/format.h>

#include <random>

#include "shared/system/files.hpp"

namespace farplane {

ScratchFolder::ScratchFolder() {
    do {
        path_ = std::filesystem::temp_directory_path() / fmt::format("farplane-test-{:08x}", std::random_device{}());
    } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name, std::string_view text) const {
    write_file(path_ / name, text);
    return path_ / name;
}

}  // namespace farplane
