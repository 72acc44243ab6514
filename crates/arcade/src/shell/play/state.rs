//! The stages that a round goes through, and its ticks.

use anyhow::Result;
use fangkuai_kit::{
    Action, Asker, Button, CountIn, Countdown, Flag, Frame, GivenFile, Key, Keymap, Mode, Pausing,
    Seat, Setting, TICKS_PER_SECOND,
};
use serde_json::Value;

use crate::player::{Player, UNNAMED};
use crate::round::{End, Person, Phase, Plan, Replay, Round};
use crate::shell::command::{Again, Command, Effects};
use crate::shell::settings::Settings;
use crate::shell::settings::general::SHORT_COUNTDOWN;

/// A typist's fingers go on after the round has ended, and an R of theirs would start the next.
pub(super) const TYPING_RUNS_ON: u32 = TICKS_PER_SECOND * 6 / 10;

/// After so many ticks of play, the round that was given up for this one cannot be had back.
const TAKE_BACK_TICKS: u32 = 30 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// With the choice that the arrows change.
    Title(usize),
    Countdown(CountIn),
    /// In play, or over.
    Running,
    Paused,
}

/// A key that presses a button, and the ticks of countdown for which it has done so.
pub(super) struct Held {
    pub key: Key,
    pub button: Button,
    pub ticks: u16,
}

pub struct Play {
    /// What the next round starts from.
    pub plan: Plan,
    /// Who sits in the seats after the first. `None` is a guest without a name.
    pub guests: Vec<Option<Player>>,
    /// Whether this round took the place of an unfinished one, which can be had back.
    pub can_take_back: bool,
    /// Whether the title offers the rounds that were left unfinished.
    pub offers_earlier_round: bool,
    /// The file that the setup has taken, and as which flag, for a link to it.
    pub file: Option<(&'static Flag, GivenFile)>,
    pub(super) round: Round,
    pub(super) keymap: Keymap,
    pub(super) stage: Stage,
    pub(super) held: Vec<Held>,
    /// For the round's next tick.
    pub(super) actions: Vec<Action>,
    /// Whether the last key was the shell's, so that its character is not typed.
    pub(super) key_taken: bool,
    /// For how many more ticks letters do nothing.
    pub(super) typing_runs_on: u32,
    /// Whether the mouse button went down on the game, and is still down.
    pub(super) is_dragging: bool,
    /// Whether a click started play, so that the player may have no keyboard in reach.
    pub(super) started_by_click: bool,
    /// For the effects at the end. A round that was over when it came into view has none.
    pub(super) ticks_since_end: u32,
    pub(super) frame: Frame,
    /// Who plays in the first seat.
    pub(super) player: Player,
    /// The settings that the game has asked to turn on or off.
    pub(in crate::shell) toggled: Vec<&'static Setting>,
}

impl Play {
    /// Opens on the round's title or, if there is nothing to play, on its end.
    pub fn new(plan: Plan, round: Round, settings: &Settings) -> Play {
        Play {
            plan,
            guests: Vec::new(),
            can_take_back: false,
            offers_earlier_round: false,
            file: None,
            keymap: settings.keymap(round.controls()),
            stage: if round.is_over() { Stage::Running } else { Stage::Title(0) },
            round,
            held: Vec::new(),
            actions: Vec::new(),
            key_taken: false,
            typing_runs_on: 0,
            is_dragging: false,
            started_by_click: false,
            ticks_since_end: u32::MAX,
            frame: settings.overrides.frame,
            player: settings.player.clone(),
            toggled: Vec::new(),
        }
    }

    /// Leaves the title for the round as it stands, paused or in play.
    pub fn resumed(mut self, phase: Phase) -> Play {
        self.release_all();
        self.stage = if phase == Phase::Paused { Stage::Paused } else { Stage::Running };
        self
    }

    /// Leaves the title as Enter does.
    pub fn started(mut self) -> Play {
        self.go_on();
        self
    }

    /// Leaves the title for an unfinished round, paused.
    pub fn take_up(&mut self, round: Round, settings: &Settings) {
        self.round = round;
        self.stage = Stage::Paused;
        self.offers_earlier_round = false;
        self.can_take_back = false;
        self.actions.clear();
        self.release_all();
        self.follow(settings);
    }

