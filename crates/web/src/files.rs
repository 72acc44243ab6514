//! The files that the page brings, and those that it takes away.

use anyhow::{Context, Result, bail};
use fangkuai_arcade::round::Replay;
use fangkuai_arcade::shell::{Gain, Notice};
use fangkuai_arcade::store::{Reply, Request};
use fangkuai_kit::{FileKind, GivenFile, Lang, has_extension};
use serde_json::json;

use super::catalog::CATALOG;
use super::messages::Returned;
use super::place::Place;
use super::session::Session;

/// Less than the desktop's, since a tab holds the file several times over.
const ARCHIVE_LIMIT: u64 = 256 << 20;
const CANNOT_OPEN: &str = "这个文件打不开。";

/// What any use of such a file allows, so that a larger one is refused unread.
pub fn size_limit(name: &str) -> u64 {
    let kinds =
        CATALOG.modes().flat_map(|mode| mode.flags).filter_map(|flag| flag.accepted_files());
    let limits = kinds.filter(|kind| has_extension(name, kind.extensions)).map(|kind| kind.limit);
    // A replay is known by its first line, whatever it is called, and all data may be any JSON.
    let otherwise = if has_extension(name, &["replay"]) { 0 } else { ARCHIVE_LIMIT };
    let limit = limits.max().filter(|_| !has_extension(name, &["json"]));
    limit.unwrap_or(otherwise).max(Replay::SIZE_LIMIT)
}

/// The way that a file must take, by its name and first bytes.
pub fn kind(file: &GivenFile) -> &'static str {
    match file.kind() {
        FileKind::Archive => "data",
        FileKind::Replay => "replay",
        _ if fangkuai_typing::is_spreadsheet(file) => "spreadsheet",
        _ => "other",
    }
}

pub fn open(session: &mut Session, file: GivenFile) -> Result<()> {
    session.arcade.shell.forget_news();
    session.arcade.open_file(file);
    session.arcade.settle()?;
    let shell = &mut session.arcade.shell;
    match shell.refusal() {
        None => session.forget_address(),
        // The games give their causes in English.
        Some(cause) if shell.settings.lang() == Lang::Zh => {
            let refusal = Notice::Refused(format!("{CANNOT_OPEN}{cause}"));
            shell.forget_news();
            shell.notify(refusal);
        }
        Some(_) => {}
    }
    session.show();
    Ok(())
}

/// Merges a file of all data. What the players have gained waits for `show_gains`.
pub fn import(session: &mut Session, file: GivenFile) -> Result<()> {
    session.open_menu()?;
    let imported = session.arcade.import(vec![file]);
    session.show();
    let (gains, mut failures) = imported?;
    if let Some(failure) = failures.pop() {
        return Err(failure);
    }
    Gain::add_up(&mut session.gains, gains);
    Ok(())
}

pub fn show_gains(session: &mut Session) {
    session.arcade.shell.pause();
    session.arcade.show_gains(&std::mem::take(&mut session.gains));
    session.show();
}

pub fn export(session: &mut Session) -> Result<Returned> {
    let Reply::Archive { name, bytes } = session.arcade.wait_for(Request::Archive)? else {
        bail!("the store gave no archive");
    };
    Ok(Returned { value: name.into(), bytes })
}

pub fn replay(session: &Session) -> Result<Returned> {
    let (_, replay) = session.arcade.replay_in_view().context("no round is in view")?;
    let settings = &session.arcade.shell.settings;
    let look = json!({"player": settings.player(), "lang": settings.lang()});
    let name = format!("{} {}", replay.end.player, replay.start.mode.id());
    Ok(Returned {
        value: json!({"name": name, "look": look}),
        bytes: replay.to_string().into_bytes(),
    })
}

/// A link to what the title in view would play, or else to the replay.
pub fn link(session: &Session, to_setup: bool) -> Result<Returned> {
    if to_setup {
        return Ok(session.place().returned());
    }
    let (_, replay) = session.arcade.replay_in_view().context("no round is in view")?;
    Ok(Place::of_replay(replay.to_string()).returned())
}
