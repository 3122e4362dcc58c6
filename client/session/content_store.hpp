#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "shared/content/content_pack.hpp"
#include "shared/sim/round/round.hpp"
#include "shared/system/clock.hpp"

namespace farplane::sim {
struct Rules;
}  // namespace farplane::sim

namespace farplane::session {

// The packs that a process has, and the rules made from them. Any number of sessions on any threads may share one, and
// then download, check and hold each once.
class ContentStore {
public:
    static constexpr std::size_t max_cached_packs = 32;

    // Packs are kept in `cache` between runs, unless it is empty.
    explicit ContentStore(std::filesystem::path cache = {}) : cache_(std::move(cache)) {}

    [[nodiscard]] std::shared_ptr<const content::ContentPack> find(const content::ContentHash& hash);

    // Lets one session at a time download, while the others wait for its result. The holder must keep calling this, or
    // another takes over after a few seconds.
    [[nodiscard]] bool claim_download(Time now, bool is_holder);

    // Throws ProtocolError if the bytes are not a valid pack with this hash.
    std::shared_ptr<const content::ContentPack> add(const content::ContentHash& hash, std::vector<std::byte> bytes);

    // The setup's arena must be one of the pack's.
    [[nodiscard]] std::shared_ptr<const sim::Rules> rules(const content::ContentPack& pack,
                                                          const sim::RoundSetup& setup);

    // A pack that cannot be cached is used all the same. This returns, once, a line that tells the player why.
    [[nodiscard]] std::optional<std::string> take_save_error();

private:
    [[nodiscard]] std::filesystem::path file_of(const content::ContentHash& hash) const;
    [[nodiscard]] std::shared_ptr<const content::ContentPack> held(const content::ContentHash& hash) const;
    std::shared_ptr<const content::ContentPack> hold(std::shared_ptr<const content::ContentPack> pack);
    void save(const content::ContentPack& pack);

    std::filesystem::path cache_;
    std::mutex mutex_;
    std::deque<std::shared_ptr<const content::ContentPack>> packs_;  // the last few, the newest first
    std::shared_ptr<const sim::Rules> rules_;                        // the newest
    Time claimed_until_;
    std::optional<std::string> save_error_;
};

}  // namespace farplane::session
