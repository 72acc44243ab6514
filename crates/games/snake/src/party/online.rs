//! The party in a room, for two to four. A computer takes over the snake of someone who leaves.

use std::sync::Arc;

use anyhow::Result;
use fangkuai_kit::{
    Action, ArcadeGame, Button, Choice, Flags, Game, Keeps, Lang, Mode, Phrase, Ranking, Rect,
    Screen, Seat, Setup, Sound, Status, load_setup, phrases,
};
use fangkuai_online::{LEAVE, Lineup, Match, RoomMode, button_seat, places};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::computer::Difficulty;
use super::ground::MOST_SNAKES;
use super::round::PartyRound;
use super::rules::Driver;
use super::setup::{self, PartySetup};
use crate::{controls, flags};

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Online", "联机";
    }
}

pub static MODE: Mode = Mode {
    name: "online",
    title: TITLE,
    help: "The party for two to four, in a room",
    controls: &controls::PARTY_OF_ONE,
    flags: &[
        &flags::DELAY,
        &setup::DIFFICULTY_FLAG,
        &setup::SIZE_FLAG,
        &setup::WRAP_FLAG,
        &setup::PORTALS_FLAG,
        &setup::BONUS_FLAG,
    ],
    remembered: &[],
    ranking: Ranking::Unranked,
    keeps: Keeps::Rounds,
    rules: 1,
    earlier: &[],
    setup: load_setup::<OnlineSetup>,
    ..setup::MODE
};

pub static ROOM_MODE: RoomMode = RoomMode {
    mode: &MODE,
    stands_for: &["party"],
    seats: 2..=MOST_SNAKES,
    personal: &[],
    is_stored: false,
    seat_of: |action| button_seat(&controls::PARTY_OF_ONE, action),
    open: |setup, seed| Ok(Box::new(OnlineSetup::deserialize(setup)?.start(seed)?)),
};

#[derive(Serialize, Deserialize)]
struct OnlineSetup {
    /// Its seats are not used.
    party: PartySetup,
    lineup: Lineup,
}

impl Default for OnlineSetup {
    fn default() -> OnlineSetup {
        OnlineSetup { party: PartySetup::default(), lineup: Lineup::against_computers(1) }
    }
}

impl OnlineSetup {
    fn start(&self, seed: u64) -> Result<OnlineParty> {
        self.lineup.check(&ROOM_MODE.seats)?;
        let seats = self.lineup.seats.iter();
        let drivers = seats.map(|s| if s.computer { Driver::Computer } else { Driver::Person });
        let mut round = self.party.start(&Vec::from_iter(drivers), seed);
        round.lineup = Some(Arc::new(self.lineup.clone()));
        Ok(OnlineParty { round, has_left: [false; MOST_SNAKES] })
    }
}

impl Setup for OnlineSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        self.party.take_flags(given)
    }

    /// The party's first choice is who plays, which is the room's business.
    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let choices = self.party.choices(lang).into_iter().skip(1);
        choices.map(|choice| choice.within(|setup: &mut Self| &mut setup.party)).collect()
    }
}

#[derive(Clone)]
struct OnlineParty {
    round: PartyRound,
    has_left: [bool; MOST_SNAKES],
}

impl Game for OnlineParty {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for (seat, []) in actions.iter().filter_map(|&action| LEAVE.read(action)) {
            let seat = usize::from(seat.0);
            if seat < self.round.party.players().len() {
                self.has_left[seat] = true;
                self.round.party.hand_to_computer(seat);
            }
        }
        self.round.play_tick(actions, sounds);
    }

    fn status(&self) -> Status {
        let party = &self.round.party;
        let is_deserted = party.players().iter().all(|player| player.driver == Driver::Computer);
        Status { score: 0, level: 1, over: party.is_over() || is_deserted, ranked: false }
    }

    fn state(&self) -> Value {
        let mut state = self.round.fields();
        state["places"] = json!(self.status().over.then(|| self.places()));
        state
    }

    fn draw(&self, screen: &mut Screen) {
        self.round.draw(screen);
    }
}

impl ArcadeGame for OnlineParty {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        self.round.draw_preview(screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        let round = &self.round;
        let own = (0..round.party.players().len()).find(|&seat| round.is_person(seat));
        let way = own.and_then(|seat| round.turn(seat, Driver::Person, Difficulty::Hard));
        Vec::from_iter(way.map(|way| controls::press(0, way)))
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        self.round.computer_moves()
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        self.round.pad()
    }
}

impl Match for OnlineParty {
    /// A snake takes no notice of a key that comes up.
    fn intent(&self, seat: Seat, action: Action) -> Option<Action> {
        let Action::Press(button) = action else { return None };
        Some(Action::Press(button.of(seat)))
    }

    fn places(&self) -> Vec<usize> {
        let players = self.round.party.players().iter().zip(self.has_left);
        places(&Vec::from_iter(players.map(|(player, has_left)| (!has_left, player.score))))
    }

    fn own_state(&self, seat: Seat) -> Value {
        let body = self.round.party.players()[usize::from(seat.0)].body;
        json!({ "head": body.map(|body| [body.head.column, body.head.row]) })
    }

    fn foresees_computers(&self) -> bool {
        true
    }
}
