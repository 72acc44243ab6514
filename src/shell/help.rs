//! The card of keys that F1 shows.

use super::chrome::{AGAIN, CHANGE, CHOOSE, Hint, LEAVE, PAUSE, SOUND};
use super::{Scene, viewer};
use crate::kit::{LINE, PADDING, Pen, STAGE, Screen, phrases, words};

const WIDTH: i32 = 392;

phrases! {
    width 96, size 1, lines 1 {
        OPEN = "Open", "打开";
    }
    width WIDTH - 2 * PADDING, size 1, lines 1 {
        CLOSE = "Any key closes this", "按任意键关闭";
    }
}

pub struct Help {
    /// Whether opening the help paused a round, which then goes on when it closes.
    pub paused_play: bool,
}

pub fn draw(screen: &mut Screen, scene: &Scene) {
    let watching = [&viewer::HINTS[..], &[("R", AGAIN)]].concat();
    let (mode, hints): (_, &[Hint]) = match scene {
        Scene::Play(play) => {
            (Some(play.mode()), &[("Esc", PAUSE), ("Esc R", AGAIN), ("Esc Esc", LEAVE)])
        }
        Scene::Viewer(_) => (None, &watching),
        _ => (None, &[("↑↓", CHOOSE), ("←→", CHANGE), ("Enter", OPEN), ("Esc", LEAVE)]),
    };
    let own_lines = mode.map_or(0, |_| 3 + screen.keys.lines().len());
    let height = 44 + (own_lines + hints.len() + 2) as i32 * LINE + 2 * PADDING;
    let mut room = screen.card(STAGE.centred(WIDTH, height), words::KEYS);
    if let Some(mode) = mode {
        screen.paragraph(room.take_top(3 * LINE), Pen::WHITE, mode.blurb);
        screen.key_list(&mut room);
    }
    room.take_top(PADDING);
    for &(keys, label) in hints.iter().chain(&[("F2", SOUND)]) {
        screen.entry(&mut room, label, keys);
    }
    room.take_top(PADDING);
    screen.text(room, Pen::new(crate::bgi::Color::LightCyan).centred(), CLOSE);
}
