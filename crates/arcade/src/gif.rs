//! A replay as an animated GIF.

use std::borrow::Cow;

use anyhow::Result;
use fangkuai_bgi::{Canvas, HEIGHT, WIDTH};
use fangkuai_kit::TICKS_PER_SECOND;
use gif::{Encoder, Frame, Repeat};

use crate::shell::GifFrames;

const TICKS_PER_FRAME: u32 = TICKS_PER_SECOND / 10;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 10;
const LAST_DELAY: u16 = 300;
/// Ten minutes. A longer round is sped up to fit.
const MOST_FRAMES: u32 = 6_000;
/// A hectic round leaves frames out to stay within this, which keeps a minute under 1 MiB.
const BYTES_PER_FRAME: usize = 1_600;
const BYTES_TO_BEGIN_WITH: usize = 32 << 10;
/// The index after the palette's, for pixels that stay as they were.
const UNCHANGED: u8 = 16;

/// `advanced` is told of the ticks that have been passed since it was last called.
pub fn encode(mut frames: GifFrames, mut advanced: impl FnMut(u32)) -> Result<Vec<u8>> {
    let step = TICKS_PER_FRAME.max(frames.length().div_ceil(MOST_FRAMES));
    let (mut shown, mut canvas) = (Canvas::new(), Canvas::new());
    frames.draw_at(0, &mut shown);
    let palette = palette_of(&shown);
    let mut encoder = Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;

    let mut frame = whole(&shown);
    let ticks = (step..frames.length()).step_by(step as usize).map(Some);
    for (count, tick) in ticks.chain([None]).enumerate() {
        frame.delay += FRAME_DELAY;
        advanced(step);
        let allowance = BYTES_TO_BEGIN_WITH + count * BYTES_PER_FRAME;
        match tick {
            Some(_) if encoder.get_ref().len() > allowance => continue,
            Some(tick) => frames.draw_at(tick, &mut canvas),
            None => frames.draw_end(&mut canvas),
        }
        if let Some(mut next) = difference(&shown, &canvas) {
            next.palette = Some(palette_of(&canvas)).filter(|own| *own != palette);
            encoder.write_frame(&std::mem::replace(&mut frame, next))?;
        }
        std::mem::swap(&mut shown, &mut canvas);
    }
    frame.delay += LAST_DELAY;
    encoder.write_frame(&frame)?;
    Ok(encoder.into_inner()?)
}

fn palette_of(canvas: &Canvas) -> Vec<u8> {
    [canvas.palette().as_flattened(), &[0; 3]].concat()
}

fn whole(canvas: &Canvas) -> Frame<'static> {
    Frame::from_indexed_pixels(WIDTH as u16, HEIGHT as u16, canvas.pixels(), None)
}

/// The smallest rectangle that turns one frame into the next, or `None` if they are the same.
fn difference(old: &Canvas, new: &Canvas) -> Option<Frame<'static>> {
    if old.palette() != new.palette() {
        return Some(whole(new));
    }
    let rows: Vec<_> = old.pixels().chunks(WIDTH).zip(new.pixels().chunks(WIDTH)).collect();
    let differs = |(old, new): &(&[u8], &[u8])| old != new;
    let (top, bottom) = (rows.iter().position(differs)?, rows.iter().rposition(differs)?);
    let rows = &rows[top..=bottom];
    let changed: Vec<_> = rows.iter().copied().filter(differs).collect();
    let column_differs = |&x: &usize| changed.iter().any(|(old, new)| old[x] != new[x]);
    let (left, right) = ((0..WIDTH).find(column_differs)?, (0..WIDTH).rfind(column_differs)?);
    let pixels = rows.iter().flat_map(|(old, new)| {
        (left..right + 1).map(|x| if old[x] == new[x] { UNCHANGED } else { new[x] })
    });
    Some(Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: rows.len() as u16,
        transparent: Some(UNCHANGED),
        buffer: Cow::Owned(pixels.collect()),
        ..Frame::default()
    })
}
