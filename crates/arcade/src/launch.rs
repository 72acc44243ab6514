//! What the arcade opens on, and the setup that a mode then starts from.

use anyhow::{Context, Result, bail};
use fangkuai_kit::{Flag, Flags, GameEntry, Mode};

use crate::round::Playback;
use crate::shell::RoomEntry;

/// The first screen.
pub enum Launch {
    Menu,
    Game(&'static Mode, Flags),
    /// A game whose page was reloaded: its unfinished round goes on, whatever the flags say.
    Reloaded(&'static Mode, Flags),
    Replay(Box<Playback>),
    Room(RoomEntry),
}

fn has(mode: &Mode, flag: &Flag) -> bool {
    mode.flags.iter().any(|own| own.name == flag.name)
}

/// The flags of all a game's modes, each once.
pub fn flags_of(game: &GameEntry) -> Vec<&'static Flag> {
    let mut flags: Vec<&Flag> = Vec::new();
    for &flag in game.modes.iter().flat_map(|mode| mode.flags) {
        if flags.iter().all(|other| other.name != flag.name) {
            flags.push(flag);
        }
    }
    flags
}

/// The mode that is named or, if none is, the one that the flags lead to. An error is wrong usage.
pub fn pick_mode(game: &GameEntry, named: Option<&str>, given: &[&Flag]) -> Result<&'static Mode> {
    let modes = || game.modes.iter().copied();
    let mode = match named {
        Some(name) => {
            modes().find(|mode| mode.name.eq_ignore_ascii_case(name)).with_context(|| {
                let names = Vec::from_iter(modes().map(|mode| mode.name)).join(", ");
                format!("{} has no mode `{name:.20}`; it has {names}", game.name)
            })?
        }
        None => mode_for_flags(game, given),
    };
    if let Some(flag) = given.iter().find(|flag| !has(mode, flag)) {
        let names = Vec::from_iter(modes().filter(|mode| has(mode, flag)).map(|mode| mode.name));
        bail!("{} is for --mode {}", flag.label(), names.join(" or --mode "));
    }
    Ok(mode)
}

/// The first mode that is picked by every flag that picks one and, if it can be, has the other
/// flags too. Two modes may have a flag of one name, of which only one picks its mode.
fn mode_for_flags(game: &GameEntry, given: &[&Flag]) -> &'static Mode {
    let picks = |mode: &Mode, flag: &Flag| {
        mode.flags.iter().any(|own| own.name == flag.name && own.picks_mode)
    };
    let mut picking = given.to_vec();
    picking.retain(|flag| game.modes.iter().any(|mode| picks(mode, flag)));
    if picking.is_empty() {
        return game.modes[0];
    }
    let mut picked = game.modes.to_vec();
    picked.retain(|mode| picking.iter().all(|flag| picks(mode, flag)));
    let has_all = picked.iter().find(|mode| given.iter().all(|flag| has(mode, flag)));
    has_all.or(picked.first()).copied().unwrap_or(game.modes[0])
}
