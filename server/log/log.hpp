#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace farplane::log {

enum class LogFormat : std::uint8_t { text, json };

using WallTime = std::chrono::system_clock::time_point;

// "2030-01-31T23:59:59Z".
[[nodiscard]] std::string utc_text(WallTime time);

struct LogField {
    LogField(std::string_view field_name, std::string_view text) : name(field_name), value(text) {}
    LogField(std::string_view field_name, std::integral auto number)
        : name(field_name), value(static_cast<std::int64_t>(number)) {}

    std::string_view name;
    std::variant<std::string_view, std::int64_t> value;
};

// One event a line, whatever its fields hold. Any thread may use it if its sink allows that.
class Log {
public:
    using Sink = std::function<void(std::string line)>;
    using Fields = std::initializer_list<LogField>;

    using Listener = std::function<void(std::string_view event, Fields fields)>;

    // Without a sink it says nothing.
    explicit Log(LogFormat format = LogFormat::text, Sink sink = {}) : format_(format), sink_(std::move(sink)) {}

    // For a player to read: only the errors, in plain words. "bans not saved: bans.toml: cannot write: ...".
    [[nodiscard]] static Log notices(Sink sink);

    // The same log, except that the listener hears of each event too, on the thread that logs it.
    [[nodiscard]] Log with_listener(Listener listener) const;

    // For events that programs want and that come too often for a person to read, such as kills. The text format
    // leaves them out.
    void detail(std::string_view event, Fields fields) const;

    void info(std::string_view event, Fields fields = {}) const { write("info", event, fields); }
    void warning(std::string_view event, Fields fields = {}) const { write("warning", event, fields); }
    void error(std::string_view event, Fields fields = {}) const { write("error", event, fields); }

private:
    void write(std::string_view level, std::string_view event, Fields fields) const;

    LogFormat format_;
    Sink sink_;
    Listener listener_;
    bool as_notices_ = false;
};

}  // namespace farplane::log
