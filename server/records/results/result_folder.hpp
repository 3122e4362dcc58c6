#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/records/results/round_result.hpp"

namespace farplane::records {

// The folder of results, with one JSON file a round. Several servers may write to it. Everything here throws Failure.
class ResultFolder {
public:
    // Is given a file and its text.
    using Visitor = std::function<void(const std::filesystem::path&, const std::string&)>;

    explicit ResultFolder(std::filesystem::path path) : path_(std::move(path)) {}

    // Returns the file.
    std::filesystem::path write(const RoundResult& result);

    // Deletes the oldest files but `newest` until the rest fit, and returns how many. Only files that were named here
    // are counted or deleted: not those of Farplane 1.0, nor any that a host has renamed.
    [[nodiscard]] std::size_t shrink_to(std::uint64_t max_bytes, const std::filesystem::path& newest) const;

    // Visits the files that hold the key, oldest first. It reads every file, so that no index can be out of date.
    void for_each_with(const net::PublicKey& key, const Visitor& visit) const;

private:
    // The JSON files, by name, which is by age.
    [[nodiscard]] std::vector<std::filesystem::path> list() const;

    std::filesystem::path path_;
    int written_ = 0;
};

}  // namespace farplane::records
