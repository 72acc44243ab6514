//! A match in a room: the player's keys, and what lies over the game.

use std::sync::Arc;

use anyhow::Result;
use fangkuai_bgi::Color;
use fangkuai_kit::{
    Action, Event, Key, LINE, PAUSE, Pen, Screen, Sound, TICKS_PER_SECOND, phrases, shorten,
    text_width, words,
};
use fangkuai_online::{Client, Prediction};
use serde_json::Value;

use crate::player::Player;
use crate::round::{Phase, Plan, Round, Start};
use crate::shell::command::Effects;
use crate::shell::footer::{Hint, LEAVE, SOUND};
use crate::shell::play::Play;
use crate::shell::settings::Settings;
use crate::store::RoundUpdate;

const SECOND: i32 = TICKS_PER_SECOND as i32;
/// A typist's fingers go on after the end, and a click may have been meant for the board.
const INPUT_RUNS_ON: u32 = TICKS_PER_SECOND;

phrases! {
    width 96, size 1, lines 1 {
        REMATCH = "Play again", "再来一局";
        TO_LOBBY = "The room", "回到房间";
        STAY = "Stay", "留下";
    }
    width 272, size 2, lines 1 {
        ASK_TO_LEAVE = "Leave the room?", "离开房间吗？";
    }
    width 272, size 1, lines 1 {
        GOES_ON = "The match goes on meanwhile.", "比赛不会暂停。";
        pub CUT_OFF = "No connection. Trying again...", "连接中断，正在重试…";
        IS_AWAY = "{} is away", "{} 掉线了";
        HAS_LOST = "{} has stood still for {} s", "{} 停顿了 {} 秒";
        AWAITING = "Ready. Waiting for the others", "已准备，等待其他人";
    }
}

/// Where the player wants to go from a match.
pub enum Exit {
    Lobby,
    Room,
}

pub struct Arena {
    /// The match's number and seed.
    pub id: (u32, u64),
    /// It turns keys and clicks into actions as in any round, and shows a host which pads apply.
    /// Its game is replaced by the client's in every tick.
    pub play: Play,
    ticks_since_end: Option<u32>,
    is_asking_to_leave: bool,
    /// The count that was last heard.
    count: i32,
    /// The sum of all lost seconds, and for how many more ticks its rise is shown.
    lost: (u32, i32),
}

impl Arena {
    pub fn new(prediction: &Prediction, settings: &Settings) -> Result<Arena> {
        let mode = prediction.mode.mode;
        let (setup, ..) = prediction.record();
        let round =
            Round::again(&Start { mode, seed: prediction.seed, setup: Arc::new(setup.clone()) })?;
        let plan = Plan::new(settings.catalog, mode, None)?;
        Ok(Arena {
            id: (prediction.number, prediction.seed),
            play: Play::new(plan, round, settings).resumed(Phase::Playing),
            ticks_since_end: None,
            is_asking_to_leave: false,
            count: 0,
            lost: (0, 0),
        })
    }

    /// Whether keys go to the game.
    pub fn is_running(&self) -> bool {
        self.ticks_since_end.is_none() && !self.is_asking_to_leave
    }

    pub fn handle(
        &mut self,
        event: Event,
        client: &mut Client,
        settings: &Settings,
    ) -> Option<Exit> {
        let is_escape = matches!(event, Event::Down(key)
            if key == Key::Esc || self.play.keymap().presses(key, PAUSE) && !self.play.takes_text());
        match (self.ticks_since_end, event) {
            (Some(_), _) if is_escape => return Some(Exit::Lobby),
            (Some(_), Event::Down(Key::Enter)) => client.set_ready(true),
            (Some(INPUT_RUNS_ON..), Event::Click(..)) => return Some(Exit::Lobby),
            (Some(_), _) => {}
            (None, Event::Down(Key::Enter)) if self.is_asking_to_leave => return Some(Exit::Room),
            (None, Event::Down(_) | Event::Click(..)) if self.is_asking_to_leave => {
                self.is_asking_to_leave = false;
            }
            (None, _) if is_escape => {
                self.is_asking_to_leave = true;
                self.play.let_go();
            }
            (None, Event::FocusLost) => self.play.let_go(),
            (None, Event::Down(key)) if self.play.keymap().presses(key, PAUSE) => {}
            // What a round would ask of the arcade, such as starting again, has no place here.
            (None, _) => self.play.handle(event, settings, &mut Effects::default()),
        }
        None
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        self.play.take_actions()
    }

