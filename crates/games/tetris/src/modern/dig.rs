//! Dig: clearing 10, 18 or 100 rows of garbage against the clock.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fangkuai_kit::{
    ArcadeGame, Choice, Flag, Flags, Keeps, Lang, Mode, Phrase, Prefs, Random, Ranking, Setup,
    Takes, cycle_among, load_setup, phrases, read_progress,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rules::dealer::Dealer;
use super::rules::field::{Field, ModeRules};
use super::rules::position::Position;
use super::rules::score::Clear;
use super::rules::stack::{COLUMNS, Stack};
use super::settings::{ARR, ChosenHandling, DAS, DAS_CUT, SOFT_DROP};
use super::solo::{self, Goal};
use super::view::news::Verdict;
use super::view::panels::Figures;

const LENGTHS: [u32; 3] = [10, 18, 100];
/// How many rows of garbage stand on the field while more are to come.
const ROWS_AT_A_TIME: u32 = 10;

phrases! {
    width 76, size 1, lines 1 {
        TITLE = "Dig", "挖掘";
        LENGTH = "{} rows", "{} 行";
    }
    width 160, size 1, lines 1 {
        GARBAGE = "Garbage to dig", "垃圾行数";
        ROWS_LEFT = "Rows left", "剩余行数";
        ROWS_DUG = "Rows dug", "已挖行数";
    }
    width 360, size 1, lines 3 {
        BLURB = "Clear all the grey rows as fast as you can. Each has one hole, so take care what you put on top.",
            "以最快速度消除所有灰色的垃圾行。每行只有一个洞，小心别把它盖住。";
    }
}

static ROWS: Flag = Flag::new(
    "rows",
    "ROWS",
    Takes::OneOf(&["10", "18", "100"]),
    "How many rows of garbage to dig",
)
.picking_its_mode();

pub static MODE: Mode = Mode {
    name: "dig",
    title: TITLE,
    blurb: BLURB,
    help: "Modern rules: 10, 18 or 100 rows of garbage against the clock",
    flags: &[&ROWS, &DAS, &ARR, &DAS_CUT, &SOFT_DROP],
    remembered: &["rows"],
    ranking: Ranking::ShortestTime,
    setup: load_setup::<DigSetup>,
    keeps: Keeps::Progress,
    ..solo::MODE
};

/// The fewest ticks for each length.
type BestTimes = BTreeMap<u32, u32>;

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    best: BestTimes,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DigSetup {
    handling: ChosenHandling,
    pub rows: u32,
    #[serde(default, skip_serializing_if = "BestTimes::is_empty")]
    best: BestTimes,
}

impl Default for DigSetup {
    fn default() -> DigSetup {
        DigSetup { handling: ChosenHandling::default(), rows: LENGTHS[0], best: BestTimes::new() }
    }
}

impl DigSetup {
    pub fn start(&self, seed: u64) -> Result<Field<Dig>> {
        let rows = self.rows;
        ensure!(LENGTHS.contains(&rows), "rows is {rows}, and must be 10, 18 or 100");
        let mut holes = Random::new(!seed);
        let hole = holes.below(COLUMNS as usize);
        let best = self.best.get(&rows).copied();
        let mut dig = Dig { rows, unrisen: rows, hole, holes, best };
        let mut stack = Stack::default();
        dig.top_up(&mut stack);
        let position = Position::new(stack, Dealer::new(&[], seed));
        Ok(Field::new(dig, self.handling.checked()?, position))
    }

    fn length(&self, lang: Lang) -> String {
        LENGTH.fill(lang, &[&self.rows])
    }
}

impl Setup for DigSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.handling.take_flags(flags)?;
        self.rows = flags.value(&ROWS)?.unwrap_or(self.rows);
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, progress: &Value) -> Result<()> {
        self.handling.prepare(prefs);
        self.best = read_progress::<Progress>(progress)?.best;
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        vec![Choice::new(GARBAGE, self.length(lang), |setup: &mut Self, step| {
            setup.rows = cycle_among(setup.rows, step, &LENGTHS);
        })]
    }

    fn table(&self, lang: Lang) -> Option<String> {
        Some(self.length(lang))
    }
}

#[derive(Clone)]
pub(super) struct Dig {
    rows: u32,
    /// The rows that are still below the floor.
    unrisen: u32,
    /// The hole of the lowest row.
    hole: usize,
    holes: Random,
    best: Option<u32>,
}

impl Dig {
    fn rows_left(&self, stack: &Stack) -> u32 {
        self.unrisen + stack.rows_with_garbage()
    }

    /// Raises a new row for each that was cleared, so the stack never grows by it. Neighbouring
    /// rows have their holes in different columns.
    fn top_up(&mut self, stack: &mut Stack) {
        let columns = COLUMNS as usize;
        for _ in 0..self.unrisen.min(ROWS_AT_A_TIME - stack.rows_with_garbage()) {
            self.hole = (self.hole + 1 + self.holes.below(columns - 1)) % columns;
            stack.raise(self.hole);
            self.unrisen -= 1;
        }
    }
}

impl ModeRules for Dig {
    fn raise_garbage(&mut self, stack: &mut Stack, _: &Clear) -> bool {
        self.top_up(stack);
        true
    }

    fn is_won(&self, position: &Position) -> bool {
        self.rows_left(&position.stack) == 0
    }
}

impl Goal for Dig {
    const TITLE: Phrase = TITLE;
    const IS_RACE: bool = true;

    fn done(field: &Field<Self>) -> (u32, u32) {
        let dig = &field.rules;
        (dig.rows - dig.rows_left(&field.position.stack), dig.rows)
    }

    fn add_state(field: &Field<Self>, state: &mut Value) {
        state["rows"] = json!(field.rules.rows);
        state["garbage"] = json!(field.rules.rows_left(&field.position.stack));
    }

    fn progress(field: &Field<Self>, stored: &Value) -> Result<Option<Value>> {
        let mut progress: Progress = read_progress(stored)?;
        if Self::is_finished(field) {
            let best = progress.best.entry(field.rules.rows).or_insert(field.ticks);
            *best = field.ticks.min(*best);
        }
        Ok(Some(json!(progress)))
    }

    fn figures(field: &Field<Self>) -> Figures {
        let left = field.rules.rows_left(&field.position.stack);
        Figures::of_race(field, (ROWS_LEFT, left.to_string()), field.rules.best)
    }

    fn verdict(field: &Field<Self>) -> Verdict {
        let dug = (ROWS_DUG, Self::done(field).0);
        Verdict::of_race(dug, field.ticks, Self::is_finished(field), field.rules.best)
    }
}
