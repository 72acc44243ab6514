//! The puzzles' mode: where the next puzzle comes from, and what an attempt does to the rating.

mod progress;
mod sets;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use fangkuai_gomoku_engine::Rule;
use fangkuai_kit::{
    ArcadeGame, Choice, Flags, Lang, Mode, Phrase, Prefs, Ranking, Request, Setup, cycle,
    cycle_among, phrases, read_progress, shorten,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::progress::{Mark, Progress, Rating};
use self::sets::{Origin, Puzzle, set};
use crate::controls::{IN_PUZZLES, label};
use crate::flags;
use crate::modes::CLASSIC;
use crate::problem::{Book, Problem};
use crate::setup;
use crate::teach::attempt::{Attempt, HINT_STEPS, Stage};
use crate::teach::course::Course;
use crate::teach::round::Exercise;
use crate::widgets::rule_name;

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Puzzles", "习题";
        NEXT = "Next puzzle", "下一题";
        NUMBER = "Number", "题号";
        RATING = "Rating", "等级分";
    }
    width 160, size 1, lines 1 {
        FOR_RATING = "For your rating", "适合你的水平";
        IN_ORDER = "In order", "按顺序";
    }
    width 150, size 1, lines 1 {
        NTH = "Puzzle {}", "第 {} 题";
        NTH_OF_BOOK = "Problem {}", "书中第 {} 题";
        FROM_A_GAME = "From your game", "出自你的对局";
        AGAIN = "Puzzle {} again", "再做第 {} 题";
    }
    width 360, size 1, lines 3 {
        BLURB = "Find the forced win, or the only defence. Your rating picks the next puzzle, and missed ones come back.",
            "找出必胜的下法，或唯一的防守。下一题按你的等级分挑选，做错的题还会再来。";
        YOUR_RATING = "Your rating: {}.", "你的等级分：{}。";
    }
}

pub static MODE: Mode = Mode {
    name: "puzzles",
    title: TITLE,
    blurb: BLURB,
    help: "forced wins and only defences, or the problems of an SGF or RenLib book",
    controls: &IN_PUZZLES,
    flags: &[&flags::FILE, &flags::PUZZLE, &flags::RULE, &flags::GAME, &flags::ENCODING],
    remembered: &["rule"],
    ranking: Ranking::Unranked,
    setup: load,
    ..CLASSIC
};

/// A game's setup that has been given a book comes here too, and names no source.
fn load(stored: Option<Value>) -> Result<Box<dyn Setup>> {
    let Some(stored) = stored else { return Ok(Box::new(PuzzleSetup::default())) };
    let is_from_a_game = stored["source"].is_null();
    let mut setup: PuzzleSetup = serde_json::from_value(stored)?;
    if is_from_a_game {
        setup.source = Source::Book;
    }
    Ok(Box::new(setup))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Source {
    #[default]
    Rating,
    Set,
    Book,
}

/// A replay holds the whole puzzle, so it stays valid when the sets change.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct PuzzleSetup {
    rule: Rule,
    source: Source,
    /// The number to pick from the set or the book. Without one, play goes on where it stopped.
    number: Option<u32>,
    /// `None` until it is picked.
    puzzle: Option<Puzzle>,
    /// The player's rating before this round, and whether they have tried its puzzle before.
    rating: Rating,
    is_known: bool,
    /// A book that the player's progress does not hold yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    book: Option<Book>,
    #[serde(skip)]
    progress: Progress,
    /// The wins that the player missed, with the name of the mode in which they did.
    #[serde(skip)]
    own: Vec<(String, Problem)>,
}

impl PuzzleSetup {
    fn book(&self) -> Option<&Book> {
        self.book.as_ref().or(self.progress.book.as_ref()).filter(|book| !book.problems.is_empty())
    }

    /// How many puzzles there are to go through in order.
    fn count(&self) -> usize {
        match self.book().filter(|_| self.source == Source::Book) {
            Some(book) => book.problems.len(),
            None => set(self.rule).len(),
        }
    }

    fn index_among(&self, ids: impl Iterator<Item = u32>) -> usize {
        match self.number {
            Some(number) => number.saturating_sub(1) as usize % self.count(),
            None => self.progress.place_in(&Vec::from_iter(ids)),
        }
    }

