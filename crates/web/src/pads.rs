//! The buttons of a touch screen: which of them apply on the screen in view, and their names.
//!
//! They follow from a round's own `pad` and from the screens' hints, so a new mode has them too.

use fangkuai_arcade::round::Phase;
use fangkuai_arcade::shell::{Hint, LEAVE, Play, START, Scene, Shell};
use fangkuai_kit::{Key, Lang, PAUSE, Phrase, RESTART, Seat, phrases, words};
use serde::Serialize;

use super::bindings::{ARROWS, Offer, actions, arrows, bound};

/// So many of a round's first buttons act as the finger comes down, and can be held. The others act
/// when it is lifted, since only then may a page open a file dialog or use the clipboard.
const HELD: usize = 5;
const WATCH_KEY: Key = Key::Char('v');

phrases! {
    width 80, size 1, lines 1 {
        KEYBOARD = "Keyboard", "键盘";
        PASTE = "Paste", "粘贴";
        MORE = "More...", "更多...";
        WATCH = "Watch", "观看回放";
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Does {
    Hold(Key),
    Press(Key),
    /// Brings up the phone's keyboard.
    Keyboard(bool),
    Paste(bool),
}

#[derive(Serialize)]
struct TouchButton {
    label: String,
    #[serde(flatten)]
    does: Does,
}

#[derive(Serialize)]
pub struct Pads {
    /// Pause or Leave, which has a place of its own, apart from all that could lose a round.
    corner: Option<TouchButton>,
    /// For one seat or two, the keys for up, down, left and right.
    arrows: Vec<[Option<Key>; 4]>,
    /// The likely next step comes first.
    buttons: Vec<TouchButton>,
    /// The name of the button that brings those which have no room.
    more: &'static str,
}

fn restart_key(play: &Play) -> Key {
    play.keymap().keys(RESTART).first().copied().unwrap_or(Key::RESTART)
}

/// The screen's hints, with those of a card, and those that the original screen lacks. In play the
/// first is Pause, and after a round it starts the next.
pub fn hints(shell: &Shell) -> Vec<Hint> {
    let mut hints = shell.hints();
    match shell.scene() {
        _ if shell.has_dialog() => return hints,
        Scene::Play(play) if play.is_running() && play.phase() == Phase::Over => {
            if hints.is_empty() {
                hints.push(Hint::new(restart_key(play), words::AGAIN));
                hints.push(Hint::new(WATCH_KEY, WATCH));
            }
            hints.push(Hint::new(Key::Esc, LEAVE));
        }
        Scene::Play(play) if play.is_running() => hints.push(Hint::new(Key::Esc, words::PAUSE)),
        Scene::Play(play) if play.phase() == Phase::Title => {
            let (start, leave) = (Hint::new(Key::Enter, START), Hint::new(Key::Esc, LEAVE));
            hints = [vec![start], play.card_hints(), hints, vec![leave]].concat();
        }
        Scene::Play(play) => hints = [play.card_hints(), hints].concat(),
        Scene::Page(_) | Scene::Viewer(_) | Scene::Nothing => {}
    }
    let mut kept: Vec<Hint> = Vec::new();
    for hint in hints {
        let is_new = kept.iter().all(|other| other.keys != hint.keys && other.label != hint.label);
        if is_new && hint.keys != [Key::HELP] {
            kept.push(hint);
        }
    }
    kept
}

/// What the round in play offers besides its arrows.
fn offers(play: &Play) -> Vec<Offer> {
    let Some(pad) = play.round().game().pad() else {
        let mut offers =
            if play.phase() == Phase::Over { Vec::new() } else { actions(play, Seat::FIRST) };
        let is_arcades = |key| [PAUSE, RESTART].iter().any(|&b| play.keymap().presses(key, b));
        offers.retain(|&(key, _)| !is_arcades(key));
        return offers;
    };
    pad.into_iter().filter_map(|(button, label)| Some((bound(play, button)?.0, label))).collect()
}

impl Pads {
    pub fn of(shell: &Shell) -> Pads {
        let lang = shell.settings.lang();
        let mut pads =
            Pads { corner: None, arrows: Vec::new(), buttons: Vec::new(), more: MORE.get(lang) };
        let mut hints = hints(shell);
        match (shell.running_play(), shell.play()) {
            (Some(play), _) => pads.add_round(play, &mut hints, lang),
            (None, Some(play)) if play.phase() == Phase::Paused && !shell.has_dialog() => {
                // The card has the rest. Nothing takes Pause's place, so a second tap does nothing.
                hints.retain(|hint| hint.keys == [Key::Enter] || hint.keys == [Key::Esc]);
                for hint in hints.drain(..) {
                    pads.add(hint.label, Does::Press(hint.keys[0]), lang);
                }
            }
            (None, _) => hints.sort_by_key(|hint| hint.keys != [Key::Enter]),
        }
        let is_viewer = matches!(shell.scene(), Scene::Viewer(_));
        if let Some(hint) = hints.first() {
            pads.add_hint(hint, is_viewer, lang);
        }
        if shell.takes_a_line() {
            pads.add(KEYBOARD, Does::Keyboard(true), lang);
        }
        if shell.takes_paste() {
            pads.add(PASTE, Does::Paste(true), lang);
        }
        for hint in hints.iter().skip(1) {
            pads.add_hint(hint, is_viewer, lang);
        }
        pads
    }

    fn add(&mut self, label: Phrase, does: Does, lang: Lang) {
        self.buttons.push(TouchButton { label: label.get(lang).to_owned(), does });
    }

    /// Adds the round's arrows and buttons, and leaves in `hints` those that should follow them.
    fn add_round(&mut self, play: &Play, hints: &mut Vec<Hint>, lang: Lang) {
        let offers = offers(play);
        let is_over = play.phase() == Phase::Over;
        if is_over {
            // A round that has Enter for itself knows best what comes next.
            if offers.first().is_none_or(|&(key, _)| key != Key::Enter) && !hints.is_empty() {
                self.add_hint(&hints.remove(0), false, lang);
            }
        } else {
            // Starting again is on the pause's card, where no slip of a thumb reaches it.
            let pauses = |hint: &Hint| hint.label == words::PAUSE;
            if let Some(pause) = hints.iter().find(|hint| pauses(hint)) {
                let label = pause.label.get(lang).to_owned();
                self.corner = Some(TouchButton { label, does: Does::Press(Key::Esc) });
            }
            hints.retain(|hint| {
                !pauses(hint) && hint.label != words::AGAIN && hint.keys != [Key::MUTE]
            });
            if play.round().controls().text {
                self.add(KEYBOARD, Does::Keyboard(true), lang);
            }
        }
        for (index, &(key, label)) in offers.iter().enumerate() {
            let is_held = index < HELD && !is_over;
            self.add(label, if is_held { Does::Hold(key) } else { Does::Press(key) }, lang);
        }
        hints.retain(|hint| {
            offers.iter().all(|&(key, label)| hint.keys != [key] && hint.label != label)
        });
        if is_over {
            return;
        }
        let is_arrow = |key: &Key| offers.iter().all(|(offered, _)| offered != key);
        let first = arrows(play, Seat::FIRST).map(|key| key.filter(is_arrow));
        if first != [None; 4] {
            self.arrows.push(first);
        }
        // A second person fits on the screen if arrows are all that they need.
        if play.round().people() > 1 && actions(play, Seat::SECOND).is_empty() {
            self.arrows.push(arrows(play, Seat::SECOND));
        }
    }

    /// With `names_arrows`, a pair of arrows gets named buttons, since it moves nothing in view.
    fn add_hint(&mut self, hint: &Hint, names_arrows: bool, lang: Lang) {
        let label = hint.label.get(lang);
        let button = |label: String, key| TouchButton { label, does: Does::Press(key) };
        let place = |key: Key| ARROWS.iter().position(|&(arrow, _)| arrow == key);
        match hint.keys[..] {
            [Key::Esc] => self.corner = Some(button(label.to_owned(), Key::Esc)),
            [key] => self.buttons.push(button(label.to_owned(), key)),
            [one, _] if place(one).is_some() && !names_arrows => {
                self.arrows.resize(1, [None; 4]);
                for &key in &hint.keys {
                    if let Some(index) = place(key) {
                        self.arrows[0][index] = Some(key);
                    }
                }
            }
            // Buttons are laid out from the right.
            [Key::Up, less] => {
                self.buttons.push(button(format!("{label} +"), Key::Up));
                self.buttons.push(button(format!("{label} -"), less));
            }
            [back, on] => {
                self.buttons.push(button(format!("{label} >"), on));
                self.buttons.push(button(format!("< {label}"), back));
            }
            _ => {}
        }
    }
}
