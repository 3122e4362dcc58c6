#include <gtest/gtest.h>

#include "shared/content/schema.hpp"
#include "shared/sim/flight.hpp"
#include "shared/system/error.hpp"
#include "tests/support/ai_match.hpp"

namespace farplane {
namespace {

// The worst mod that the schema accepts: nearly every answer is at one end of its range.
class Extremes final : public Source {
public:
    explicit Extremes(std::uint64_t seed) : random_(seed) {}

    bool has(Key key) override { return key == "core" || random_.chance(0.8_fx); }
    bool flag(Key) override { return random_.chance(0.5_fx); }

    std::int32_t whole(Key, std::int32_t low, std::int32_t high) override {
        const std::array answers{low, low, high, high, random_.between(low, high)};
        return answers[random_.below(answers.size())];
    }

    Fixed number(Key key, Fixed low, Fixed high) override { return {whole(key, low.raw, high.raw)}; }
    Vec3 point(Key key, Fixed extent) override {
        return {number(key, -extent, extent), number(key, -extent, extent), number(key, -extent, extent)};
    }
    Rgb colour(Key) override { return {}; }
    std::string text(Key, std::size_t) override { return "x"; }

    // Each folder has four files. The first two weapons are guns.
    std::size_t choice(Key key, std::span<const std::string> names) override {
        if (key == "kind") return file_ / 2;
        if (key.ends_with("gun")) return random_.below(2);
        if (key == "missile") return 2 + random_.below(2);
        return random_.below(static_cast<std::uint32_t>(names.size()));
    }

    MeshData mesh(Key key, const MeshLimits& limits) override {
        const Fixed extent = flag(key) ? limits.extent : 0.1_fx;
        return {{point(key, extent), point(key, extent), point(key, extent), point(key, extent)},
                {{{0, 1, 2}}, {{0, 3, 1}}, {{1, 3, 2}}, {{2, 3, 0}}}};
    }

    void table(Key, const Reader& read) override { read(); }
    void file(std::string_view, const Reader& read) override { read(); }

    void list(Key key, std::size_t fewest, std::size_t most, const Reader& read_item) override {
        for (std::size_t left = flag(key) ? fewest : most; left > 0; --left) read_item();
    }

    void folder(std::string_view, std::size_t, const std::function<void(std::string)>& read_file) override {
        for (file_ = 0; file_ < 4; ++file_) read_file(std::to_string(file_));
    }

    [[noreturn]] void fail(Key key, std::string_view) override { throw BadInput(std::string(key)); }

private:
    Random random_;
    std::size_t file_ = 0;
};

bool is_share(Fixed value) { return value >= 0_fx && value <= 1_fx; }

// Overflow itself shows under UBSan. In any build, all that is seen must stay within what the wire carries.
TEST(Extremes, NoAcceptedValueTakesTheSimulationOutOfRange) {
    std::vector<Contact> contacts;
    std::size_t events = 0;
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        Extremes source(seed);
        AiMatch match(make_rules(std::make_shared<const Content>(read_content(source)),
                                 {.mode = static_cast<ModeId>(seed % 4),
                                  .seed = seed,
                                  .expected_players = static_cast<std::uint16_t>(seed % 3 * 500),
                                  .friendly_fire = true}));
        match.fill(12);
        if (seed % 5 == 0) match.delay_sights(max_view_lag);
        for (int tick = 0; tick < 15 * ticks_per_second; ++tick) {
            match.advance();
            if (seed % 3 != 0) match.gather_new_ships(500_fx);
            events += match.world.events.size();
            list_contacts(match.world, contacts);
            for (const Contact& contact : contacts) {
                ASSERT_EQ(clamped(contact.pose.position, world_box), contact.pose.position) << seed;
                ASSERT_EQ(clamped(contact.velocity, velocity_box), contact.velocity) << seed;
                ASSERT_TRUE(is_share(contact.hull) && is_share(contact.shield)) << seed;
            }
        }
    }
    EXPECT_GT(events, 1000U);
}

}  // namespace
}  // namespace farplane
