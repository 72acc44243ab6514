//! One small game of each kind. A toy's state is a hash of all that has happened, in its order.

use anyhow::Result;
use fangkuai_kit::{
    ARCADE_CONTROLS, Action, ArcadeGame, Binding, Button, Controls, Countdown, Game, Keeps, Mode,
    Pausing, Phrase, Random, Ranking, Rect, Screen, Seat, Sound, Status,
};
use fangkuai_online::protocol::Offer;
use fangkuai_online::{Inbox, LEAVE, Lineup, Match, RUN, RoomMode, RoomModes, button_seat, places};
use serde_json::{Value, json};

const TICKS: u32 = 600;
const TURNS: u32 = 20;

static CONTROLS: Controls =
    Controls { bindings: &[Binding::new(Button::UP, Phrase::same(""), &[])], ..ARCADE_CONTROLS };

const fn mode(name: &'static str) -> Mode {
    Mode {
        game: "toy",
        name,
        rules: 1,
        earlier: &[],
        title: Phrase::same(""),
        blurb: Phrase::same(""),
        help: "",
        controls: &CONTROLS,
        flags: &[],
        remembered: &[],
        ranking: Ranking::Unranked,
        keeps: Keeps::Rounds,
        countdown: Countdown::None,
        pausing: Pausing::Over,
        original_screen: false,
        setup: |_| anyhow::bail!("a toy is played in rooms only"),
    }
}

const TOY: RoomMode = RoomMode {
    mode: &mode("board"),
    stands_for: &[],
    seats: 2..=4,
    personal: &[],
    is_stored: false,
    seat_of: |action| button_seat(&CONTROLS, action),
    open: |setup, seed| Toy::open(Kind::Board, setup, seed),
};

pub static MODES: RoomModes = &[
    &TOY,
    &RoomMode { mode: &mode("fields"), open: |s, seed| Toy::open(Kind::Fields, s, seed), ..TOY },
    &RoomMode {
        mode: &mode("turns"),
        is_stored: true,
        open: |setup, seed| Toy::open(Kind::Turns, setup, seed),
        ..TOY
    },
];

pub fn offer(mode: &str) -> Offer {
    Offer { game: "toy".into(), mode: mode.into(), rules: 1, setup: "{}".into() }
}

pub fn press_at_random(_: &dyn Match, _: Seat, random: &mut Random) -> Vec<Action> {
    if random.below(12) == 0 { vec![Action::Press(Button::UP)] } else { Vec::new() }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Board,
    Fields,
    Turns,
}

#[derive(Clone, Default)]
struct Player {
    is_computer: bool,
    has_left: bool,
    presses: u32,
    ticks: u32,
    hash: u64,
    inbox: Inbox<u64>,
}

#[derive(Clone)]
struct Toy {
    kind: Kind,
    players: Vec<Player>,
    ticks: u32,
    turns: u32,
    hash: u64,
}

fn mix(hash: &mut u64, value: u64) {
    *hash = (*hash ^ value).wrapping_mul(0x0100_0000_01b3).rotate_left(9);
}

impl Toy {
    fn open(kind: Kind, setup: Value, seed: u64) -> Result<Box<dyn Match>> {
        let lineup: Lineup = serde_json::from_value(setup["lineup"].clone())?;
        let seats = lineup.seats.iter();
        let players = seats.map(|s| Player { is_computer: s.computer, ..Player::default() });
        Ok(Box::new(Toy { kind, players: players.collect(), ticks: 0, turns: 0, hash: seed }))
    }

    fn is_running(&self, seat: usize) -> bool {
        let player = &self.players[seat];
        self.kind == Kind::Fields && !player.is_computer && !player.has_left && player.ticks < TICKS
    }

    fn press(&mut self, seat: usize, sounds: &mut Vec<Sound>) {
        let count = self.players.len();
        match self.kind {
            Kind::Turns if self.turns as usize % count != seat => return,
            Kind::Turns => self.turns += 1,
            Kind::Board => mix(&mut self.hash, u64::from(self.ticks) << 8 | seat as u64),
            Kind::Fields => {
                let player = &mut self.players[seat];
                mix(&mut player.hash, player.ticks.into());
                let attack = player.hash;
                let target = &mut self.players[(seat + 1) % count];
                target.inbox.send(attack, target.ticks);
            }
        }
        self.players[seat].presses += 1;
        sounds.push(Sound::Combo(seat as u8));
    }

    fn run(&mut self, seat: usize, seen: i16) {
        if self.is_running(seat) {
            let player = &mut self.players[seat];
            while let Some(attack) = player.inbox.take(seen, player.ticks) {
                mix(&mut player.hash, attack ^ u64::from(player.ticks));
            }
            player.ticks += 1;
        }
    }
}

impl Game for Toy {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for &action in actions {
            if let Action::Press(button) = action {
                self.press(button.seat().0.into(), sounds);
            } else if let Some((seat, [ticks, seen])) = RUN.read(action) {
                for _ in 0..ticks {
                    self.run(seat.0.into(), seen);
                }
            } else if let Some((seat, [])) = LEAVE.read(action) {
                self.players[usize::from(seat.0)].has_left = true;
            }
        }
        self.ticks += 1;
    }

    fn status(&self) -> Status {
        let over = match self.kind {
            Kind::Board => self.ticks == TICKS,
            Kind::Fields => !(0..self.players.len()).any(|seat| self.is_running(seat)),
            Kind::Turns => self.turns >= TURNS || self.players.iter().any(|p| p.has_left),
        };
        Status { over, ..Status::default() }
    }

    fn state(&self) -> Value {
        let players = self.players.iter().map(|p| json!([p.presses, p.ticks, p.hash, p.has_left]));
        json!({ "hash": self.hash, "players": Vec::from_iter(players) })
    }

    fn draw(&self, _: &mut Screen) {}
}

impl ArcadeGame for Toy {
    fn draw_preview(&self, _: &mut Screen, _: Rect) {}

    fn demonstrate(&mut self) -> Vec<Action> {
        Vec::new()
    }

    fn computer_moves(&mut self) -> Vec<Action> {
        let moves = |&seat: &usize| self.players[seat].is_computer && self.ticks.is_multiple_of(25);
        let seats = (0..self.players.len()).filter(moves);
        seats.map(|seat| Action::Press(Button::UP.of(Seat(seat as u8)))).collect()
    }
}

impl Match for Toy {
    fn places(&self) -> Vec<usize> {
        places(&Vec::from_iter(self.players.iter().map(|p| (!p.has_left, p.presses))))
    }

    fn own_state(&self, seat: Seat) -> Value {
        let player = &self.players[usize::from(seat.0)];
        json!([self.hash, player.hash, player.ticks, player.presses])
    }

    fn attacks_on(&self, seat: Seat) -> Option<i16> {
        self.is_running(seat.0.into()).then(|| self.players[usize::from(seat.0)].inbox.sent())
    }
}
