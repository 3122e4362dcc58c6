#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "shared/directory/listing.hpp"

namespace farplane::directory {

// A listed server. It never changes, so successive catalogs share it, and its JSON is written once.
struct CatalogRow {
    explicit CatalogRow(ListedServer listed);

    ListedServer server;
    std::string json;
};

// The listed servers at one moment, those with the most people first. Any thread may read it.
class Catalog {
public:
    using Rows = std::vector<std::shared_ptr<const CatalogRow>>;

    explicit Catalog(Rows rows = {});

    [[nodiscard]] std::span<const Rows::value_type> first(std::size_t most) const;
    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] std::size_t people() const { return people_; }

    [[nodiscard]] std::string json(std::size_t most) const;

    // One address a line, with the name as a comment.
    [[nodiscard]] std::string plain_list(std::size_t most) const;

private:
    Rows rows_;
    std::size_t people_ = 0;
};

}  // namespace farplane::directory
