//! Screens and replays of every mode, played by the demonstration players, for the benchmarks and
//! for the tests that look at every screen.

use anyhow::Result;
use fangkuai_kit::{Catalog, Event, Key, Lang, Mode, Prefs, TICKS_PER_SECOND, Undecodable, Values};

use super::chooser::{Chooser, FileRow};
use super::class::ClassScreen;
use super::command::{FileSource, LineFor, PickFor, ScoreWish};
use super::menu::Menu;
use super::notice::Notice;
use super::play::Play;
use super::preview::default_round;
use super::report::PlayerReport;
use super::round_lists::{self, PlayedRound, UnfinishedRound};
use super::scores::{Score, ScoreScreen, ScoreTable};
use super::settings::{Overrides, Settings};
use super::settings_screen::SettingsScreen;
use super::stack::{Scene, Shell};
use super::viewer::Viewer;
use super::{file_pages, imported, players};
use crate::player::{Player, PlayerId};
use crate::round::{Phase, Plan, Playback, Replay, Round};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
const DATE: &str = "2004-06-01T12:00:00+08:00";

const LONG_NAME: &str = "Alexandria Wilhelmina Featherstone-Smyth";

pub struct Sample {
    pub name: String,
    pub shell: Shell,
}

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
pub fn screens(catalog: Catalog) -> Result<Vec<Sample>> {
    let mut screens = Vec::new();
    for lang in [Lang::En, Lang::Zh] {
        let mut settings =
            Settings::new(catalog, Overrides { lang: Some(lang), ..Overrides::default() });
        for setting in catalog.games.iter().flat_map(|game| game.settings) {
            if lang == Lang::Zh && matches!(setting.values, Values::Switch) {
                settings.prefs.set(setting, 1);
            }
        }
        settings.player.name = LONG_NAME.to_owned();
        for (name, shell) in pages(&settings) {
            screens.push(Sample { name: format!("{name} ({lang:?})"), shell });
        }
        for (row, mode) in catalog.modes().enumerate() {
            for (stage, shell) in stages(mode, row, &settings)? {
                let name = format!("{}, {stage} ({lang:?})", name(mode));
                screens.push(Sample { name, shell });
            }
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
    let mut menu = after(Scene::page(Menu::new(settings)), settings, &vec![Key::Down; row]);
    for _ in 0..MINUTE / 4 {
        menu.tick();
    }
    let play = |ticks: u32, keys: &[Key]| {
        let round = played(mode, 1, ticks);
        let mut play = Play::new(Plan::of_round(settings.catalog, round.start())?, round, settings);
        play.offers_earlier_round = settings.lang() == Lang::Zh;
        play.can_take_back = true;
        let play = if ticks == 0 { play } else { play.resumed(Phase::Playing) };
        anyhow::Ok(after(Scene::Play(Box::new(play)), settings, keys))
    };
    let replay = played(mode, 1, MINUTE / 2).replay(Phase::Playing, "Player", DATE.into());
    let viewer = Scene::Viewer(Box::new(Viewer::new(Playback::new(replay)?)));
    Ok(vec![
        ("menu", menu),
        ("title", play(0, &[])?),
        ("countdown", play(0, &[Key::Enter])?),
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
    let replay = |seed| played(mode, seed, MINUTE).replay(Phase::Over, LONG_NAME, DATE.into());
    let scores = (0..10).map(|seed| Score::of(&replay(seed), String::new())).collect();
    let scores =
        ScoreScreen::new(vec![ScoreTable { mode, name: None, scores }], ScoreWish::default());
    let names =
        || [LONG_NAME.to_owned()].into_iter().chain((2..=30).map(|nth| format!("Pupil {nth}")));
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
    let lang = settings.lang();
    let finished = |seed| PlayedRound {
        mode,
        id: String::new(),
        file: String::new(),
        date: DATE.into(),
        outcome: replay(seed).end.outcome(),
    };
    let unfinished = |seed| UnfinishedRound {
        file: String::new(),
        date: DATE.into(),
        ticks: MINUTE / 4,
        game: played(mode, seed, MINUTE / 4).game().snapshot(),
    };
    let everyone = || names().map(player).collect();
    let gain =
        |name| imported::Gain { player: player(name), is_new: true, rounds: 12, unfinished: 1 };
    let gbk = fangkuai_kit::GivenFile::new("words.txt", b"apple \xc6\xbb\xb9\xfb".to_vec());
    let failure = Undecodable { encoding: encoding_rs::UTF_8, sample: gbk.bytes.to_vec(), line: 1 };
    let pickers = [
        ("who", players::screen(everyone(), &PickFor::Playing, settings)),
        ("merge", players::screen(everyone(), &PickFor::Merging(player("Ann".into())), settings)),
        ("name taken", players::name_taken(&settings.player, lang)),
        (
            "rounds",
            round_lists::played(&settings.player, (0..12).map(finished).collect(), settings),
        ),
        ("unfinished", round_lists::unfinished(mode, (0..7).map(unfinished).collect(), lang)),
        ("imported", imported::screen(&Vec::from_iter(names().map(gain)), lang)),
        ("encodings", file_pages::encodings(None, &failure, lang)),
        ("file kind", file_pages::modes(&Vec::from_iter(catalog.modes()), &gbk, settings)),
    ];
    pages.extend(pickers.map(|(name, picker)| (name.to_owned(), show(Scene::page(picker)))));
    let mut quit = show(Scene::page(Menu::new(settings)));
    let round = played(mode, 1, 0);
    if let Ok(plan) = Plan::of_round(catalog, round.start()) {
        quit.enter(Scene::Play(Box::new(Play::new(plan, round, settings))));
        quit.leave();
        quit.handle(Event::Down(Key::Esc));
    }
    pages.push(("quit".into(), quit));
    for tab in 0..=catalog.games.len() {
        let scene = Scene::page(SettingsScreen::new(settings, None));
        pages.push((format!("settings, tab {tab}"), after(scene, settings, &vec![Key::Tab; tab])));
    }
    let path = || "/a/long/way/down".repeat(6) + "/file";
    let notices = [
        Notice::Muted(true),
        Notice::Saved(path()),
        Notice::CannotWrite(path()),
        Notice::Refused(path()),
    ];
    for (nth, notice) in notices.into_iter().enumerate() {
        let mut shell = show(Scene::page(Menu::new(settings)));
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
