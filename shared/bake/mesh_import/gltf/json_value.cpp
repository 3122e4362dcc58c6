#include "shared/bake/mesh_import/gltf/json_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>

#include "shared/config/nesting.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake::mesh_import::gltf {

std::shared_ptr<const nlohmann::json> JsonValue::parse(std::string_view text) {
    const auto try_parse = [](std::string_view json) {
        config::check_json_nesting(json);
        return nlohmann::json::parse(json, nullptr, false);
    };
    auto top = std::make_shared<nlohmann::json>(try_parse(text));
    // Some exporters write names in Latin-1, which the parser refuses.
    if (top->is_discarded()) *top = try_parse(printable(text));
    if (top->is_discarded()) throw BadInput("cannot be read: its JSON is broken or cut short");
    if (!top->is_object()) throw BadInput("cannot be read: it is not glTF");
    return top;
}

bool JsonValue::is_text() const { return json_ != nullptr && json_->is_string(); }

JsonValue JsonValue::operator[](std::string_view key) const {
    if (json_ == nullptr) return {nullptr, key};
    if (!json_->is_object()) fail("must be an object");
    const auto member = json_->find(key);
    return {member == json_->end() || member->is_null() ? nullptr : &*member, key};
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> items;
    if (json_ == nullptr) return items;
    if (!json_->is_structured()) fail("must be a list");
    items.reserve(json_->size());
    for (const nlohmann::json& item : *json_) items.push_back({&item, key_});
    return items;
}

JsonValue JsonValue::item_at(const JsonValue& reference) const {
    const nlohmann::json* item = nullptr;
    if (json_ != nullptr && json_->is_object()) {
        item = (*this)[reference.text_or("")].json_;
    } else if (const std::size_t index = reference.whole();
               json_ != nullptr && json_->is_array() && index < json_->size()) {
        item = &(*json_)[index];
    }
    if (item == nullptr) reference.fail(fmt::format("names one of the \"{}\" that is not there", key_));
    return {item, key_};
}

std::size_t JsonValue::whole() const {
    if (json_ == nullptr) fail("is missing");
    const double value = number_or(0);
    if (value < 0 || value > std::numeric_limits<std::uint32_t>::max() || value != std::floor(value)) {
        fail("must be a whole number from 0 to 4294967295");
    }
    return static_cast<std::size_t>(value);
}

double JsonValue::number_or(double fallback) const {
    if (json_ == nullptr) return fallback;
    if (!json_->is_number()) fail("must be a number");
    return json_->get<double>();
}

bool JsonValue::flag_or(bool fallback) const {
    if (json_ == nullptr) return fallback;
    if (!json_->is_boolean()) fail("must be true or false");
    return json_->get<bool>();
}

std::string_view JsonValue::text_or(std::string_view fallback) const {
    if (json_ == nullptr) return fallback;
    if (!json_->is_string()) fail("must be text");
    return json_->get_ref<const std::string&>();
}

void JsonValue::read_numbers(std::span<double> numbers) const {
    if (json_ == nullptr) return;
    if (!json_->is_array()) fail("must be a list of numbers");
    for (std::size_t i = 0; i < std::min(numbers.size(), json_->size()); ++i) {
        numbers[i] = JsonValue(&(*json_)[i], key_).number_or(0);
    }
}

void JsonValue::fail(std::string_view problem) const { throw BadInput(fmt::format("its \"{}\" {}", key_, problem)); }

}  // namespace farplane::bake::mesh_import::gltf