    fn pick(&mut self) {
        let puzzle = match (self.source, self.book()) {
            (Source::Set, _) => {
                let mut set = set(self.rule);
                set.swap_remove(self.index_among(set.iter().map(|puzzle| puzzle.id)))
            }
            (Source::Book, Some(book)) => {
                let index = self.index_among(book.problems.iter().map(Problem::id));
                Puzzle::new(book.problems[index].clone(), Origin::Book { number: index as u32 + 1 })
            }
            _ => {
                self.source = Source::Rating;
                let own = Vec::from_iter(self.own.iter().map(|(_, problem)| problem.clone()));
                self.progress.pick(self.rule, &own)
            }
        };
        self.number = puzzle.number().filter(|_| self.source != Source::Rating);
        self.take(puzzle);
    }

    fn take(&mut self, puzzle: Puzzle) {
        self.rating = self.progress.rating(puzzle.problem.rule);
        self.is_known = self.progress.has_seen(puzzle.id);
        self.puzzle = Some(puzzle);
    }

    /// The setup that leads on from this one. Its puzzle is picked once the progress is known.
    fn following(&self) -> PuzzleSetup {
        let number = self.number.map(|number| number.saturating_add(1));
        PuzzleSetup { number, puzzle: None, ..self.clone() }
    }

    fn source_choice(&self, lang: Lang) -> Choice<PuzzleSetup> {
        let value = match (self.source, self.book()) {
            (Source::Set, _) => IN_ORDER.get(lang).to_owned(),
            (Source::Book, Some(book)) => shorten(&book.name, 200),
            _ => FOR_RATING.get(lang).to_owned(),
        };
        Choice::new(TITLE, value, |setup: &mut PuzzleSetup, step| {
            let sources = [Source::Rating, Source::Set, Source::Book];
            let offered = if setup.book().is_some() { &sources[..] } else { &sources[..2] };
            setup.source = cycle_among(setup.source, step, offered);
            setup.number = None;
            setup.pick();
        })
    }
}

impl Setup for PuzzleSetup {
    fn open(&self, _: u64) -> Result<Box<dyn ArcadeGame>> {
        let mut setup = self.clone();
        if setup.puzzle.is_none() {
            setup.pick();
        }
        let puzzle = setup.puzzle.clone().context("there is no puzzle")?;
        let problem = puzzle.problem.clone();
        Ok(Box::new(Exercise::new(&problem, false, Arc::new(Series { setup, puzzle }))?))
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        ensure!(
            given.has(&flags::FILE) || !given.has(&flags::GAME),
            "--number picks a game of a file; use --puzzle"
        );
        let mut warnings = Vec::new();
        if let Some(rule) = flags::word(given, &flags::RULE)? {
            (self.rule, self.source, self.number, self.puzzle) = (rule, Source::Rating, None, None);
        }
        if let Some(file) = given.file(&flags::FILE) {
            let (book, warning) = flags::book(file, given, self.rule)?;
            (self.book, self.source, self.number, self.puzzle) =
                (Some(book), Source::Book, None, None);
            warnings.extend(warning);
        }
        if let Some(number) = given.value::<u32>(&flags::PUZZLE)? {
            let has_book = given.has(&flags::FILE);
            self.source = if has_book { Source::Book } else { Source::Set };
            let (count, whose) =
                (self.count(), if has_book { "the book" } else { self.rule.name() });
            ensure!(number as usize <= count, "there is no puzzle {number}: {whose} has {count}");
            (self.number, self.puzzle) = (Some(number), None);
        }
        Ok(warnings)
    }

    fn take_other_progress(&mut self, mode: &str, progress: &Value) {
        // The other mode reports its own damage, when it is opened.
        let missed = read_progress::<setup::Progress>(progress).unwrap_or_default().missed;
        self.own.retain(|(other, _)| other != mode);
        self.own.extend(missed.into_iter().map(|problem| (mode.to_owned(), problem)));
    }

    fn prepare(&mut self, _: &Prefs, progress: &Value) -> Result<()> {
        self.progress = read_progress(progress)?;
        if self.book == self.progress.book {
            self.book = None;
        }
        // Starting again repeats the puzzle that has just ended.
        match self.puzzle.take().filter(|puzzle| Some(puzzle.id) == self.progress.last) {
            Some(puzzle) => self.take(puzzle),
            None => self.pick(),
        }
        Ok(())
    }

