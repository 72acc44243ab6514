//! What the page shows around the frame, and writes into its address.

use fangkuai_arcade::round::Phase;
use fangkuai_arcade::shell::{Scene, Shell};
use fangkuai_kit::Mode;
use serde_json::{Value, json};

use super::pads;

/// The flags of an address that opens this mode.
pub fn flags_for(mode: &Mode) -> Value {
    json!([["game", mode.game], ["mode", mode.name]])
}

/// With `is_first`, the page's address still says what is in view.
pub fn describe(shell: &Shell, is_first: bool) -> Value {
    let (lang, wish) = (shell.settings.lang(), shell.settings.window_wish());
    let (play, nearest) = (shell.play(), shell.nearest_play());
    let has_replay = matches!(shell.scene(), Scene::Viewer(_))
        || play.is_some_and(|play| play.round().ticks() > 0);
    json!({
        "lang": lang,
        "title": shell.window_title(),
        "scale": wish.scale,
        "fullScreen": wish.full_screen,
        "buttons": pads::touch_buttons(shell, lang),
        "gamepads": pads::gamepads(shell),
        "line": shell.takes_a_line(),
        "letters": play.is_some_and(|play| play.round().controls().text),
        "refusal": shell.refusal(),
        "offers": {"replay": has_replay, "file": nearest.is_some_and(|play| play.file.is_some())},
        "first": is_first,
        "flags": nearest.map_or(json!([]), |play| flags_for(play.plan.mode())),
        "unfinished": nearest.is_some_and(|play| matches!(play.phase(), Phase::Playing | Phase::Paused)),
    })
}
