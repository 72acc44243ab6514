//! What the arcade opens on, and the setup that a mode then starts from.

use anyhow::{Context, Result, bail};
use fangkuai_kit::{Flag, Flags, GameEntry, Mode, Setup};
use serde_json::{Map, Value};

use crate::round::Playback;

/// The first screen.
pub enum Launch {
    Menu,
    Game(&'static Mode, Flags),
    /// A game whose page was reloaded: its unfinished round goes on, whatever the flags say.
    Reloaded(&'static Mode, Flags),
    Replay(Box<Playback>),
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
        None => {
            let picking = || given.iter().filter(|flag| flag.picks_mode);
            let mut picked = modes().filter(|mode| picking().all(|flag| has(mode, flag)));
            let has_all = picked.clone().find(|mode| given.iter().all(|flag| has(mode, flag)));
            has_all.filter(|_| picking().count() > 0).or(picked.next()).unwrap_or(game.modes[0])
        }
    };
    if let Some(flag) = given.iter().find(|flag| !has(mode, flag)) {
        let names = Vec::from_iter(modes().filter(|mode| has(mode, flag)).map(|mode| mode.name));
        bail!("{} is for --mode {}", flag.label(), names.join(" or --mode "));
    }
    Ok(mode)
}

/// A mode's default setup with the player's last choices, if they can still be played.
pub(super) fn remembered_setup(mode: &Mode, choices: Map<String, Value>) -> Result<Box<dyn Setup>> {
    let default = (mode.setup)(None)?;
    let (Value::Object(mut fields), false) = (default.to_json(), choices.is_empty()) else {
        return Ok(default);
    };
    let is_remembered = |name: &str| mode.remembered.contains(&name);
    fields.extend(choices.into_iter().filter(|(name, _)| is_remembered(name)));
    let chosen = (mode.setup)(Some(fields.into())).ok();
    Ok(chosen.filter(|setup| setup.open(0).is_ok()).unwrap_or(default))
}
