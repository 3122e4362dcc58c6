#include "tests/support/scratch_folder.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "shared/system/files.hpp"

namespace farplane {

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "farplane-test-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
    path_ = pattern;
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