    /// Reads the key bindings, the frame and the player again, since they may have changed.
    pub fn follow(&mut self, settings: &Settings) {
        self.frame = settings.overrides.frame;
        self.player.clone_from(&settings.player);
        self.keymap = settings.keymap(self.round.controls());
    }

    /// Drops the round for a new one from the plan.
    pub fn restart(&mut self, seed: u64, again: Again, settings: &Settings) -> Result<()> {
        self.round = self.plan.open(seed)?;
        self.follow(settings);
        self.held.clear();
        self.actions.clear();
        self.stage = match self.going_on() {
            _ if again == Again::FromTitle => Stage::Title(0),
            Stage::Countdown(_) if settings.prefs.is_on(&SHORT_COUNTDOWN) => {
                Stage::Countdown(CountIn::FROM_ONE)
            }
            stage => stage,
        };
        Ok(())
    }

    /// Shows the title of a setup that has just taken a file or, if that is a finished round, its
    /// end.
    pub fn open_anew(&mut self, seed: u64, settings: &Settings) -> Result<()> {
        self.restart(seed, Again::FromTitle, settings)?;
        if self.round.is_over() {
            self.stage = Stage::Running;
        }
        Ok(())
    }

    pub fn mode(&self) -> &'static Mode {
        self.round.mode()
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    fn guest(&self, seat: usize) -> Option<&Player> {
        self.guests.get(seat.checked_sub(1)?)?.as_ref()
    }

    /// The names of the people who play, by their seats. A guest's is empty.
    pub fn names(&self, player: &Player) -> Vec<String> {
        let guests = (1..self.round.people()).map(|seat| self.guest(seat));
        let everyone = [Some(player)].into_iter().chain(guests);
        everyone.map(|who| who.map(|who| who.name.clone()).unwrap_or_default()).collect()
    }

    /// How the round stands, and whose it is.
    pub fn end(&self, player: &Player) -> End {
        let mut end = self.round.end(self.phase(), &player.name);
        end.player_id = Some(player.id.clone());
        if self.round.people() > 1 {
            for seat in 0..self.round.people() {
                let who = if seat == 0 { Some(player) } else { self.guest(seat) };
                end.people.push(Person {
                    player: who.map_or(format!("{UNNAMED} {}", seat + 1), |who| who.name.clone()),
                    player_id: who.map(|who| who.id.clone()),
                    score: self.round.game().score_of(Seat(seat as u8)),
                });
            }
        }
        end
    }

    /// The round so far.
    pub fn replay(&self, player: &Player) -> Replay {
        let start = self.round.start().clone();
        Replay { start, actions: self.round.actions().to_vec(), end: self.end(player) }
    }

    /// Seats those who played a stored round.
    pub fn seat_people_of(&mut self, end: &End) {
        let as_player = |person: &Person| {
            let id = person.player_id.clone()?;
            Some(Player { id, name: person.player.clone(), is_removed: false })
        };
        self.guests = end.people.iter().skip(1).map(as_player).collect();
    }

    /// The setup that carries the player's edits into the next round, if the game has one.
    pub fn edited_setup(&mut self) -> Option<Value> {
        self.round.game_mut().editor()?.edited_setup()
    }

    /// Whether the title's file can be checked again on its game's screen.
    pub fn can_review_file(&self) -> bool {
        let kind = self.file.as_ref().and_then(|(flag, _)| flag.accepted_files());
        kind.is_some_and(|kind| kind.review.is_some())
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Title(_) => Phase::Title,
            Stage::Countdown(_) if self.round.ticks() == 0 => Phase::Title,
            Stage::Countdown(_) | Stage::Paused => Phase::Paused,
            Stage::Running if self.round.is_over() => Phase::Over,
            Stage::Running => Phase::Playing,
        }
    }

    /// Whether the whole screen is the original's. A phone has the arcade's title and hints for it.
    pub(super) fn is_original(&self) -> bool {
        self.mode().original_screen && !self.frame.is_phone()
    }

    /// Whether the arrows change a title's choices.
    pub fn is_choosing(&self) -> bool {
        matches!(self.stage, Stage::Title(_)) && !self.is_original()
    }

