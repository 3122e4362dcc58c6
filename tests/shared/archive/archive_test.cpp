#include <gtest/gtest.h>

#include <chrono>

#include "shared/archive/fields.hpp"
#include "shared/math/random.hpp"

namespace farplane::inline archive {
namespace {

enum class Colour : std::uint8_t { red, green, blue, last = blue };

struct Part {
    std::int32_t count = 0;

    void serialize(auto& archive) { archive(small(count)); }
    friend bool operator==(const Part&, const Part&) = default;
};

struct Sample {
    bool flag = false;
    std::int64_t wide = 0;
    Colour colour{};
    std::chrono::seconds wait{};
    Vec3 position;
    Quat orientation;
    std::string name;
    std::vector<Part> parts;
    std::optional<Part> spare;
    std::variant<Angle, Part> either;
    std::array<std::int8_t, 2> pair{};

    void serialize(auto& archive) {
        archive(flag, wide, enumerated(colour), ranged<0, 100>(wait), ranged<-10_fx, 10_fx>(position), orientation,
                bounded<8>(name), bounded<1'000'000>(parts), maybe(spare), one_of(either), each(pair));
    }
    friend bool operator==(const Sample&, const Sample&) = default;
};

Sample full_sample() {
    return {true,
            INT64_MIN + 5,
            Colour::blue,
            std::chrono::seconds(100),
            {-10_fx, 0.5_fx, 10_fx},
            Random(1).orientation(),
            "Fàrplan",
            {{-3}, {70'000}},
            Part{4},
            Part{-1},
            {-128, 127}};
}

struct TwoFields {
    int digit = 0;
    Colour colour{};

    void serialize(auto& archive) { archive(ranged<1, 10>(digit), enumerated(colour)); }
};

TEST(Archive, ReadsBackEveryKindOfField) {
    std::array<std::byte, 100> buffer{};
    EXPECT_EQ(decode<Sample>(encode(full_sample(), buffer)), full_sample());
}

TEST(Archive, PacksFromTheLowestBit) {
    std::array<std::byte, 8> buffer{};
    const auto bytes = encode(TwoFields{10, Colour::blue}, buffer);
    ASSERT_EQ(bytes.size(), 1U);
    EXPECT_EQ(bytes[0], std::byte{0b10'1001});
}

TEST(Archive, RefusesEveryTruncationAndATail) {
    std::array<std::byte, 100> buffer{};
    const std::size_t size = encode(full_sample(), buffer).size();
    for (std::size_t cut = 0; cut < size; ++cut) {
        EXPECT_FALSE(decode<Sample>(std::span(buffer).first(cut))) << cut;
        std::vector<std::byte> too_small(cut);
        EXPECT_TRUE(encode(full_sample(), too_small).empty()) << cut;
    }
    EXPECT_FALSE(decode<Sample>(std::span(buffer).first(size + 1)));
}

TEST(Archive, RefusesValuesOutOfRangeBothWays) {
    std::array<std::byte, 100> buffer{};
    EXPECT_TRUE(encode(TwoFields{11}, buffer).empty());
    EXPECT_TRUE(encode(TwoFields{0}, buffer).empty());
    EXPECT_TRUE(encode(Sample{.name = "nine bytes"}, buffer).empty());
    EXPECT_TRUE(encode(Sample{.orientation = {Unit::one(), Unit::one()}}, buffer).empty());
    EXPECT_FALSE(decode<TwoFields>(std::array{std::byte{0b00'1010}}));
    EXPECT_FALSE(decode<TwoFields>(std::array{std::byte{0b11'0000}}));
}

TEST(Archive, AFalseCountAllocatesNothing) {
    const std::array bytes{std::byte{0x40}, std::byte{0x42}, std::byte{0x0F}};  // 1,000,000
    BitReader bits(bytes);
    std::vector<std::int64_t> numbers;
    ReadArchive{bits}(bounded<1'000'000>(numbers));
    EXPECT_TRUE(bits.failed());
    EXPECT_LE(numbers.capacity(), 1U);
}

TEST(Bits, GolombCodesReadBackAtEveryOrder) {
    Random random(3);
    std::vector<std::pair<std::int32_t, int>> values;
    std::vector<std::byte> buffer(40'000);
    BitWriter writer(buffer);
    for (int i = 0; i < 5000; ++i) {
        values.emplace_back(random.between(-(1 << 24), 1 << 24) >> random.below(25), random.below(19));
        writer.write_signed_golomb(values.back().first, values.back().second);
    }
    BitReader reader(writer.written());
    for (const auto& [value, order] : values) ASSERT_EQ(reader.read_signed_golomb(order), value);
    EXPECT_TRUE(reader.finished());
}

TEST(Bits, ARunOfZerosIsNoGolombCode) {
    const std::array<std::byte, 16> zeros{};
    BitReader reader(zeros);
    EXPECT_EQ(reader.read_golomb(0), 0U);
    EXPECT_TRUE(reader.failed());
}

}  // namespace
}  // namespace farplane::inline archive
