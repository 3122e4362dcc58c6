#pragma once

#include <string>
#include <vector>

namespace farplane::bake {

// What reading the assets and the mods has found. Each entry is one line, and none is there twice.
struct Report {
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
    std::vector<std::string> changes;  // what the mods add, change, replace and remove

    void add_error(std::string line);
    void add_warning(std::string line);

    // Throws BadInput with the first error, if there is one, and the number of the others.
    void throw_if_failed() const;
};

}  // namespace farplane::bake
