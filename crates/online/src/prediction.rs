//! The client's side of one match: what the server has confirmed, and what the player sees.

use std::collections::VecDeque;

use fangkuai_kit::{Action, Seat, Sound};
use serde_json::Value;

use crate::game::{Lineup, Match, RUN, RoomMode, RoomModes};
use crate::journal::{self, Entry, Timeline};
use crate::pace::{LONGEST_HURRY, Pace, WINDOW};
use crate::protocol::{News, Start};
use crate::referee::MOST_ACTIONS_AT_ONCE;
use crate::refusal::Refusal;

/// A field's ticks and keys are sent together, after so many frames.
const FIELD_BATCH: i32 = 4;
/// The most frames between two messages.
const HEARTBEAT: i32 = 10;
/// No match gets this far, and a server that says so would keep the client busy for minutes.
const IMPOSSIBLE_TICK: i32 = 2_000_000;

pub struct Prediction {
    pub mode: &'static RoomMode,
    pub number: u32,
    pub seed: u64,
    pub lineup: Lineup,
    setup: Value,
    confirmed: Timeline,
    played: Vec<Entry>,
    view: Box<dyn Match>,
    /// How many ticks the view has played. It is negative during the countdown.
    clock: i32,
    /// The least that the clock must show for the view to hold all that the server has said.
    least_clock: i32,
    pace: Pace,
    /// How many of the player's actions the journal holds. `None` without a seat.
    taken: Option<usize>,
    /// The player's further actions, and how many of these have been sent.
    pending: VecDeque<Entry>,
    sent: usize,
    sent_in_frame: i32,
    /// The sounds that the view has made beyond the confirmed ticks, and those that the confirmed
    /// ticks have made since the view was last played.
    heard: Vec<Sound>,
    confirmed_sounds: Vec<Sound>,
    is_over: bool,
}

fn run_ticks<'a>(entries: impl Iterator<Item = &'a Entry>, seat: Seat) -> i32 {
    let runs = entries.filter_map(|&(_, action)| RUN.read(action));
    runs.filter(|&(runner, _)| runner == seat).map(|(_, [ticks, _])| i32::from(ticks)).sum()
}

impl Prediction {
    /// `before` is the match that the client followed until its connection was cut.
    pub(crate) fn new(
        modes: RoomModes,
        start: Start,
        before: Option<Prediction>,
        frame: i32,
    ) -> Result<Prediction, Refusal> {
        let Start { number, offer, seed, lineup, news } = start;
        let (mode, setup) = offer.read(modes)?;
        let game = mode.start(&setup, &lineup, seed).map_err(|_| Refusal::BadSetup)?;
        let mut new = Prediction {
            mode,
            number,
            seed,
            setup: lineup.written_into(&setup),
            lineup,
            view: game.fork(),
            confirmed: Timeline::new(game),
            played: Vec::new(),
            clock: news.now,
            least_clock: news.now,
            pace: Pace::default(),
            taken: news.taken,
            pending: VecDeque::new(),
            sent: 0,
            sent_in_frame: frame - HEARTBEAT,
            heard: Vec::new(),
            confirmed_sounds: Vec::new(),
            is_over: false,
        };
        if let Some(before) = before.filter(|before| (before.number, before.seed) == (number, seed))
        {
            new.taken = before.taken;
            new.pending = before.pending;
            // A server that has been restarted may be further back than it was.
            new.clock = before.clock.min(news.now.saturating_add(WINDOW as i32));
        }
        new.take_news(&news, frame)?;
        new.confirmed_sounds.clear();
        let mut heard = Vec::new();
        new.view = new.foresee(&mut heard);
        new.heard = heard;
        Ok(new)
    }

    /// The player's seat, unless they only watch.
    pub fn seat(&self) -> Option<Seat> {
        self.lineup.viewer.map(Seat)
    }

