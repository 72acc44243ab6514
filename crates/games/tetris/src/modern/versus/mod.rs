//! Versus: a match against the computer, another person or an outside bot.

mod computer;
pub(super) mod contest;
mod garbage;
pub(super) mod layout;
pub mod online;
pub(super) mod round;
pub(super) mod side;
mod view;

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use contest::{Contest, Stage};
use fangkuai_kit::{
    Action, ArcadeGame, Asker, Button, Choice, Controls, Flag, Flags, Game, Lang, Mode, Phrase,
    Prefs, Ranking, Rect, Screen, Seat, Setup, Sound, Status, Study, StudyCounts, Takes, cycle,
    load_setup, phrases, words,
};
use round::{Opponent, Versus};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::controls::{PAD, TWO_PLAYERS};
use super::rules::handling::{Handling, check_range};
use super::settings::{ARR, ChosenHandling, DAS, DAS_CUT, SECOND_PLAYER, SOFT_DROP};
use super::view::panels::pieces_a_second;
use super::{demo, practice, solo, state};
use crate::bot;

const LEVELS: RangeInclusive<u32> = 1..=bot::LEVELS.len() as u32;

phrases! {
    width 76, size 1, lines 1 {
        TITLE = "Versus", "对战";
        OPPONENT_LABEL = "Opponent", "对手";
        SPEED = "Speed", "速度";
    }
    width 240, size 1, lines 1 {
        PERSON = "A second player", "第二位玩家";
        PACE = "{} pieces a second", "每秒 {} 块";
        LEVEL_AND_PACE = "{}: {} pieces a second", "{} 级：每秒 {} 块";
    }
    width 360, size 1, lines 3 {
        BLURB = "Clear two or more lines at once to send garbage to the other side, until it tops out. First to three games wins.",
            "一次消除两行或更多，就能给对手送去垃圾行，直到对方堆满。先赢三局者获胜。";
    }
}

static LEVEL: Flag = Flag::new(
    "level",
    "LEVEL",
    Takes::Number(LEVELS),
    "The computer's strength and speed in versus",
)
.picking_its_mode();
static PLAYERS: Flag = Flag::new(
    "players",
    "PEOPLE",
    Takes::Number(1..=2),
    "1 plays versus against the computer, and 2 against each other on one keyboard",
)
.picking_its_mode();
/// The command line starts the command. The mode learns only that there is one.
static OPPONENT: Flag = Flag::new(
    "opponent",
    "COMMAND",
    Takes::Text,
    "Play versus against the bot that this command starts, which speaks the Tetris Bot Protocol",
)
.picking_its_mode()
.naming_the_round();

pub static MODE: Mode =
    Mode { rules: 2, earlier: &[&RULES_1], setup: load_setup::<VersusSetup<2>>, ..FIRST_RULES };
static RULES_1: Mode = FIRST_RULES;

