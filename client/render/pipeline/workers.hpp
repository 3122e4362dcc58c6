#pragma once

#include <functional>
#include <memory>

namespace farplane::render {

// Shares jobs among threads, the caller's included.
class Workers {
public:
    Workers();
    ~Workers();

    // No more than the machine has.
    void set_threads(int threads);
    [[nodiscard]] int threads() const { return threads_; }

    // Runs jobs 0 to count - 1 and waits for them. Two that run at once get different workers, each below threads().
    void run(int count, const std::function<void(int job, std::size_t worker)>& work);

private:
    struct Arena;
    std::unique_ptr<Arena> arena_;
    int threads_ = 1;
};

}  // namespace farplane::render
