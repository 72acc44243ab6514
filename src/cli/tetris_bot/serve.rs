//! Our bot as a program that speaks the Tetris Bot Protocol on standard input and output.
//!
//! One thread searches. The other only reads messages, so that it can answer at once.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use fangkuai_tetris::bot::protocol::{FromBot, Info, ToBot};
use fangkuai_tetris::bot::{Placement, Situation, Thought};

use super::messages::{MessageReader, write_message};

/// How many positions are looked at before the ranking is brought up to date: about 1 ms.
const SLICE: usize = 4000;
/// The search rests after this many slices. More take memory, and hardly change the move.
const MOST_SLICES: usize = 250;
/// How many moves are suggested, in case the game's rules do not allow the best.
const SUGGESTED: usize = 8;
/// The most pieces that a queue may hold.
const LONGEST_QUEUE: usize = 10_000;

/// The moves so far, from the best. A search ends when its game has dropped this.
type Ranking = Mutex<Option<Vec<Placement>>>;

/// A game between `start` and `stop`.
struct Game {
    situation: Situation,
    has_bag: bool,
    ranking: Arc<Ranking>,
}

struct Server {
    game: Option<Game>,
    searcher: Sender<(Situation, Weak<Ranking>)>,
}

pub fn run() -> Result<()> {
    let (searcher, jobs) = mpsc::channel();
    thread::spawn(move || search(&jobs));
    let mut server = Server { game: None, searcher };
    let mut input = MessageReader::new(io::stdin().lock());
    let mut output = io::stdout().lock();
    let info = Info {
        name: "fangkuai".to_owned(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        author: "fangkuai".to_owned(),
        features: vec!["randomizer".to_owned()],
    };
    write_message(&mut output, &FromBot::Info(info))?;
    for number in 1_u64.. {
        let place = || format!("message {number}");
        let message = match input.read::<ToBot>().with_context(place)? {
            None | Some(ToBot::Quit) => break,
            Some(message) => message,
        };
        if let Some(answer) = server.take(message).with_context(place)? {
            write_message(&mut output, &answer)?;
        }
    }
    Ok(())
}

impl Server {
    fn take(&mut self, message: ToBot) -> Result<Option<FromBot>> {
        match (message, &mut self.game) {
            (ToBot::Rules { .. }, _) => return Ok(Some(FromBot::Ready)),
            (ToBot::Suggest, game) => {
                let ranking = game.as_ref().map(Game::best_moves).unwrap_or_default();
                let moves = ranking.into_iter().take(SUGGESTED).map(Into::into).collect();
                return Ok(Some(FromBot::Suggestion { moves }));
            }
            (ToBot::Quit | ToBot::Unknown, _) => return Ok(None),
            (ToBot::Stop, game) => *game = None,
            (ToBot::Start(start), game) => {
                let has_bag = start.has_bag();
                let situation = start.situation()?;
                *game = Some(Game { situation, has_bag, ranking: Arc::default() });
            }
            (ToBot::Play { .. }, None) => bail!("play must come between start and stop"),
            (ToBot::Play { r#move }, Some(game)) => {
                let played = game.situation.play(r#move.into());
                ensure!(played, "the piece played is not at hand, or does not fit there");
            }
            (ToBot::NewPiece { .. }, None) => {}
            (ToBot::NewPiece { piece }, Some(game)) if game.has_bag => game.situation.deal(piece),
            (ToBot::NewPiece { piece }, Some(game)) => game.situation.queue.push(piece),
        }
        if let Some(game) = &mut self.game {
            let length = game.situation.queue.len();
            ensure!(
                length <= LONGEST_QUEUE,
                "the queue is over the limit of {LONGEST_QUEUE} pieces"
            );
            game.ranking = Arc::default();
            // If the search thread has died, `best_moves` still answers.
            let _ = self.searcher.send((game.situation.clone(), Arc::downgrade(&game.ranking)));
        }
        Ok(None)
    }
}

impl Game {
    /// What the search has found. If it has had no time yet, one slice is done here.
    fn best_moves(&self) -> Vec<Placement> {
        let found = self.ranking.lock().ok().and_then(|ranking| ranking.clone());
        found.unwrap_or_else(|| {
            let Some(mut thought) = Thought::new(&self.situation) else { return Vec::new() };
            thought.go_on(SLICE);
            thought.ranking()
        })
    }
}

fn search(jobs: &Receiver<(Situation, Weak<Ranking>)>) {
    for (situation, ranking) in jobs.iter().filter(|(_, ranking)| ranking.strong_count() > 0) {
        let Some(mut thought) = Thought::new(&situation) else { continue };
        for _ in 0..MOST_SLICES {
            let has_more = thought.go_on(SLICE);
            let found = thought.ranking();
            let Some(ranking) = ranking.upgrade() else { break };
            if let Ok(mut ranking) = ranking.lock() {
                *ranking = Some(found);
            }
            if !has_more {
                break;
            }
        }
    }
}
