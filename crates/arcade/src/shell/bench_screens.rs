//! Screens and replays of every mode, played by the demonstration players, for the benchmarks and
//! for the tests that look at every screen.

use anyhow::Result;
use fangkuai_bgi::Canvas;
use fangkuai_kit::{Catalog, Event, Key, Lang, Mode, Prefs, TICKS_PER_SECOND, Values};

use super::chooser::{Chooser, FileRow};
use super::class::ClassScreen;
use super::command::{FileSource, LineFor, PickFor, ScoreWish};
use super::menu::Menu;
use super::notice::Notice;
use super::play::Play;
use super::players;
use super::preview::default_round;
use super::report::PlayerReport;
use super::scores::{Score, ScoreScreen, ScoreTable};
use super::settings::{Overrides, Settings};
use super::settings_screen::SettingsScreen;
use super::stack::{Scene, Shell};
use super::viewer::Viewer;
use crate::player::{Player, PlayerId};
use crate::round::{Phase, Plan, Playback, Replay, Round};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
const DATE: &str = "2004-06-01T12:00:00+08:00";

/// A screen's name, and what draws it.
pub type NamedScreen = (String, Box<dyn Fn(&mut Canvas)>);

fn played(mode: &'static Mode, seed: u64, most_ticks: u32) -> Round {
    let mut round = default_round(mode, &Prefs::default(), seed);
    while !round.is_over() && round.ticks() < most_ticks {
        round.demonstrate();
    }
    round
}

fn name(mode: &Mode) -> String {
    format!("{} {}", mode.game, mode.name)
}

/// The shell's screens, and each mode's preview, title, play, pause, keys, end and replay. The
/// Chinese ones have every switch of the games turned on too.
pub fn screens(catalog: Catalog) -> Result<Vec<NamedScreen>> {
    let mut screens: Vec<NamedScreen> = Vec::new();
    for lang in [Lang::En, Lang::Zh] {
        let mut settings =
            Settings::new(catalog, Overrides { lang: Some(lang), ..Overrides::default() });
        for setting in catalog.games.iter().flat_map(|game| game.settings) {
            if lang == Lang::Zh && matches!(setting.values, Values::Switch) {
                settings.prefs.set(setting, 1);
            }
        }
        let mut shells = pages(&settings);
        for (row, mode) in catalog.modes().enumerate() {
            let of_mode = stages(mode, row, &settings)?.into_iter();
            shells
                .extend(of_mode.map(|(stage, shell)| (format!("{}, {stage}", name(mode)), shell)));
        }
        for (name, shell) in shells {
            screens
                .push((format!("{name} ({lang:?})"), Box::new(move |canvas| shell.draw(canvas))));
        }
    }
    Ok(screens)
}

fn after(scene: Scene, settings: &Settings, keys: &[Key]) -> Shell {
    let mut shell = Shell::new(scene, settings.clone());
    for event in keys.iter().flat_map(|&key| [Event::Down(key), Event::Up(key)]) {
        shell.handle(event);
    }
    shell
}

fn stages(
    mode: &'static Mode,
    row: usize,
    settings: &Settings,
) -> Result<Vec<(&'static str, Shell)>> {
    let mut menu = after(Scene::page(Menu::new(settings.catalog)), settings, &vec![Key::Down; row]);
    for _ in 0..MINUTE / 4 {
        menu.tick();
    }
    let play = |ticks: u32, keys: &[Key]| {
        let round = played(mode, 1, ticks);
        let play = Play::new(Plan::of_round(settings.catalog, round.start())?, round, settings);
        let play = if ticks == 0 { play } else { play.resumed(Phase::Playing) };
        anyhow::Ok(after(Scene::Play(Box::new(play)), settings, keys))
    };
    let replay = played(mode, 1, MINUTE / 2).replay(Phase::Playing, "Player", DATE.into());
    let viewer = Scene::Viewer(Box::new(Viewer::new(Playback::new(replay)?)));
    Ok(vec![
        ("menu", menu),
        ("title", play(0, &[])?),
        ("early", play(MINUTE / 6, &[])?),
        ("paused", play(MINUTE / 60, &[Key::Esc])?),
        ("keys", play(0, &[Key::HELP])?),
        ("late", play(10 * MINUTE, &[])?),
        ("replay", after(viewer, settings, &[Key::Right, Key::Right, Key::Char('k')])),
    ])
}

fn pages(settings: &Settings) -> Vec<(String, Shell)> {
    let (catalog, show) = (settings.catalog, |scene| after(scene, settings, &[]));
    let mode = catalog.games[0].modes[0];
    let replay = |seed| played(mode, seed, MINUTE).replay(Phase::Over, "Player", DATE.into());
    let scores = (0..10).map(|seed| Score::of(&replay(seed), String::new())).collect();
    let scores =
        ScoreScreen::new(vec![ScoreTable { mode, name: None, scores }], ScoreWish::default());
    let names = || (1..=30).map(|nth| format!("Pupil {nth}"));
    let cells: Vec<_> = PlayerReport::columns(catalog).map(|_| 42.into()).collect();
    let last_played = Some(DATE.to_owned());
    let report = |name| PlayerReport {
        name,
        last_played: last_played.clone(),
        minutes: 90,
        cells: cells.clone(),
    };
    let player = |name: String| Player { id: PlayerId(name.clone()), name, is_removed: false };
    let file = |label| FileRow { label, is_recent: true, source: FileSource::Picker };
    let mut pages = vec![
        ("scores".to_owned(), show(Scene::page(scores))),
        (
            "players".into(),
            show(Scene::page(players::screen(
                names().map(player).collect(),
                &PickFor::Managing,
                settings,
            ))),
        ),
        ("class".into(), show(Scene::page(ClassScreen::new(names().map(report).collect())))),
        (
            "files".into(),
            show(Scene::page(Chooser::new("/".into(), true, names().map(file).collect()))),
        ),
    ];
    for tab in 0..=catalog.games.len() {
        let scene = Scene::page(SettingsScreen::new(settings, None));
        pages.push((format!("settings, tab {tab}"), after(scene, settings, &vec![Key::Tab; tab])));
    }
    let path = || "/folder/file".to_owned();
    let notices = [
        Notice::Place(1),
        Notice::Saved(path()),
        Notice::CannotWrite(path()),
        Notice::Refused(path()),
    ];
    for (nth, notice) in notices.into_iter().enumerate() {
        let mut shell = show(Scene::page(Menu::new(catalog)));
        shell.ask_for_line(LineFor::NewPlayer, players::NAME, "Ann".into());
        shell.notify(notice);
        pages.push((format!("a name, with notice {nth}"), shell));
    }
    pages
}

/// For each mode, the replays of as many rounds as make an hour of play.
pub fn hours_of_play(catalog: Catalog) -> impl Iterator<Item = (String, Vec<String>)> {
    catalog.modes().map(|mode| {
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
pub fn verify(replay: &str, catalog: Catalog) -> Result<()> {
    Playback::new(Replay::parse(replay, catalog)?).map(drop)
}

#[cfg(test)]
mod tests {
    use fangkuai_catalog::CATALOG;
    use fangkuai_kit::audit;

    use super::*;

    #[test]
    fn all_text_on_every_screen_has_a_contrast_of_at_least_4_5_to_1() {
        let (mut canvas, mut faults) = (Canvas::new(), Vec::new());
        let screens = screens(CATALOG).unwrap();
        assert!(screens.len() > 100);
        for (name, draw) in screens {
            let found = audit::faults_in(|| draw(&mut canvas));
            faults.extend(found.iter().map(|fault| format!("{name}: {fault}")));
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