    /// Takes over the client's picture. Returns the match for the store, once, when it has ended.
    pub fn follow(
        &mut self,
        client: &Client,
        player: &Player,
        sounds: &mut Vec<Sound>,
    ) -> Option<RoundUpdate> {
        let prediction = client.prediction()?;
        if let Some(ticks) = &mut self.ticks_since_end {
            *ticks = ticks.saturating_add(1);
            return None;
        }
        self.play.show(prediction.view().snapshot(), prediction.clock().max(0) as u32);
        let count = (SECOND - 1 - prediction.clock()).max(0) / SECOND;
        if count != self.count && count > 0 {
            sounds.push(Sound::Countdown);
        }
        self.count = count;
        let lost = client.lobby().map_or(0, |l| l.members.iter().map(|m| m.lost_seconds).sum());
        self.lost = (lost, if lost > self.lost.0 { 3 * SECOND } else { self.lost.1 - 1 });
        if !prediction.is_over() {
            return None;
        }
        self.ticks_since_end = Some(0);
        let (_, actions, _) = prediction.record();
        prediction.seat().map(|_| RoundUpdate {
            start: Some(self.play.round().start().clone()),
            resumed: None,
            actions: actions.to_vec(),
            end: self.play.end(player),
        })
    }

    /// The match is over only when the server says so.
    pub fn state(&self, prediction: &Prediction) -> Value {
        let mut state = self.play.round().state(Phase::Playing);
        let phase = match prediction.clock() {
            _ if prediction.is_over() => Phase::Over,
            ..0 => Phase::Title,
            _ => Phase::Playing,
        };
        state["phase"] = serde_json::json!(phase);
        let own = prediction.seat().map(|seat| prediction.view().own_state(seat));
        for (name, value) in own.iter().filter_map(Value::as_object).flatten() {
            state[name] = value.clone();
        }
        state
    }

    pub fn hints(&self) -> Vec<Hint> {
        if self.ticks_since_end.is_some() {
            vec![Hint::new(Key::Enter, REMATCH), Hint::new(Key::Esc, TO_LOBBY)]
        } else if self.is_asking_to_leave {
            vec![Hint::new(Key::Enter, LEAVE), Hint::new(Key::Esc, STAY)]
        } else {
            vec![
                Hint::new(Key::Esc, LEAVE),
                Hint::new(Key::HELP, words::KEYS),
                Hint::new(Key::MUTE, SOUND),
            ]
        }
    }

    pub fn draw(&self, screen: &mut Screen, client: &Client) {
        screen.ticks_since_end = self.ticks_since_end.unwrap_or(0);
        self.play.round().game().draw(screen);
        screen.reset_viewport();
        let stage = screen.stage();
        if self.is_asking_to_leave && self.ticks_since_end.is_none() {
            let room = screen.card(stage.centred(296, 44 + LINE), ASK_TO_LEAVE);
            screen.text(room, Pen::WHITE.centred(), GOES_ON);
        } else if self.count > 0 {
            let room = screen.plate(stage.centred(56, 56), Color::Blue);
            screen.text(room, Pen::YELLOW.size(4).centred(), self.count.to_string());
        }
        if let Some(news) = self.news(client, screen) {
            draw_banner(screen, &news);
        }
    }

    fn news(&self, client: &Client, screen: &Screen) -> Option<String> {
        let (prediction, lang) = (client.prediction()?, screen.lang);
        if prediction.is_over() {
            return client.is_ready().then(|| AWAITING.get(lang).to_owned());
        }
        if !client.is_connected() || prediction.is_stalled() {
            return Some(CUT_OFF.get(lang).to_owned());
        }
        let has_seat =
            |name: &str| prediction.lineup.seats.iter().any(|sitter| sitter.name == name);
        let players = client.lobby()?.members.iter().filter(|member| has_seat(&member.name));
        // In a large race somebody is always away, and nobody waits for them.
        if let Some(member) = players.clone().find(|m| m.away && prediction.lineup.seats.len() <= 8)
        {
            return Some(IS_AWAY.fill(lang, &[&shorten(&member.name, 128)]));
        }
        let slowest =
            players.max_by_key(|member| member.lost_seconds).filter(|_| self.lost.1 > 0)?;
        Some(HAS_LOST.fill(lang, &[&shorten(&slowest.name, 80), &slowest.lost_seconds]))
    }
}

/// A line at the top of the stage, where no game has its field.
pub fn draw_banner(screen: &mut Screen, text: &str) {
    let edge = screen.stage().take_top(LINE + 4);
    let area = edge.centred((text_width(text, 1) + 16).min(edge.w), edge.h);
    screen.plate(area, Color::Black);
    screen.text(area.inset(2), Pen::YELLOW.centred(), text);
}
