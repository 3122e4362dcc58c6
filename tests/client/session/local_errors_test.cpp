#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shared/system/files.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::session {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

TEST(LocalErrors, OneFromTheKeyCheckIsNotBlamedOnTheServer) {
    MatchRig rig;
    const auto damaged_file = [](const net::PublicKey&) -> bool { throw BadInput("known_servers:2: damaged"); };
    const RigPlayer& player = rig.connect({.trust = damaged_file});
    EXPECT_EQ(error_text([&] { rig.run(1s); }), "known_servers:2: damaged");
    EXPECT_FALSE(player.session->end());
}

TEST(LocalErrors, ACacheThatCannotBeWrittenIsOneNoticeAndThePlayerJoins) {
    const ScratchFolder folder;
    ContentStore store(folder.write("a file", "") / "packs");
    MatchRig rig;
    RigPlayer& player = rig.connect({});
    const SessionOptions options{.server = {MatchRig::address}, .identity = net::key_pair_from_seed(1), .name = "Ann"};
    player.session = std::make_unique<Session>(rig.network.client(), options, store, rig.now);

    EXPECT_TRUE(rig.run_until([&] { return player.playing(); }));
    EXPECT_THAT(store.take_save_error().value_or(""), testing::HasSubstr("cannot write: Not a directory"));
    EXPECT_FALSE(store.take_save_error());
}

TEST(ContentCache, KeepsTheNewPackEvenIfTheOthersAreDatedLater) {
    const ScratchFolder cache;
    for (std::size_t i = 0; i < ContentStore::max_cached_packs; ++i) {
        const fs::path file = cache.write(fmt::format("{}.pack", i), "old");
        fs::last_write_time(file, fs::last_write_time(file) + 24h);
    }
    ContentStore(cache.path()).add(built_in_pack().hash, built_in_pack().bytes);
    EXPECT_NE(ContentStore(cache.path()).find(built_in_pack().hash), nullptr);
    EXPECT_EQ(std::distance(fs::directory_iterator(cache.path()), {}), 32);
}

}  // namespace
}  // namespace farplane::session
