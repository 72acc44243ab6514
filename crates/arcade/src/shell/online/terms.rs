//! What a player brings to a room: the link, the game that it opens with, and their own settings.

use anyhow::{Context, Result, bail};
use fangkuai_kit::{Flag, Flags, Prefs, Setup};
use fangkuai_online::protocol::{Hello, Offer, VERSION};
use fangkuai_online::{Link, RoomMode, RoomModes};
use serde_json::{Map, Value};

/// A room to enter, or to open with this mode and these flags.
pub struct RoomEntry {
    pub link: Link,
    pub mode: &'static RoomMode,
    pub flags: Flags,
}

impl RoomEntry {
    /// The room's mode for a game, a `--mode` and flags. An error is wrong usage.
    pub fn pick_mode(
        modes: RoomModes,
        game: &str,
        named: Option<&str>,
        given: &[&Flag],
    ) -> Result<&'static RoomMode> {
        let found = modes.iter().find(|room_mode| room_mode.mode.game == game);
        let room_mode = found.with_context(|| format!("{game} cannot be played in a room"))?;
        let mode = room_mode.mode;
        let names = [room_mode.stands_for, &[mode.name]].concat();
        if named.is_some_and(|named| !names.iter().any(|name| name.eq_ignore_ascii_case(named))) {
            bail!("a room plays {game} as --mode {}", names[0]);
        }
        match given.iter().find(|flag| mode.flags.iter().all(|own| own.name != flag.name)) {
            Some(flag) => bail!("{} is not for a room", flag.label()),
            None => Ok(room_mode),
        }
    }
}

/// The greeting of a player who would open the room with this setup.
pub fn greeting(
    modes: RoomModes,
    (first, setup): (&RoomMode, &dyn Setup),
    prefs: &Prefs,
    name: &str,
    secret: String,
) -> Result<Hello> {
    let mut own = Map::new();
    for room_mode in modes.iter().filter(|room_mode| !room_mode.personal.is_empty()) {
        let fields = if room_mode.mode.game == first.mode.game {
            setup.to_json()
        } else {
            let mut usual = (room_mode.mode.setup)(None)?;
            usual.prepare(prefs, &Value::Null)?;
            usual.to_json()
        };
        let personal = room_mode.personal.iter().map(|&name| (name, fields[name].clone()));
        own.insert(room_mode.mode.game.to_owned(), personal.collect());
    }
    let (name, offer) = (name.to_owned(), Some(Offer::new(first.mode, setup)));
    Ok(Hello { version: VERSION, code: None, secret, name, own: own.into(), offer })
}
