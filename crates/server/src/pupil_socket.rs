//! The WebSocket of a pupil's computer: its greeting, its requests, and the news of her class.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use fangkuai_class::card_code;
use fangkuai_class::parts::{Joiner, LONGEST_MESSAGE, LONGEST_PART};
use fangkuai_class::protocol::{Doing, Pass, Refusal, Request, Update, VERSION, Verdict, encode};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep, timeout};

use crate::app::{App, Lane};
use crate::desk;
use crate::limits::{Address, Allowance, LONGEST_SILENCE, PATIENCE, PUPILS_MESSAGES};
use crate::school::pupils::{self, Pupil};
use crate::school::{School, rounds};
use crate::upgrade::Upgrade;

const HEARTBEAT: Duration = Duration::from_secs(2);
/// A computer that has been silent for this long is shown as away.
const AWAY_AFTER: Duration = Duration::from_secs(20);
/// A day's work changes with the date too.
const TODAY_EVERY: Duration = Duration::from_secs(600);

static LAST_CONNECTION: AtomicU64 = AtomicU64::new(0);

/// Why a connection ends: with a refusal to send, or because it is done or lost.
type Ending = Option<Refusal>;

struct Visit {
    app: Arc<App>,
    socket: WebSocket,
    number: u64,
    /// Without a token, the connection may only deliver.
    token: Option<String>,
    /// The ids of the pupil and her class, once the greeting has been taken.
    pupil: Option<(i64, i64)>,
    known_tasks: Vec<i64>,
    joiner: Joiner,
    /// One for each part that waits in the joiner.
    memory: Vec<OwnedSemaphorePermit>,
    allowance: Allowance,
}

impl Drop for Visit {
    fn drop(&mut self) {
        if let Some((pupil, _)) = self.pupil {
            self.app.live.forget(pupil, self.number);
        }
    }
}

pub async fn upgrade(upgrade: Upgrade) -> Response {
    let (app, from) = (upgrade.app.clone(), upgrade.from);
    upgrade.accept(LONGEST_PART, move |socket| async move {
        let mut visit = Visit {
            app,
            socket,
            number: LAST_CONNECTION.fetch_add(1, Ordering::Relaxed),
            token: None,
            pupil: None,
            known_tasks: Vec::new(),
            joiner: Joiner::default(),
            memory: Vec::new(),
            allowance: Allowance::new(PUPILS_MESSAGES),
        };
        if let Err(Some(refusal)) = visit.converse(from).await {
            let _ = visit.send(&Update::Refused(refusal)).await;
        }
        // Closing with messages unread could lose the last one sent.
        let _ = timeout(HEARTBEAT, async { while let Some(Ok(_)) = visit.socket.recv().await {} })
            .await;
    })
}

impl Visit {
    async fn send(&mut self, update: &Update) -> Result<(), Ending> {
        for part in encode(update) {
            let sending = self.socket.send(Message::text(part));
            timeout(PATIENCE, sending).await.map_err(|_| None)?.map_err(|_| None)?;
        }
        Ok(())
    }

    /// Shows that the server is there, while something takes its time.
    async fn meanwhile<T>(&mut self, slow: impl Future<Output = T>) -> Result<T, Ending> {
        let mut slow = std::pin::pin!(slow);
        loop {
            match timeout(HEARTBEAT, &mut slow).await {
                Ok(result) => return Ok(result),
                // The work goes on even if the line is lost, so that hanging up skips no wait.
                Err(_) => _ = self.send(&Update::Here).await,
            }
        }
    }

