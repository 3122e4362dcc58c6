#include "client/bots/swarm.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace farplane::bots {

using namespace std::chrono_literals;

// A squad belongs to its thread. Others hand it a job, which runs between two steps however far behind it is.
class Swarm::SquadThread {
public:
    using Job = std::function<void(Squad&)>;

    explicit SquadThread(Squad squad)
        : squad_(std::move(squad)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

    void run(const Job& job) {
        std::unique_lock lock(mutex_);
        job_ = &job;
        job_done_.wait(lock, [&] { return job_ == nullptr || failure_; });
        if (failure_) std::rethrow_exception(failure_);
    }

    Tally take_tally(bool is_last) {
        Tally tally;
        run([&](Squad& squad) {
            if (is_last) squad.add_open_waits(Clock::now());
            tally = squad.take_tally();
            const Duration before = std::exchange(cpu_time_, thread_cpu_time());
            tally.counts.generator_cpu_us = static_cast<std::uint64_t>((cpu_time_ - before) / 1us);
        });
        return tally;
    }

private:
    void work(const std::stop_token& stop) {
        try {
            const Squad::ReadClock now = Clock::now;
            while (!stop.stop_requested()) {
                std::this_thread::sleep_until(squad_.step(now));
                const std::scoped_lock lock(mutex_);
                if (job_ == nullptr) continue;
                (*std::exchange(job_, nullptr))(squad_);
                job_done_.notify_one();
            }
        } catch (const std::exception&) {
            const std::scoped_lock lock(mutex_);
            failure_ = std::current_exception();
            job_done_.notify_one();
        }
    }

    Squad squad_;
    Duration cpu_time_{};
    std::mutex mutex_;
    std::condition_variable job_done_;
    const Job* job_ = nullptr;
    std::exception_ptr failure_;
    std::jthread thread_;
};

Swarm::Swarm(const Target& target, const std::vector<Group>& groups, std::size_t most_bots, std::size_t threads) {
    const std::vector<const Group*> dealt = deal_groups(groups, most_bots);
    for (std::size_t first = 0; first < threads; ++first) {
        threads_.push_back(std::make_unique<SquadThread>(Squad(target, dealt, first, threads, Clock::now())));
    }
}

Swarm::~Swarm() = default;

void Swarm::begin_stage(const LoadStage& stage, Time start) {
    for (const auto& thread : threads_) thread->run([&](Squad& squad) { squad.begin_stage(stage, count_, start); });
    count_ = stage.count;
}

Tally Swarm::take_tally(bool is_last) {
    Tally tally;
    for (const auto& thread : threads_) tally += thread->take_tally(is_last);
    return tally;
}

Headcount Swarm::headcount() {
    Headcount heads;
    for (const auto& thread : threads_) thread->run([&](const Squad& squad) { heads += squad.headcount(); });
    return heads;
}

void Swarm::leave() {
    const Time start = Clock::now();
    begin_stage({.ramp = 0s}, start);
    while (headcount().in_sessions > 0 && Clock::now() < start + 2s) std::this_thread::sleep_for(bot_interval);
}

}  // namespace farplane::bots
