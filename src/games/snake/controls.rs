//! The keys, and the actions that steer a snake.

use super::cell::Direction;
use crate::kit::words::MOVE;
use crate::kit::{Action, Binding, Button, Controls, Key, phrases};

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
    [Button::Up, Button::Left, Button::Down, Button::Right],
    [Button::Up2, Button::Left2, Button::Down2, Button::Right2],
];

pub static SOLO: Controls = Controls {
    name: "snake",
    title: crate::games::SNAKE,
    bindings: &[
        Binding::new(Button::Up, MOVE, &[Key::Up, Key::Char('w')]),
        Binding::new(Button::Left, MOVE, &[Key::Left, Key::Char('a')]),
        Binding::new(Button::Down, MOVE, &[Key::Down, Key::Char('s')]),
        Binding::new(Button::Right, MOVE, &[Key::Right, Key::Char('d')]),
        Binding::new(Button::Slower, SLOWER, &[Key::Char('[')]),
        Binding::new(Button::Faster, FASTER, &[Key::Char(']')]),
        Binding::new(Button::Pilot, AUTOPILOT, &[Key::Tab]),
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

pub static VERSUS: Controls = Controls {
    name: "snake-versus",
    title: crate::games::SNAKE_VERSUS,
    bindings: &[
        Binding::new(Button::Up, GREEN, &[Key::Up]),
        Binding::new(Button::Left, GREEN, &[Key::Left]),
        Binding::new(Button::Down, GREEN, &[Key::Down]),
        Binding::new(Button::Right, GREEN, &[Key::Right]),
        Binding::new(Button::Up2, CYAN, &[Key::Char('w')]),
        Binding::new(Button::Left2, CYAN, &[Key::Char('a')]),
        Binding::new(Button::Down2, CYAN, &[Key::Char('s')]),
        Binding::new(Button::Right2, CYAN, &[Key::Char('d')]),
        Binding::new(Button::Slower, SLOWER, &[Key::Char('[')]),
        Binding::new(Button::Faster, FASTER, &[Key::Char(']')]),
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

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
                Button::Slower => Some(Order::Slower),
                Button::Faster => Some(Order::Faster),
                Button::Pilot => Some(Order::Autopilot),
                _ => {
                    let nth = STEERING.as_flattened().iter().position(|&one| one == button)?;
                    Some(Order::Key(nth / 4, Direction::ALL[nth % 4]))
                }
            },
            Action::Computer(contestant, way) => {
                Some(Order::Computer(contestant.into(), *Direction::ALL.get(way as usize)?))
            }
            _ => None,
        }
    }
}

/// A player's press of the key for a direction.
pub fn press(player: usize, direction: Direction) -> Action {
    Action::Press(STEERING[player][direction as usize])
}

/// The computer's turn for a contestant.
pub fn computer_turn(contestant: usize, direction: Direction) -> Action {
    Action::Computer(contestant as u8, direction as u32)
}
