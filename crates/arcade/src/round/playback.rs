//! Playing a replay again, and checking that it ends as it says.

use anyhow::{Context, Result, bail, ensure};
use fangkuai_kit::{Action, Sound, TICKS_PER_SECOND};
use serde_json::Value;

use super::live::{Checkpoint, Round};
use super::replay::{Phase, Replay};

/// Going back plays on from a checkpoint. These lie a minute apart, or further in a long replay.
const CHECKPOINT_EVERY: u32 = 60 * TICKS_PER_SECOND;
const MOST_CHECKPOINTS: u32 = 128;

/// A replay that is known to end as it says, at some tick of it.
pub struct Playback {
    replay: Replay,
    length: u32,
    round: Round,
    /// In order. There are none until the playback has gone back once.
    checkpoints: Vec<Checkpoint>,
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
        let round = Round::again(&replay.start).context("the start line is damaged")?;
        Ok(Playback { length: replay.end.outcome().tick, replay, round, checkpoints: Vec::new() })
    }

    /// Compares the fields that the file records, so that later versions may add others.
    pub fn verify(&self) -> Result<()> {
        let (ticks, length) = (self.round.ticks(), self.length);
        ensure!(ticks == length, "the round is over at tick {ticks}, but goes on to {length}");
        let may_rank = self.round.is_ranked();
        ensure!(
            may_rank || !self.replay.end.ranked,
            "it claims a rank that this round cannot have"
        );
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

    /// Goes to a tick.
    pub fn seek(&mut self, tick: u32) {
        if tick < self.round.ticks() && self.checkpoints.is_empty() {
            self.round = Round::again(&self.replay.start).expect("this start was opened before");
            self.checkpoints.push(self.round.checkpoint());
        }
        let now = self.round.ticks();
        let nearest = self.checkpoints.iter().rfind(|checkpoint| checkpoint.ticks <= tick);
        if let Some(checkpoint) = nearest.filter(|nearest| tick < now || nearest.ticks > now) {
            self.round.restore(checkpoint, &self.replay.actions);
        }
        self.advance(tick - self.round.ticks(), |_, _| {});
    }

    /// Plays so many ticks, or to the end, and shows the round and its sounds after each.
    pub fn advance(&mut self, ticks: u32, mut watch: impl FnMut(&Round, &[Sound])) {
        let until = self.round.ticks().saturating_add(ticks).min(self.length);
        let spacing = CHECKPOINT_EVERY.max(self.length / MOST_CHECKPOINTS);
        let (mut actions, mut sounds): (Vec<Action>, _) = (Vec::new(), Vec::new());
        while self.round.ticks() < until {
            let now = self.round.ticks();
            if self.checkpoints.last().is_some_and(|last| now >= last.ticks + spacing) {
                self.checkpoints.push(self.round.checkpoint());
            }
            let unplayed = self.replay.actions[self.round.actions().len()..].iter();
            actions.clear();
            actions.extend(unplayed.take_while(|&&(tick, _)| tick == now).map(|due| due.1));
            if !self.round.takes(&actions) {
                return;
            }
            sounds.clear();
            self.round.apply(&actions, &mut sounds);
            watch(&self.round, &sounds);
        }
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_catalog::CATALOG;
    use fangkuai_kit::Prefs;

    use super::*;

    #[test]
    fn seeking_by_checkpoints_reaches_the_states_that_were_played() {
        for mode in CATALOG.modes() {
            let mut setup = (mode.setup)(None).unwrap();
            setup.prepare(&Prefs::default(), &Value::Null).unwrap();
            let mut round = Round::new(mode, setup.as_ref(), 1).unwrap();
            let mut states = Vec::new();
            while !round.is_over() && round.ticks() < 2 * CHECKPOINT_EVERY + 100 {
                if round.ticks().is_multiple_of(1800) {
                    states.push((round.ticks(), round.state(Phase::Playing)));
                }
                round.demonstrate();
            }
            let replay = round.replay(Phase::Playing, "Ann", String::new());
            let mut playback = Playback::new(replay).unwrap();
            for (tick, state) in states.iter().rev().chain(&states) {
                playback.seek(*tick);
                assert_eq!(playback.state(), *state, "{}", mode.id());
            }
            playback.seek(playback.length());
            playback.verify().unwrap();
        }
    }
}
