//! Sprint: 40 lines against the clock, and against the player's best.

use anyhow::Result;
use fangkuai_bgi::Color;
use fangkuai_kit::{
    ArcadeGame, Flags, Keeps, LINE, Lang, Mode, Pen, Phrase, Prefs, Ranking, Rect, Screen, Setup,
    clock, load_setup, phrases, read_progress,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rules::field::{Field, ModeRules};
use super::rules::position::Position;
use super::rules::score::LAP;
use super::settings::{ChosenHandling, LevelOne};
use super::solo::{self, Goal};
use super::view::news::{Headline, Verdict, lead};
use super::view::panels::{self, Figures};

const LINES: u32 = 40;
const SPLITS: usize = (LINES / LAP) as usize;

/// The ticks in which a sprint reached 10, 20, 30 and 40 lines.
type Splits = [u32; SPLITS];

phrases! {
    width 76, size 1, lines 1 {
        TITLE = "Sprint", "竞速";
        SPLIT = "{} lines", "{} 行";
    }
    width 160, size 1, lines 1 {
        LINES_LEFT = "Lines left", "剩余行数";
    }
    width 360, size 1, lines 3 {
        BLURB = "Clear 40 lines as fast as you can. Every 10 lines you see how you stand against your best.",
            "以最快速度消除 40 行。每消 10 行，都会与你的最佳成绩比较。";
    }
}

pub static MODE: Mode = Mode {
    name: "sprint",
    title: TITLE,
    blurb: BLURB,
    help: "Modern rules: 40 lines against the clock",
    ranking: Ranking::ShortestTime,
    setup: load_setup::<SprintSetup>,
    keeps: Keeps::Progress,
    ..solo::MODE
};

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    best: Option<Splits>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SprintSetup {
    handling: ChosenHandling,
    level: LevelOne,
    /// The sprint to beat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    best: Option<Splits>,
}

impl SprintSetup {
    pub fn start(&self, seed: u64) -> Result<Field<Sprint>> {
        let sprint = Sprint { splits: Vec::new(), best: self.best };
        Ok(Field::new(sprint, self.handling.checked()?, Position::empty(seed)))
    }
}

impl Setup for SprintSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.handling.take_flags(flags)?;
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, progress: &Value) -> Result<()> {
        self.handling.prepare(prefs);
        self.best = read_progress::<Progress>(progress)?.best;
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct Sprint {
    /// The splits so far.
    splits: Vec<u32>,
    /// The splits to beat.
    best: Option<Splits>,
}

impl Sprint {
    /// By how many ticks a split is behind the best sprint's. Ahead is negative.
    pub fn behind(&self, split: usize) -> Option<i64> {
        Some(i64::from(*self.splits.get(split)?) - i64::from(self.best?[split]))
    }

    fn best_time(&self) -> Option<u32> {
        self.best.map(|[.., ticks]| ticks)
    }
}

impl ModeRules for Sprint {
    fn note_lock(&mut self, position: &Position, tick: u32) {
        if (position.tally.lines / LAP) as usize > self.splits.len() {
            self.splits.push(tick);
        }
    }

    fn is_won(&self, position: &Position) -> bool {
        position.tally.lines >= LINES
    }
}

impl Goal for Sprint {
    const TITLE: Phrase = TITLE;
    const IS_RACE: bool = true;

    fn done(field: &Field<Self>) -> (u32, u32) {
        (field.lines(), LINES)
    }

    fn add_state(field: &Field<Self>, state: &mut Value) {
        state["splits"] = json!(field.rules.splits);
    }

    fn progress(field: &Field<Self>, stored: &Value) -> Result<Option<Value>> {
        let this_run = Splits::try_from(&field.rules.splits[..]).ok();
        let runs = [read_progress::<Progress>(stored)?.best, this_run];
        let best = runs.into_iter().flatten().min_by_key(|&[.., time]| time);
        Ok(Some(json!(Progress { best })))
    }

    fn figures(field: &Field<Self>) -> Figures {
        let left = (LINES_LEFT, LINES.saturating_sub(field.lines()).to_string());
        Figures::of_race(field, left, field.rules.best_time())
    }

    fn lap_headline(field: &Field<Self>, _: Lang) -> Option<Headline> {
        let sprint = &field.rules;
        let ticks = *sprint.splits.last()?;
        match sprint.behind(sprint.splits.len() - 1) {
            Some(behind) => Some(Headline::Behind(behind)),
            None => Some(Headline::Text(clock(ticks, true))),
        }
    }

    /// Until a split is reached, the best sprint's stands in its place in grey.
    fn draw_record(field: &Field<Self>, screen: &mut Screen, mut room: Rect) {
        let sprint = &field.rules;
        let height = room.h / SPLITS as i32;
        for index in 0..SPLITS {
            let mut room = room.take_top(height);
            let label = SPLIT.fill(screen.lang, &[&((index as u32 + 1) * LAP)]);
            screen.text(room.take_top(LINE), Pen::WHITE, label);
            screen.fill(Rect { h: 2 * LINE, ..room }, Color::Black);
            let (color, ticks) = match sprint.splits.get(index) {
                Some(&ticks) => (Color::Yellow, Some(ticks)),
                None => (Color::LightGray, sprint.best.map(|best| best[index])),
            };
            let lead = sprint.behind(index).map(lead);
            let line = room.take_top(if lead.is_some() { LINE } else { 2 * LINE });
            screen.text(line, Pen::new(color).centred(), panels::time_or_dashes(ticks));
            if let Some((color, text)) = lead {
                screen.text(room.take_top(LINE), Pen::new(color).centred(), text);
            }
        }
    }

    fn verdict(field: &Field<Self>) -> Verdict {
        let best = field.rules.best_time();
        Verdict::of_race(
            (panels::LINES, field.lines()),
            field.ticks,
            Self::is_finished(field),
            best,
        )
    }
}
