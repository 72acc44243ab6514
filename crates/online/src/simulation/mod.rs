//! A room and its clients in one thread, with seeded delays, cuts, reloads and restarts.

mod line;

use anyhow::{Context, Result, bail, ensure};
use fangkuai_kit::{Action, Question, Random, Seat, TICKS_PER_SECOND};
use serde_json::{Value, json};

pub use self::line::Delay;
use self::line::SimulatedLine;
use crate::client::Client;
use crate::game::{Match, RoomModes};
use crate::journal::Timeline;
use crate::link::Link;
use crate::prediction::Prediction;
use crate::protocol::{Hello, Lobby, Offer, Request, Update, VERSION};
use crate::room::Room;

/// A match that is not over by then has hung.
const MOST_FRAMES: u32 = 30 * 60 * TICKS_PER_SECOND;

/// What a simulated person does in a frame, given what they see.
pub type Behaviour = fn(&dyn Match, Seat, &mut Random) -> Vec<Action>;

#[derive(Clone)]
pub struct Scenario {
    pub modes: RoomModes,
    pub offer: Offer,
    /// Those for whom there is no seat watch.
    pub people: usize,
    pub computers: usize,
    pub behaviour: Behaviour,
    pub answer: fn(&Question) -> Value,
    pub delay: Delay,
    /// The mean number of frames between one person's accidents, if there are any.
    pub accidents_every: Option<usize>,
    /// The mean number of frames between restarts of the server, if it stores this room.
    pub restarts_every: Option<usize>,
}

/// Sums over the people who played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    pub frames: u32,
    /// The frames in which news changed what a player had seen of `Match::own_state`.
    pub corrections: u32,
    pub accidents: u32,
    /// In both directions, without WebSocket's framing.
    pub bytes: usize,
    /// Over some samples: by how many ticks the first seat's field was shown late to the second.
    pub ticks_late: i32,
    pub samples: i32,
}

struct Person {
    client: Client,
    line: SimulatedLine,
    /// Until which frame the machine sleeps.
    asleep_until: u32,
}

struct World {
    scenario: Scenario,
    random: Random,
    room: Room,
    people: Vec<Person>,
    frame: u32,
    figures: Figures,
}

impl Scenario {
    /// Plays one match. Fails unless everybody ends with the same replay, and that plays to the
    /// server's end.
    pub fn play(&self, seed: u64) -> Result<Figures> {
        let mut random = Random::new(seed);
        let room = Room::new(self.modes, "CODE".into(), self.offer.clone(), random.next_u64());
        let room = room.ok().context("the offer is refused")?;
        let person = |index: usize| Person {
            client: self.client(index),
            line: SimulatedLine::new((index as u64) << 32, self.delay, random.next_u64()),
            asleep_until: 0,
        };
        let people = (0..self.people).map(person).collect();
        let figures = Figures::default();
        let mut world = World { scenario: self.clone(), random, room, people, frame: 0, figures };
        world.play().with_context(|| format!("seed {seed}, frame {}", world.frame))?;
        Ok(world.figures)
    }

    fn client(&self, index: usize) -> Client {
        let link = Link { server: "http://localhost".into(), code: Some("CODE".into()) };
        let (secret, name) = (format!("secret {index}"), format!("Player {index}"));
        let hello =
            Hello { version: VERSION, code: None, secret, name, own: json!({}), offer: None };
        Client::new(self.modes, link, hello)
    }
}

impl World {
    fn play(&mut self) -> Result<()> {
        while !self.is_done() {
            ensure!(self.frame < MOST_FRAMES, "the match does not end");
            self.frame += 1;
            for index in 0..self.people.len() {
                self.people[index].line.now = self.frame * 1000 / TICKS_PER_SECOND;
                self.have_accident(index);
                self.play_frame(index)?;
            }
            self.serve()?;
            if self.frame.is_multiple_of(61) {
                self.sample_lateness();
            }
        }
        self.figures.bytes = self.people.iter().map(|person| person.line.bytes).sum();
        self.compare_replays()
    }

    /// Somebody who watched, and was away at the end, is not sent the match again.
    fn is_done(&self) -> bool {
        let is_over = |person: &Person| person.client.prediction().map(Prediction::is_over);
        let is_settled = |p: &Person| is_over(p).unwrap_or(p.client.is_connected());
        self.people.iter().any(|p| is_over(p) == Some(true)) && self.people.iter().all(is_settled)
    }

    fn sample_lateness(&mut self) {
        let shown_to = |seat| {
            let mut views = self.people.iter().filter_map(|person| person.client.prediction());
            let view = views.find(|view| view.seat() == Some(seat) && view.clock() > 0)?;
            Some(view.field_ticks(Seat::FIRST))
        };
        if let Some((own, other)) = shown_to(Seat::FIRST).zip(shown_to(Seat::SECOND)) {
            self.figures.ticks_late += own - other;
            self.figures.samples += 1;
        }
    }

