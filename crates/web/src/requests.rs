//! What each message from the page leads to.

use anyhow::{Context, Result, bail};
use fangkuai_kit::{Event, GivenFile, audit};

use super::messages::{FromPage, Returned};
use super::session::Session;
use super::{files, label, large_files};

pub fn perform(
    session: &mut Option<Session>,
    request: FromPage,
    bytes: Vec<u8>,
) -> Result<Returned> {
    match request {
        FromPage::Start(address) => *session = Some(Session::start(address, bytes)?),
        FromPage::Provide { file } => {
            large_files::provide(&file, &bytes)?;
            if let Some(session) = session {
                session.show();
            }
        }
        #[cfg(feature = "worker")]
        FromPage::Work(job) => return super::work::perform(job, &bytes),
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
        FromPage::Paste { text } => session.arcade.shell.paste(&text),
        FromPage::Mouse(touch) => session.mouse(touch),
        FromPage::Finger(touch) => session.finger(touch),
        FromPage::Wheel { steps } => session.push([Event::Wheel(steps)]),
        FromPage::Device(device) => session.follow_device(device),
        FromPage::FullScreen { on } => session.follow_full_screen(on),
        FromPage::TurnAway {} => session.turn_away()?,
        FromPage::Menu {} => session.open_menu()?,
        FromPage::Label { text, room, large } => return Ok(label::draw(&text, room, large)),
        FromPage::Answered {} => session.worker.deliver(serde_json::from_slice(&bytes)?),
        FromPage::State {} => return Ok(Returned::value(session.arcade.shell.state())),
        FromPage::Faults {} => {
            let shell = &session.arcade.shell;
            let faults = audit::faults_in(|| shell.draw(&mut shell.frame().canvas()));
            return Ok(Returned::value(faults));
        }
        #[cfg(feature = "worker")]
        FromPage::ScriptLine { line } => return session.script_line(&line).map(Returned::value),
        FromPage::SizeLimit { name } => return Ok(Returned::value(files::size_limit(&name))),
        FromPage::Kind { name } => {
            return Ok(Returned::value(files::kind(&GivenFile::new(name, bytes))));
        }
        FromPage::LacksReadings { name } => {
            let file = GivenFile::new(name, bytes);
            return Ok(Returned::value(fangkuai_typing::lacks_readings(&file)));
        }
        FromPage::Open { name } => files::open(session, GivenFile::new(name, bytes))?,
        FromPage::Import { name } => files::import(session, GivenFile::new(name, bytes))?,
        FromPage::ShowGains {} => files::show_gains(session),
        FromPage::Replay {} => return files::replay(session),
        FromPage::Link { setup } => return files::link(session, setup),
        FromPage::ExportData {} => return files::export(session),
        _ => bail!("this is no message for a session"),
    }
    Ok(Returned::default())
}
