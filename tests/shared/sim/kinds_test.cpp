#include <gmock/gmock.h>

#include <vector>

#include "shared/sim/contact_kind.hpp"
#include "shared/sim/event.hpp"

namespace farplane::sim {
namespace {

using testing::UnorderedElementsAre;

enum class Toy : std::uint8_t { top, kite, yo_yo, last = yo_yo };

template <int Rows>
constexpr std::optional<int> first_rows(Toy toy) {
    return static_cast<int>(toy) < Rows ? std::optional(static_cast<int>(toy) * 10) : std::nullopt;
}

// The real tables stand behind a static_assert of this check.
TEST(KindTable, IsRefusedWithARowMissingOrPastTheLastKind) {
    EXPECT_FALSE(has_row_for_each_kind(first_rows<2>));
    EXPECT_TRUE(has_row_for_each_kind(first_rows<3>));
    EXPECT_FALSE(has_row_for_each_kind(first_rows<4>));
    EXPECT_THAT(make_kind_table(first_rows<3>), testing::ElementsAre(0, 10, 20));
}

TEST(KindTable, ANinthKindTakesAFourthBit) {
    enum class Eight : std::uint8_t { first, last = 7 };
    enum class Nine : std::uint8_t { first, last = 8 };
    EXPECT_EQ(kind_bits<Eight>, 3);
    EXPECT_EQ(kind_bits<Nine>, 4);
}

template <typename Kind>
std::vector<Kind> kinds_where(const auto& holds) {
    std::vector<Kind> kinds;
    for (std::size_t i = 0; i < kind_count<Kind>; ++i) {
        if (holds(traits_of(static_cast<Kind>(i)))) kinds.push_back(static_cast<Kind>(i));
    }
    return kinds;
}

TEST(Kinds, OnlyGeneratorsCoresAndBeaconsAreSeenFromAnywhere) {
    EXPECT_THAT(kinds_where<ContactKind>([](const ContactTraits& traits) { return traits.objective; }),
                UnorderedElementsAre(ContactKind::generator, ContactKind::core, ContactKind::beacon));
}

TEST(Kinds, HitsArePrivateAndKillsGoToWitnesses) {
    const auto told_to = [](Audience audience) {
        return kinds_where<EventKind>([&](const EventTraits& traits) { return traits.audience == audience; });
    };
    using enum EventKind;
    EXPECT_THAT(told_to(Audience::participants), UnorderedElementsAre(gun_hit, missile_hit, collision, pickup, repair));
    EXPECT_THAT(told_to(Audience::witnesses), UnorderedElementsAre(kill, detonation));
}

}  // namespace
}  // namespace farplane::sim
