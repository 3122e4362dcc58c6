#include "shared/replay/replay_writer.hpp"

#include <utility>

#include "shared/replay/replay_store.hpp"
#include "shared/replay/stage_records.hpp"
#include "shared/replay/tick_chunk.hpp"
#include "shared/system/worker.hpp"

namespace farplane {

using namespace replay;

namespace {

// What a crash can lose.
constexpr Ticks chunk_ticks = std::chrono::seconds(4);
constexpr std::size_t chunk_bytes = max_chunk_bytes / 4;

// About a minute of play.
constexpr std::size_t max_waiting_jobs = 40;

}  // namespace

struct ReplayWriter::Parts {
    explicit Parts(RecordSettings settings) : server_name(settings.server_name), store(std::move(settings)) {}

    // Waits for a round's first tick, so that a round with none leaves no file.
    void set_scene(const Rules& rules) {
        const bool new_file = store.is_folder() || !content;
        const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        if (store.is_folder()) worker.post([this, stem = file_stem(now, rules)] { store.begin_file(stem); });
        if (new_file) {
            post(ChunkType::about,
                 write_about({server_name, now, std::string(rules.mode().title), rules.arena().title}));
        }
        if (new_file || content != rules.content) {
            content = rules.content;
            worker.post([this, held = content] { store.write({ChunkType::content, {}, {write_content(*held)}}); });
        }
        post(ChunkType::round, write_round(rules));
    }

    void end_chunk() {
        if (encoder.ticks() == Ticks(0)) return;
        TickEncoder full = std::exchange(encoder, {});
        if (is_behind()) {
            stopped = true;
            return worker.post([this] { store.give_up("the disk is too slow"); });
        }
        if (!full.kills().empty()) post(ChunkType::kills, write_kills(full.kills()));
        worker.post([this, chunk = std::move(full).finish()] { store.write(chunk); });
    }

    [[nodiscard]] bool is_behind() const { return worker.unfinished() > max_waiting_jobs; }

    void post(ChunkType type, Bytes record) {
        worker.post([this, chunk = Chunk{type, {}, {std::move(record)}}] { store.write(chunk); });
    }

    std::string server_name;
    Store store;  // the worker's alone, but for is_folder
    Worker worker;
    std::shared_ptr<const Content> content;
    TickEncoder encoder;
    std::vector<ChatLine> chat;
    bool scene_is_set = false;
    bool stopped = false;
};

ReplayWriter::ReplayWriter(RecordSettings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {}

ReplayWriter::~ReplayWriter() {
    parts_->end_chunk();
    parts_->post(ChunkType::end, {});
}

void ReplayWriter::begin_round() {
    parts_->end_chunk();
    parts_->scene_is_set = false;
    if (parts_->store.is_folder()) parts_->stopped = parts_->is_behind();
}

void ReplayWriter::add_tick(const Sight& sight) {
    Parts& parts = *parts_;
    if (parts.stopped) return;
    if (!std::exchange(parts.scene_is_set, true)) parts.set_scene(*sight.rules);
    parts.encoder.add(sight, std::exchange(parts.chat, {}));
    if (parts.encoder.ticks() >= chunk_ticks || parts.encoder.bytes() >= chunk_bytes) parts.end_chunk();
}

void ReplayWriter::flush() { parts_->end_chunk(); }

void ReplayWriter::add_line(const ChatLine& line) {
    if (!parts_->stopped && parts_->chat.size() < max_tick_lines) parts_->chat.push_back(line);
}

}  // namespace farplane