    /// The match as the player sees it.
    pub fn view(&self) -> &dyn Match {
        self.view.as_ref()
    }

    /// The tick that the player sees. It is negative during the countdown.
    pub fn clock(&self) -> i32 {
        self.clock
    }

    /// Whether the server has said that the match is over. The view may only guess so.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The setup, the confirmed actions and the number of confirmed ticks, for a replay.
    pub fn record(&self) -> (&Value, &[Entry], u32) {
        (&self.setup, &self.played, self.confirmed.ticks)
    }

    pub(crate) fn take_news(&mut self, news: &News, frame: i32) -> Result<(), Refusal> {
        if !(-IMPOSSIBLE_TICK..IMPOSSIBLE_TICK).contains(&news.now) {
            return Err(Refusal::Broken);
        }
        self.least_clock = self.least_clock.max(news.now + 1);
        for (tick, action) in journal::parse(&news.journal).ok_or(Refusal::Broken)? {
            if self.is_own(action) {
                let tick = tick.min(news.now.max(0) as u32 + WINDOW);
                self.least_clock = self.least_clock.max(tick as i32 + 1);
            }
            self.confirmed.add((tick, action));
        }
        let newly_taken = match (self.taken, news.taken) {
            (Some(before), Some(now)) => now.saturating_sub(before).min(self.pending.len()),
            _ => self.pending.len(),
        };
        self.pending.drain(..newly_taken);
        self.sent = self.sent.saturating_sub(newly_taken);
        self.taken = news.taken;
        let ticks = news.now.max(0) as u32;
        self.played.extend(self.confirmed.play_to(ticks, &mut self.confirmed_sounds));
        self.pace.note_news(frame, news.now);
        if let Some((sent_in_frame, arrival)) = news.echo {
            self.pace.note_arrival(sent_in_frame, arrival);
        }
        if let Some(checksum) = news.end {
            if !self.confirmed.is_over() || checksum != self.confirmed.checksum() {
                return Err(Refusal::Disagreed);
            }
            self.is_over = true;
            self.clock = self.confirmed.ticks as i32;
        }
        Ok(())
    }

    fn is_own(&self, action: Action) -> bool {
        let seat = RUN.read(action).map(|(seat, _)| seat).or_else(|| (self.mode.seat_of)(action));
        seat.is_some() && seat == self.seat()
    }

    /// The confirmed match, played on to the clock with all that is known or pending.
    pub(crate) fn foresee(&self, sounds: &mut Vec<Sound>) -> Box<dyn Match> {
        let mut ahead = self.confirmed.fork();
        let own = ahead.waiting().iter().rfind(|&&(_, action)| self.is_own(action));
        let earliest = own.map_or(0, |&(tick, _)| tick);
        let ticks = self.clock.max(self.least_clock).max(0) as u32;
        for &(tick, action) in &self.pending {
            ahead.add((tick.max(earliest).min(ticks.saturating_sub(1)), action));
        }
        ahead.play_to(ticks, sounds);
        ahead.game
    }

    /// Whether the view has gone as far as it may without news from the server.
    pub fn is_stalled(&self) -> bool {
        let unconfirmed = self.confirmed.waiting().iter().chain(&self.pending);
        let field_ticks = self.seat().map_or(0, |seat| run_ticks(unconfirmed, seat));
        field_ticks.max(self.clock - self.confirmed.ticks as i32) >= WINDOW as i32
    }

    /// How many ticks this seat's field has played in the view.
    pub(crate) fn field_ticks(&self, seat: Seat) -> i32 {
        let due = self.confirmed.waiting().iter().filter(|&&(tick, _)| (tick as i32) < self.clock);
        run_ticks(self.played.iter().chain(due).chain(&self.pending), seat)
    }

