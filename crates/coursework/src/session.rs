//! A program joined to its machine: making its calls, and answering its questions.

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Instant;

use anyhow::{Context, Result};
use fangkuai_system::terminal::warn;

use crate::channel::{self, Channel, Field};
use crate::dialect::Dialect;
use crate::machine::{Machine, Wait, calls};
use crate::process::{News, Process};

#[derive(Clone, Copy)]
pub enum State {
    Running,
    /// It has had an answer just now.
    Answered,
    Waiting(Wait),
    Ended(ExitStatus),
}

pub struct Session {
    pub machine: Machine,
    executable: PathBuf,
    channel_path: PathBuf,
    /// Started by the first `serve`.
    process: Option<Process>,
    channel: Channel,
    /// Calls that have come, and how many of their words are done.
    calls: Vec<i32>,
    done: usize,
    /// What is to be dealt with once the calls before it are made.
    news: News,
    /// The ticks and inputs that the program has had a chance to handle.
    announced: (i32, i32),
}

impl Session {
    /// `folder` is a temporary one.
    pub fn new(machine: Machine, executable: &Path, folder: &Path) -> Result<Session> {
        let channel_path = folder.join("channel");
        let channel = Channel::create(&channel_path).context("cannot share memory")?;
        channel.set(Field::WinBgim, (machine.dialect == Dialect::WinBgim).into());
        Ok(Session {
            machine,
            executable: executable.to_owned(),
            channel_path,
            process: None,
            channel,
            calls: Vec::new(),
            done: 0,
            news: News::Nothing,
            announced: (0, 0),
        })
    }

    /// Whether the program has handlers for the timer, the keyboard or the mouse.
    pub fn has_handlers(&self) -> bool {
        self.channel.get(Field::HasHandlers) != 0
    }

    /// Makes the program's calls until it has had an answer, waits or ends, or until `deadline`.
    pub fn serve(&mut self, deadline: Instant) -> Result<State> {
        self.publish();
        let process = match &mut self.process {
            Some(process) => process,
            None => self.process.insert(
                Process::start(&self.executable, &self.channel_path)
                    .context("cannot start the program")?,
            ),
        };
        if matches!(self.news, News::Nothing) && self.done == self.calls.len() {
            self.news = process.listen(deadline)?;
            self.calls.clear();
            self.done = 0;
            self.channel.take_calls(&mut self.calls);
        }
        self.done += calls::make_all(&mut self.machine, &self.calls[self.done..], deadline);
        for note in self.machine.take_notes().iter() {
            warn(note);
        }
        Ok(match self.news {
            _ if self.done < self.calls.len() => State::Running,
            News::Nothing => State::Running,
            News::Ended(status) => State::Ended(status),
            News::Question => self.try_to_answer(),
        })
    }

    fn try_to_answer(&mut self) -> State {
        let answer = self.machine.answer();
        let happened = self.publish();
        let answer = match answer {
            Ok(answer) => answer,
            Err(_) if self.has_handlers() && happened != self.announced => channel::NOT_YET,
            Err(wait) => return State::Waiting(wait),
        };
        self.announced = happened;
        self.channel.answer(answer, self.machine.next_reply(channel::REPLY_ROOM));
        self.news = News::Nothing;
        if let Some(process) = &mut self.process {
            process.wake();
        }
        State::Answered
    }

    /// Updates what the program reads without asking. Returns the ticks and inputs so far.
    fn publish(&self) -> (i32, i32) {
        let (width, height) = self.machine.screen.size();
        let (ticks, inputs) = (self.machine.clock.ticks(), self.machine.inputs());
        self.channel.set(Field::Width, width as i32);
        self.channel.set(Field::Height, height as i32);
        self.channel.set(Field::Ticks, ticks);
        self.channel.set(Field::Inputs, inputs);
        (ticks, inputs)
    }

    /// Ends the program, if it still runs.
    pub fn stop(&mut self) {
        self.process = None;
    }
}
