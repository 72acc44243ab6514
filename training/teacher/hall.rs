//! Thousands of games at once. The worker judges one half while the cores play the other.

use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::json;

use super::card::Card;
use super::player::{Manner, Player};
use super::worker::{Pupil, Worker};
use crate::parallel::in_parallel;

pub struct Hall {
    halves: [Vec<Player>; 2],
    threads: usize,
}

impl Hall {
    pub fn open(worker: &mut Worker, seed: u64, threads: usize) -> Hall {
        let mut seeds = seed..;
        let halves = [0, 1].map(|half| {
            let seat = |(card, seed): (&mut Card, u64)| {
                let player;
                (player, *card) = Player::new(seed);
                player
            };
            worker.tray(half).iter_mut().zip(&mut seeds).map(seat).collect()
        });
        Hall { halves, threads }
    }

    /// Plays until the bar is full of new lessons. The teacher's lessons are the results of searches,
    /// and the student's are all the verdicts on the way.
    pub fn play(
        &mut self,
        worker: &mut Worker,
        manner: &Manner,
        pupil: Pupil,
        bar: &ProgressBar,
    ) -> Result<()> {
        let judge = |half: usize| json!(["judge", Pupil::Teacher, half, pupil == Pupil::Student]);
        let mut lessons = Vec::new();
        worker.send(judge(0))?;
        for half in [0, 1].into_iter().cycle() {
            let is_last = Some(bar.position()) >= bar.length();
            if !is_last {
                worker.send(judge(1 - half))?;
            }
            worker.reply()?;
            let searched = self.advance(half, worker.tray(half), manner);
            if pupil == Pupil::Teacher {
                bar.inc(searched.len() as u64);
                lessons.extend(searched);
            } else {
                bar.inc(self.halves[half].len() as u64);
            }
            if is_last {
                break;
            }
        }
        worker.remember(&lessons)
    }

    fn advance(&mut self, half: usize, cards: &mut [Card], manner: &Manner) -> Vec<Card> {
        let advance = |(player, card): (&mut Player, &mut Card)| {
            let mut lessons = Vec::new();
            *card = player.hear(card, manner, &mut lessons);
            lessons
        };
        let seats = self.halves[half].iter_mut().zip(cards).collect();
        in_parallel(self.threads, seats, advance).concat()
    }
}
