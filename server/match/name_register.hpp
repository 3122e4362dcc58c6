#pragma once

#include <set>
#include <string>
#include <string_view>

namespace farplane {

// The names in use. Two that differ only in letter case, width or invisible characters count as one.
class NameRegister {
public:
    // The wanted name, cleaned, and numbered if it is taken: "Ace (2)".
    [[nodiscard]] std::string take(std::string_view wanted);
    void release(std::string_view name);

private:
    std::set<std::string> taken_;
};

}  // namespace farplane
