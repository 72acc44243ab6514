//! The server's side of one match: it gives each action its tick, and plays the rules.

use anyhow::{Context, Result};
use fangkuai_kit::{Action, Seat, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use crate::game::{LEAVE, Lineup, Match, RUN, RoomMode, RoomModes};
use crate::journal::{self, Entry, Timeline};
use crate::pace::{LONGEST_HURRY, WINDOW};
use crate::protocol::Offer;
use crate::refusal::Refusal;

const COUNTDOWN: i32 = 3 * TICKS_PER_SECOND as i32;
/// Everybody leaves a match that reaches one of these. It then still fits in a replay.
const MOST_TICKS: u32 = 8 * 60 * 60 * TICKS_PER_SECOND;
const MOST_JOURNAL_BYTES: usize = 3 << 20;
/// How many ticks a field may make up at once. Time beyond that is lost to it.
const MOST_BACKLOG: u32 = WINDOW + 2 * LONGEST_HURRY as u32;
/// A seat whose field has lost so many ticks in all must leave.
const MOST_LOST: u32 = 3 * 60 * TICKS_PER_SECOND;
/// A seat may send so many actions at once, and earns so many more in each tick.
pub const MOST_ACTIONS_AT_ONCE: usize = 1000;
const ACTIONS_A_TICK: usize = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SeatRecord {
    /// The id of the member who plays here, until they leave.
    pub member: Option<u32>,
    /// How many of their actions the journal holds.
    pub taken: usize,
    /// The ticks that their field has played, and those that it can no longer make up.
    ran: u32,
    pub lost: u32,
    /// The tick of their last action. The next never gets an earlier one.
    last_tick: u32,
    /// How much of the allowance of actions is used.
    spent: usize,
}

/// All that is needed to set a match up again.
#[derive(Clone, Serialize, Deserialize)]
pub struct MatchRecord {
    pub number: u32,
    pub offer: Offer,
    pub seed: u64,
    pub lineup: Lineup,
    pub seats: Vec<SeatRecord>,
    pub journal: String,
    /// The tick that is open for actions. It is negative during the countdown.
    pub now: i32,
}

pub struct Referee {
    pub record: MatchRecord,
    /// Once the match is over, its checksum.
    pub end: Option<u32>,
    mode: &'static RoomMode,
    timeline: Timeline,
}

impl MatchRecord {
    /// `members` are the ids of those in the first seats.
    pub fn new(number: u32, offer: Offer, seed: u64, lineup: Lineup, members: &[u32]) -> Self {
        let seat = |&id| SeatRecord { member: Some(id), ..SeatRecord::default() };
        let seats = members.iter().map(seat).collect();
        MatchRecord { number, offer, seed, lineup, seats, journal: String::new(), now: -COUNTDOWN }
    }
}

impl Referee {
    pub fn new(modes: RoomModes, record: MatchRecord) -> Result<Referee> {
        let (mode, setup) = record.offer.read(modes).ok().context("its rules are unknown")?;
        let mut timeline = Timeline::new(mode.start(&setup, &record.lineup, record.seed)?);
        for entry in journal::parse(&record.journal).context("its journal is damaged")? {
            timeline.add(entry);
        }
        timeline.play_to(record.now.max(0) as u32, &mut Vec::new());
        let end = timeline.is_over().then(|| timeline.checksum());
        Ok(Referee { record, end, mode, timeline })
    }

    pub fn game(&mut self) -> &mut dyn Match {
        self.timeline.game.as_mut()
    }

    pub fn seat_of(&self, member: u32) -> Option<usize> {
        self.record.seats.iter().position(|seat| seat.member == Some(member))
    }

    /// Adds actions of the server's own, such as a computer's, to the open tick.
    pub fn decide(&mut self, actions: Vec<Action>) {
        let tick = self.timeline.ticks;
        self.write(&Vec::from_iter(actions.into_iter().map(|action| (tick, action))));
    }

    fn write(&mut self, entries: &[Entry]) {
        journal::write(entries, &mut self.record.journal);
        for &entry in entries {
            self.timeline.add(entry);
        }
    }

    pub fn dismiss(&mut self, seat: usize) {
        if self.end.is_none() && self.record.seats[seat].member.take().is_some() {
            // What the player did before leaving still counts, and comes first.
            let tick = self.record.seats[seat].last_tick.max(self.timeline.ticks);
            self.write(&[(tick, LEAVE.by(Seat(seat as u8), []))]);
        }
    }

    pub fn dismiss_all(&mut self) {
        for seat in 0..self.record.seats.len() {
            self.dismiss(seat);
        }
    }

    /// Takes all of a player's actions, or none.
    pub fn take(&mut self, seat: usize, actions: &str) -> Result<(), Refusal> {
        let mut entries = journal::parse(actions).ok_or(Refusal::Broken)?;
        let mut record = self.record.seats[seat].clone();
        let (seat, open) = (Seat(seat as u8), self.timeline.ticks);
        let latest = open + WINDOW;
        for (tick, action) in &mut entries {
            let mut earliest = record.last_tick.max(open);
            match RUN.read(*action) {
                Some((runner, [ticks, _])) if runner == seat && ticks > 0 => {
                    // A field's tick is never played before the match has reached it.
                    record.ran += ticks as u32;
                    earliest = earliest.max(record.ran + record.lost - 1);
                }
                None if (self.mode.seat_of)(*action) == Some(seat) => {}
                _ => return Err(Refusal::Broken),
            }
            if earliest > latest {
                return Err(Refusal::TooFast);
            }
            *tick = (*tick).clamp(earliest, latest);
            record.last_tick = *tick;
        }
        record.taken += entries.len();
        record.spent += entries.len();
        if record.spent > MOST_ACTIONS_AT_ONCE {
            return Err(Refusal::TooFast);
        }
        self.record.seats[usize::from(seat.0)] = record;
        self.write(&entries);
        Ok(())
    }

    /// Closes the open tick.
    pub fn tick(&mut self) {
        if self.end.is_some() {
            return;
        }
        self.record.now += 1;
        if self.record.now <= 0 {
            return;
        }
        for seat in 0..self.record.seats.len() {
            self.watch_clock(seat);
        }
        if self.timeline.ticks >= MOST_TICKS || self.record.journal.len() > MOST_JOURNAL_BYTES {
            self.dismiss_all();
        }
        let moves = self.timeline.game.computer_moves();
        self.decide(moves);
        self.timeline.play_to(self.record.now as u32, &mut Vec::new());
        if self.timeline.is_over() {
            self.end = Some(self.timeline.checksum());
        }
    }

    fn watch_clock(&mut self, seat: usize) {
        let record = &mut self.record.seats[seat];
        record.spent = record.spent.saturating_sub(ACTIONS_A_TICK);
        let is_behind = self.timeline.ticks > record.ran + record.lost + MOST_BACKLOG;
        if is_behind && self.timeline.game.attacks_on(Seat(seat as u8)).is_some() {
            record.lost += 1;
            if record.lost > MOST_LOST {
                self.dismiss(seat);
            }
        }
    }
}
