//! A game in a room: each player acts for one side, and draws and take-backs need both.

mod duel;
mod view;

use anyhow::{Result, ensure};
use fangkuai_gomoku_engine::LEVELS;
use fangkuai_kit::{
    Action, ArcadeGame, Asker, Binding, Button, Choice, Controls, Editor, Flags, Frame, Game,
    Keeps, Key, Lang, Mode, Mouse, Phrase, Ranking, Rect, Request, Screen, Seat, Setup, Sound,
    Status, load_setup, phrases, words,
};
use fangkuai_online::{Lineup, Match, RoomMode, button_seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::duel::{AIM, DRAW, Duel, MOVE, RESIGN};
use crate::board::position_state;
use crate::controls::{IN_PLAY, OPTIONS, PLACE, UNDO, label};
use crate::demo::Demo;
use crate::opening::{Opening, Player};
use crate::setup::GomokuSetup;
use crate::{flags, modes};

phrases! {
    width 96, size 1, lines 1 {
        TITLE = "Online", "联机";
        TAKE_BACK = "Take back", "悔棋";
        OFFER_DRAW = "Draw", "和棋";
        GIVE_UP = "Resign", "认输";
        COMPUTER = "Computer", "电脑水平";
    }
}

/// They share the table of the game at home, so they follow the keys that the player has chosen.
static CONTROLS: Controls = Controls {
    bindings: &[
        Binding::new(Button::UP, words::MOVE, &[Key::Up]),
        Binding::new(Button::LEFT, words::MOVE, &[Key::Left]),
        Binding::new(Button::DOWN, words::MOVE, &[Key::Down]),
        Binding::new(Button::RIGHT, words::MOVE, &[Key::Right]),
        Binding::new(PLACE, label::PLACE, &[Key::Enter, Key::Space]),
        Binding::new(UNDO, TAKE_BACK, &[Key::Char('u'), Key::Backspace]),
        Binding::new(DRAW, OFFER_DRAW, &[Key::Char('h')]),
        Binding::new(RESIGN, GIVE_UP, &[Key::Char('e')]),
        Binding::new(OPTIONS[0], label::SWAP2, &[Key::Char('1')]),
        Binding::new(OPTIONS[1], label::SWAP2, &[Key::Char('2')]),
        Binding::new(OPTIONS[2], label::SWAP2, &[Key::Char('3')]),
    ],
    ..IN_PLAY
};

pub static MODE: Mode = Mode {
    name: "online",
    rules: 1,
    earlier: &[],
    title: TITLE,
    help: "a game for two, in a room",
    controls: &CONTROLS,
    flags: &[&flags::LEVEL, &flags::RULE, &flags::OPENING, &flags::CLOCK],
    remembered: &[],
    ranking: Ranking::Unranked,
    keeps: Keeps::Rounds,
    setup: load_setup::<OnlineSetup>,
    ..modes::CLASSIC
};

pub static ROOM_MODE: RoomMode = RoomMode {
    mode: &MODE,
    stands_for: &["classic", "club"],
    seats: 2..=2,
    personal: &[],
    is_stored: true,
    seat_of: |action| match MOVE.read(action).or(AIM.read(action)) {
        Some((seat, _)) => Some(seat),
        None => button_seat(&CONTROLS, action),
    },
    open: |setup, seed| Ok(Box::new(OnlineSetup::deserialize(setup)?.start(seed)?)),
};

#[derive(Serialize, Deserialize)]
struct OnlineSetup {
    /// Only its level, rule, opening and clock are used.
    game: GomokuSetup,
    lineup: Lineup,
}

impl Default for OnlineSetup {
    fn default() -> OnlineSetup {
        OnlineSetup { game: GomokuSetup::default(), lineup: Lineup::against_computers(1) }
    }
}

impl OnlineSetup {
    fn start(&self, seed: u64) -> Result<Duel> {
        ensure!(LEVELS.contains(&self.game.level), "there is no level {}", self.game.level);
        self.lineup.check(&ROOM_MODE.seats)?;
        Duel::new(&self.game, &self.lineup, seed)
    }
}

impl Setup for OnlineSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        flags::take(&mut self.game, given)
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let mut level = modes::level_choice(&self.game, lang);
        level.row.label = COMPUTER;
        let choices = [
            modes::rule_choice(&self.game, lang),
            modes::opening_choice(&self.game, lang),
            modes::clock_choice(&self.game, lang),
            level,
        ];
        choices.map(|choice| choice.within(|setup: &mut Self| &mut setup.game)).into()
    }
}

