#include "server/directory/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>

namespace farplane::directory {

CatalogRow::CatalogRow(ListedServer listed) : server(std::move(listed)), json(to_json(server)) {}

Catalog::Catalog(Rows rows) : rows_(std::move(rows)) {
    const auto people_in = [](const Rows::value_type& row) { return row->server.description.info.players; };
    std::ranges::stable_sort(rows_, std::greater(), people_in);
    for (const auto& row : rows_) people_ += static_cast<std::size_t>(people_in(row));
}

std::span<const Catalog::Rows::value_type> Catalog::first(std::size_t most) const {
    return std::span(rows_).first(std::min(most, rows_.size()));
}

std::string Catalog::json(std::size_t most) const {
    std::vector<std::string_view> objects;
    for (const auto& row : first(most)) objects.emplace_back(row->json);
    return listing_json(objects, rows_.size());
}

std::string Catalog::plain_list(std::size_t most) const {
    std::string text;
    for (const auto& row : first(most)) {
        const ListedServer& server = row->server;
        text += fmt::format("{} # {}\n", net::to_string(server.addresses.front()), server.description.info.name);
    }
    return text;
}

}  // namespace farplane::directory
