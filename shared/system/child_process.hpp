#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shared/system/file_calls.hpp"

namespace farplane::inline system {

// Another program, which reads what is written to it. No shell sees its arguments. SIGPIPE must be ignored.
class ChildProcess {
public:
    // The first word is the program, which is looked for on the PATH. Throws std::system_error if it cannot start.
    explicit ChildProcess(std::vector<std::string> words);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() { (void)finish(); }

    // False if it has stopped reading.
    [[nodiscard]] bool write(std::span<const std::byte> bytes) {
        return input_ && std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) == bytes.size();
    }

    // Ends its input and waits for it. True if it took everything and succeeded, and only the first time.
    [[nodiscard]] bool finish() {
        if (!input_) return false;
        const bool all_taken = std::fflush(input_.get()) == 0 && !std::ferror(input_.get());
        input_.reset();
        return wait_for_success() && all_taken;
    }

private:
    [[nodiscard]] bool wait_for_success() const;

    File input_;
    std::intptr_t process_ = 0;  // the system's name for it
};

}  // namespace farplane::inline system
