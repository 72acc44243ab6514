//! The machine for coursework, as the module of the site's `run.html`. Its script is in
//! `crates/web/page/run`, and `docs/browser.md` describes the two.
//!
//! Each run has a worker and an instance of its own. The worker gives the `Project` its files, and
//! starts a `Run`. It has the clock, so it advances the run a few steps at a time, and asks for
//! the frame and the variables when they are due. `messages` lists what it can say.
//!
//! ```text
//! worker: AddFile { name: "cells.c", … }, then Start { … }, then Advance { … } again and again
//! module: the compiler's messages, then each time why it stopped and what it printed
//! ```

mod disk;
mod input;
mod messages;
mod project;
mod run;
// One script connects to the arcade's module and to this one, so both have the same end of it.
#[path = "../../web/src/wire.rs"]
#[expect(dead_code, reason = "this module asks the page for no JSON")]
mod wire;

use std::cell::RefCell;

use anyhow::{Context, Result};

use messages::{FromPage, Returned, ToPage};
use project::Project;
use run::Run;

#[derive(Default)]
struct Host {
    project: Project,
    run: Option<Run>,
}

thread_local! {
    static HOST: RefCell<Host> = RefCell::default();
}

/// The browser draws each Chinese character in a font of its own, so there is none to download.
fn browsers_font(character: char) -> Option<[[u8; 16]; 2]> {
    let rows = wire::tell(&ToPage::Glyph { character }, &[])?;
    rows.as_chunks().0.try_into().ok()
}

impl Host {
    fn run(&mut self) -> Result<&mut Run> {
        self.run.as_mut().context("no program has been started")
    }

    fn perform(&mut self, request: FromPage, bytes: Vec<u8>) -> Result<Returned> {
        match request {
            FromPage::Decode { name } => return Ok(Returned::value(project::text(&name, &bytes))),
            FromPage::AddFile { name, kind } => self.project.add(name, kind, bytes),
            FromPage::Start { dialect, local_time } => {
                let (run, report) =
                    std::mem::take(&mut self.project).start(dialect, local_time, browsers_font)?;
                self.run = run;
                return Ok(Returned::value(report));
            }
            FromPage::Advance(advance) => return Ok(Returned::value(self.run()?.advance(advance))),
            FromPage::Input(event) => input::give(&mut self.run()?.machine.pc, event),
            FromPage::Frame {} => return Ok(self.run()?.frame()),
            FromPage::Inspect {} => return Ok(Returned::value(self.run()?.inspect())),
            FromPage::Png {} => return self.run()?.png(),
            FromPage::ChangedFile {} => return Ok(self.run()?.disk.take_change()),
            FromPage::End {} => self.run()?.end(),
        }
        Ok(Returned::default())
    }
}

/// Deals with the message that the page has put into the inbox.
#[unsafe(no_mangle)]
extern "C" fn receive(json_length: usize) {
    wire::serve(json_length, |request, bytes| {
        HOST.with_borrow_mut(|host| host.perform(request, bytes))
    });
}
