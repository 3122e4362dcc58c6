#include "server/log/log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "shared/text/clean_text.hpp"

namespace farplane::log {
namespace {

// Printable text has no control characters, so escaping its quotes and backslashes makes a valid JSON string.
std::string value_of(const LogField& field, LogFormat format) {
    if (const auto* number = std::get_if<std::int64_t>(&field.value)) return std::to_string(*number);
    std::string text = printable(std::get<std::string_view>(field.value));
    if (format == LogFormat::text && !text.empty() && text.find_first_of(" \"\\=") == std::string::npos) return text;
    return (std::ostringstream() << std::quoted(text)).str();
}

std::string notice_of(std::string_view event, Log::Fields fields) {
    std::string line(event);
    std::ranges::replace(line, '_', ' ');
    std::string_view separator = ": ";
    for (const LogField& field : fields) {
        const auto* text = std::get_if<std::string_view>(&field.value);
        line.append(separator).append(text ? printable(*text) : value_of(field, LogFormat::text));
        separator = "; ";
    }
    return line;
}

}  // namespace

std::string utc_text(WallTime time) {
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}Z", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

Log Log::notices(Sink sink) {
    Log log(LogFormat::text, std::move(sink));
    log.as_notices_ = true;
    return log;
}

Log Log::with_listener(Listener listener) const {
    Log log = *this;
    log.listener_ = std::move(listener);
    return log;
}

void Log::detail(std::string_view event, Fields fields) const {
    if (format_ == LogFormat::json) {
        info(event, fields);
    } else if (listener_) {
        listener_(event, fields);
    }
}

void Log::write(std::string_view level, std::string_view event, Fields fields) const {
    if (listener_) listener_(event, fields);
    if (!sink_) return;
    if (as_notices_) {
        if (level == "error") sink_(notice_of(event, fields));
        return;
    }
    const std::string time = utc_text(std::chrono::system_clock::now());
    if (format_ == LogFormat::json) {
        std::string line = fmt::format(R"({{"time":"{}","level":"{}","event":"{}")", time, level, event);
        for (const LogField& field : fields) line += fmt::format(R"(,"{}":{})", field.name, value_of(field, format_));
        sink_(line + "}");
    } else {
        std::string line = fmt::format("{} {} {}", time, level, event);
        for (const LogField& field : fields) line += fmt::format(" {}={}", field.name, value_of(field, format_));
        sink_(std::move(line));
    }
}

}  // namespace farplane::log