const FIRST_RULES: Mode = Mode {
    name: "versus",
    title: TITLE,
    blurb: BLURB,
    help: "Modern rules: first to three games, against the computer or a second player",
    flags: &[&LEVEL, &PLAYERS, &OPPONENT, &DAS, &ARR, &DAS_CUT, &SOFT_DROP],
    remembered: &["players", "level"],
    ranking: Ranking::Unranked,
    setup: load_setup::<VersusSetup<1>>,
    ..solo::MODE
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VersusSetup<const RULES: u32> {
    handling: ChosenHandling,
    second_handling: Handling,
    pub players: u32,
    pub level: u8,
    /// Whether the computer's seat is an outside bot's.
    pub outside_bot: bool,
    /// Whether this run was given such a bot, which a stored setup cannot bring along.
    #[serde(skip)]
    has_command: bool,
}

impl<const RULES: u32> Default for VersusSetup<RULES> {
    fn default() -> Self {
        VersusSetup {
            handling: ChosenHandling::default(),
            second_handling: Handling::DEFAULT,
            players: 1,
            level: 1,
            outside_bot: false,
            has_command: false,
        }
    }
}

impl<const RULES: u32> VersusSetup<RULES> {
    pub fn start(&self, seed: u64) -> Result<Versus> {
        check_range("players", self.players, 1..=2)?;
        check_range("level", self.level.into(), LEVELS)?;
        let handling = [self.handling.checked()?, self.second_handling.checked()?];
        let mut contest = Contest::new(handling, seed);
        contest.attacks_cross = RULES == 1;
        Ok(Versus::new(contest, self.opponent(), self.level, seed))
    }

    fn opponent(&self) -> Opponent {
        if self.outside_bot {
            Opponent::Outside
        } else if self.players == 1 {
            Opponent::Computer
        } else {
            Opponent::Person
        }
    }

    fn switch_opponent(&mut self, _step: i32) {
        self.players = if self.players == 1 { 2 } else { 1 };
    }

    fn change_level(&mut self, step: i32) {
        let index = cycle(usize::from(self.level) - 1, step, bot::LEVELS.len());
        self.level = index as u8 + 1;
    }
}

impl<const RULES: u32> Setup for VersusSetup<RULES> {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.handling.take_flags(flags)?;
        let level: Option<u8> = flags.value(&LEVEL)?;
        let players = flags.value(&PLAYERS)?;
        self.has_command = flags.has(&OPPONENT);
        let wants_computer = level.is_some() || self.has_command;
        ensure!(
            !wants_computer || players != Some(2),
            "--players 2 takes no --level or --opponent"
        );
        self.outside_bot = self.has_command;
        if let Some(players) = players {
            self.players = players;
        } else if wants_computer {
            self.players = 1;
        }
        if let Some(level) = level {
            check_range("--level", u32::from(level), LEVELS)?;
            self.level = level;
        } else if self.has_command {
            // An outside bot plays at the fastest pace unless told otherwise.
            self.level = *LEVELS.end() as u8;
        }
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, _: &Value) -> Result<()> {
        self.handling.prepare(prefs);
        self.outside_bot = self.has_command;
        self.second_handling = SECOND_PLAYER.read(prefs);
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let pace = pieces_a_second(1, bot::LEVELS[usize::from(self.level) - 1].ticks_a_piece);
        let opponent = |name: &str| Choice::new(OPPONENT_LABEL, name, Self::switch_opponent);
        match self.opponent() {
            Opponent::Person => vec![opponent(PERSON.get(lang))],
            Opponent::Outside => {
                vec![Choice::new(SPEED, PACE.fill(lang, &[&pace]), Self::change_level)]
            }
            Opponent::Computer => {
                let level = LEVEL_AND_PACE.fill(lang, &[&self.level, &pace]);
                vec![
                    opponent(view::COMPUTER.get(lang)),
                    Choice::new(words::LEVEL, level, Self::change_level),
                ]
            }
        }
    }

    fn people(&self) -> usize {
        if self.opponent() == Opponent::Person { 2 } else { 1 }
    }

    fn controls(&self) -> Option<&'static Controls> {
        (self.opponent() == Opponent::Person).then_some(&TWO_PLAYERS)
    }
}

impl Game for Versus {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play(actions, sounds);
    }

    fn status(&self) -> Status {
        let score = self.contest.wins[0].into();
        let over = self.contest.winner().is_some();
        Status { score, level: self.level.into(), over, ranked: false }
    }

    /// The first side's state is at the top level, as in the modes for one player.
    fn state(&self) -> Value {
        let contest = &self.contest;
        let [mut state, second] = [0, 1].map(|side| {
            let mut state = state::of(&contest.fields[side].position);
            state["waiting"] = json!(contest.fields[side].rules.waiting());
            state["attack"] = json!(contest.totals(side).attack);
            state
        });
        state["opponent"] = second;
        state["against"] = json!(self.opponent);
        state["wins"] = json!(contest.wins);
        state["winner"] = json!(contest.winner().map(|side| side + 1));
        state["forfeit"] = json!(contest.forfeit);
        state["between_games"] =
            json!(!matches!(contest.stage, Stage::Playing | Stage::Over { .. }));
        state
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }
}

impl ArcadeGame for Versus {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    /// The second side is slower, or both would play the same game.
    fn demonstrate(&mut self) -> Vec<Action> {
        let [first, second] = &self.contest.fields;
        let mut keys = demo::keys(first, Seat::FIRST);
        if !second.ticks.is_multiple_of(5) {
            keys.extend(demo::keys(second, Seat::SECOND));
        }
        keys
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        self.computer_keys()
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(if self.contest.winner().is_some() { Vec::new() } else { PAD.to_vec() })
    }

    fn asker(&mut self) -> Option<&mut dyn Asker> {
        Some(self)
    }

    fn study(&self) -> Option<&dyn Study> {
        Some(self)
    }
}

impl Study for Versus {
    fn counts(&self) -> StudyCounts {
        let totals = self.contest.totals(0);
        StudyCounts { steps: totals.pieces, faults: totals.faults }
    }

    fn practice(&self) -> Option<(&'static Mode, Value)> {
        practice::going_on_from(&self.contest.fields[0].position)
    }
}
