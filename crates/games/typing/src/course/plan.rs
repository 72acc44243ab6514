//! The lessons of the course. They go by the keys' places, so one plan serves every layout.

use crate::layout::{self, BOTTOM_ROW, HOME_ROW, Hand, Layout, TOP_ROW};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    HomeRow,
    TopRow,
    BottomRow,
    Capitals,
    Punctuation,
    Digits,
}

/// What a lesson brings that is new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The key in this column of the stage's row, and the same finger's key on the other hand.
    Pair(usize),
    /// The capitals of the letters that this hand types.
    Capitals(Hand),
    Characters(&'static str),
    /// No new keys: the lesson goes over those that came before.
    Review,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub stage: Stage,
    pub topic: Topic,
}

const STAGES: [(Stage, &[Topic]); 6] = {
    use Topic::{Capitals, Characters, Pair, Review};
    [
        (Stage::HomeRow, &[Pair(3), Pair(2), Pair(1), Pair(0), Review, Pair(4), Review]),
        (Stage::TopRow, &[Pair(2), Pair(3), Pair(4), Review, Pair(1), Pair(0), Review]),
        (Stage::BottomRow, &[Pair(3), Pair(4), Pair(2), Review, Pair(1), Pair(0), Review]),
        (Stage::Capitals, &[Capitals(Hand::Left), Capitals(Hand::Right), Review]),
        (
            Stage::Punctuation,
            &[
                Characters(".,"),
                Characters("?!"),
                Characters("'\""),
                Characters(":;"),
                Characters("-()"),
                Review,
            ],
        ),
        (
            Stage::Digits,
            &[
                Characters("47"),
                Characters("38"),
                Characters("29"),
                Characters("10"),
                Characters("56"),
                Review,
            ],
        ),
    ]
};

pub const LESSONS: usize = 36;

/// Every lesson, in order.
pub fn steps() -> impl Iterator<Item = Step> {
    STAGES
        .iter()
        .flat_map(|&(stage, topics)| topics.iter().map(move |&topic| Step { stage, topic }))
}

/// Lessons count from 0.
pub fn step(lesson: usize) -> Step {
    steps().nth(lesson).expect("the setup has checked the lesson")
}

impl Stage {
    pub const ALL: [Stage; 6] = [
        Stage::HomeRow,
        Stage::TopRow,
        Stage::BottomRow,
        Stage::Capitals,
        Stage::Punctuation,
        Stage::Digits,
    ];

    /// The speed that earns the third star, in words a minute.
    pub fn goal_wpm(self) -> u32 {
        match self {
            Stage::HomeRow => 10,
            Stage::TopRow | Stage::BottomRow => 12,
            Stage::Capitals | Stage::Punctuation | Stage::Digits => 15,
        }
    }
}

impl Step {
    pub fn new_keys(self, layout: Layout) -> String {
        let row = match self.stage {
            Stage::TopRow => TOP_ROW,
            Stage::BottomRow => BOTTOM_ROW,
            _ => HOME_ROW,
        };
        let is_typed_by = |c, hand| layout::stroke(layout, c).is_some_and(|s| s.key.hand() == hand);
        match self.topic {
            Topic::Pair(left) => [left, 9 - left]
                .map(|column| layout::character(layout, row, column))
                .iter()
                .collect(),
            Topic::Capitals(hand) => ('A'..='Z').filter(|&c| is_typed_by(c, hand)).collect(),
            Topic::Characters(characters) => characters.into(),
            Topic::Review => String::new(),
        }
    }
}

/// The characters of this lesson and of all before it.
pub fn known_keys(lesson: usize, layout: Layout) -> String {
    let mut known = String::new();
    for step in steps().take(lesson + 1) {
        let new: String = step.new_keys(layout).chars().filter(|&c| !known.contains(c)).collect();
        known += &new;
    }
    known
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_course_begins_under_the_index_fingers_and_covers_the_keyboard() {
        assert_eq!(steps().count(), LESSONS);
        assert_eq!(Layout::ALL.map(|layout| known_keys(0, layout)), ["fj", "uh", "tn", "fj"]);
        for layout in Layout::ALL {
            let known = known_keys(LESSONS - 1, layout);
            let mut wanted = ('a'..='z').chain('A'..='Z').chain("0123456789.,?!'\":;-()".chars());
            assert_eq!(wanted.find(|&c| !known.contains(c)), None, "{layout:?}");
            assert!(known.chars().all(|c| layout::stroke(layout, c).is_some()), "{layout:?}");
        }
    }
}
