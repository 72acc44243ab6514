//! The menu, the pause, the help, the scores and the settings.

use std::fs;
use std::path::Path;

use fangkuai_arcade::shell::settings::SettingsFile;
use fangkuai_arcade::shell::{Menu, Notice, Overrides, Scene, Settings, Shell};
use fangkuai_catalog::CATALOG;
use fangkuai_kit::{Catalog, EFFECTS, Event, Frame, GameEntry, Key, Newcomer, Sound};
use serde_json::Value;

use crate::compat::copy_of_home;
use crate::golden::{assert_frame, assert_screen};
use crate::support::{fangkuai, mode_args, modes, play, play_at};

const TETRIS: &[&str] = &["tetris", "--seed", "1"];
const TO_SETTINGS: &str = "press up enter;";
const TO_SCORES: &str = "press up up enter;";

pub fn fields(states: &[Value], field: &str) -> Vec<String> {
    states.iter().map(|state| state[field].as_str().unwrap().to_owned()).collect()
}

/// From the top of the settings' Tetris tab.
pub fn to_first_key_of_tetris() -> String {
    "press down;".repeat(CATALOG.games[0].settings.len())
}

#[track_caller]
pub fn assert_screen_at(home: &Path, name: &str, args: &[&str], script: &str) {
    let frame = home.join("frame.png");
    play_at(home, args, &format!("{script};png {}", frame.display()));
    assert_frame(name, &frame);
}

#[test]
fn the_menu_opens_every_mode_and_leaving_returns_to_it() {
    let states = play(&[], &"press enter;state;press esc;state;press down;".repeat(modes().len()));
    for (pair, (game, mode)) in states.chunks(2).zip(modes()) {
        assert_eq!(fields(pair, "game"), [game, "menu"]);
        assert_eq!((&pair[0]["mode"], &pair[0]["phase"]), (&mode.into(), &"title".into()));
    }
    assert_eq!(states.len(), 2 * modes().len());
}

#[test]
fn the_menu_opens_what_is_clicked() {
    let states = play(&[], "click 60 120;state;press esc;click 60 440;state");
    assert_eq!(fields(&states, "mode"), ["marathon", "settings"]);
}

#[test]
fn the_footers_keys_can_be_clicked() {
    let from_settings = play(&[], &format!("{TO_SETTINGS}click 240 470;state"));
    assert_eq!(fields(&from_settings, "mode"), ["menu"]);
    let gomoku = play(&["gomoku"], "press enter;click 20 470;state;click 20 470;state");
    assert_eq!(fields(&gomoku, "phase"), ["paused"]);
}

#[test]
fn every_preview_moves() {
    let folder = tempfile::tempdir().unwrap();
    let frame = |row: usize, nth: usize| folder.path().join(format!("{row}-{nth}.png"));
    let look = |row| {
        format!(
            "png {};wait 360;png {};press down;",
            frame(row, 0).display(),
            frame(row, 1).display()
        )
    };
    play(&[], &(0..modes().len()).map(look).collect::<String>());
    for (row, mode) in modes().iter().enumerate() {
        assert_ne!(fs::read(frame(row, 0)).unwrap(), fs::read(frame(row, 1)).unwrap(), "{mode:?}");
    }
}

#[test]
fn in_every_mode_esc_pauses_enter_goes_on_r_starts_again_and_esc_leaves() {
    let script = "press enter;wait 100;state;press esc;state;wait 50;state;press enter;wait 80;state;\
                  press esc;press r;state;wait 80;press esc;press esc;state";
    for mode in modes() {
        let states = play(&[&mode_args(mode)[..], &["--seed", "1"]].concat(), script);
        assert_eq!(states.len(), 5, "{mode:?} goes on after leaving");
        assert_eq!(
            fields(&states[..4], "phase"),
            ["playing", "paused", "paused", "playing"],
            "{mode:?}"
        );
        assert_eq!(states[1], states[2], "{mode:?}");
        let fresh = play(&[&mode_args(mode)[..], &["--seed", "1"]].concat(), "press enter;state");
        assert_eq!(states[4]["tick"], fresh[0]["tick"], "{mode:?}");
    }
}

#[test]
fn r_takes_a_new_seed_unless_one_was_given() {
    let script =
        "press enter;".to_owned() + &"press esc r;press space space space;state;".repeat(6);
    let all_same = |args| play(args, &script).windows(2).all(|pair| pair[0] == pair[1]);
    assert!(all_same(TETRIS));
    assert!(!all_same(&["tetris"]));
}

