#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

namespace farplane::match {

// The names in use. Two that look alike, in any letter case, count as one.
class NameRegister {
public:
    // The wanted name, cleaned, and numbered if it is taken: "Ace (2)".
    [[nodiscard]] std::string take(std::string_view wanted);
    void release(std::string_view name);

private:
    // Takes the name unless it looks like one in use.
    bool claim(std::string_view name);

    std::set<std::string> skeletons_;  // Of every name in use.
    std::size_t count_ = 0;
};

}  // namespace farplane::match
