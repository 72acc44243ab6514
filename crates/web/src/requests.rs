//! What each message from the page leads to, and the files that go in and out.

use anyhow::{Context, Result, bail};
use fangkuai_arcade::Arcade;
use fangkuai_arcade::round::Replay;
use fangkuai_arcade::store::{Reply, Request};
use fangkuai_catalog::CATALOG;
use fangkuai_kit::{Event, FileKind, GivenFile, has_extension};
use serde_json::json;

use super::messages::{FromPage, Returned};
use super::session::Session;
use super::{address, large_files, view, work};

/// Less than the desktop's, since a tab holds the file several times over.
const ARCHIVE_LIMIT: u64 = 256 << 20;

pub fn perform(
    session: &mut Option<Session>,
    request: FromPage,
    bytes: Vec<u8>,
) -> Result<Returned> {
    match request {
        FromPage::Start(address) => *session = Some(Session::start(&address, bytes)?),
        FromPage::Provide { file } => {
            large_files::provide(&file, &bytes)?;
            if let Some(session) = session {
                session.show();
            }
        }
        FromPage::Answer {} | FromPage::Bench {} | FromPage::Gif { .. } => {
            return work::perform(request, &bytes);
        }
        request => return perform_in(session.as_mut().context("not started")?, request, bytes),
    }
    Ok(Returned::default())
}

fn perform_in(session: &mut Session, request: FromPage, bytes: Vec<u8>) -> Result<Returned> {
    match request {
        FromPage::Tick { count } => session.tick(count)?,
        FromPage::Key(report) => return Ok(Returned::value(session.key(&report))),
        FromPage::Hold { source, key } => session.hold(&source, key),
        FromPage::Release { source } => session.release(&source),
        FromPage::Text { erase, text } => session.type_text(erase, &text),
        FromPage::Mouse(touch) => session.mouse(touch),
        FromPage::Finger(touch) => session.finger(touch),
        FromPage::Wheel { steps } => session.push([Event::Wheel(steps)]),
        FromPage::TurnAway {} => session.turn_away()?,
        FromPage::Answered {} => session.worker.deliver(serde_json::from_slice(&bytes)?),
        FromPage::State {} => return Ok(Returned::value(session.arcade.shell.state())),
        FromPage::ScriptLine { line } => return session.script_line(&line).map(Returned::value),
        FromPage::SizeLimit { name } => return Ok(Returned::value(size_limit(&name))),
        FromPage::Open { name } => return open(session, GivenFile::new(name, bytes)),
        FromPage::Replay {} => return replay(&session.arcade),
        FromPage::Link { file } => return link(&session.arcade, file),
        FromPage::ExportData {} => {
            let Reply::Archive { name, bytes } = session.arcade.wait_for(Request::Archive)? else {
                bail!("the store gave no archive");
            };
            return Ok(Returned { value: name.into(), bytes });
        }
        FromPage::Start(_)
        | FromPage::Provide { .. }
        | FromPage::Answer {}
        | FromPage::Bench {}
        | FromPage::Gif { .. } => unreachable!("these need no session"),
    }
    Ok(Returned::default())
}

/// What any use of such a file allows, so that a larger one is refused unread.
fn size_limit(name: &str) -> u64 {
    let kinds =
        CATALOG.modes().flat_map(|mode| mode.flags).filter_map(|flag| flag.accepted_files());
    let limits = kinds.filter(|kind| has_extension(name, kind.extensions)).map(|kind| kind.limit);
    // A replay is known by its first line, whatever it is called.
    let otherwise = if has_extension(name, &["replay"]) { 0 } else { ARCHIVE_LIMIT };
    limits.max().unwrap_or(otherwise).max(Replay::SIZE_LIMIT)
}

fn open(session: &mut Session, file: GivenFile) -> Result<Returned> {
    if file.kind() != FileKind::Archive {
        session.arcade.open_file(file);
        session.arcade.settle()?;
        if session.arcade.shell.refusal().is_none() {
            session.first_screen = None;
        }
        session.show();
        return Ok(Returned::default());
    }
    session.open_menu()?;
    let (gains, mut failures) = session.arcade.import(vec![file])?;
    if let Some(failure) = failures.pop() {
        return Err(failure);
    }
    session.arcade.show_gains(&gains);
    let added: usize = gains.iter().map(|gain| gain.rounds + gain.unfinished).sum();
    Ok(Returned::value(json!({"added": added, "kept": 0})))
}

fn replay(arcade: &Arcade) -> Result<Returned> {
    let (_, replay) = arcade.replay_in_view().context("no round is in view")?;
    let settings = &arcade.shell.settings;
    let look = json!({"player": settings.player(), "lang": settings.lang()});
    let value = json!({"name": replay.start.mode.id(), "look": look});
    Ok(Returned { value, bytes: replay.to_string().into_bytes() })
}

fn link(arcade: &Arcade, to_file: bool) -> Result<Returned> {
    let play = arcade.shell.nearest_play().filter(|_| to_file);
    Ok(match play.and_then(|play| Some((play.plan.mode(), play.file.as_ref()?))) {
        Some((mode, (flag, file))) => Returned {
            value: json!({"flags": view::flags_for(mode), "name": flag.name}),
            bytes: file.bytes.clone(),
        },
        None => {
            Returned { value: json!({"flags": [], "name": address::REPLAY}), ..replay(arcade)? }
        }
    })
}
