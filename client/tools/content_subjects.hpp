#pragma once

#include <memory>
#include <string_view>

#include "client/tools/subject.hpp"

namespace farplane::tools {

// The ship, structure, arena or weapon of that name. A folder, such as "ships", says which; an empty one allows any.
// Throws BadInput if there is none.
[[nodiscard]] Subject find_subject(const std::shared_ptr<const sim::Content>& content, std::string_view folder,
                                   std::string_view name);

// The game's axes, each as long as that.
[[nodiscard]] std::vector<Guide> axis_guides(Fixed length);

}  // namespace farplane::tools