impl Game for Duel {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play(actions, sounds);
    }

    fn status(&self) -> Status {
        Status { score: 0, level: 1, over: self.outcome().is_some(), ranked: false }
    }

    fn state(&self) -> Value {
        let rules = &self.rules;
        let mut state = position_state(&rules.board.diagram(), self.outcome(), rules.cursor);
        if let Some(fields) = state.as_object_mut() {
            fields.remove("cursor");
        }
        state["rule"] = json!(rules.board.rule());
        if rules.turns.opening() == Opening::Swap2 {
            let (player, task) = (rules.player_to_act() as u8, rules.task().name());
            let colours = Player::BOTH.map(|player| rules.turns.colour(player));
            state["swap2"] = json!({ "player": player, "task": task, "colours": colours });
        }
        if let Some(clocks) = &rules.clocks {
            state["clocks"] = json!(Player::BOTH.map(|player| clocks.left(player)));
        }
        state["offer"] =
            json!(self.offer.map(|(by, wish)| json!({ "seat": by as u8, "of": wish })));
        state["ending"] = json!(self.ending.map(|(_, ending)| ending));
        state["places"] = json!(self.outcome().map(|_| self.places()));
        state
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }
}

impl ArcadeGame for Duel {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        view::draw_preview(self, screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        if self.viewer() != Some(self.rules.player_to_act()) || self.age < 30 {
            return Vec::new();
        }
        if self.rules.is_choosing() {
            return vec![Action::Press(OPTIONS[(self.seed % 2) as usize])];
        }
        let point = Demo::new(self.seed ^ self.rules.changes).choose(&self.rules.board);
        Vec::from_iter(point.map(|(x, y)| Action::Point(x, y)))
    }

    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        Some(view::pad(self))
    }

    fn asker(&mut self) -> Option<&mut dyn Asker> {
        Some(self)
    }

    fn editor(&mut self) -> Option<&mut dyn Editor> {
        Some(self)
    }
}

impl Editor for Duel {
    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32, frame: Frame) -> Vec<Action> {
        Vec::from_iter(view::click(self, (x, y), frame).filter(|_| mouse == Mouse::Press))
    }

    /// A first tap aims, and a second one on the same point plays.
    fn tap(&mut self, x: i32, y: i32, frame: Frame) -> Option<Vec<Action>> {
        let point @ (x, y) = view::grid(self, frame).point_at((x, y))?;
        let hand = &self.hands[self.viewer()? as usize];
        if hand.has_aimed && hand.cursor == point {
            return Some(vec![Action::Point(x, y)]);
        }
        Some(vec![AIM.by(Seat::FIRST, [x.into(), y.into()])])
    }

    fn requests(&mut self, _: Button) -> Vec<Request> {
        Vec::new()
    }
}

impl Match for Duel {
    /// A stone goes where its player saw the cursor, wherever the server's ticks leave that.
    fn intent(&self, seat: Seat, action: Action) -> Option<Action> {
        let (x, y) = match action {
            Action::Press(PLACE) => self.hands.get(usize::from(seat.0))?.cursor,
            Action::Point(x, y) => (x, y),
            Action::Press(button) => return Some(Action::Press(button.of(seat))),
            Action::Release(button) => return Some(Action::Release(button.of(seat))),
            _ => return AIM.read(action).map(|(_, point)| AIM.by(seat, point)),
        };
        let is_own_turn = self.rules.player_to_act() as u8 == seat.0;
        Some(if is_own_turn { MOVE } else { AIM }.by(seat, [x.into(), y.into()]))
    }

    fn places(&self) -> Vec<usize> {
        let loser = self.winner().map(Player::other);
        Player::BOTH.map(|player| if loser == Some(player) { 2 } else { 1 }).into()
    }

    fn own_state(&self, seat: Seat) -> Value {
        json!({ "cursor": self.hands[usize::from(seat.0)].cursor })
    }
}
