#include <algorithm>

#include "client/render/text_direction.hpp"
#include "client/view/hud/text_column.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

constexpr struct ChatStyle {
    std::chrono::seconds shown_for = 10s;
    PerLayout rows{6, 3};
    PerLayout rows_while_typing{12, 6};
    Fraction width{9, 20};  // of the HUD's
    Fraction width_while_typing{19, 20};
    int widest = 320;
    Fraction longest_speaker{2, 5};  // of the chat's width
    PerLayout least_rise{60, 40};    // from the bottom of the HUD
    PerLayout gap{4, 1};             // above the instruments
    Fraction cockpit_gap{1, 25};     // of the frame's height, to clear the console's rim too
} chat_style;

struct ChannelLook {
    std::string_view prompt;
    std::string_view after_speaker;
    render::PaletteIndex colour;
};

ChannelLook look_of(sight::ChatChannel channel) {
    if (channel == sight::ChatChannel::team) return {"To team: ", " (team): ", ink::aim};
    if (channel == sight::ChatChannel::wing) return {"To wing: ", " (wing): ", ink::wing};
    return {"To all: ", ": ", ink::text};
}

int chat_baseline(const Hud& hud) {
    if (hud.shows_scoreboard()) return hud.area.bottom();
    const int gap = hud.camera.in_cockpit ? chat_style.cockpit_gap.of(hud.height()) : hud.pick(chat_style.gap);
    return std::min(hud.area.bottom() - hud.pick(chat_style.least_rise), hud.instruments_top() - gap);
}

// Rows that stack upward from a baseline, until there is no room for more.
class ChatRows {
public:
    explicit ChatRows(const Hud& hud)
        : hud_(hud),
          width_(hud.area.width),
          rows_left_(hud.pick(hud_style.chat_rows_under_scoreboard)),
          column_(hud, {hud.area.x, chat_baseline(hud)}, render::Align::left, Direction::up) {
        if (hud.shows_scoreboard()) {
            column_.end_at(hud.area.bottom() - rows_left_ * text_row_pitch);
            return;
        }
        const ChatStyle& style = chat_style;
        const bool is_typing = hud.overlay.draft.has_value();
        const Fraction width = is_typing ? style.width_while_typing : style.width;
        width_ = std::min(width.of(hud.area.width), style.widest);
        rows_left_ = hud.pick(is_typing ? style.rows_while_typing : style.rows);
    }

    [[nodiscard]] bool is_full() const { return rows_left_ == 0; }

    // Of a line that does not fit, the end shows.
    void add(std::string_view prefix, render::PaletteIndex prefix_colour, std::string_view text,
             render::PaletteIndex colour) {
        const ScaledCanvas& canvas = hud_.canvas;
        const std::vector<std::string> rows =
            canvas.wrapped(text, width_ - 2 * TextColumn::side_padding, canvas.width(prefix));
        for (std::size_t row = rows.size(); row-- > 0 && rows_left_ > 0; --rows_left_) {
            column_.add({TextRun{row == 0 ? prefix : "", prefix_colour}, TextRun{rows[row], colour}});
        }
    }

    void add(const sight::ChatLine& line) {
        if (line.channel == sight::ChatChannel::server) {
            add({}, {}, line.text, ink::notice);
            return;
        }
        const ChannelLook look = look_of(line.channel);
        const std::string speaker = hud_.canvas.fitted(line.speaker, chat_style.longest_speaker.of(width_));
        const std::string prefix = render::isolated(speaker) + std::string(look.after_speaker);
        add(prefix, hud_.insignia(line.team).colour, line.text, look.colour);
    }

private:
    const Hud& hud_;
    int width_;
    int rows_left_;
    TextColumn column_;
};

}  // namespace

// While a line is being typed, older ones come back.
void draw_chat(const Hud& hud) {
    ChatRows rows(hud);
    const auto& draft = hud.overlay.draft;
    if (draft) {
        std::string text = draft->text;
        text.insert(text.size() - draft->after_caret, 1, '_');
        rows.add(look_of(draft->channel).prompt, ink::notice, text, ink::white);
    }
    for (auto heard = hud.overlay.chat.rbegin(); heard != hud.overlay.chat.rend() && !rows.is_full(); ++heard) {
        if (draft || heard->age < chat_style.shown_for) rows.add(heard->line);
    }
}

}  // namespace farplane::view
