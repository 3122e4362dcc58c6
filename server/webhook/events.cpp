#include "server/webhook/events.hpp"

#include <algorithm>
#include <array>

namespace farplane::webhook {
namespace {

using Fields = log::Log::Fields;
using enum Priority;

// Empty if there is no such field.
std::string field_text(Fields fields, std::string_view name) {
    const auto field = std::ranges::find(fields, name, &log::LogField::name);
    if (field == fields.end()) return {};
    if (const auto* number = std::get_if<std::int64_t>(&field->value)) return std::to_string(*number);
    return std::string(std::get<std::string_view>(field->value));
}

bool is_public_chat(Fields fields) { return field_text(fields, "channel") == "all"; }

// A round is cut short whenever the last player leaves, which is no news.
bool was_played_out(Fields fields) { return field_text(fields, "ending") != "cut_short"; }

struct PostableEvent {
    std::string_view name;
    Priority priority{};

    // A {field} stands for its value. A [part in brackets] is left out if a field in it is empty.
    std::string_view sentence;

    bool (*applies)(Fields) = nullptr;
};

constexpr auto postable = std::to_array<PostableEvent>({
    {"join", routine, "{name} joined"},
    {"leave", routine, "{name} left"},
    {"chat", routine, "{name}: {text}", is_public_chat},
    {"kill", routine, "{victim} was destroyed[ by {killer}] ({cause})"},
    {"objective", routine, "{objective}: {what}[ by {name}]"},
    {"round_start", routine, "{mode} in {arena} has begun"},
    {"round_end", important, "{mode} in {arena} is over[: {winner} won][ (red {red}, blue {blue})]", was_played_out},
    {"season_start", important, "A new season has begun: {name}"},
    {"match_start", important, "A match has been set up[: {name}][ ({red} against {blue})]"},
    {"match_round", important, "A round of the match is over[: {winner} won][ ({score})]"},
    {"match_end", important, "The match is over[: {winner} won][ ({score})]"},
    {"kick", important, "{name} was kicked[: {reason}]"},
    {"ban", important, "A ban[ on {name}][ until {until}][: {reason}]"},
    {"mute", important, "A mute[ on {name}][ until {until}][: {reason}]"},
    {"report", important, "{name} reported[ {about}][: {text}][ ({replay} at {at})]"},
    {"listening", important, "The server has started"},
    {"stopping", important, "The server is stopping: {why}"},
    {"overloaded", important, "The server is overloaded"},
});

// Only the sentence is parsed. What a field holds is copied, whatever it is.
std::string fill_in(std::string_view sentence, Fields fields) {
    std::string text;
    std::size_t part_start = 0;
    bool part_has_a_gap = false;
    for (std::size_t i = 0; i < sentence.size(); ++i) {
        if (sentence[i] == '[') {
            part_start = text.size();
            part_has_a_gap = false;
        } else if (sentence[i] == ']') {
            if (part_has_a_gap) text.resize(part_start);
        } else if (sentence[i] == '{') {
            const std::size_t end = sentence.find('}', i);
            const std::string value = field_text(fields, sentence.substr(i + 1, end - i - 1));
            part_has_a_gap |= value.empty();
            text += value;
            i = end;
        } else {
            text += sentence[i];
        }
    }
    return text;
}

}  // namespace

std::vector<std::string> postable_events() {
    std::vector<std::string> names;
    names.reserve(postable.size());
    for (const PostableEvent& event : postable) names.emplace_back(event.name);
    return names;
}

std::optional<Line> line_for(std::string_view event, Fields fields) {
    const auto row = std::ranges::find(postable, event, &PostableEvent::name);
    if (row == postable.end() || (row->applies != nullptr && !row->applies(fields))) return std::nullopt;
    return Line{fill_in(row->sentence, fields), row->priority};
}

}  // namespace farplane::webhook
