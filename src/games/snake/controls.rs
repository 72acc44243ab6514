//! The keys, and the actions that steer a snake.

use super::cell::Direction;
use crate::kit::words::MOVE;
use crate::kit::{Action, Binding, Button, Controls, DecisionKind, Key, Seat, phrases};

phrases! {
    width 72, size 1, lines 1 {
        SLOWER = "Slower", "减速";
        FASTER = "Faster", "加速";
        pub AUTOPILOT = "Autopilot", "自动驾驶";
        pub GREEN = "Green", "绿蛇";
        pub CYAN = "Blue", "蓝蛇";
    }
}

/// Each player's buttons, in the order of [`Direction::ALL`].
const STEERING: [[Button; 4]; 2] = [
    [Button::UP, Button::LEFT, Button::DOWN, Button::RIGHT],
    [
        Button::UP.of(Seat::SECOND),
        Button::LEFT.of(Seat::SECOND),
        Button::DOWN.of(Seat::SECOND),
        Button::RIGHT.of(Seat::SECOND),
    ],
];

pub static SOLO: Controls = Controls {
    name: "snake",
    title: crate::games::snake::SNAKE,
    bindings: &[
        Binding::new(Button::UP, MOVE, &[Key::Up, Key::Char('w')]),
        Binding::new(Button::LEFT, MOVE, &[Key::Left, Key::Char('a')]),
        Binding::new(Button::DOWN, MOVE, &[Key::Down, Key::Char('s')]),
        Binding::new(Button::RIGHT, MOVE, &[Key::Right, Key::Char('d')]),
        Binding::new(crate::games::snake::buttons::SLOWER, SLOWER, &[Key::Char('[')]),
        Binding::new(crate::games::snake::buttons::FASTER, FASTER, &[Key::Char(']')]),
        Binding::new(crate::games::snake::buttons::PILOT, AUTOPILOT, &[Key::Tab]),
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

pub static VERSUS: Controls = Controls {
    name: "snake-versus",
    title: crate::games::snake::SNAKE_VERSUS,
    bindings: &[
        Binding::new(Button::UP, GREEN, &[Key::Up]),
        Binding::new(Button::LEFT, GREEN, &[Key::Left]),
        Binding::new(Button::DOWN, GREEN, &[Key::Down]),
        Binding::new(Button::RIGHT, GREEN, &[Key::Right]),
        Binding::new(Button::UP.of(Seat::SECOND), CYAN, &[Key::Char('w')]),
        Binding::new(Button::LEFT.of(Seat::SECOND), CYAN, &[Key::Char('a')]),
        Binding::new(Button::DOWN.of(Seat::SECOND), CYAN, &[Key::Char('s')]),
        Binding::new(Button::RIGHT.of(Seat::SECOND), CYAN, &[Key::Char('d')]),
        Binding::new(crate::games::snake::buttons::SLOWER, SLOWER, &[Key::Char('[')]),
        Binding::new(crate::games::snake::buttons::FASTER, FASTER, &[Key::Char(']')]),
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

/// The computer turns a seat's snake to one of [`Direction::ALL`].
const TURN: DecisionKind<1> = DecisionKind::new("turn");

/// What an action asks of a round of Snake.
#[derive(Clone, Copy)]
pub enum Order {
    /// A key of the first (0) or second (1) player.
    Key(usize, Direction),
    /// The computer's turn for a contestant.
    Computer(usize, Direction),
    Slower,
    Faster,
    Autopilot,
}

impl Order {
    pub fn of(action: Action) -> Option<Order> {
        match action {
            Action::Press(button) | Action::Held(button, _) => match button {
                crate::games::snake::buttons::SLOWER => Some(Order::Slower),
                crate::games::snake::buttons::FASTER => Some(Order::Faster),
                crate::games::snake::buttons::PILOT => Some(Order::Autopilot),
                _ => {
                    let nth = STEERING.as_flattened().iter().position(|&one| one == button)?;
                    Some(Order::Key(nth / 4, Direction::ALL[nth % 4]))
                }
            },
            _ => {
                let (seat, [way]) = TURN.read(action)?;
                Some(Order::Computer(seat.0.into(), *Direction::ALL.get(way as usize)?))
            }
        }
    }
}

/// A player's press of the key for a direction.
pub fn press(player: usize, direction: Direction) -> Action {
    Action::Press(STEERING[player][direction as usize])
}

/// The computer's turn for a contestant.
pub fn computer_turn(contestant: usize, direction: Direction) -> Action {
    TURN.by(Seat(contestant as u8), [direction as i16])
}

/// Replays of format 1 hold the contestant and the direction.
pub fn numbered_decision(contestant: u8, way: u32) -> Option<Action> {
    Some(TURN.by(Seat(contestant), [way.try_into().ok()?]))
}
