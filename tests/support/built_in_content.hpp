#pragma once

#include <filesystem>
#include <span>

#include "shared/content/library.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane {

// Baked on first use.
[[nodiscard]] const content::ContentPack& built_in_pack();
[[nodiscard]] const std::shared_ptr<const content::Library>& built_in_library();

// Throws BadInput.
[[nodiscard]] std::shared_ptr<const content::Library> library_with(std::span<const std::filesystem::path> mods);

// For content that was not baked from files, and so has none.
[[nodiscard]] sim::Content with_built_in_scripts(sim::Content content);

[[nodiscard]] sim::Rules built_in_rules(const sim::RoundSetup& setup = {});

}  // namespace farplane