    /// One frame, with the player's keys, characters and clicks since the last.
    pub(crate) fn play(&mut self, frame: i32, actions: &[Action], sounds: &mut Vec<Sound>) {
        if !self.is_over {
            let steps = self.steps(frame, actions.is_empty());
            self.take_actions(actions);
            for _ in 0..steps {
                self.step();
            }
            self.clock = self.clock.max(self.least_clock);
        }
        let mut foreseen = Vec::new();
        self.view = self.foresee(&mut foreseen);
        // Most ticks are played in several frames, and each sound is to be heard once.
        for &sound in self.confirmed_sounds.iter().chain(&foreseen) {
            match self.heard.iter().position(|&heard| heard == sound) {
                Some(index) => drop(self.heard.swap_remove(index)),
                None => sounds.push(sound),
            }
        }
        self.confirmed_sounds.clear();
        self.heard = foreseen;
    }

    /// How many ticks to play in this frame. A clock that is far behind jumps first.
    fn steps(&mut self, frame: i32, is_idle: bool) -> i32 {
        // Someone who only watches has nothing to send, and so is never ahead of the server.
        let lead = if self.taken.is_some() { self.pace.arrival(frame) } else { i32::MIN };
        let furthest = self.confirmed.ticks as i32 + WINDOW as i32;
        // This frame's actions get the tick before the target, which has one tick to spare.
        let target = lead.saturating_add(2).min(furthest).max(self.least_clock);
        if target - self.clock > LONGEST_HURRY {
            self.clock = target - 1;
        }
        let usual = match target - self.clock {
            2.. => 2,
            ..0 if is_idle && frame % 2 == 0 => 0,
            _ => 1,
        };
        usual.max(self.least_clock - self.clock)
    }

    fn take_actions(&mut self, actions: &[Action]) {
        let Some(seat) = self.seat().filter(|_| self.taken.is_some() && self.clock >= 0) else {
            return;
        };
        // A field whose clock stands takes no keys, or a stall would be time to play in.
        let is_frozen = self.confirmed.game.attacks_on(seat).is_some() && self.is_stalled();
        for (index, &action) in actions.iter().enumerate() {
            // What an action means may depend on those before it in the same frame.
            if index > 0 {
                self.view = self.foresee(&mut Vec::new());
            }
            let is_dropped = is_frozen && !matches!(action, Action::Release(_));
            if !is_dropped
                && self.pending.len() < MOST_ACTIONS_AT_ONCE / 2
                && let Some(action) = self.view.intent(seat, action)
                && (self.mode.seat_of)(action) == Some(seat)
            {
                self.pending.push_back((self.clock as u32, action));
            }
        }
    }

    fn step(&mut self) {
        if self.is_stalled() {
            return;
        }
        if let Some(seat) = self.seat().filter(|_| self.taken.is_some() && self.clock >= 0)
            && let Some(seen) = self.confirmed.game.attacks_on(seat)
        {
            let unsent = self.pending.range_mut(self.sent..).next_back();
            if let Some((_, last)) = unsent
                && let Some((_, [ticks, seen_before])) = RUN.read(*last)
                && seen_before == seen
            {
                *last = RUN.by(seat, [ticks + 1, seen]);
            } else {
                self.pending.push_back((self.clock as u32, RUN.by(seat, [1, seen])));
            }
        }
        self.clock += 1;
    }

    /// The actions to send in this frame, as journal text, if a message is due.
    pub(crate) fn take_unsent(&mut self, frame: i32) -> Option<String> {
        let has_field = self.seat().is_some_and(|s| self.confirmed.game.attacks_on(s).is_some());
        let wait = match (self.sent < self.pending.len(), has_field) {
            (false, _) => HEARTBEAT,
            (true, true) => FIELD_BATCH,
            (true, false) => 0,
        };
        if frame - self.sent_in_frame < wait {
            return None;
        }
        let mut text = String::new();
        journal::write(&self.pending.make_contiguous()[self.sent..], &mut text);
        self.sent = self.pending.len();
        self.sent_in_frame = frame;
        Some(text)
    }
}
