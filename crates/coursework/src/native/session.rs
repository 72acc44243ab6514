//! A program joined to its pc: making its calls, and answering its questions.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use fangkuai_kit::Lang;
use fangkuai_machine::{Encoding, printed_text};
use fangkuai_pc::{Dialect, Pc, TICK, Wait, calls};
use tempfile::TempDir;

use super::channel::{self, Channel, Field};
use super::process::{self, News, Process};
use crate::running::{self, Running};
use crate::words;

/// A program that looks this often for input and draws nothing is idle, and is made to rest.
const IDLE_LOOKS: u64 = 50;

#[derive(Clone, Copy)]
enum State {
    Running,
    /// It has had an answer just now.
    Answered,
    Waiting(Wait),
    Ended(ExitStatus),
}

pub struct Session {
    pc: Pc,
    lang: Lang,
    /// When a program in the window started. Without a window, its waiting takes no time.
    started: Option<Instant>,
    /// The count of changes when it was last seen to grow, and the count of looks then.
    last_change: (u64, u64),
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
    /// Last, so that it is removed once the process has ended.
    _folder: TempDir,
}

impl Session {
    pub fn new(
        mut pc: Pc,
        executable: PathBuf,
        folder: TempDir,
        is_live: bool,
        lang: Lang,
    ) -> Result<Session> {
        if is_live {
            pc.clock.look = Duration::ZERO;
        }
        let channel_path = folder.path().join("channel");
        let channel = Channel::create(&channel_path).context("cannot share memory")?;
        channel.set(Field::WinBgim, (pc.dialect == Dialect::WinBgim).into());
        Ok(Session {
            pc,
            lang,
            started: is_live.then(Instant::now),
            last_change: (0, 0),
            executable,
            channel_path,
            process: None,
            channel,
            calls: Vec::new(),
            done: 0,
            news: News::Nothing,
            announced: (0, 0),
            _folder: folder,
        })
    }

    /// Whether the program has handlers for the mouse.
    fn has_handlers(&self) -> bool {
        self.channel.get(Field::HasHandlers) != 0
    }

    /// Makes the program's calls until it has had an answer, waits or ends, or until `deadline`.
    fn serve(&mut self, deadline: Instant) -> Result<State> {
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
        self.done +=
            calls::make_all(&mut self.pc, &self.calls[self.done..], || Instant::now() > deadline);
        for note in self.pc.notes.take() {
            words::warn(
                self.lang,
                if self.lang == Lang::Zh { &note.chinese } else { &note.english },
            );
        }
        running::print(&printed_text(&std::mem::take(&mut self.pc.printed), Encoding::CodePage437));
        Ok(match self.news {
            _ if self.done < self.calls.len() => State::Running,
            News::Nothing => State::Running,
            News::Ended(status) => State::Ended(status),
            News::Question => self.try_to_answer(),
        })
    }

    fn try_to_answer(&mut self) -> State {
        let answer = self.pc.answer();
        let happened = self.publish();
        let answer = match answer {
            Ok(answer) => answer,
            Err(_) if self.has_handlers() && happened != self.announced => channel::NOT_YET,
            Err(wait) => return State::Waiting(wait),
        };
        self.announced = happened;
        self.channel.answer(answer, self.pc.next_reply(channel::REPLY_ROOM));
        self.news = News::Nothing;
        if let Some(process) = &mut self.process {
            process.wake();
        }
        State::Answered
    }

    /// Updates what the program reads without asking. Returns the ticks and inputs so far.
    fn publish(&self) -> (i32, i32) {
        let (width, height) = self.pc.screen.size();
        let (ticks, inputs) = (self.pc.clock.ticks(), self.pc.inputs());
        self.channel.set(Field::Width, width as i32);
        self.channel.set(Field::Height, height as i32);
        self.channel.set(Field::Ticks, ticks);
        self.channel.set(Field::Inputs, inputs);
        (ticks, inputs)
    }
}

impl Running for Session {
    fn pc(&mut self) -> &mut Pc {
        &mut self.pc
    }

    fn advance(&mut self, deadline: Instant) -> Result<running::State> {
        self.pc.clock.advance_to(self.started.map_or(Duration::ZERO, |started| started.elapsed()));
        let state = self.serve(deadline)?;
        if self.pc.changes != self.last_change.0 {
            self.last_change = (self.pc.changes, self.pc.looks);
        }
        let is_idle = self.started.is_some() && self.pc.looks > self.last_change.1 + IDLE_LOOKS;
        Ok(match state {
            State::Ended(status) => match process::crash(status) {
                Some(cause) => {
                    running::State::Crashed(format!("error: the program crashed: {cause}"))
                }
                None => running::State::Ended,
            },
            State::Waiting(Wait::Until(_)) if self.started.is_some() => {
                running::State::Sleeps(self.pc.delay_left())
            }
            State::Waiting(Wait::Until(due)) => {
                self.pc.clock.advance_to(if self.has_handlers() {
                    due.min(self.pc.clock.now() + TICK)
                } else {
                    due
                });
                running::State::Running
            }
            State::Waiting(Wait::Key | Wait::Line(_)) => running::State::WaitsForKey,
            State::Answered if is_idle => running::State::Sleeps(Duration::from_millis(1)),
            State::Running | State::Answered => running::State::Running,
        })
    }

    fn stop(&mut self) {
        self.process = None;
    }

    fn speed(&mut self) -> Option<&mut f64> {
        None
    }
}