#[test]
fn a_pause_releases_held_keys() {
    let states = play(TETRIS, "press enter;down left;press esc;state;press enter;wait 25;state");
    assert_eq!(states[0]["piece"][0][0], states[1]["piece"][0][0]);
}

#[test]
fn a_tap_in_the_countdown_turns_the_snake_but_drops_no_piece() {
    let snake = play(&["snake", "--seed", "1"], "press enter;state;press down;wait 90;state");
    assert_eq!(snake[1]["head"][1], snake[0]["head"][1].as_u64().unwrap() + 1);
    let tetris = play(&["tetris", "--mode", "sprint"], "press enter;press space;wait 90;state");
    assert_eq!((&tetris[0]["phase"], &tetris[0]["pieces"]), (&"playing".into(), &0.into()));
}

#[test]
fn f1_pauses_and_a_second_f1_goes_on() {
    let states = play(TETRIS, "press enter;press f1;wait 100;state;press f1;state");
    assert_eq!(fields(&states, "phase"), ["paused", "playing"]);
}

#[test]
fn the_shells_screens_look_right_in_both_languages() {
    let home = copy_of_home();
    for (suffix, lang) in [("", "en"), ("-zh", "zh")] {
        let args = ["--lang", lang];
        let name = |screen: &str| format!("{screen}{suffix}");
        assert_screen(&name("menu"), &args, "");
        assert_screen(&name("settings"), &args, TO_SETTINGS);
        assert_screen(&name("help"), &["snake", "--seed", "1", "--lang", lang], "press f1");
        assert_screen(&name("settings-keys"), &args, &format!("{TO_SETTINGS}press tab tab"));
        assert_screen(&name("quit"), &args, "press enter;press esc;press esc");
        assert_screen_at(home.path(), &name("players"), &args, "press up up up up enter");
        assert_screen_at(home.path(), &name("new-player"), &args, "press up up up up enter n");
        assert_screen_at(home.path(), &name("class"), &args, "press up up up enter");
        assert_screen_at(home.path(), &name("scores"), &args, TO_SCORES);
        assert_screen_at(
            home.path(),
            &name("viewer"),
            &args,
            &format!("{TO_SCORES}press enter;press right right"),
        );
    }
}

#[test]
fn a_record_is_announced() {
    let home = tempfile::tempdir().unwrap();
    assert_screen_at(
        home.path(),
        "record",
        &["typing", "--seed", "1"],
        "press enter;type abcdefghijklmnopqrstuvwxyz;wait 4500",
    );
    let lose = format!("press enter;wait 99;{}wait 30", "press space;wait 3;".repeat(13));
    assert_screen_at(
        home.path(),
        "record-sparks",
        &["tetris", "--mode", "marathon", "--seed", "1"],
        &lose,
    );
}

#[test]
fn the_settings_screen_writes_the_file_and_the_next_game_obeys_it() {
    let home = tempfile::tempdir().unwrap();
    let name = "press enter;type Ann \"B\";press enter;";
    let volume = "press down down down left;";
    let key = format!("press tab;{}press enter;press j;", to_first_key_of_tetris());
    play_at(home.path(), &[], &format!("{TO_SETTINGS}{name}{volume}{key}"));
    let settings: toml::Table =
        fs::read_to_string(home.path().join("settings.toml")).unwrap().parse().unwrap();
    assert_eq!(play_at(home.path(), &[], "state")[0]["player"], "Ann \"B\"");
    assert_eq!(settings["volume"].as_integer(), Some(40));
    let own = home.path().join("players/@ann%20%22b%22/settings.toml");
    let own: toml::Table = fs::read_to_string(own).unwrap().parse().unwrap();
    assert_eq!(own["keys"].to_string(), "{ tetris = { left = [\"j\"] } }");

    let states = play_at(home.path(), TETRIS, "press enter;state;press left;state;press j;state");
    let column = |nth: usize| states[nth]["piece"][0][0].as_i64().unwrap();
    assert_eq!([column(1), column(2)], [column(0), column(0) - 1]);
}

