//! The rules of a race. A racer's place in the text follows from their own keys alone.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use fangkuai_kit::{Action, DecisionKind, Random, Seat, Sound, TICKS_PER_SECOND};
use fangkuai_online::{LEAVE, Lineup, places};

use crate::latin::{SecondLetter, types};
use crate::list::{Deck, WordList};
use crate::tally::{self, Hundredths, TICKS_PER_MINUTE, Tally, WORD_LENGTH};
use crate::word::Entry;

/// A seat types the character whose code is the first number times [`CODE_BASE`] plus the second.
pub const TYPE: DecisionKind<2> = DecisionKind::new("type");
const CODE_BASE: u32 = 10_000;
const LONGEST_BUILT_IN: usize = 6;
const LONGEST_RACE: u32 = 15 * 60 * TICKS_PER_SECOND;
/// After the first person has finished, the others have as long again, and at least this long.
const LEAST_TIME_TO_FOLLOW: u32 = 60 * TICKS_PER_SECOND;
/// No hand types faster, so such a speed is not kept.
const MOST_WPM: u32 = 300;

pub fn typed_by(seat: Seat, typed: char) -> Action {
    let code = u32::from(typed);
    TYPE.by(seat, [(code / CODE_BASE) as i16, (code % CODE_BASE) as i16])
}

/// How fast the computers type, in words a minute.
#[derive(Clone, Copy)]
pub enum Pace {
    Around(u32),
    OwnBest(u32),
}

#[derive(Clone, Default)]
pub struct Racer {
    pub typed: usize,
    pub tally: Tally,
    /// Whether the last key was wrong.
    pub has_slipped: bool,
    /// The places in the text at which a key was wrong.
    pub slips: BTreeSet<usize>,
    pub finished_at: Option<u32>,
    pub has_left: bool,
    /// A computer's steady speed, in hundredths of a word a minute.
    speed: Option<u32>,
    second_letter: SecondLetter,
}

#[derive(Clone)]
pub struct Race {
    pub text: Arc<[char]>,
    /// In a race of pinyin, the Chinese characters of each word.
    characters: Arc<[String]>,
    pub lineup: Arc<Lineup>,
    pub racers: Vec<Racer>,
    pub pace: Pace,
    pub own_list: bool,
    /// Whether it is played outside a room, where characters have no seat.
    pub is_at_home: bool,
    pub ticks: u32,
    pub deadline: u32,
}

impl Race {
    pub fn new(
        list: &WordList,
        length: u32,
        lineup: Lineup,
        pace: Pace,
        seed: u64,
    ) -> Result<Race> {
        let mut random = Random::new(seed);
        let suits = |entry: &&Entry| list.is_own() || entry.word.len() <= LONGEST_BUILT_IN;
        let mut deck = Deck::new(list.entries()?.iter().filter(suits).cloned().collect());
        let dealt = (0..length).map(|_| deck.deal(&mut random).clone());
        let (words, meanings): (Vec<_>, Vec<_>) = dealt.map(|e| (e.word, e.meaning)).unzip();
        let mut racers = Vec::new();
        for sitter in &lineup.seats {
            let speed = match pace {
                Pace::Around(wpm) => wpm * (85 + random.below(31) as u32),
                Pace::OwnBest(wpm) => wpm * 100,
            };
            racers.push(Racer { speed: sitter.computer.then_some(speed), ..Racer::default() });
        }
        Ok(Race {
            text: words.join(" ").chars().collect(),
            characters: if list.is_pinyin() { meanings.into() } else { Arc::default() },
            lineup: Arc::new(lineup),
            racers,
            pace,
            own_list: list.is_own(),
            is_at_home: false,
            ticks: 0,
            deadline: LONGEST_RACE,
        })
    }

    /// The Chinese characters of the word at this place in the text.
    pub fn characters_at(&self, place: usize) -> Option<&str> {
        let word = self.text.iter().take(place).filter(|&&c| c == ' ').count();
        self.characters.get(word).map(String::as_str)
    }

    pub fn is_over(&self) -> bool {
        let is_done = |r: &Racer| r.speed.is_some() || r.has_left || r.finished_at.is_some();
        self.ticks >= self.deadline || self.racers.iter().all(is_done)
    }

    /// Whether somebody has finished, so that the others' time is running out.
    pub fn is_closing(&self) -> bool {
        self.deadline < LONGEST_RACE
    }

    pub fn wpm(&self, seat: usize) -> Hundredths {
        let racer = &self.racers[seat];
        tally::wpm(racer.typed as u64, racer.finished_at.unwrap_or(self.ticks))
    }

