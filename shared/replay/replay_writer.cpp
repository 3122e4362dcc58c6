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

struct ReplayWriter::Impl {
    explicit Impl(RecordSettings settings) : server_name(settings.server_name), store(std::move(settings)) {}

    // Waits for a round's first tick, so that a round with none leaves no file.
    void write_round_header(const Rules& rules) {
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
    bool round_header_written = false;
    bool stopped = false;
};

ReplayWriter::ReplayWriter(RecordSettings settings) : impl_(std::make_unique<Impl>(std::move(settings))) {}

ReplayWriter::~ReplayWriter() {
    impl_->end_chunk();
    impl_->post(ChunkType::end, {});
}

void ReplayWriter::begin_round() {
    impl_->end_chunk();
    impl_->round_header_written = false;
    if (impl_->store.is_folder()) impl_->stopped = impl_->is_behind();
}

void ReplayWriter::add_tick(const Sight& sight) {
    Impl& impl = *impl_;
    if (impl.stopped) return;
    if (!std::exchange(impl.round_header_written, true)) impl.write_round_header(*sight.rules);
    impl.encoder.add(sight, std::exchange(impl.chat, {}));
    if (impl.encoder.ticks() >= chunk_ticks || impl.encoder.bytes() >= chunk_bytes) impl.end_chunk();
}

void ReplayWriter::flush() { impl_->end_chunk(); }

void ReplayWriter::add_line(const ChatLine& line) {
    if (!impl_->stopped && impl_->chat.size() < max_tick_lines) impl_->chat.push_back(line);
}

}  // namespace farplane
