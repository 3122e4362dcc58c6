#include "shared/replay/replay_writer.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "shared/replay/replay_store.hpp"
#include "shared/replay/stage_records.hpp"
#include "shared/replay/tick_chunk.hpp"

namespace farplane {

using namespace replay;

namespace {

// What a crash can lose.
constexpr Ticks chunk_ticks = std::chrono::seconds(3);
constexpr std::size_t chunk_bytes = max_chunk_bytes / 4;

// About a minute of play.
constexpr std::size_t max_waiting_jobs = 40;

// Runs jobs on the store in order, on a thread of its own.
class Scribe {
public:
    using Job = std::function<void(Store&)>;

    explicit Scribe(RecordSettings settings) : store_(std::move(settings)), thread_([this] { work(); }) {}

    ~Scribe() {
        post({});
        thread_.join();
    }

    [[nodiscard]] bool is_folder() const { return store_.is_folder(); }

    [[nodiscard]] bool is_behind() {
        const std::scoped_lock lock(mutex_);
        return jobs_.size() > max_waiting_jobs;
    }

    // An empty job is the last.
    void post(Job job) {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
        posted_.notify_one();
    }

private:
    void work() {
        while (const Job job = take()) job(store_);
        store_.write({ChunkType::end});
    }

    Job take() {
        std::unique_lock lock(mutex_);
        posted_.wait(lock, [&] { return !jobs_.empty(); });
        Job job = std::move(jobs_.front());
        jobs_.pop_front();
        return job;
    }

    Store store_;
    std::mutex mutex_;
    std::condition_variable posted_;
    std::deque<Job> jobs_;
    std::thread thread_;
};

}  // namespace

struct ReplayWriter::Parts {
    explicit Parts(RecordSettings settings) : server_name(settings.server_name), scribe(std::move(settings)) {}

    // Waits for a round's first tick, so that a round with none leaves no file.
    void set_scene(const Rules& rules) {
        const bool new_file = scribe.is_folder() || !content;
        const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        if (scribe.is_folder()) scribe.post([stem = file_stem(now, rules)](Store& store) { store.begin_file(stem); });
        if (new_file) {
            post(ChunkType::about,
                 write_about({server_name, now, std::string(rules.mode().title), rules.arena().title}));
        }
        if (new_file || content != rules.content) {
            content = rules.content;
            scribe.post(
                [held = content](Store& store) { store.write({ChunkType::content, {}, {write_content(*held)}}); });
        }
        post(ChunkType::round, write_round(rules));
    }

    void end_chunk() {
        if (encoder.ticks() == Ticks(0)) return;
        TickEncoder full = std::exchange(encoder, {});
        if (scribe.is_behind()) {
            stopped = true;
            return scribe.post([](Store& store) { store.give_up("the disk is too slow"); });
        }
        if (!full.kills().empty()) post(ChunkType::kills, write_kills(full.kills()));
        scribe.post([chunk = std::move(full).finish()](Store& store) { store.write(chunk); });
    }

    void post(ChunkType type, Bytes record) {
        scribe.post([chunk = Chunk{type, {}, {std::move(record)}}](Store& store) { store.write(chunk); });
    }

    std::string server_name;
    Scribe scribe;
    std::shared_ptr<const Content> content;
    TickEncoder encoder;
    std::vector<ChatLine> chat;
    bool scene_is_set = false;
    bool stopped = false;
};

ReplayWriter::ReplayWriter(RecordSettings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {}

ReplayWriter::~ReplayWriter() { parts_->end_chunk(); }

void ReplayWriter::begin_round() {
    parts_->end_chunk();
    parts_->scene_is_set = false;
    if (parts_->scribe.is_folder()) parts_->stopped = parts_->scribe.is_behind();
}

void ReplayWriter::add_tick(const Sight& sight) {
    Parts& parts = *parts_;
    if (parts.stopped) return;
    if (!std::exchange(parts.scene_is_set, true)) parts.set_scene(*sight.rules);
    parts.encoder.add(sight, std::exchange(parts.chat, {}));
    if (parts.encoder.ticks() >= chunk_ticks || parts.encoder.bytes() >= chunk_bytes) parts.end_chunk();
}

void ReplayWriter::add_line(const ChatLine& line) {
    if (!parts_->stopped && parts_->chat.size() < max_tick_lines) parts_->chat.push_back(line);
}

}  // namespace farplane
