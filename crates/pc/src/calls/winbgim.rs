//! The calls that WinBGIm adds, and those of Windows.

use fangkuai_bgi::MAX_SIDE;

use super::call::Form::{Asks, Inner, Tells, Waits};
use super::call::{Call, Numbers, does, gives, reply_with};
use super::graphics::show_page;
use crate::images::ImageFile;
use crate::modes::{Mode, VGA_HIGH};
use crate::notes;
use crate::pc::{Pc, Showing};

const HEADER: &str = "winbgim";
const WINDOWS: &str = "windows";

/// The buttons as keys, in the order of their bits.
pub const MOUSE_KEYS: [(&str, u8); 3] = [("VK_LBUTTON", 1), ("VK_RBUTTON", 2), ("VK_MBUTTON", 4)];

#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    gives(Inner, "initwindow", open_window),
    does(Inner, "setwindowtitle", |m, _| set_title(m)),
    gives(Asks(HEADER), "getactivepage", |m, _| m.screen.pages().0),
    gives(Asks(HEADER), "getvisualpage", |m, _| m.screen.pages().1),
    does(Waits(HEADER), "swapbuffers", |m, _| {
        let (active, visual) = m.screen.pages();
        m.screen.set_active_page(if active == visual { i32::from(active == 0) } else { visual });
        show_page(m, active);
    }),
    does(Inner, "readimagefile", draw_image_file),

    gives(Asks(HEADER), "mousex", |m, _| m.count_look(m.mouse.at.0)),
    gives(Asks(HEADER), "mousey", |m, _| m.count_look(m.mouse.at.1)),
    gives(Asks(HEADER), "ismouseclick KIND", |m, n| {
        let has_click = m.mouse.has_click(n[0]);
        m.count_input(has_click.into())
    }),
    gives(Inner, "getmouseclick", |m, n| {
        let click = m.mouse.take_click(n[0]);
        if let Some((x, y)) = click {
            reply_with(m, &[x, y]);
        }
        m.count_input(click.is_some().into())
    }),
    does(Tells(HEADER), "clearmouseclick KIND", |m, n| _ = m.mouse.take_click(n[0])),
    does(Tells(HEADER), "setmousequeuestatus KIND QUEUED", |m, n| m.mouse.set_queued(n[0], n[1] != 0)),

    gives(Asks(WINDOWS), "fangkuai_system_metric WHICH", |m, n| match n[0] {
        0 | 16 => m.desktop.0 as i32,
        1 | 17 => m.desktop.1 as i32,
        _ => 0,
    }),
    gives(Asks(WINDOWS), "fangkuai_key_state KEY", |m, n| {
        let is_button = MOUSE_KEYS.iter().any(|&(_, key)| i32::from(key) == n[0]);
        let state = if is_button { m.mouse.take_buttons(n[0]).signum() << 15 } else { m.keyboard.take_state(n[0]) };
        m.count_input(state)
    }),
    gives(Asks(WINDOWS), "fangkuai_pointer AXIS", |m, n| m.count_look(if n[0] == 0 { m.mouse.at.0 } else { m.mouse.at.1 })),
    gives(Asks(WINDOWS), "fangkuai_milliseconds", |m, _| m.count_look(m.clock.now().as_millis() as i32)),
    does(Tells(WINDOWS), "fangkuai_tone HERTZ", |m, n| m.tone = (n[0] as u16).into()),
    does(Tells(WINDOWS), "fangkuai_move_cursor X Y", |m, n| m.console.move_cursor(n[0], n[1])),
    // Over a picture, the colours of the separate console mean nothing.
    does(Tells(WINDOWS), "fangkuai_console_color ATTRIBUTE", |m, n| if m.showing != Showing::Graphics {
        m.console.attribute = n[0] as u8 & 0x7F;
    }),
];

fn set_title(pc: &mut Pc) {
    const LONGEST: usize = 200;
    pc.title = pc.data_as_text().chars().take(LONGEST).collect();
}

fn open_window(pc: &mut Pc, n: &Numbers) -> i32 {
    // The console needs room for one letter.
    const LEAST_SIDE: i32 = 16;
    let [width, height] = [n[0], n[1]].map(|side| side.clamp(LEAST_SIDE, MAX_SIDE as i32));
    if [width, height] != n[..2] {
        pc.notes.add(notes::WINDOW_SIZE, &[&LEAST_SIDE, &MAX_SIDE, &width, &height]);
    }
    set_title(pc);
    pc.start_graphics(Mode { name: "", size: (width as usize, height as usize), ..VGA_HIGH });
    pc.screen.set_active_page((n[2] != 0).into());
    0
}

/// Games read their pictures again for every frame, so the files are kept.
fn draw_image_file(pc: &mut Pc, n: &Numbers) {
    const MOST_KEPT_PIXELS: usize = 32 << 20;
    pc.count_drawing("readimagefile");
    if pc.image_files.values().map(ImageFile::pixel_count).sum::<usize>() > MOST_KEPT_PIXELS {
        pc.image_files.clear();
    }
    let path = pc.data_as_text();
    if !pc.image_files.contains_key(&path) {
        let Ok(bytes) = pc.files.read(&path) else {
            return pc.notes.add(notes::UNREADABLE_IMAGE, &[&path]);
        };
        let Some(image) = ImageFile::decode(&bytes) else {
            return pc.notes.add(notes::NOT_AN_IMAGE, &[&path, &MAX_SIDE]);
        };
        pc.image_files.insert(path.clone(), image);
    }
    pc.image_files[&path].draw(&mut pc.screen, n);
}
