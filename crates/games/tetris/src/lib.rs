//! Tetris: the Turbo C original, the modern modes and a computer player.
//!
//! [`GAME`] is all that an arcade needs. It lists the modes, whose setups open rounds. The source
//! has three parts:
//!
//! - `classic` is the original, with its own pieces, rules and screen.
//! - `modern` has marathon, sprint, ultra, dig, practice and versus. Each plays on a `Field`, which
//!   applies a tick's keys to a `Position`. A mode adds its own rules through `ModeRules`.
//!   `WellView` draws any field with its effects, in any rectangle.
//! - [`bot`] is the opponent in versus and the hint in practice. It gets a [`bot::Situation`] and
//!   chooses a [`bot::Placement`]. The module `route` then finds the keys that lead there.
//!
//! [`Autoplay`] lets a benchmark drive the simpler player that demonstrates the game in the menu.
//!
//! ```
//! use fangkuai_kit::{Action, Button};
//!
//! let sprint = fangkuai_tetris::GAME.modes.iter().find(|mode| mode.name == "sprint").unwrap();
//! let setup = (sprint.setup)(None)?;
//! let mut round = setup.open(1)?;
//! round.tick(&[Action::Press(Button::new("drop"))], &mut Vec::new());
//! assert_eq!(round.state()["pieces"], 1);
//! # anyhow::Ok(())
//! ```

mod attack;
pub mod bot;
mod buttons;
mod classic;
mod control;
mod judge;
mod modern;
mod piece;
mod question;
mod route;
mod well;

use fangkuai_kit::{GameEntry, Newcomer, phrases};
pub use modern::autoplay::Autoplay;
pub use modern::versus::online::ROOM_MODE;

phrases! {
    width 128, size 2, lines 1 {
        TITLE = "Tetris", "俄罗斯方块";
    }
}

/// Tetris's entry in an arcade's catalog.
pub static GAME: GameEntry = GameEntry {
    name: "tetris",
    title: TITLE,
    help: "Play Tetris",
    examples: &[
        "tetris",
        "tetris --mode sprint --das 7.5 --arr 0 --soft-drop 0",
        "tetris --mode versus --level 4",
        "tetris --mode practice --board tspin.txt --queue TIO",
    ],
    modes: &[
        &classic::MODE,
        &modern::marathon::MODE,
        &modern::sprint::MODE,
        &modern::ultra::MODE,
        &modern::practice::MODE,
        &modern::dig::MODE,
        &modern::versus::MODE,
    ],
    room_only: &[&modern::versus::online::MODE],
    newcomer: Some(Newcomer { mode: &modern::marathon::MODE, choices: "{}" }),
    controls: &[&classic::CONTROLS, &modern::controls::WITH_TOOLS, &modern::controls::TWO_PLAYERS],
    settings: &modern::settings::SETTINGS,
    try_out: Some(&modern::practice::MODE),
    answer: Some(question::answer),
    ..GameEntry::EMPTY
};