    fn have_accident(&mut self, index: usize) {
        let Some(every) = self.scenario.accidents_every else { return };
        let person = &mut self.people[index];
        if person.client.prediction().is_none_or(Prediction::is_over)
            || self.random.below(every) != 0
        {
            return;
        }
        self.figures.accidents += 1;
        let frames = self.random.below(8 * TICKS_PER_SECOND as usize) as u32;
        let until = (self.frame + frames) * 1000 / TICKS_PER_SECOND;
        match self.random.below(4) {
            0 => person.line.dead_until = until,
            1 => person.asleep_until = self.frame + frames,
            2 => {
                person.line.cut();
                person.line.dead_until = until;
            }
            _ => {
                person.line.dead_until = 0;
                person.client = self.scenario.client(index);
            }
        }
    }

    fn play_frame(&mut self, index: usize) -> Result<()> {
        let Person { client, line, asleep_until } = &mut self.people[index];
        if self.frame < *asleep_until {
            return Ok(());
        }
        let playing = |client: &Client| {
            let prediction = client.prediction().filter(|prediction| !prediction.is_over())?;
            prediction.seat().filter(|_| prediction.clock() > 0 && !prediction.view().status().over)
        };
        let seat = playing(client);
        let seen = seat.zip(client.prediction()).map(|(seat, p)| p.view().own_state(seat));
        client.listen(line);
        let mut actions = Vec::new();
        if let Some((seat, prediction)) = playing(client).zip(client.prediction()) {
            let now = prediction.foresee(&mut Vec::new());
            if !now.status().over && seen.is_some_and(|seen| seen != now.own_state(seat)) {
                self.figures.corrections += 1;
            }
            self.figures.frames += 1;
            actions = (self.scenario.behaviour)(prediction.view(), seat, &mut self.random);
        }
        let has_all =
            client.lobby().is_some_and(|lobby| lobby.members.len() == self.scenario.people);
        if has_all && client.lobby().is_some_and(|lobby| lobby.turn == 0) && !client.is_ready() {
            client.ask(Request::Computers(self.scenario.computers));
            client.set_ready(true);
        }
        // A choice is lost with the line. The host sees that in the lobby, and makes it again.
        let is_alone = |lobby: &Lobby| lobby.turn == 0 && lobby.members.len() + lobby.computers < 2;
        if has_all && self.frame.is_multiple_of(120) && client.lobby().is_some_and(is_alone) {
            client.ask(Request::Computers(self.scenario.computers));
        }
        client.speak(line, &actions, &mut Vec::new());
        match client.refusal() {
            // A page that is reloaded while the line is dead is reloaded again.
            Some(crate::Refusal::Unreachable) => *client = self.scenario.client(index),
            Some(refusal) => bail!("player {index} is refused: {refusal:?}"),
            None => {}
        }
        Ok(())
    }

    fn serve(&mut self) -> Result<()> {
        if self.scenario.restarts_every.is_some_and(|every| self.random.below(every) == 0)
            && let Some(saved) = self.room.saved()
        {
            let saved = serde_json::from_str(&serde_json::to_string(&saved)?)?;
            self.room = Room::restore(self.scenario.modes, saved, self.random.next_u64())?;
            for person in &mut self.people {
                person.line.cut();
            }
        }
        for Person { line, .. } in &mut self.people {
            while let Some(text) = line.take_up() {
                let result = Request::parse(&text).and_then(|request| match request {
                    Request::Hello(hello) => self.room.enter(line.peer, hello),
                    request => self.room.receive(line.peer, request),
                });
                ensure!(result.is_ok(), "an honest message is refused: {result:?}, {text}");
            }
        }
        self.room.tick();
        if let Some((id, question)) = self.room.new_question() {
            self.room.take_answer(id, (self.scenario.answer)(&question));
        }
        for Person { line, .. } in &mut self.people {
            while let Some(update) = self.room.next_update(line.peer, None) {
                ensure!(!matches!(update, Update::Refused(_)), "{update:?}");
                line.send_down(update.text());
            }
        }
        Ok(())
    }

    /// Each client has compared its end with the server's checksum already.
    fn compare_replays(&self) -> Result<()> {
        let mut matches = self.people.iter().filter_map(|person| person.client.prediction());
        let first = matches.next().context("nobody has the match")?;
        let (setup, actions, ticks) = first.record();
        let mut again = Timeline::new((first.mode.open)(setup.clone(), first.seed)?);
        for &entry in actions {
            again.add(entry);
        }
        again.play_to(ticks, &mut Vec::new());
        ensure!(again.is_over() && again.ticks == ticks, "the replay ends elsewhere");
        ensure!(again.game.state() == first.view().state(), "the replay ends otherwise");
        for other in matches {
            ensure!(other.record().1 == actions, "two players have different replays");
            ensure!(other.view().state() == again.game.state(), "two players see different ends");
            ensure!(other.view().places() == again.game.places(), "two players see other places");
        }
        Ok(())
    }
}
