//! Every call that a program can make, by its number. The C side of each is generated from here.

mod call;
mod console;
mod graphics;
mod ports;
mod system;
mod video_bios;
mod winbgim;

use std::sync::LazyLock;

pub use call::{Call, Form};
use call::{Effect, does};
use fangkuai_bgi::borland::{self, Action, names};
use fangkuai_bgi::{Ink, MAX_SIDE};

use crate::pc::Pc;
use crate::{colors, images, keyboard, modes};

/// Four calls are made before the table is looked at: a pixel, which must be quick; bytes for
/// the next call; a request for more of the last reply; and a pixel in one word.
const PUT_PIXEL: u8 = 0;
const DATA: u8 = 1;
const MORE: u8 = 2;
/// In place of a count it has four bits of colour, ten of y and ten of x.
const PACKED_PIXEL: u8 = 3;

pub static CALLS: LazyLock<Vec<Call>> = LazyLock::new(|| {
    let first =
        ["putpixel", "data", "more", "packed_pixel"].map(|name| does(Form::Inner, name, |_, _| {}));
    let mut calls =
        [&first, graphics::CALLS, console::CALLS, system::CALLS, winbgim::CALLS].concat();
    for call in borland::CALLS {
        let takes_pointer = matches!(call.action, Action::Text(_) | Action::Points(_))
            || call.usage.contains("...");
        let form = if takes_pointer { Form::Inner } else { Form::Tells("graphics") };
        if calls.iter().all(|own| own.name() != call.name()) {
            calls.push(Call { usage: call.usage, form, effect: Effect::Borland(call) });
        }
    }
    calls
});

/// Makes calls until all are made or `is_late` says to stop. Returns how many words that took.
pub fn make_all(pc: &mut Pc, words: &[i32], is_late: impl Fn() -> bool) -> usize {
    let mut rest = words;
    while let Some((&first, after)) = rest.split_first() {
        if first as u8 == PACKED_PIXEL {
            rest = &rest[put_packed_pixels(pc, rest)..];
            continue;
        }
        // A program that overwrites the shared memory loses the calls in it.
        let Some((numbers, after)) = after.split_at_checked(first as u32 as usize >> 8) else {
            return words.len();
        };
        rest = after;
        if let (PUT_PIXEL, &[x, y, color]) = (first as u8, numbers) {
            pc.put_pixel(x, y, color);
        } else {
            make(pc, first as u8, numbers);
            if is_late() {
                break;
            }
        }
    }
    words.len() - rest.len()
}

/// Draws the packed pixels that the words start with, and returns their number.
fn put_packed_pixels(pc: &mut Pc, words: &[i32]) -> usize {
    pc.count_drawing("putpixel");
    let pixels = words.iter().take_while(|&&word| word as u8 == PACKED_PIXEL);
    let unpacked =
        pixels.map(|word| (word >> 22 & 1023, word >> 12 & 1023, (word >> 8 & 15) as Ink));
    pc.screen.put_indices(unpacked)
}

/// The number of the call with this name.
pub fn number_of(name: &str) -> Option<u8> {
    CALLS.iter().position(|call| call.name() == name).map(|number| number as u8)
}

/// Makes one call. Its bytes are in the PC's `data`, and [`Pc::answer`] has its result.
pub fn make(pc: &mut Pc, number: u8, numbers: &[i32]) {
    match (number, numbers) {
        (DATA, [length, words @ ..]) => add_data(pc, *length as usize, words),
        (MORE, _) => {}
        _ => {
            let Some(call) = CALLS.get(usize::from(number)) else { return };
            let numbers = std::array::from_fn(|i| numbers.get(i).copied().unwrap_or(0));
            pc.reply.clear();
            pc.reply_sent = 0;
            pc.wait = None;
            match call.effect {
                Effect::Changes(run) => run(pc, &numbers),
                Effect::Gives(run) => pc.result = run(pc, &numbers),
                Effect::Borland(call) => graphics::make_borland_call(pc, call, &numbers),
            }
            pc.data.clear();
        }
    }
}

