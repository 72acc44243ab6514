//! The rules of a spelling round: each word is looked at, covered, written and checked.

use std::collections::VecDeque;

use fangkuai_kit::{Action, Button, Repeat, Sound};

use super::card::Card;
use super::marking::Marking;
use crate::controls::{CHECK, ERASE, ERASE_DELAY, ERASE_INTERVAL, WHOLE_WORD};
use crate::history::Mark;
use crate::latin::{is_playable, types};
use crate::tally::{self, Doubt, HUMAN_KEY_TIME, KeyRecord, KeyRecords, Tally};
use crate::word::LONGEST;

const LONGEST_ATTEMPT: usize = LONGEST + 4;
/// After so many wrong attempts in a row the next word comes, so that every round can be ended.
const MOST_ATTEMPTS: u32 = 3;
/// For so many ticks, Enter does not give up a word. It may be the last word's Enter, hit twice.
const GRACE: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The word is shown, until Enter or its first letter covers it.
    Look,
    Write,
    /// The word is shown against a wrong attempt, and is covered in the same way.
    Compare(Vec<char>, Marking),
}

#[derive(Clone)]
pub struct Spelling {
    pub cards: Vec<Card>,
    pub from_meaning: bool,
    /// For each card that has been tried, whether its first attempt was right.
    pub first_tries: Vec<bool>,
    /// The indices of the cards to come, with the current one first.
    queue: VecDeque<usize>,
    pub step: Step,
    /// The wrong attempts at the current word.
    attempts: u32,
    /// What is being written, and for each key the ticks since the one before.
    pub written: Vec<char>,
    key_times: Vec<Option<u32>>,
    pub now: u32,
    word_began: u32,
    last_key: Option<u32>,
    /// The tick of the latest right word, and of the latest character from an input method.
    pub right_at: Option<u32>,
    pub foreign_at: Option<u32>,
    /// Keys are judged when their word is checked, so that no figure gives a letter away.
    pub tally: Tally,
    pub records: KeyRecords,
    erased_slips: u64,
    /// The characters of right attempts, each with its Enter, and the ticks spent on all attempts.
    characters: u64,
    writing_ticks: u32,
    attempt_began: Option<u32>,
    erasing: Repeat<Button>,
    erases_all: bool,
}

impl Spelling {
    /// `cards` is not empty.
    pub fn new(cards: Vec<Card>, from_meaning: bool) -> Spelling {
        let mut round = Spelling {
            queue: (0..cards.len()).collect(),
            cards,
            from_meaning,
            first_tries: Vec::new(),
            step: Step::Look,
            attempts: 0,
            written: Vec::new(),
            key_times: Vec::new(),
            now: 0,
            word_began: 0,
            last_key: None,
            right_at: None,
            foreign_at: None,
            tally: Tally::default(),
            records: KeyRecords::new(),
            erased_slips: 0,
            characters: 0,
            writing_ticks: 0,
            attempt_began: None,
            erasing: Repeat::new(ERASE_DELAY, ERASE_INTERVAL),
            erases_all: false,
        };
        round.begin_word();
        round
    }

    /// The index of the current card. There is none at the end.
    pub fn current(&self) -> Option<usize> {
        self.queue.front().copied()
    }

    pub fn card(&self) -> Option<&Card> {
        self.current().map(|index| &self.cards[index])
    }

    /// The current word, unless it is covered.
    pub fn shown_word(&self) -> Option<&str> {
        self.card().filter(|_| self.step != Step::Write).map(|card| card.word.as_str())
    }

    pub fn is_over(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn words_left(&self) -> usize {
        self.queue.len()
    }

    pub fn right(&self) -> usize {
        self.first_tries.iter().filter(|&&is_right| is_right).count()
    }

    pub fn missed(&self) -> impl Iterator<Item = &Card> {
        let tried = self.cards.iter().zip(&self.first_tries);
        tried.filter(|(_, is_right)| !**is_right).map(|(card, _)| card)
    }

    /// Looking and thinking before a word's first key cost no speed.
    pub fn mark(&self) -> Mark {
        let wpm = tally::wpm(self.characters, self.writing_ticks);
        Mark { wpm, accuracy: self.tally.accuracy() }
    }

    /// Why the speed does not count, if it does not.
    pub fn doubt(&self) -> Option<Doubt> {
        let all = KeyRecord { clean: self.tally.hits as u32, ticks: self.writing_ticks, slips: 0 };
        all.mean().filter(|mean| mean < HUMAN_KEY_TIME.start()).map(|_| Doubt::TooQuick)
    }

    /// Whether the current word is shown before it is written. One without a meaning always is.
    pub fn has_look(&self) -> bool {
        !self.from_meaning || self.card().is_some_and(|card| card.meaning.is_empty())
    }

    pub fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.now += 1;
        for &action in actions {
            if self.is_over() {
                return;
            }
            self.erasing.follow(action, &[ERASE]);
            match action {
                Action::Char(typed) => sounds.extend(self.type_char(typed)),
                Action::Press(CHECK) => sounds.extend(self.enter()),
                Action::Press(ERASE) => self.erase(),
                Action::Press(WHOLE_WORD) => self.erases_all = true,
                Action::Release(WHOLE_WORD) => self.erases_all = false,
                Action::Resumed => self.last_key = None,
                _ => {}
            }
        }
        if self.erasing.tick().is_some() {
            self.erase();
        }
    }

