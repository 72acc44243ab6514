//! What the course calls its stages and lessons, and what it advises in each.

use fangkuai_kit::{Lang, Phrase, phrases};

use super::plan::{Stage, Step, Topic};
use crate::layout::{self, BUMPS, HOME_COLUMNS, HOME_ROW, Hand, Layout};

phrases! {
    width 96, size 1, lines 1 {
        HOME = "Home row", "基准行";
        TOP = "Top row", "上行";
        BOTTOM = "Bottom row", "下行";
        CAPITALS = "Capitals", "大写字母";
        PUNCTUATION = "Punctuation", "标点符号";
        DIGITS = "Digits", "数字";
    }
    width 160, size 1, lines 1 {
        REVIEW = "review", "复习";
        LEFT_HAND = "left hand", "左手";
        RIGHT_HAND = "right hand", "右手";
        NAME = "{}: {}", "{}：{}";
    }
    width 584, size 1, lines 1 {
        FIND_HOME = "Feel the bumps on {} and {}. Rest your fingers on {} and {}", "摸到 {} 和 {} 上的凸起，把手指轻放在 {} 和 {} 上";
        REACH_IN = "Reach inwards with your index finger, then bring it back.", "食指向里伸一格，按完马上回到原位。";
        REACH_UP = "Reach up with one finger, then bring it back to the home row.", "一根手指向上伸，按完马上回到基准行。";
        REACH_DOWN = "Curl one finger down, then bring it back to the home row.", "一根手指向下弯，按完马上回到基准行。";
        HOLD_SHIFT = "Hold Shift with the little finger of your other hand.", "用另一只手的小指按住 Shift 键。";
        SIGNS = "Watch the keyboard on the screen: some signs need Shift.", "看屏幕上的键盘：有些符号要按住 Shift 键。";
        REACH_FAR = "Reach two rows up, and keep your other fingers at home.", "一根手指向上伸两行，其他手指留在基准行。";
        EYES_UP = "Look at the screen, not at your hands. Right comes before fast.", "看屏幕，不要看手。先求准，再求快。";
    }
}

pub fn stage_name(stage: Stage) -> Phrase {
    match stage {
        Stage::HomeRow => HOME,
        Stage::TopRow => TOP,
        Stage::BottomRow => BOTTOM,
        Stage::Capitals => CAPITALS,
        Stage::Punctuation => PUNCTUATION,
        Stage::Digits => DIGITS,
    }
}

/// Keys as they are printed on the keyboard, with spaces between.
fn spaced(keys: impl IntoIterator<Item = char>) -> String {
    keys.into_iter().map(|c| c.to_ascii_uppercase().to_string()).collect::<Vec<_>>().join(" ")
}

/// A lesson's name, such as `Home row: F J`.
pub fn lesson_name(step: Step, layout: Layout, lang: Lang) -> String {
    let topic = match step.topic {
        Topic::Review => REVIEW.get(lang).into(),
        Topic::Capitals(Hand::Left) => LEFT_HAND.get(lang).into(),
        Topic::Capitals(Hand::Right) => RIGHT_HAND.get(lang).into(),
        Topic::Pair(_) | Topic::Characters(_) => spaced(step.new_keys(layout).chars()),
    };
    NAME.fill(lang, &[&stage_name(step.stage).get(lang), &topic])
}

/// The advice on where to rest the fingers.
pub fn home_position(layout: Layout, lang: Lang) -> String {
    let keys = |columns: &[usize]| {
        spaced(columns.iter().map(|&at| layout::character(layout, HOME_ROW, at)))
    };
    let [left, right] = [&HOME_COLUMNS[..4], &HOME_COLUMNS[4..]].map(keys);
    FIND_HOME.fill(lang, &[&keys(&BUMPS[..1]), &keys(&BUMPS[1..]), &left, &right])
}

pub fn tip(step: Step, layout: Layout, lang: Lang) -> String {
    let tip = match (step.stage, step.topic) {
        (_, Topic::Review) => EYES_UP,
        (Stage::HomeRow, Topic::Pair(column)) if HOME_COLUMNS.contains(&column) => {
            return home_position(layout, lang);
        }
        (Stage::HomeRow, _) => REACH_IN,
        (Stage::TopRow, _) => REACH_UP,
        (Stage::BottomRow, _) => REACH_DOWN,
        (Stage::Capitals, _) => HOLD_SHIFT,
        (Stage::Punctuation, _) => SIGNS,
        (Stage::Digits, _) => REACH_FAR,
    };
    tip.get(lang).into()
}
