//! Screens and replays of every mode, played by the demonstration players, for the benchmarks.

use anyhow::Result;

use super::preview::default_round;
use super::{
    Event, Menu, Overrides, Play, Scene, Score, ScoreScreen, Settings, SettingsScreen, Shell,
};
use crate::bgi::Canvas;
use crate::games;
use crate::kit::{Key, Lang, Mode, TICKS_PER_SECOND};
use crate::round::{Phase, Playback, Replay, Round};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
const DATE: &str = "2004-06-01T12:00:00+08:00";

/// A screen's name, and what draws it.
pub type Specimen = (String, Box<dyn Fn(&mut Canvas)>);

fn played(mode: &'static Mode, seed: u64, most_ticks: u32) -> Round {
    let mut round = default_round(mode, seed);
    while !round.is_over() && round.ticks() < most_ticks {
        round.demonstrate();
    }
    round
}

fn name(mode: &Mode) -> String {
    format!("{} {}", mode.game, mode.name)
}

/// The shell's screens, and each mode's preview, title, early play and late play or end. The
/// Chinese ones have Tetris's fill patterns too.
pub fn screens() -> Result<Vec<Specimen>> {
    let mut specimens: Vec<Specimen> = Vec::new();
    for lang in [Lang::En, Lang::Zh] {
        for (name, scene) in scenes()? {
            let overrides = Overrides { lang: Some(lang), ..Overrides::default() };
            let mut shell = Shell::new(scene, Settings::default(), overrides);
            shell.settings.patterns = lang == Lang::Zh;
            specimens
                .push((format!("{name} ({lang:?})"), Box::new(move |canvas| shell.draw(canvas))));
        }
    }
    Ok(specimens)
}

fn scenes() -> Result<Vec<(String, Scene)>> {
    let mut scenes = vec![("settings".to_owned(), Scene::Settings(SettingsScreen::default()))];
    for (row, mode) in games::modes().enumerate() {
        let mut menu = Menu::new();
        (0..row).for_each(|_| _ = menu.handle(Event::Down(Key::Down)));
        (0..MINUTE / 4).for_each(|_| _ = menu.tick());
        scenes.push((name(mode) + ", menu", Scene::Menu(menu)));
        for (stage, ticks) in [("title", 0), ("early", MINUTE / 6), ("late", 10 * MINUTE)] {
            let (round, keys) = (played(mode, 1, ticks), Settings::default().keymap(mode.controls));
            let setup = round.start().load_setup()?;
            let play = match ticks {
                0 => Play::new(setup, round, keys),
                _ => Play::resumed(setup, round, keys, Phase::Playing),
            };
            scenes.push((format!("{}, {stage}", name(mode)), Scene::Play(Box::new(play))));
        }
    }
    let mode = games::GAMES[0].1[0];
    let score = |seed| {
        Score::of(&played(mode, seed, MINUTE).replay(Phase::Over, "Player", DATE.into()), "".into())
    };
    scenes.push((
        "scores".into(),
        Scene::Scores(ScoreScreen::new(vec![(mode, (0..10).map(score).collect())])),
    ));
    Ok(scenes)
}

/// For each mode, the replays of as many rounds as make an hour of play.
pub fn hours_of_play() -> impl Iterator<Item = (String, Vec<String>)> {
    games::modes().map(|mode| {
        let (mut replays, mut left) = (Vec::new(), 60 * MINUTE);
        while left > 0 {
            let round = played(mode, replays.len() as u64, left);
            left -= round.ticks();
            replays.push(round.replay(Phase::Playing, "Player", DATE.into()).to_string());
        }
        (name(mode), replays)
    })
}

/// What `replay --verify` does with a file's text.
pub fn verify(replay: &str) -> Result<()> {
    Playback::new(Replay::parse(replay)?).map(drop)
}
