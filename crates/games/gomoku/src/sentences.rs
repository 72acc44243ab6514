//! The solver's remarks and a move's purpose, in words.

use fangkuai_gomoku_engine::{Point, Stone};
use fangkuai_kit::{Lang, phrases};

use crate::advice::{Purpose, Remark};
use crate::widgets::colour_name;

phrases! {
    width 150, size 1, lines 4 {
        YOU_MISSED = "You had a win in {}.", "你本来可以 {} 步取胜。";
        THEY_MISSED = "{} had a win in {}.", "{}本来可以 {} 步取胜。";
        YOU_MISSED_FIVE = "You could have made five.", "你本来可以连成五子。";
        LEFT_FOUR = "This left a four: {} makes five at {}.", "这手没挡住四：{}在 {} 连成五子。";
        LEFT_THREE = "This left an open three at {}. {} now wins in 2.", "这手没挡住 {} 的活三，{}两步取胜。";
        BY_FOURS = "{} now wins by {} fours.", "{}现在可以连续冲四 {} 次取胜。";
        BY_THREATS = "{} now wins in {}.", "{}现在可以 {} 步取胜。";
    }
    width 150, size 1, lines 2 {
        FIVE = "It makes five.", "它连成五子。";
        BLOCKS_FOUR = "It blocks a four.", "它挡住对方的四。";
        WINS = "It starts a win in {}.", "由此可以 {} 步取胜。";
        STOPS_THREE = "It stops an open three.", "它挡住对方的活三。";
        STOPS_WIN = "It stops {}'s win in {}.", "它化解{}的 {} 步杀。";
        FOUR = "It makes a four.", "它连成四子。";
        THREE = "It makes an open three.", "它做出活三。";
        QUIET = "It is a quiet move, for later.", "它是为以后做准备的一手。";
        THREATENS = "It threatens a win in {}.", "接下来有 {} 步杀。";
        TOO_LATE = "Even so, {} can win in {}.", "不过{}还是可以 {} 步取胜。";
    }
}

/// What was wrong with a move of `mover`, who may be "you".
pub fn remark(
    remark: Remark,
    mover: Stone,
    is_you: bool,
    lang: Lang,
    name: impl Fn(Point) -> String,
) -> String {
    let [own, other] = [mover, mover.other()].map(|stone| colour_name(stone).get(lang));
    match remark {
        Remark::MissedWin(1) if is_you => YOU_MISSED_FIVE.get(lang).to_owned(),
        Remark::MissedWin(length) if is_you => YOU_MISSED.fill(lang, &[&length]),
        Remark::MissedWin(length) => THEY_MISSED.fill(lang, &[&own, &length]),
        Remark::LeftFour(point) => LEFT_FOUR.fill(lang, &[&other, &name(point)]),
        Remark::LeftThree(point) => LEFT_THREE.fill(lang, &[&name(point), &other]),
        Remark::LosesToFours(fours) => BY_FOURS.fill(lang, &[&other, &fours]),
        Remark::Loses(length) => BY_THREATS.fill(lang, &[&other, &length]),
    }
}

/// What a move of `mover` does.
pub fn purpose(purpose: Purpose, mover: Stone, lang: Lang) -> String {
    let other = colour_name(mover.other()).get(lang);
    let phrase = match purpose {
        Purpose::Five => FIVE,
        Purpose::BlocksFour => BLOCKS_FOUR,
        Purpose::Wins(length) => return WINS.fill(lang, &[&length]),
        Purpose::StopsThree => STOPS_THREE,
        Purpose::StopsWin(length) => return STOPS_WIN.fill(lang, &[&other, &length]),
        Purpose::Four => FOUR,
        Purpose::Three => THREE,
        Purpose::Quiet => QUIET,
        Purpose::Threatens(length) => return THREATENS.fill(lang, &[&length]),
        Purpose::TooLate(length) => return TOO_LATE.fill(lang, &[&other, &length]),
    };
    phrase.get(lang).to_owned()
}

/// Two sentences, one after the other.
pub fn joined(lang: Lang, first: &str, second: &str) -> String {
    let space = if lang == Lang::En { " " } else { "" };
    format!("{first}{space}{second}").trim().to_owned()
}