    pub fn takes_text(&self) -> bool {
        self.round.controls().text && self.phase() == Phase::Playing
    }

    /// Whether keys go to the game: in the countdown, in play and after it.
    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Countdown(_))
    }

    /// The game, if it can have a question for the worker now.
    pub fn asker(&mut self) -> Option<&mut dyn Asker> {
        let is_on = self.is_running();
        self.round.game_mut().asker().filter(|_| is_on)
    }

    /// Takes the answer to the open question. It must come before the tick's events.
    pub fn take_answer(&mut self, answer: Value) {
        if let Some(asker) = self.asker() {
            let actions = asker.take_answer(answer);
            self.actions.extend(actions);
        }
    }

    /// Takes the line that the game asked for on this button.
    pub fn take_line(&mut self, button: Button, line: &str) -> Result<()> {
        if let Some(editor) = self.round.game_mut().editor() {
            self.actions.extend(editor.take_line(button, line)?);
        }
        Ok(())
    }

    pub(super) fn going_on(&self) -> Stage {
        let counts = self.mode().countdown != Countdown::None && !self.round.is_over();
        if counts { Stage::Countdown(CountIn::FROM_THREE) } else { Stage::Running }
    }

    pub(super) fn takes_buttons(&self) -> bool {
        self.stage == Stage::Running || self.mode().countdown == Countdown::Queueing
    }

    /// The round's next tick releases every button, and drops the presses that wait for it.
    pub(super) fn release_all(&mut self) {
        self.held.clear();
        self.is_dragging = false;
        self.actions.retain(|action| matches!(action, Action::Decision(_)));
        self.actions.extend(self.round.held().iter().copied().map(Action::Release));
    }

    /// Pauses, and releases every button. Returns whether there was play to pause.
    pub fn pause(&mut self, effects: &mut Effects) -> bool {
        if self.phase() == Phase::Playing && !self.actions.is_empty() {
            self.play_tick(effects);
        }
        let in_play = self.phase() == Phase::Playing || matches!(self.stage, Stage::Countdown(_));
        if in_play {
            self.stage = Stage::Paused;
            self.release_all();
            effects.commands.push(Command::Paused);
        } else if self.phase() == Phase::Over {
            self.actions.extend(self.held.drain(..).map(|held| Action::Release(held.button)));
        }
        in_play
    }

    /// Leaves the title or the pause.
    pub(super) fn go_on(&mut self) {
        let is_told = self.mode().pausing == Pausing::Hidden && !self.round.is_over();
        if is_told && self.round.ticks() > 0 {
            self.actions.push(Action::Resumed);
        }
        self.stage = self.going_on();
    }

    /// Ends a tick. Returns whether the picture may have changed.
    pub fn tick(&mut self, effects: &mut Effects) -> bool {
        self.key_taken = false;
        self.ticks_since_end = self.ticks_since_end.saturating_add(1);
        self.typing_runs_on = self.typing_runs_on.saturating_sub(1);
        match self.stage {
            Stage::Title(_) | Stage::Paused => return false,
            Stage::Running => self.play_tick(effects),
            Stage::Countdown(count) if count.is_done() => {
                if !self.takes_buttons() {
                    self.actions.extend(self.held.iter().map(|h| Action::Held(h.button, h.ticks)));
                }
                self.stage = Stage::Running;
                self.play_tick(effects);
            }
            Stage::Countdown(count) => {
                count.beep(&mut effects.sounds);
                for held in &mut self.held {
                    held.ticks += 1;
                }
                self.stage = Stage::Countdown(count.next());
            }
        }
        true
    }

    fn play_tick(&mut self, effects: &mut Effects) {
        let ticks = self.round.ticks();
        self.round.tick(std::mem::take(&mut self.actions), &mut effects.sounds);
        if self.round.ticks() >= TAKE_BACK_TICKS {
            self.can_take_back = false;
        }
        if self.round.ticks() > ticks && self.round.is_over() {
            self.typing_runs_on = if self.round.controls().text { TYPING_RUNS_ON } else { 0 };
            self.ticks_since_end = 0;
            effects.commands.push(Command::Finished);
        }
    }
}
