//! The keys, and the actions that steer a snake.

use fangkuai_kit::words::MOVE;
use fangkuai_kit::{Action, Binding, Button, Controls, DecisionKind, Key, Seat, phrases};

use super::cell::Direction;

phrases! {
    width 128, size 1, lines 1 {
        pub SNAKE = "Snake", "贪吃蛇";
        SNAKE_VERSUS = "Snake versus", "贪吃蛇对战";
        SNAKE_PARTY = "Snake party", "贪吃蛇派对";
    }
    width 72, size 1, lines 1 {
        pub SLOW_DOWN = "Slower", "减速";
        pub SPEED_UP = "Faster", "加速";
        pub AUTOPILOT = "Autopilot", "自动驾驶";
        pub GREEN = "Green", "绿蛇";
        pub BLUE = "Blue", "蓝蛇";
        pub PINK = "Pink", "粉蛇";
        pub YELLOW = "Yellow", "黄蛇";
        pub TAKE_OVER = "Take over", "自己驾驶";
    }
}

pub const SLOWER: Button = Button::new("slower");
pub const FASTER: Button = Button::new("faster");
pub const PILOT: Button = Button::new("pilot");
/// In the order of [`Direction::ALL`].
const STEERING: [Button; 4] = [Button::UP, Button::LEFT, Button::DOWN, Button::RIGHT];

const SLOWER_KEY: Binding = Binding::new(SLOWER, SLOW_DOWN, &[Key::Char('[')]);
const FASTER_KEY: Binding = Binding::new(FASTER, SPEED_UP, &[Key::Char(']')]);

pub static SOLO: Controls = Controls {
    name: "snake",
    title: SNAKE,
    bindings: &[
        Binding::new(Button::UP, MOVE, &[Key::Up, Key::Char('w')]),
        Binding::new(Button::LEFT, MOVE, &[Key::Left, Key::Char('a')]),
        Binding::new(Button::DOWN, MOVE, &[Key::Down, Key::Char('s')]),
        Binding::new(Button::RIGHT, MOVE, &[Key::Right, Key::Char('d')]),
        SLOWER_KEY,
        FASTER_KEY,
        Binding::new(PILOT, AUTOPILOT, &[Key::Tab]),
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

pub static VERSUS: Controls = Controls {
    name: "snake-versus",
    title: SNAKE_VERSUS,
    bindings: &[
        Binding::new(Button::UP, GREEN, &[Key::Up]),
        Binding::new(Button::LEFT, GREEN, &[Key::Left]),
        Binding::new(Button::DOWN, GREEN, &[Key::Down]),
        Binding::new(Button::RIGHT, GREEN, &[Key::Right]),
        Binding::new(Button::UP.of(Seat::SECOND), BLUE, &[Key::Char('w')]),
        Binding::new(Button::LEFT.of(Seat::SECOND), BLUE, &[Key::Char('a')]),
        Binding::new(Button::DOWN.of(Seat::SECOND), BLUE, &[Key::Char('s')]),
        Binding::new(Button::RIGHT.of(Seat::SECOND), BLUE, &[Key::Char('d')]),
        SLOWER_KEY,
        FASTER_KEY,
    ],
    text: false,
    mouse: false,
    quick_restart: false,
};

const THIRD: Seat = Seat(2);
const FOURTH: Seat = Seat(3);
const PARTY_KEYS: &[Binding] = &[
    Binding::new(Button::UP, GREEN, &[Key::Up]),
    Binding::new(Button::LEFT, GREEN, &[Key::Left]),
    Binding::new(Button::DOWN, GREEN, &[Key::Down]),
    Binding::new(Button::RIGHT, GREEN, &[Key::Right]),
    Binding::new(Button::UP.of(Seat::SECOND), BLUE, &[Key::Char('w')]),
    Binding::new(Button::LEFT.of(Seat::SECOND), BLUE, &[Key::Char('a')]),
    Binding::new(Button::DOWN.of(Seat::SECOND), BLUE, &[Key::Char('s')]),
    Binding::new(Button::RIGHT.of(Seat::SECOND), BLUE, &[Key::Char('d')]),
    Binding::new(Button::UP.of(THIRD), PINK, &[Key::Char('i')]),
    Binding::new(Button::LEFT.of(THIRD), PINK, &[Key::Char('j')]),
    Binding::new(Button::DOWN.of(THIRD), PINK, &[Key::Char('k')]),
    Binding::new(Button::RIGHT.of(THIRD), PINK, &[Key::Char('l')]),
    Binding::new(Button::UP.of(FOURTH), YELLOW, &[Key::Char('t'), Key::Pad(8)]),
    Binding::new(Button::LEFT.of(FOURTH), YELLOW, &[Key::Char('f'), Key::Pad(4)]),
    Binding::new(Button::DOWN.of(FOURTH), YELLOW, &[Key::Char('g'), Key::Pad(5)]),
    Binding::new(Button::RIGHT.of(FOURTH), YELLOW, &[Key::Char('h'), Key::Pad(6)]),
];

/// The steering keys of the first seats of a party.
const fn party(people: usize) -> Controls {
    Controls {
        name: "snake-party",
        title: SNAKE_PARTY,
        bindings: PARTY_KEYS.split_at(people * STEERING.len()).0,
        text: false,
        mouse: false,
        quick_restart: false,
    }
}

pub static PARTY: Controls = party(4);
pub static PARTY_OF_THREE: Controls = party(3);
pub static PARTY_OF_TWO: Controls = party(2);
/// A lone person steers as in classic.
pub static PARTY_OF_ONE: Controls =
    Controls { bindings: SOLO.bindings.split_at(STEERING.len()).0, ..SOLO };

/// The computer turns a seat's snake to one of [`Direction::ALL`].
pub const TURN: DecisionKind<1> = DecisionKind::new("turn");

/// What an action asks of a round of Snake.
#[derive(Clone, Copy)]
pub enum Order {
    /// A key of the person in this seat.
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
                SLOWER => Some(Order::Slower),
                FASTER => Some(Order::Faster),
                PILOT => Some(Order::Autopilot),
                _ => {
                    let nth = STEERING.iter().position(|&one| one == button.of(Seat::FIRST))?;
                    Some(Order::Key(button.seat().0.into(), Direction::ALL[nth]))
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
    Action::Press(STEERING[direction as usize].of(Seat(player as u8)))
}

/// The computer's turn for a contestant.
pub fn computer_turn(contestant: usize, direction: Direction) -> Action {
    TURN.by(Seat(contestant as u8), [direction as i16])
}