#[test]
fn a_flag_overrides_the_file_and_leaves_it_as_it_is() {
    let home = tempfile::tempdir().unwrap();
    let settings = home.path().join("settings.toml");
    fs::write(&settings, "\u{feff}Language = 'ZH'\r\n").unwrap();
    assert_screen_at(home.path(), "menu-zh", &[], "");
    assert_screen_at(home.path(), "menu", &["--lang", "en"], "");
    assert_eq!(fs::read_to_string(&settings).unwrap(), "\u{feff}Language = 'ZH'\r\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_chinese_system_gets_chinese_except_in_scripts() {
    let home = tempfile::tempdir().unwrap();
    let chinese = |args: &[&str]| {
        let mut command = fangkuai(args);
        command.env("LC_ALL", "zh_CN.UTF-8").env("FANGKUAI_HOME", home.path());
        command
    };
    let console = |args| chinese(args).write_stdin("").output().unwrap().stdout;
    assert_eq!(
        console(&["gomoku", "--console"]),
        console(&["gomoku", "--console", "--lang", "zh"])
    );
    assert_ne!(
        console(&["gomoku", "--console"]),
        console(&["gomoku", "--console", "--lang", "en"])
    );

    let frame = home.path().join("frame.png");
    chinese(&["--script", "-"]).write_stdin(format!("png {}", frame.display())).assert().success();
    assert_frame("menu", &frame);
}

fn menu(settings: Settings) -> Shell {
    Shell::new(Scene::page(Menu::new(&settings)), settings)
}

#[test]
fn a_phones_pages_look_right() {
    let home = copy_of_home();
    for (frame, lang) in [("upright", "en"), ("sideways", "zh")] {
        for (screen, keys) in [
            ("menu", ""),
            ("settings", TO_SETTINGS),
            ("scores", TO_SCORES),
            ("class", "press up up up enter"),
            ("players", "press up up up up enter"),
            ("new-player", "press up up up up enter n"),
        ] {
            let (name, script) = (format!("{frame}-{screen}"), format!("frame {frame};{keys}"));
            assert_screen_at(home.path(), &name, &["--lang", lang], &script);
        }
    }
}

#[test]
fn a_tab_opens_on_the_mode_that_was_played_last() {
    let home = tempfile::tempdir().unwrap();
    for args in [["tetris", "--mode", "sprint"], ["snake", "--mode", "levels"]] {
        play_at(home.path(), &args, "press enter;wait 99");
    }
    let script = "press enter;state;press esc;press right enter;state";
    assert_eq!(fields(&play_at(home.path(), &[], script), "mode"), ["sprint", "levels"]);
}

#[test]
fn the_newcomers_mode_is_marked_until_its_game_has_been_played() {
    let modes = CATALOG.games[0].modes;
    let newcomer = Some(Newcomer { mode: modes[1], choices: "{}" });
    let game = GameEntry { name: "tetris", modes, newcomer, ..GameEntry::EMPTY };
    let catalog = Catalog { games: vec![&*Box::leak(Box::new(game))].leak(), ..CATALOG };
    for frame in Frame::ALL {
        let mut settings = Settings::new(catalog, Overrides { frame, ..Overrides::default() });
        let [mut new, mut known] = [frame.canvas(), frame.canvas()];
        menu(settings.clone()).draw(&mut new);
        settings.last_modes.insert("tetris".into(), modes[0].name.into());
        menu(settings).draw(&mut known);
        assert!(new.pixels() != known.pixels(), "{frame:?}");
    }
}

#[test]
fn the_menu_is_heard() {
    let mut shell = menu(Settings::new(CATALOG, Overrides::default()));
    for key in [Key::Down, Key::Char('q'), Key::Right, Key::Enter, Key::Esc] {
        shell.handle(Event::Down(key));
    }
    assert_eq!(shell.effects.sounds, [Sound::Select, Sound::Select, Sound::Confirm, Sound::Back]);
}

#[test]
fn a_menu_that_stays_open_cannot_be_left() {
    let mut shell =
        menu(Settings::new(CATALOG, Overrides { stays_open: true, ..Overrides::default() }));
    shell.handle(Event::Down(Key::Esc));
    assert!(shell.effects.commands.is_empty() && !shell.has_dialog());
    assert!(shell.hints().iter().all(|hint| hint.keys != [Key::Esc]));
}

#[test]
fn reduced_motion_turns_effects_off_unless_the_player_has_set_them() {
    let has_effects = |reduced_motion, file| {
        let mut settings =
            Settings::new(CATALOG, Overrides { reduced_motion, ..Overrides::default() });
        settings.overlay(SettingsFile::parse(file, CATALOG, false).unwrap());
        settings.prefs_in_force().is_on(&EFFECTS)
    };
    assert!(has_effects(false, "") && has_effects(true, "effects = true"));
    assert!(!has_effects(true, "") && !has_effects(false, "effects = false"));
}

#[test]
fn a_refusal_goes_with_the_players_next_step() {
    let mut shell = menu(Settings::new(CATALOG, Overrides::default()));
    shell.notify(Notice::Refused("no".into()));
    shell.handle(Event::Up(Key::Enter));
    assert_eq!(shell.refusal(), Some("no"));
    shell.handle(Event::Down(Key::Down));
    assert_eq!(shell.refusal(), None);
}
