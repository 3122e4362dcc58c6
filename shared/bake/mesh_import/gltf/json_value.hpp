#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farplane::bake::mesh_import::gltf {

// A value in a JSON text, or the lack of one. Reading it as the wrong type throws BadInput, which names its key.
// Reading one that is absent gives the fallback, and throws where there is none.
class JsonValue {
public:
    [[nodiscard]] static std::shared_ptr<const nlohmann::json> parse(std::string_view text);

    JsonValue() = default;
    explicit JsonValue(const nlohmann::json& top) : json_(&top) {}

    explicit operator bool() const { return json_ != nullptr; }
    [[nodiscard]] bool is_text() const;

    // Values are the same only if they are at one place in the text, so that they can be the keys of a cache.
    [[nodiscard]] const void* identity() const { return json_; }

    // What is absent has no members and no items.
    [[nodiscard]] JsonValue operator[](std::string_view key) const;
    [[nodiscard]] JsonValue extension(std::string_view name) const { return (*this)["extensions"][name]; }
    [[nodiscard]] std::vector<JsonValue> items() const;  // of an array, or an object's values

    // The item of this array that has that index, or the member of this object that has that name.
    [[nodiscard]] JsonValue item_at(const JsonValue& reference) const;

    [[nodiscard]] std::size_t whole() const;  // below 2^32
    [[nodiscard]] std::size_t whole_or(std::size_t fallback) const { return *this ? whole() : fallback; }
    [[nodiscard]] double number_or(double fallback) const;
    [[nodiscard]] bool flag_or(bool fallback) const;
    [[nodiscard]] std::string_view text_or(std::string_view fallback) const;

    // Where the array is shorter, the rest of the fallback stays.
    template <std::size_t Size>
    [[nodiscard]] std::array<double, Size> numbers_or(std::array<double, Size> fallback) const {
        read_numbers(fallback);
        return fallback;
    }

    // Throws `its "key" <problem>`.
    [[noreturn]] void fail(std::string_view problem) const;

private:
    JsonValue(const nlohmann::json* json, std::string_view key) : json_(json), key_(key) {}

    void read_numbers(std::span<double> numbers) const;

    const nlohmann::json* json_ = nullptr;
    std::string key_;  // of the value, or of the list that it is in
};

}  // namespace farplane::bake::mesh_import::gltf
