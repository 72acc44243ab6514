//! What the page shows around the frame.

use fangkuai_arcade::round::Phase;
use fangkuai_arcade::shell::{Scene, Shell};
use fangkuai_kit::TICKS_PER_SECOND;
use serde_json::{Value, json};

use super::pads::Pads;
use super::{gamepads, place};

pub fn describe(shell: &Shell, has_pads: bool) -> Value {
    let (wish, play) = (shell.settings.window_wish(), shell.play());
    let (screen, watched) = match shell.scene() {
        Scene::Play(play) if play.phase() == Phase::Over => ("over", 0),
        Scene::Play(play) if play.is_running() => ("playing", 0),
        Scene::Play(play) if play.phase() == Phase::Title => ("title", 0),
        Scene::Play(_) => ("paused", 0),
        Scene::Viewer(viewer) => ("viewer", viewer.round().ticks() / TICKS_PER_SECOND),
        Scene::Page(_) if shell.running_play().is_some() => ("playing", 0),
        Scene::Page(page) => (page.name(), 0),
        Scene::Nothing => ("", 0),
    };
    let has_replay = screen == "viewer" || play.is_some_and(|play| play.round().ticks() > 0);
    let has_setup = play.is_some_and(|play| play.file.is_some() || play.round().ticks() == 0);
    json!({
        "screen": screen,
        "lang": shell.settings.lang(),
        "title": shell.window_title(),
        "scale": wish.scale,
        "fullScreen": wish.full_screen,
        "pads": has_pads.then(|| Pads::of(shell)),
        "gamepads": gamepads::gamepads(shell),
        "line": shell.takes_a_line(),
        "letters": play.or(shell.running_play()).is_some_and(|play| play.round().controls().text),
        "paste": shell.takes_paste(),
        "refusal": shell.refusal(),
        "offers": {"replay": has_replay, "setup": has_setup},
        "unfinished": place::is_in_a_round(shell),
        "watched": watched,
    })
}
