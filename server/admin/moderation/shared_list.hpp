#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/log/log.hpp"
#include "shared/system/clock.hpp"
#include "shared/system/worker.hpp"

namespace farplane::admin {

// A list in a TOML file, which several servers and a person with an editor may all change.
//
// The tick's thread has a copy of its own, and never waits for the disk. Another thread looks at the file a few times
// a second and hands over a new copy when it has changed. That thread also saves each change: under a lock, it reads
// the file as it then stands, makes the change again, and replaces the file in one step. A change that cannot be saved
// stays in force here, and is tried again until it is.
//
// A List is copyable. `read(table)` adds the entries of a parsed file to it, and `to_toml()` gives them back as text.
template <typename List>
class SharedList {
public:
    using Edit = std::function<void(List&)>;

    static constexpr Duration poll_interval = std::chrono::milliseconds(250);
    static constexpr Duration retry_interval = std::chrono::seconds(1);

    // Without a file, the entries last as long as this does. Throws BadInput if the file is damaged.
    SharedList(const std::optional<std::filesystem::path>& file, const List& empty, const log::Log& log);
    SharedList(SharedList&&) noexcept;

    // Waits until every change has been tried.
    ~SharedList();

    // Pointers into the list last until the next `change` or `step`.
    [[nodiscard]] const List* operator->() const { return list_.get(); }

    // The edit is made at once, and later again on another thread.
    void change(const Edit& edit);

    // Reads the file without waiting for the next poll, and warns if it is damaged.
    void refresh();

    // True if the list was replaced by a new copy.
    bool step(Time now);

    // Whether a `change` or a `refresh` has not had its outcome yet.
    [[nodiscard]] bool busy() const { return requests_answered_ != requests_made_; }

    // What went wrong with one of those, once.
    [[nodiscard]] std::optional<std::string> take_warning();

    // Blocks until the next `step` will find every outcome.
    void wait_for_disk() const;

private:
    class File;

    std::shared_ptr<List> list_;
    std::unique_ptr<File> file_;
    std::unique_ptr<Worker> disk_;  // After the file, which its jobs use.
    std::uint64_t requests_made_ = 0;
    std::uint64_t requests_answered_ = 0;
    std::optional<std::string> warning_;
    Time next_poll_;
    Time next_retry_;
};

}  // namespace farplane::admin
