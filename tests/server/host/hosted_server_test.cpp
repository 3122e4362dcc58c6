#include "server/host/hosted_server.hpp"

#include <gmock/gmock.h>

#include "shared/content/content_pack.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::host {
namespace {

TEST(HostedServer, AFolderThatCannotBeWrittenIsOneNoticeAndNoFailure) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("file", "");
    HostedServer server({.address = {net::loopback_host, 0}, .data_dir = file / "data", .record = file / "replays/"},
                        built_in_library(), net::key_pair_from_seed(1));
    EXPECT_THAT(server.take_errors(), testing::ElementsAre(testing::HasSubstr("cannot record: Not a directory")));
    EXPECT_THAT(server.take_errors(), testing::IsEmpty());
    EXPECT_EQ(server.failure(), std::nullopt);
}

}  // namespace
}  // namespace farplane::host
