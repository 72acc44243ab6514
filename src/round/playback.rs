//! Playing a replay again, and checking that it ends as it says.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{Phase, Replay, Round};
use crate::kit::{Action, Sound};

/// A replay that is known to end as it says, at some tick of it.
pub struct Playback {
    replay: Replay,
    length: u32,
    round: Round,
}

impl Playback {
    /// Plays the replay to its end, where the playback then stands.
    pub fn new(replay: Replay) -> Result<Playback> {
        let playback = Playback::unverified(replay)?;
        playback.verify()?;
        Ok(playback)
    }

    /// Plays the replay as far as it goes. Call `verify` before trusting it.
    pub fn unverified(replay: Replay) -> Result<Playback> {
        let mut playback = Playback::at_start(replay)?;
        playback.seek(playback.length);
        Ok(playback)
    }

    /// Stands before the first tick of a replay that was verified before.
    pub fn at_start(replay: Replay) -> Result<Playback> {
        let round = first_tick(&replay).context("the start line is damaged")?;
        Ok(Playback { length: replay.end.outcome().tick, replay, round })
    }

    /// Compares the fields that the file records, so that later versions may add others.
    pub fn verify(&self) -> Result<()> {
        let (ticks, length) = (self.round.ticks, self.length);
        ensure!(ticks == length, "the round is over at tick {ticks}, but goes on to {length}");
        let state = self.state();
        for (field, recorded) in self.replay.end.state.as_object().into_iter().flatten() {
            if state[field] != *recorded {
                let (played, recorded) = (state[field].to_string(), recorded.to_string());
                bail!("it plays to {field:.20} {played:.60}, but records {recorded:.60}");
            }
        }
        Ok(())
    }

    /// The `state` line, in the phase in which the replay was recorded.
    pub fn state(&self) -> Value {
        let recorded = self.replay.end.outcome().phase;
        let unless_over = if recorded == Phase::Over { Phase::Playing } else { recorded };
        self.round.state(unless_over)
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn into_round(self) -> Round {
        self.round
    }

    /// The number of ticks in the replay.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Goes to a tick. Going back plays again from the start, which takes milliseconds.
    pub fn seek(&mut self, tick: u32) {
        if tick < self.round.ticks {
            self.round = first_tick(&self.replay).expect("this start was opened before");
        }
        self.advance(tick - self.round.ticks, |_| {});
    }

    /// Plays so many ticks, or to the end, and passes on what is heard.
    pub fn advance(&mut self, ticks: u32, mut hear: impl FnMut(Sound)) {
        let until = self.round.ticks.saturating_add(ticks).min(self.length);
        let (mut actions, mut sounds): (Vec<Action>, _) = (Vec::new(), Vec::new());
        while self.round.ticks < until {
            let unplayed = self.replay.actions[self.round.actions.len()..].iter();
            let due = unplayed.take_while(|&&(tick, _)| tick == self.round.ticks);
            actions.clear();
            actions.extend(due.map(|&(_, action)| action));
            if !self.round.takes(&actions) {
                return;
            }
            self.round.apply(&actions, &mut sounds);
            sounds.drain(..).for_each(&mut hear);
        }
    }
}

fn first_tick(replay: &Replay) -> Result<Round> {
    Round::new(replay.start.mode, replay.start.load_setup()?.as_ref(), replay.start.seed)
}
