//! What is announced: each clear as it happens, and the result.

use crate::bgi::Color;
use crate::games::tetris::modern::rules::{Goal, Modern, News};
use crate::games::tetris::modern::score::Spin;
use crate::kit::{
    Button, FIGURE_HEIGHT, LINE, Lang, Pen, Phrase, Rect, Screen, TICKS_PER_SECOND, clock, phrases,
    words,
};

const NEWS_TICKS: u32 = 2 * TICKS_PER_SECOND;
const CARD_WIDTH: i32 = 184;
/// What a card's frame and heading take.
const CARD_HEAD: i32 = 44;

phrases! {
    width super::NEWS.w, size 2, lines 1 {
        BACK_TO_BACK = "Back-to-back", "连续高难消除";
        T_SPIN = "T-spin", "T 旋";
        MINI = "Mini T-spin", "迷你 T 旋";
        SINGLE = "Single", "消一";
        DOUBLE = "Double", "消二";
        TRIPLE = "Triple", "消三";
        FOUR = "Tetris!", "消四！";
        COMBO = "Combo {}", "{} 连击";
        PERFECT = "Perfect clear", "全部消除！";
        NEW_LEVEL = "Level {}", "第 {} 级";
    }
    width CARD_WIDTH - 16, size 2, lines 1 {
        FINISHED = "Finished!", "完成！";
        TIME_UP = "Time's up!", "时间到！";
        NEW_BEST = "New best!", "新纪录！";
    }
}

const LINE_NAMES: [Option<Phrase>; 5] =
    [None, Some(SINGLE), Some(DOUBLE), Some(TRIPLE), Some(FOUR)];

/// Ticks behind the best sprint as seconds: green when ahead, red when behind.
pub fn lead(behind: i64) -> (Color, String) {
    let hundredths = behind.abs() * 100 / i64::from(TICKS_PER_SECOND);
    let (color, sign) = if behind > 0 { (Color::LightRed, '+') } else { (Color::LightGreen, '-') };
    (color, format!("{sign}{}.{:02}", hundredths / 100, hundredths % 100))
}

fn headlines(game: &Modern, News { clear, lap, .. }: News, lang: Lang) -> Vec<(Color, String)> {
    let spin = match clear.spin {
        Spin::None => None,
        Spin::Mini => Some(MINI),
        Spin::Full => Some(T_SPIN),
    };
    let say = |phrase: Phrase| phrase.get(lang).to_owned();
    let lines = [
        (Color::LightCyan, clear.back_to_back.then(|| say(BACK_TO_BACK))),
        (Color::LightMagenta, spin.map(say)),
        (Color::White, LINE_NAMES[clear.lines as usize].map(say)),
        (Color::LightGreen, (clear.combo > 0).then(|| COMBO.fill(lang, &[&clear.combo]))),
        (Color::Yellow, clear.perfect.then(|| say(PERFECT))),
    ];
    let last = match (game.goal, game.splits.last()) {
        (Goal::Sprint, Some(&ticks)) if lap => {
            game.behind(game.splits.len() - 1).map_or((Color::Yellow, clock(ticks, true)), lead)
        }
        (Goal::Marathon, _) if lap && !game.is_finished() => {
            (Color::Yellow, NEW_LEVEL.fill(lang, &[&game.level()]))
        }
        _ => (Color::LightGray, format!("+{}", clear.points)),
    };
    lines.into_iter().filter_map(|(color, text)| Some((color, text?))).chain([last]).collect()
}

pub fn announce(game: &Modern, screen: &mut Screen, area: Rect) {
    let Some(news) = game.news.filter(|news| game.ticks - news.tick < NEWS_TICKS) else { return };
    let lines = headlines(game, news, screen.lang);
    let mut room = area.centred(area.w, lines.len() as i32 * LINE);
    for (color, text) in lines {
        screen.text(room.take_top(LINE), Pen::new(color).size(2).right(), text);
    }
}

/// A card on the field of a round that is over.
pub fn result(game: &Modern, screen: &mut Screen, field: Rect) {
    let raced = game.goal == Goal::Sprint && game.is_finished();
    let behind = game.behind(game.splits.len().saturating_sub(1)).filter(|_| raced);
    let heading = match game.goal {
        _ if !game.is_finished() => words::GAME_OVER,
        Goal::Sprint if behind.is_none_or(|ticks| ticks < 0) => NEW_BEST,
        Goal::Ultra => TIME_UP,
        _ => FINISHED,
    };
    let last_line = behind.is_some() || game.practice.is_some();
    let height = CARD_HEAD + 2 * FIGURE_HEIGHT + i32::from(last_line) * LINE;
    let mut room = screen.card(field.centred(CARD_WIDTH, height), heading);
    screen.figure(&mut room, super::panels::LINES, game.lines());
    match game.goal {
        Goal::Sprint => screen.figure(&mut room, words::TIME, clock(game.ticks, true)),
        _ => screen.figure(&mut room, words::SCORE, game.position.tally.points),
    }
    if let Some((color, text)) = behind.map(lead) {
        screen.text(room, Pen::new(color).size(2).right(), text);
    } else if game.practice.is_some() {
        screen.entry(
            &mut room,
            words::UNDO,
            screen.keys.label(crate::games::tetris::buttons::UNDO),
        );
    }
}
