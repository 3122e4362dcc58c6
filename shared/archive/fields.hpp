#pragma once

#include <array>
#include <optional>
#include <utility>
#include <variant>

#include "shared/archive/archive.hpp"
#include "shared/math/quat.hpp"

namespace farplane::inline archive {

namespace detail {

// Integers, enums, durations and types with a `raw` all travel as whole numbers.
template <typename Value>
constexpr std::int64_t to_number(const Value& value) {
    if constexpr (requires { value.signed_raw(); }) {
        return value.signed_raw();
    } else if constexpr (requires { value.raw; }) {
        return value.raw;
    } else if constexpr (requires { value.count(); }) {
        return value.count();
    } else {
        return static_cast<std::int64_t>(value);
    }
}

template <typename Value>
constexpr Value from_number(std::int64_t number) {
    if constexpr (requires(Value value) { value.raw; }) {
        return {static_cast<decltype(Value::raw)>(number)};
    } else if constexpr (requires(Value value) { value.count(); }) {
        return Value(static_cast<typename Value::rep>(number));
    } else {
        return static_cast<Value>(number);
    }
}

template <std::int64_t Low, std::int64_t High, typename Value>
struct Ranged {
    static constexpr auto span = static_cast<std::uint64_t>(High - Low);
    static_assert(Low <= High && std::bit_width(span) <= max_field_bits);

    Value& value;

    template <typename Archive>
    void serialize(Archive& archive) {
        if constexpr (std::same_as<Value, Vec3>) {
            archive(Ranged<Low, High, Fixed>{value.x}, Ranged<Low, High, Fixed>{value.y},
                    Ranged<Low, High, Fixed>{value.z});
        } else if constexpr (Archive::reading) {
            const std::uint64_t offset = archive.bits().read(std::bit_width(span));
            if (offset > span) archive.bits().fail();
            value = from_number<Value>(Low + static_cast<std::int64_t>(std::min(offset, span)));
        } else {
            const auto offset = static_cast<std::uint64_t>(to_number(value) - Low);
            if (offset > span) archive.bits().fail();
            archive.bits().write(std::min(offset, span), std::bit_width(span));
        }
    }
};

template <std::size_t Most, typename Container, typename Field>
struct Bounded {
    Container& items;
    Field field;

    template <typename Archive>
    void serialize(Archive& archive) {
        std::size_t count = items.size();
        archive(Ranged<0, Most, std::size_t>{count});
        if constexpr (Archive::reading) items.clear();
        // Grown as items really arrive, so a false count allocates nothing.
        for (std::size_t i = 0; i < count && !archive.bits().failed(); ++i) {
            if constexpr (Archive::reading) items.push_back({});
            archive(field(items[i]));
        }
    }
};

struct AsItIs {
    auto& operator()(auto& item) const { return item; }
};

template <typename Items>
struct Each {
    Items& items;

    void serialize(auto& archive) {
        for (auto& item : items) archive(item);
    }
};

template <typename Value>
struct Maybe {
    std::optional<Value>& value;

    template <typename Archive>
    void serialize(Archive& archive) {
        bool present = value.has_value();
        archive(present);
        if constexpr (Archive::reading) value = present ? std::optional<Value>(Value{}) : std::nullopt;
        if (present) archive(*value);
    }
};

template <typename... Kinds>
struct OneOf {
    std::variant<Kinds...>& value;

    template <typename Kind>
    static std::variant<Kinds...> make() {
        return Kind{};
    }

    template <typename Archive>
    void serialize(Archive& archive) {
        auto kind = static_cast<std::uint8_t>(value.index());
        archive(kind);
        if constexpr (Archive::reading) {
            constexpr std::array makers{&make<Kinds>...};
            if (kind >= makers.size()) return archive.bits().fail();
            value = makers[kind]();
        }
        std::visit([&](auto& held) { archive(held); }, value);
    }
};

template <typename Value>
struct Small {
    Value& value;

    template <typename Archive>
    void serialize(Archive& archive) {
        constexpr int order = 2;
        if constexpr (Archive::reading) {
            value = from_number<Value>(archive.bits().read_signed_golomb(order));
        } else {
            constexpr std::int64_t limit = (1 << 24) - 1;
            const std::int64_t number = to_number(value);
            if (number < -limit || number > limit) return archive.bits().fail();
            archive.bits().write_signed_golomb(static_cast<std::int32_t>(number), order);
        }
    }
};

}  // namespace detail

// A value from Low to High inclusive, in as few bits as that takes. The bounds may be integers, enums, Fixed or Angle;
// a duration's are counts, and a Vec3's apply to each component. Even after an error, what is read is in range.
template <auto Low, auto High, typename Value>
[[nodiscard]] auto ranged(Value& value) {
    return detail::Ranged<detail::to_number(Low), detail::to_number(High), Value>{value};
}

// An enum that names its `last` value.
template <typename Enum>
[[nodiscard]] auto enumerated(Enum& value) {
    return ranged<0, Enum::last>(value);
}

// A 32-bit number within +-2^24 that is usually near zero: 3 bits up to 1, and 2 more for each doubling.
template <typename Value>
[[nodiscard]] auto small(Value& value) {
    return detail::Small<Value>{value};
}

// A string or a vector of at most Most items. `field` may wrap each item: [](auto& v) { return ranged<0, 9>(v); }.
template <std::size_t Most, typename Container, typename Field = detail::AsItIs>
[[nodiscard]] auto bounded(Container& items, Field field = {}) {
    return detail::Bounded<Most, Container, Field>{items, field};
}

template <typename Item, std::size_t Count>
[[nodiscard]] auto each(std::array<Item, Count>& items) {
    return detail::Each<std::array<Item, Count>>{items};
}

template <typename Value>
[[nodiscard]] auto maybe(std::optional<Value>& value) {
    return detail::Maybe<Value>{value};
}

// The kind takes a whole byte, so that adding kinds leaves the old ones readable.
template <typename... Kinds>
[[nodiscard]] auto one_of(std::variant<Kinds...>& value) {
    return detail::OneOf<Kinds...>{value};
}

template <BitArchive Archive>
void serialize(Archive& archive, Angle& angle) {
    archive(angle.raw);
}

// Exact. One that is not of length 1 is an error, because rotating by it could overflow.
template <BitArchive Archive>
void serialize(Archive& archive, Quat& q) {
    constexpr std::int32_t limit = Unit::one_raw + (1 << 10);
    std::uint64_t squares = 0;
    for (Unit* component : {&q.w, &q.x, &q.y, &q.z}) {
        archive(ranged<-limit, limit>(*component));
        squares += static_cast<std::uint64_t>(std::int64_t{component->raw} * component->raw);
    }
    constexpr std::uint64_t one = std::uint64_t{1} << 60;
    constexpr std::uint64_t tolerance = one >> 20;
    if (squares < one - tolerance || squares > one + tolerance) archive.bits().fail();
}

}  // namespace farplane::inline archive