    fn advance(&mut self) {
        *self = self.following();
        self.pick();
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let mut choices = vec![self.source_choice(lang)];
        if self.source != Source::Book {
            let name = rule_name(self.rule).get(lang);
            choices.push(Choice::new(label::RULE, name, |setup: &mut PuzzleSetup, step| {
                setup.rule = cycle_among(setup.rule, step, &Rule::ALL);
                setup.number = None;
                setup.pick();
            }));
        }
        if let Some(number) = self.number {
            let count = self.count();
            let value = format!("{number} / {count}");
            choices.push(Choice::new(NUMBER, value, move |setup: &mut PuzzleSetup, step| {
                let index = number.saturating_sub(1) as usize % count;
                setup.number = Some(cycle(index, step, count) as u32 + 1);
                setup.pick();
            }));
        }
        choices
    }

    fn notes(&self, lang: Lang) -> Vec<String> {
        if self.rating.puzzles == 0 || self.source == Source::Book {
            return Vec::new();
        }
        vec![YOUR_RATING.fill(lang, &[&self.rating.points])]
    }
}

/// A round's puzzle, and the setup that it came from.
struct Series {
    setup: PuzzleSetup,
    puzzle: Puzzle,
}

fn mark(attempt: &Attempt) -> Mark {
    match (attempt.stage, attempt.most_hints) {
        (Stage::Solved, 0) => Mark::Clean,
        (Stage::Solved, ..HINT_STEPS) => Mark::Helped,
        _ => Mark::Missed,
    }
}

impl Course for Series {
    fn number(&self) -> u32 {
        self.puzzle.number().unwrap_or(0)
    }

    fn caption(&self, lang: Lang) -> String {
        match self.puzzle.origin {
            Origin::Set { number, .. } if self.setup.is_known => AGAIN.fill(lang, &[&number]),
            Origin::Set { number, .. } => NTH.fill(lang, &[&number]),
            Origin::Book { number } => NTH_OF_BOOK.fill(lang, &[&number]),
            Origin::Game => FROM_A_GAME.get(lang).to_owned(),
        }
    }

    fn facts(&self, attempt: &Attempt, lang: Lang) -> Vec<(Phrase, String)> {
        let mut facts =
            vec![(label::RULE, rule_name(self.puzzle.problem.rule).get(lang).to_owned())];
        if let Some(rating) = self.puzzle.rating() {
            let before = self.setup.rating.points;
            let mut value = before.to_string();
            if attempt.is_over() && !self.setup.is_known {
                let now = self.setup.rating.after(rating, mark(attempt)).points;
                value = format!("{now} ({:+})", i32::from(now) - i32::from(before));
            }
            facts.push((RATING, value));
        }
        facts
    }

    fn describe(&self, state: &mut Value) {
        state["puzzle"] = json!(self.puzzle.number());
        state["rating"] = json!(self.setup.rating.points);
        state["from"] = json!(match self.puzzle.origin {
            Origin::Set { .. } => "set",
            Origin::Book { .. } => "book",
            Origin::Game => "game",
        });
    }

    fn progress(&self, stored: &Value, attempt: &Attempt) -> Result<Value> {
        let mut progress: Progress = read_progress(stored)?;
        if self.setup.book.is_some() {
            progress.book.clone_from(&self.setup.book);
        }
        match attempt.stage {
            Stage::Unproven => progress.pass_over(&self.puzzle),
            _ => progress.add(&self.puzzle, mark(attempt)),
        }
        Ok(json!(progress))
    }

    fn next_label(&self) -> Phrase {
        NEXT
    }

    fn next(&self) -> Request {
        Request::GoTo { mode: &MODE, setup: json!(self.setup.following()) }
    }

    fn again(&self, attempt: &Attempt) -> Option<Request> {
        let puzzle = Some(Puzzle { problem: attempt.rest(), ..self.puzzle.clone() });
        Some(Request::GoTo {
            mode: &MODE,
            setup: json!(PuzzleSetup { puzzle, ..self.setup.clone() }),
        })
    }
}
