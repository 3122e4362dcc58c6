#include <algorithm>

#include "client/view/hud/hud.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr auto shown_for = 10s;

// Rows that stack upward from a baseline, until there is no room for more.
class ChatRows {
public:
    explicit ChatRows(const Hud& hud)
        : hud_(hud),
          width_(std::min(hud.area.width * (hud.overlay.draft ? 19 : 9) / 20, 320)),
          room_((hud.compact() ? 3 : 6) * (hud.overlay.draft ? 2 : 1)),
          y_(hud.area.bottom() - (hud.compact() ? 40 : 60) - (hud.vantage.inside ? hud.pen.size().height / 20 : 0)) {
        if (hud.overlay.scoreboard || hud.sight.round.phase >= Phase::results) {
            y_ = hud.area.bottom();
            width_ = hud.area.width;
            room_ = chat_rows_under_scoreboard(hud);
        }
    }

    [[nodiscard]] bool is_full() const { return room_ == 0; }

    // Of a line that does not fit, the end shows.
    void add(std::string_view prefix, PaletteIndex prefix_colour, std::string_view text, PaletteIndex colour) {
        const Pen& pen = hud_.pen;
        const std::vector<std::string> rows = pen.wrapped(text, width_ - 4, pen.width(prefix));
        for (std::size_t row = rows.size(); row-- > 0 && room_ > 0; --room_) {
            y_ -= Pen::line_height + 1;
            const std::string_view lead = row == 0 ? prefix : "";
            pen.smoke({hud_.area.x, y_ - 1, pen.width(lead) + pen.width(rows[row]) + 4, Pen::line_height + 1});
            pen.text({pen.text({hud_.area.x + 2, y_}, lead, prefix_colour), y_}, rows[row], colour);
        }
    }

    void add(const ChatLine& line) {
        if (line.channel == ChatChannel::server) {
            add({}, {}, line.text, ink::notice);
            return;
        }
        const bool to_team = line.channel == ChatChannel::team;
        const std::string prefix = hud_.pen.fitted(line.speaker, width_ * 2 / 5) + (to_team ? " (team): " : ": ");
        add(prefix, ink::of(line.team), line.text, to_team ? ink::aim : ink::text);
    }

private:
    const Hud& hud_;
    int width_;
    int room_;
    int y_;
};

}  // namespace

// While a line is being typed, older ones come back.
void draw_chat(const Hud& hud) {
    ChatRows rows(hud);
    const auto& draft = hud.overlay.draft;
    if (draft) {
        std::string text = draft->text;
        text.insert(text.size() - draft->after_caret, 1, '_');
        rows.add(draft->channel == ChatChannel::team ? "To team: " : "To all: ", ink::notice, text, ink::white);
    }
    for (auto heard = hud.overlay.chat.rbegin(); heard != hud.overlay.chat.rend() && !rows.is_full(); ++heard) {
        if (draft || heard->age < shown_for) rows.add(heard->line);
    }
}

}  // namespace farplane