    /// The speed of someone who has finished, unless no hand could have it.
    pub fn honest_speed(&self, seat: usize) -> Option<u32> {
        let speed = self.racers[seat].finished_at.map(|_| self.wpm(seat).whole());
        speed.filter(|&speed| speed <= MOST_WPM)
    }

    pub fn standings(&self) -> Vec<usize> {
        let merit = |r: &Racer| (r.finished_at.map(Reverse), !r.has_left, r.typed);
        places(&Vec::from_iter(self.racers.iter().map(merit)))
    }

    pub fn play(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.ticks += 1;
        for &action in actions {
            if let (Action::Char(typed), true) = (action, self.is_at_home) {
                self.type_char(0, typed, sounds);
            } else if let Some((seat, [high @ 0..=200, low @ 0..=9999])) = TYPE.read(action)
                && let Some(typed) = char::from_u32(high as u32 * CODE_BASE + low as u32)
            {
                self.type_char(seat.0.into(), typed, sounds);
            } else if let Some((seat, [])) = LEAVE.read(action)
                && let Some(racer) = self.racers.get_mut(usize::from(seat.0))
            {
                racer.has_left = racer.finished_at.is_none();
            }
        }
        for racer in self.racers.iter_mut().filter(|racer| racer.finished_at.is_none()) {
            if let Some(speed) = racer.speed {
                let done = u64::from(self.ticks) * u64::from(speed) * WORD_LENGTH;
                racer.typed = ((done / (100 * TICKS_PER_MINUTE)) as usize).min(self.text.len());
                racer.finished_at = (racer.typed == self.text.len()).then_some(self.ticks);
            }
        }
    }

    fn type_char(&mut self, seat: usize, typed: char, sounds: &mut Vec<Sound>) {
        let Some(racer) = self.racers.get_mut(seat) else { return };
        let Some(&wanted) = self.text.get(racer.typed) else { return };
        let is_right = types(typed, wanted);
        if racer.speed.is_some()
            || racer.has_left
            || !is_right && racer.second_letter.excuses(typed)
        {
            return;
        }
        racer.has_slipped = !is_right;
        let mut sound = Sound::Hit;
        if is_right {
            racer.tally.hit();
            racer.second_letter.hit(typed, wanted);
            racer.typed += 1;
        } else {
            racer.slips.insert(racer.typed);
            sound = racer.tally.miss(typed, self.ticks);
        }
        if racer.typed == self.text.len() {
            racer.finished_at = Some(self.ticks);
            self.deadline = self.deadline.min(self.ticks + self.ticks.max(LEAST_TIME_TO_FOLLOW));
            sound = if self.standings()[seat] == 1 { Sound::Win } else { Sound::LevelUp };
        }
        if seat == self.lineup.shown_seat() {
            sounds.push(sound);
        }
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_online::Sitter;

    use super::*;

    /// Ten times `né`, which are 29 characters.
    fn race(lineup: Lineup) -> Race {
        Race::new(&WordList::Own(vec!["né".into()]), 10, lineup, Pace::OwnBest(60), 1).unwrap()
    }

    #[test]
    fn a_computer_keeps_its_speed_and_a_wrong_key_moves_nobody() {
        let mut race = race(Lineup::against_computers(1));
        let keys = "nxé ne".chars().map(|c| typed_by(Seat::FIRST, c));
        race.play(&Vec::from_iter(keys.chain([typed_by(Seat::SECOND, 'n')])), &mut Vec::new());
        assert_eq!([race.racers[0].typed, race.racers[1].typed], [5, 0]);
        while race.racers[1].finished_at.is_none() {
            race.play(&[], &mut Vec::new());
        }
        assert_eq!((race.wpm(1).whole(), race.is_over()), (60, false));
    }

    #[test]
    fn someone_who_stalls_holds_the_others_for_a_minute() {
        let mut race = race(Lineup { seats: vec![Sitter::default(); 3], viewer: None });
        let text = Vec::from_iter(race.text.iter().map(|&c| typed_by(Seat::SECOND, c)));
        race.play(&[text, vec![LEAVE.by(Seat::FIRST, [])]].concat(), &mut Vec::new());
        while !race.is_over() {
            race.play(&[], &mut Vec::new());
        }
        assert_eq!((race.ticks, race.standings()), (3601, vec![3, 1, 2]));
        assert_eq!(race.honest_speed(1), None);
    }
}
