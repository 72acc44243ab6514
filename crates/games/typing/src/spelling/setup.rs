//! The spelling mode's setup: its choices on the title, and which words a round gets.

use anyhow::Result;
use fangkuai_kit::{ArcadeGame, Choice, Flag, Flags, Lang, Prefs, Random, Setup, Takes, phrases};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::card::{self, Card, EDITIONS};
use super::progress::Progress;
use super::round::Round;
use super::rules::Spelling;
use crate::chosen_list::ChosenList;

/// A list of up to this many words is one round. A longer one is gone through in parts.
const WHOLE_LIST: usize = 30;
const OWN_PART: usize = 20;
const BUILT_IN_PART: usize = 10;
/// The most missed words that a round has besides its part of the list.
const MOST_AGAIN: usize = 10;

phrases! {
    width 112, size 1, lines 1 {
        METHOD = "Method", "方式";
    }
    width 200, size 1, lines 1 {
        LOOK = "look, cover, write", "先看，再默写";
        MEANING = "from the meaning", "只看释义默写";
        CHARACTERS = "from the characters", "看汉字写拼音";
    }
    width 360, size 1, lines 3 {
        WHOLE = "Words in this round: {}.", "本轮共 {} 个词。";
        PART = "This round has words {} to {} of {}.", "本轮是第 {} 到 {} 个词，共 {} 个。";
        AGAIN = "Missed words that come again today: {}.", "今天要复习的错词：{} 个。";
        NO_MEANINGS = "A word without a meaning is shown first.", "没有释义的词会先显示出来。";
    }
}

pub static PROMPT: Flag = Flag::new(
    "prompt",
    "KIND",
    Takes::OneOf(&["look", "meaning"]),
    "Whether a word is looked at before it is spelled, or spelled from its meaning alone",
)
.picking_its_mode();

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Prompt {
    Look,
    Meaning,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellingSetup {
    words: ChosenList,
    /// Of the built-in spelling words, which are played where `words` is no teacher's list.
    edition: usize,
    prompt: Prompt,
    /// The player's day, counted from 1970.
    day: u32,
    /// Of the missed words it has only those that are due.
    progress: Progress,
}

impl Default for SpellingSetup {
    fn default() -> SpellingSetup {
        SpellingSetup {
            words: ChosenList::default(),
            edition: EDITIONS.len(),
            prompt: Prompt::Look,
            day: 0,
            progress: Progress::default(),
        }
    }
}

/// The words of the next round.
struct Selection {
    list: Vec<Card>,
    checksum: u32,
    part: std::ops::Range<usize>,
    /// The missed words that are due.
    again: Vec<Card>,
}

fn checksum(list: &[Card]) -> u32 {
    let bytes = list.iter().flat_map(|card| card.word.bytes().chain([b'\n']));
    bytes.fold(0, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}

impl SpellingSetup {
    fn select(&self) -> Result<Selection> {
        let words = &self.words.list;
        let (list, size) = if words.is_own() {
            let entries = words.entries()?;
            let list = entries.iter().map(|entry| Card::new(entry, words.is_pinyin())).collect();
            (list, if entries.len() <= WHOLE_LIST { WHOLE_LIST } else { OWN_PART })
        } else {
            (card::built_in(self.edition)?, BUILT_IN_PART)
        };
        let checksum = checksum(&list);
        let start = self.progress.place_in(checksum) % list.len();
        let part = start..list.len().min(start + size);
        let mut due = Vec::from_iter(self.progress.missed.iter().filter(|m| m.is_due(self.day)));
        due.sort_by_key(|missed| missed.due);
        // A teacher's list stays her own, so the words of other lists wait for the built-in one.
        let again = due.into_iter().filter_map(|missed| {
            let listed = list.iter().find(|card| card.is_same(&missed.card));
            listed.or((!words.is_own()).then_some(&missed.card)).cloned()
        });
        let again = again.take(MOST_AGAIN).collect();
        Ok(Selection { list, checksum, part, again })
    }

    pub fn round(&self, seed: u64) -> Result<Round> {
        self.progress.check()?;
        let Selection { list, checksum, part, again: mut cards } = self.select()?;
        let mut new = list[part.clone()].to_vec();
        new.retain(|card| !cards.contains(card));
        Random::new(seed).shuffle(&mut new);
        cards.extend(new);
        Ok(Round {
            spelling: Spelling::new(cards, self.prompt == Prompt::Meaning),
            own_list: self.words.list.is_own(),
            day: self.day,
            next_place: (checksum, part.end % list.len()),
            before: self.progress.history.clone(),
        })
    }
}

impl Setup for SpellingSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.round(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        if let Some(prompt) = flags.text(&PROMPT) {
            self.prompt = if prompt == "meaning" { Prompt::Meaning } else { Prompt::Look };
        }
        let mut warnings = self.words.take_flags(flags)?;
        let list = &self.words.list;
        if self.prompt == Prompt::Meaning && list.is_own() && !list.has_meanings() {
            warnings.push("the list has no meanings, so each word is shown first".into());
        }
        Ok(warnings)
    }

    fn take_day(&mut self, day: u32) {
        self.day = day;
    }

    fn prepare(&mut self, _: &Prefs, progress: &Value) -> Result<()> {
        self.progress = Progress::read(progress)?;
        self.progress.missed.retain(|missed| missed.is_due(self.day));
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let (value, other) = match self.prompt {
            Prompt::Look => (LOOK, Prompt::Meaning),
            Prompt::Meaning if self.words.list.is_pinyin() => (CHARACTERS, Prompt::Look),
            Prompt::Meaning => (MEANING, Prompt::Look),
        };
        let switch = move |setup: &mut Self, _| setup.prompt = other;
        let mut choices = vec![Choice::new(METHOD, value.get(lang), switch)];
        for choice in self.words.choices(lang) {
            choices.push(choice.within(|setup: &mut Self| &mut setup.words));
        }
        choices
    }

    /// Other modes name a list's first words here, which would give them away.
    fn notes(&self, lang: Lang) -> Vec<String> {
        let Ok(Selection { list, part, again, .. }) = self.select() else { return Vec::new() };
        let mut notes = vec![if part.len() == list.len() {
            WHOLE.fill(lang, &[&list.len()])
        } else {
            PART.fill(lang, &[&(part.start + 1), &part.end, &list.len()])
        }];
        if !again.is_empty() {
            notes.push(AGAIN.fill(lang, &[&again.len()]));
        }
        if self.prompt == Prompt::Meaning && list[part].iter().any(|card| card.meaning.is_empty()) {
            notes.push(NO_MEANINGS.get(lang).into());
        }
        notes.extend(self.words.left_out(lang));
        notes
    }
}