    fn begin_word(&mut self) {
        self.step = if self.has_look() { Step::Look } else { Step::Write };
        self.attempts = 0;
        self.word_began = self.now;
    }

    fn next_word(&mut self) -> Option<Sound> {
        self.queue.pop_front();
        self.begin_word();
        self.is_over().then_some(Sound::Win)
    }

    pub fn is_out_of_attempts(&self) -> bool {
        self.attempts == MOST_ATTEMPTS
    }

    /// Every key sounds the same, whether it is right or not.
    fn type_char(&mut self, typed: char) -> Option<Sound> {
        self.erasing.release(ERASE);
        // No character comes while Ctrl is down, so its release was missed.
        self.erases_all = false;
        let card = self.card()?;
        let is_pinyin = card.pinyin && card.word.bytes().all(|key| key.is_ascii_lowercase());
        let typed = match typed {
            // A phone's keyboard makes apostrophes curly.
            '’' | '‘' => '\'',
            'ü' if is_pinyin => 'v',
            _ if is_pinyin => typed.to_ascii_lowercase(),
            _ => typed,
        };
        if typed != ' ' && !is_playable(typed) {
            self.foreign_at = Some(self.now);
            return None;
        }
        let is_spare_space = typed == ' ' && self.written.last().is_none_or(|&last| last == ' ');
        let divides_syllables = is_pinyin && " '".contains(typed);
        let is_full = self.written.len() == LONGEST_ATTEMPT;
        if is_spare_space || divides_syllables || is_full || self.is_out_of_attempts() {
            return None;
        }
        self.step = Step::Write;
        self.written.push(typed);
        self.key_times.push(self.last_key.replace(self.now).map(|last| self.now - last));
        self.attempt_began.get_or_insert(self.now);
        Some(Sound::Move)
    }

    fn erase(&mut self) {
        self.last_key = None;
        while let Some(erased) = self.written.pop() {
            self.key_times.pop();
            let wanted = self.card().and_then(|card| card.word.chars().nth(self.written.len()));
            self.erased_slips += u64::from(!wanted.is_some_and(|wanted| types(erased, wanted)));
            if !self.erases_all {
                break;
            }
        }
    }

    fn enter(&mut self) -> Option<Sound> {
        match self.step {
            _ if self.is_out_of_attempts() => return self.next_word(),
            Step::Look | Step::Compare(..) => self.step = Step::Write,
            Step::Write if !self.written.is_empty() => return self.check(),
            // With nothing written, Enter asks for another look.
            Step::Write if self.has_look() || self.attempts > 0 => self.step = Step::Look,
            Step::Write if self.now - self.word_began >= GRACE => return self.check(),
            Step::Write => return None,
        }
        Some(Sound::Turn)
    }

    fn check(&mut self) -> Option<Sound> {
        let index = self.current()?;
        let word: Vec<char> = self.cards[index].word.chars().collect();
        let mut written = std::mem::take(&mut self.written);
        written.pop_if(|last| *last == ' ');
        let marking = Marking::new(&word, &written);
        let is_right = marking.mistakes() == 0;
        self.count_keys(&word, &marking);
        if index == self.first_tries.len() {
            self.first_tries.push(is_right);
            if !is_right {
                self.queue.push_back(index);
            }
        }
        if is_right {
            self.characters += word.len() as u64 + 1;
            self.right_at = Some(self.now);
            return self.next_word().or(Some(Sound::Clear));
        }
        self.attempts += 1;
        self.right_at = None;
        self.step = Step::Compare(written, marking);
        Some(Sound::Miss)
    }

    fn count_keys(&mut self, word: &[char], marking: &Marking) {
        let key_times = std::mem::take(&mut self.key_times);
        self.last_key = None;
        self.writing_ticks += self.attempt_began.take().map_or(0, |began| self.now - began);
        self.tally.hits += marking.word.iter().flatten().count() as u64;
        self.tally.misses += marking.mistakes() as u64 + std::mem::take(&mut self.erased_slips);
        // A word that was given up says nothing about its keys.
        if key_times.is_empty() {
            return;
        }
        for (&letter, key) in word.iter().zip(&marking.word) {
            let record = self.records.entry(letter).or_default();
            match key.map(|key| key_times[key]) {
                None => record.slips += 1,
                Some(Some(ticks)) => record.add(KeyRecord { clean: 1, ticks, slips: 0 }),
                Some(None) => {}
            }
        }
    }
}