    async fn in_school<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&App) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T, Ending> {
        let app = self.app.clone();
        self.meanwhile(app.work(Lane::Pupils, move |app| work(app))).await?.map_err(|error| {
            eprintln!("fangkuai-server: {error:#}");
            Some(Refusal::Away)
        })
    }

    /// Does something for the pupil of the token, which is looked up each time, since her card may
    /// have been replaced.
    async fn as_pupil<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&App, &Pupil) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T, Ending> {
        let token = self.token.clone().ok_or(Refusal::SignedOut)?;
        let done = self.in_school(move |app| {
            let pupil = app.school.read(|db| pupils::of_token(db, &token))?;
            pupil.map(|pupil| Ok((work(app, &pupil)?, pupil))).transpose()
        });
        let (result, pupil) = done.await?.ok_or(Refusal::SignedOut)?;
        // After a merge she has other rounds too, which a new connection fetches.
        if self.pupil.is_some_and(|(before, _)| before != pupil.id) {
            return Err(Some(Refusal::Away));
        }
        self.pupil = Some((pupil.id, pupil.class));
        Ok(result)
    }

    async fn converse(&mut self, from: Address) -> Result<(), Ending> {
        let first = timeout(PATIENCE, self.socket.recv()).await.map_err(|_| None)?;
        let Some(Ok(Message::Text(text))) = first else { return Err(None) };
        let Ok(Request::Hello { version: VERSION, pass }) = serde_json::from_str(&text) else {
            return Err(Some(Refusal::Version));
        };
        let changes = self.app.live.changes();
        match pass {
            Pass::Card(code) => return self.sign_in(from, &code).await,
            Pass::Token(token) => self.welcome(token).await?,
            Pass::Sender(key) => {
                let found =
                    self.in_school(move |app| app.school.read(|db| pupils::of_sender(db, &key)));
                found.await?.ok_or(Refusal::SignedOut)?;
                self.send(&Update::Here).await?;
            }
        }
        self.listen(changes).await
    }

    async fn sign_in(&mut self, from: Address, code: &str) -> Result<(), Ending> {
        let wait = self.app.card_guesses.begin(from, std::time::Instant::now());
        self.meanwhile(sleep(wait)).await?;
        let code = card_code(code).ok_or(Refusal::WrongCard)?;
        let member = self.in_school(move |app| app.school.write(|db| pupils::sign_in(db, &code)));
        let member = member.await?.ok_or(Refusal::WrongCard)?;
        self.app.card_guesses.was_right(from);
        self.send(&Update::SignedIn(member)).await
    }

    async fn welcome(&mut self, token: String) -> Result<(), Ending> {
        self.token = Some(token);
        let welcome = self.as_pupil(|app, pupil| {
            app.school.read(|db| {
                let settings = pupils::settings(db, pupil.id)?;
                Ok(Update::Welcome { rounds: rounds::keys(db, pupil.id)?, settings })
            })
        });
        let welcome = welcome.await?;
        self.note(Doing::default())?;
        self.send(&welcome).await?;
        self.tell_today().await
    }

    fn note(&self, mut doing: Doing) -> Result<(), Ending> {
        let (pupil, _) = self.pupil.ok_or(Refusal::SignedOut)?;
        doing.mode.take_if(|(game, mode)| self.app.school.catalog.mode(game, mode).is_none());
        if self.app.live.note(pupil, self.number, doing) {
            Ok(())
        } else {
            Err(Some(Refusal::Away))
        }
    }

    async fn tell_today(&mut self) -> Result<(), Ending> {
        if self.token.is_none() {
            return Ok(());
        }
        let known = self.known_tasks.clone();
        let today =
            self.as_pupil(move |app, pupil| desk::today(&app.school, &app.live, pupil, &known));
        let today = today.await?;
        self.known_tasks = today.tasks.iter().map(|task| task.id).collect();
        self.send(&Update::Today(today)).await
    }

    async fn listen(
        &mut self,
        mut changes: tokio::sync::broadcast::Receiver<i64>,
    ) -> Result<(), Ending> {
        let (mut heard, mut told) = (Instant::now(), Instant::now());
        let mut heartbeat = tokio::time::interval_at(heard + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                message = self.socket.recv() => {
                    self.take_part(message.ok_or(None)?.map_err(|_| None)?).await?;
                    heard = Instant::now();
                }
                // An error says that changes were missed, one of which may be hers.
                class = changes.recv() => {
                    if class.is_err() || class.ok() == self.pupil.map(|(_, class)| class) {
                        self.tell_today().await?;
                    }
                }
                _ = heartbeat.tick() => {
                    if heard.elapsed() > LONGEST_SILENCE {
                        return Err(None);
                    } else if let Some((pupil, _)) = self.pupil.filter(|_| heard.elapsed() > AWAY_AFTER) {
                        self.app.live.forget(pupil, self.number);
                    }
                    if told.elapsed() > TODAY_EVERY {
                        told = Instant::now();
                        self.tell_today().await?;
                    }
                    self.send(&Update::Here).await?;
                }
            }
        }
    }

    async fn take_part(&mut self, message: Message) -> Result<(), Ending> {
        // Whoever sends too fast is read more slowly, so that a term's backlog is never refused.
        while !self.allowance.spend(1.0) {
            sleep(Duration::from_millis(20)).await;
        }
        let part = match message {
            Message::Text(part) => part,
            Message::Ping(_) | Message::Pong(_) => return Ok(()),
            Message::Binary(_) | Message::Close(_) => return Err(None),
        };
        let Some(text) = self.joiner.add(&part) else {
            let permit = self.app.parts.clone().try_acquire_owned();
            self.memory.push(permit.map_err(|_| Refusal::Away)?);
            let fits = self.memory.len() <= LONGEST_MESSAGE / LONGEST_PART;
            return if fits { Ok(()) } else { Err(Some(Refusal::Away)) };
        };
        let request = serde_json::from_str(&text).map_err(|_| Refusal::Version)?;
        drop(text);
        self.answer(request).await?;
        self.memory.clear();
        Ok(())
    }

    async fn answer(&mut self, request: Request) -> Result<(), Ending> {
        let update = match request {
            Request::Hello { .. } => return Err(Some(Refusal::Version)),
            Request::Doing(doing) => return self.note(doing),
            Request::Deliver(parcel) => {
                let app = self.app.clone();
                let delivery = app.work(Lane::Rounds, |app| desk::deliver(&app.school, parcel));
                let verdict = self.meanwhile(delivery).await?.unwrap_or_else(|error| {
                    eprintln!("fangkuai-server: a round is not stored: {error:#}");
                    Verdict::NotNow("the server cannot store it".into())
                });
                // The day goes first, so that it is there when the computer has nothing left to wait for.
                self.tell_today().await?;
                Update::Verdict(verdict)
            }
            Request::Fetch(keys) => {
                let fetched = self
                    .as_pupil(|app, pupil| app.school.read(|db| rounds::fetch(db, pupil.id, keys)));
                let (rounds, taken) = fetched.await?;
                Update::Rounds { rounds, taken }
            }
            Request::BestTen => self.as_pupil(|app, pupil| best_ten(&app.school, pupil)).await?,
            Request::SignOut => {
                let token = self.token.take().ok_or(None)?;
                self.in_school(move |app| app.school.write(|db| pupils::sign_out(db, &token)))
                    .await?;
                return Err(None);
            }
        };
        self.send(&update).await
    }
}

fn best_ten(school: &School, pupil: &Pupil) -> anyhow::Result<Update> {
    let best =
        school.read(|db| rounds::best_ten(db, &pupils::of(db, pupil.class)?, school.catalog));
    Ok(Update::BestTen(best?))
}