fn add_data(pc: &mut Pc, length: usize, words: &[i32]) {
    /// An image of the largest screen.
    const MOST_DATA: usize = 4 * MAX_SIDE * MAX_SIDE + 4;
    let bytes: &[u8] = bytemuck::cast_slice(words);
    pc.data.extend(&bytes[..length.min(bytes.len()).min(MOST_DATA - pc.data.len())]);
}

/// The named numbers of one of the generated headers.
pub fn constants(header: &str) -> Vec<(String, i32)> {
    let counted =
        |names: &[&str]| -> Vec<_> { names.iter().map(|&name| name.to_owned()).zip(0..).collect() };
    match header {
        "colors" => counted(&names::COLORS),
        "graphics" => {
            let drivers = counted(&modes::DRIVERS.map(|(name, _)| name));
            let modes = modes::DRIVERS.iter().flat_map(|(_, modes)| counted(modes));
            // libgraph, on Linux, has VGAMAX.
            let others = [("CURRENT_DRIVER".to_owned(), -1), ("VGAMAX".to_owned(), 3)];
            names::constants().into_iter().chain(drivers).chain(modes).chain(others).collect()
        }
        "windows" => {
            let mut constants = Vec::new();
            for named in &keyboard::NAMED_KEYS {
                constants.push((named.windows_name.to_owned(), named.virtual_key.into()));
            }
            let others = [("VK_SHIFT", keyboard::VK_SHIFT), ("VK_MENU", 0x12)];
            for (name, key) in others.into_iter().chain(winbgim::MOUSE_KEYS) {
                constants.push((name.to_owned(), key.into()));
            }
            for number in 1..=12 {
                constants.push((format!("VK_F{number}"), i32::from(keyboard::VK_F1) + number - 1));
            }
            for digit in 0..=9 {
                constants
                    .push((format!("VK_NUMPAD{digit}"), i32::from(keyboard::VK_NUMPAD0) + digit));
            }
            constants
        }
        _ => Vec::new(),
    }
}

/// What the runtime must know of colours and sizes, as C.
pub fn runtime_definitions() -> String {
    let colors = images::standard_colors().map(|color| color.to_string()).join(", ");
    format!(
        "#define STANDARD_COLORS {{{colors}}}\nenum {{ RGB_FLAG = {}, MAX_SIDE = {MAX_SIDE} }};\n",
        colors::RGB_FLAG
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::dialect::Dialect;
    use crate::files::MemoryFiles;

    #[test]
    fn a_byte_is_enough_to_number_the_calls() {
        assert!(CALLS.len() <= 256);
    }

    fn number() -> impl Strategy<Value = i32> {
        let ends = proptest::sample::select(vec![i32::MIN, i32::MAX, 65_535, 0x0300_1234]);
        prop_oneof![8 => -1..12, 4 => -50..700, 1 => ends]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48,
            rng_seed: RngSeed::Fixed(1992),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_calls_leave_a_whole_picture(
            dialect in proptest::sample::select(vec![Dialect::TurboC, Dialect::WinBgim]),
            calls in proptest::collection::vec(
                (0..CALLS.len(), proptest::array::uniform6(number()), "[a\\n\\t\\x08\\x00]{0,40}"),
                200,
            ),
        ) {
            let mut pc = Pc::new(dialect, <_>::default(), Box::new(MemoryFiles::default()));
            for (call, mut numbers, text) in calls {
                if CALLS[call].name() == "initwindow" {
                    numbers = numbers.map(|number| number.min(700));
                }
                pc.data = text.into_bytes();
                let words = match call as u8 {
                    PACKED_PIXEL => vec![call as i32 | numbers[0] << 8],
                    _ => [&[call as i32 | 6 << 8], &numbers[..]].concat(),
                };
                let made = make_all(&mut pc, &words, || false);
                prop_assert_eq!(made, words.len());
                _ = pc.answer();
            }
            let frame = pc.live_frame();
            prop_assert_eq!(frame.pixels.len(), frame.width * frame.height);
        }
    }
}
