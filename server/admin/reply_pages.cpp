#include "server/admin/reply_pages.hpp"

#include <fmt/format.h>

#include <vector>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::admin {
namespace {

constexpr std::size_t max_quoted_command_bytes = 64;

bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::vector<std::string_view> split_into_pages(std::string_view text) {
    std::vector<std::string_view> pages;
    while (text.size() > page_text_bytes) {
        const std::size_t line_end = text.rfind('\n', page_text_bytes);
        const bool at_line_end = line_end != std::string_view::npos;
        pages.push_back(at_line_end ? text.substr(0, line_end) : whole_characters(text, page_text_bytes));
        text.remove_prefix(at_line_end ? line_end + 1 : pages.back().size());
    }
    pages.push_back(text);
    return pages;
}

}  // namespace

std::string page_of(std::string_view reply, std::size_t number, std::string_view command) {
    const std::vector<std::string_view> pages = split_into_pages(reply);
    if (number < 1 || number > pages.size()) throw BadInput(fmt::format("the last page is {}", pages.size()));
    const std::string_view page = pages[number - 1];
    if (number == pages.size()) return fmt::format("{}\n(page {} of {})", page, number, pages.size());
    return fmt::format("{}\n(page {} of {}: `page {} {}` gives the next)", page, number, pages.size(), number + 1,
                       clean_text(command, max_quoted_command_bytes));
}

std::string_view whole_characters(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) return text;
    std::size_t end = max_bytes;
    while (end > 0 && is_continuation_byte(text[end])) --end;
    // Text that is not UTF-8 is cut anywhere.
    return text.substr(0, end > 0 ? end : max_bytes);
}

}  // namespace farplane::admin
