//! Versus in a room: two to eight fields, of which the last one standing wins.

mod battle;
mod view;

use anyhow::Result;
use battle::{Battle, TARGET};
use fangkuai_kit::{
    Action, ArcadeGame, Asker, Binding, Button, Choice, Controls, Flags, Game, Key, Lang, Mode,
    Phrase, Prefs, Ranking, Rect, Screen, Seat, Setup, Sound, Status, cycle, load_setup, phrases,
};
use fangkuai_online::{Lineup, Match, RoomMode, button_seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{LEVEL, LEVEL_AND_PACE, LEVELS};
use crate::bot;
use crate::modern::controls::{ONE_PLAYER, PAD};
use crate::modern::rules::handling::check_range;
use crate::modern::settings::{ARR, ChosenHandling, DAS, DAS_CUT, SOFT_DROP};
use crate::modern::view::panels::pieces_a_second;
use crate::modern::{demo, solo, state};

phrases! {
    width 96, size 1, lines 1 {
        TITLE = "Online", "联机";
        TARGET_LABEL = "Target", "目标";
        COMPUTERS = "Their level", "电脑水平";
    }
    width 360, size 1, lines 3 {
        BLURB = "Clear two or more lines at once to send garbage to your target. The last one standing wins.",
            "一次消除两行或更多，就能给目标送去垃圾行。坚持到最后的获胜。";
    }
}

const fn playing(index: usize) -> Binding {
    let binding = &ONE_PLAYER.bindings[index];
    Binding::new(binding.button, binding.label, binding.keys)
}

static CONTROLS: Controls = Controls {
    bindings: &[
        playing(0),
        playing(1),
        playing(2),
        playing(3),
        playing(4),
        playing(5),
        playing(6),
        playing(7),
        Binding::new(TARGET, TARGET_LABEL, &[Key::Tab]),
    ],
    quick_restart: false,
    ..ONE_PLAYER
};

pub static MODE: Mode = Mode {
    name: "online",
    title: TITLE,
    blurb: BLURB,
    help: "Versus for two to eight, in a room",
    controls: &CONTROLS,
    flags: &[&LEVEL, &DAS, &ARR, &DAS_CUT, &SOFT_DROP],
    ranking: Ranking::Unranked,
    setup: load_setup::<OnlineSetup>,
    ..solo::MODE
};

pub static ROOM_MODE: RoomMode = RoomMode {
    mode: &MODE,
    stands_for: &["versus"],
    seats: 2..=8,
    personal: &["handling"],
    is_stored: false,
    seat_of: |action| button_seat(&CONTROLS, action),
    open: |setup, seed| Ok(Box::new(OnlineSetup::deserialize(setup)?.start(seed)?)),
};

#[derive(Serialize, Deserialize)]
struct OnlineSetup {
    /// The rules read each player's own copy of this, from the lineup.
    handling: ChosenHandling,
    /// The computers'.
    level: u8,
    lineup: Lineup,
}

impl Default for OnlineSetup {
    fn default() -> OnlineSetup {
        let lineup = Lineup::against_computers(1);
        OnlineSetup { handling: ChosenHandling::default(), level: 1, lineup }
    }
}

impl OnlineSetup {
    fn start(&self, seed: u64) -> Result<Battle> {
        check_range("level", self.level.into(), LEVELS)?;
        self.lineup.check(&ROOM_MODE.seats)?;
        Ok(Battle::new(&self.lineup, self.level, seed))
    }
}

impl Setup for OnlineSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.handling.take_flags(flags)?;
        self.level = flags.value(&LEVEL)?.unwrap_or(self.level);
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, _: &Value) -> Result<()> {
        self.handling.prepare(prefs);
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let index = usize::from(self.level).clamp(1, bot::LEVELS.len()) - 1;
        let pace = pieces_a_second(1, bot::LEVELS[index].ticks_a_piece);
        let level = LEVEL_AND_PACE.fill(lang, &[&self.level, &pace]);
        vec![Choice::new(COMPUTERS, level, move |setup: &mut Self, step| {
            setup.level = cycle(index, step, bot::LEVELS.len()) as u8 + 1;
        })]
    }
}

impl Game for Battle {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play(actions, sounds);
    }

    fn status(&self) -> Status {
        Status { score: 0, level: self.level.into(), over: self.is_over, ranked: false }
    }

    fn state(&self) -> Value {
        let fields = Vec::from_iter((0..self.sides.len()).map(|seat| {
            let mut state = self.own_state(Seat(seat as u8));
            state["target"] = json!(self.target_of(seat));
            state["out"] = json!(!self.sides[seat].is_standing());
            state
        }));
        json!({ "fields": fields, "places": self.is_over.then(|| self.places()) })
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }
}

impl ArcadeGame for Battle {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        demo::keys(&self.sides[self.lineup.shown_seat()].field, Seat::FIRST)
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        self.computer_keys()
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        let mut pad = PAD.to_vec();
        if self.sides.len() > 2 {
            pad.push((TARGET, TARGET_LABEL));
        }
        Some(pad)
    }

    fn asker(&mut self) -> Option<&mut dyn Asker> {
        Some(self)
    }
}

impl Match for Battle {
    fn places(&self) -> Vec<usize> {
        self.standings()
    }

    fn own_state(&self, seat: Seat) -> Value {
        let field = &self.sides[usize::from(seat.0)].field;
        let mut state = state::of(&field.position);
        state["waiting"] = json!(field.rules.waiting());
        state["attack"] = json!(field.rules.attack);
        state
    }

    fn attacks_on(&self, seat: Seat) -> Option<i16> {
        let side = self.sides.get(usize::from(seat.0))?;
        side.is_standing().then(|| side.inbox.sent())
    }
}
