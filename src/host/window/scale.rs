//! Scaling by area: each new pixel is the mean of what it covers. So every stroke keeps its weight,
//! an edge has at most one blended pixel, and a whole step blends none.

use std::ops::Range;

/// The weights of one new pixel add up to this.
const WHOLE: u32 = 256;
const RED_AND_BLUE: u32 = 0xff_00ff;
const GREEN: u32 = 0xff00;

/// `first` with `share` parts in `WHOLE` of `second`.
fn mix(first: u32, second: u32, share: u32) -> u32 {
    let channels = |mask: u32| {
        let sum = (first & mask) * (WHOLE - share) + (second & mask) * share;
        ((sum + (0x01_0101 & mask) * (WHOLE / 2)) / WHOLE) & mask
    };
    channels(RED_AND_BLUE) | channels(GREEN)
}

/// The same for whole rows, byte by byte, which the compiler does many at a time.
fn mix_rows(out: &mut [u32], first: &[u32], second: &[u32], share: u32) {
    let (share, rest) = (share as u16, (WHOLE - share) as u16);
    let byte = |a: u8, b: u8| ((u16::from(a) * rest + u16::from(b) * share + 128) >> 8) as u8;
    let (first, second) = (bytemuck::cast_slice(first), bytemuck::cast_slice(second));
    for ((out, &a), &b) in bytemuck::cast_slice_mut(out).iter_mut().zip(first).zip(second) {
        *out = byte(a, b);
    }
}

/// The first old pixel that a new one covers, and the share of the old pixel after it.
#[derive(Clone, Copy)]
struct Tap {
    first: u32,
    share: u32,
}

/// How a line of `from` pixels becomes a longer or shorter one.
pub struct Axis {
    from: usize,
    taps: Vec<Tap>,
}

impl Axis {
    pub fn new(from: usize, to: usize) -> Axis {
        let tap = |at: usize| {
            let first = at * from / to;
            let beyond = ((at + 1) * from).saturating_sub((first + 1) * to);
            Tap { first: first as u32, share: ((beyond * WHOLE as usize + from / 2) / from) as u32 }
        };
        Axis { from, taps: (0..to).map(tap).collect() }
    }

    /// The length of the new line.
    pub fn len(&self) -> usize {
        self.taps.len()
    }

    fn shrinks(&self) -> bool {
        self.len() < self.from
    }

    /// The old pixels that a new one covers.
    pub fn sources(&self, at: usize) -> Range<usize> {
        self.taps[at].first as usize..((at + 1) * self.from).div_ceil(self.len())
    }

    /// Each of the sources, with its share among those up to it. Mixing them in gives their mean.
    fn shares(&self, at: usize) -> impl Iterator<Item = (usize, u32)> {
        let (start, end, to) = (at * self.from, (at + 1) * self.from, self.len());
        self.sources(at).map(move |source| {
            let reach = end.min((source + 1) * to);
            let (own, all) = (reach - start.max(source * to), reach - start);
            (source, ((own * WHOLE as usize + all / 2) / all) as u32)
        })
    }

    fn scale_line(&self, line: &[u32], out: &mut [u32]) {
        const RUN: usize = 32;
        for (nth, (out, taps)) in out.chunks_mut(RUN).zip(self.taps.chunks(RUN)).enumerate() {
            let start = nth * RUN;
            let run = &line[taps[0].first as usize..self.sources(start + taps.len() - 1).end];
            // Most runs are of one colour.
            if run.iter().fold(0, |differences, pixel| differences | (pixel ^ run[0])) == 0 {
                out.fill(run[0]);
            } else if self.shrinks() {
                for (out, at) in out.iter_mut().zip(start..) {
                    *out = self.shares(at).fold(0, |mean, (x, share)| mix(mean, line[x], share));
                }
            } else {
                for (out, tap) in out.iter_mut().zip(taps) {
                    let first = tap.first as usize;
                    *out = match tap.share {
                        0 => line[first],
                        share => mix(line[first], line[first + 1], share),
                    };
                }
            }
        }
    }

    /// Writes a band of the rows of `out`. This axis runs down `frame`, and `columns` across it.
    pub fn scale_rows(&self, columns: &Axis, frame: &[u32], out: &mut [u32], band: Range<usize>) {
        let width = columns.len();
        let mut lines = Lines { columns, frame, held: [usize::MAX; 2], lines: <_>::default() };
        let mut mean = vec![0; width];
        for (y, out) in band.clone().zip(out[band.start * width..].chunks_mut(width)) {
            let Tap { first, share } = self.taps[y];
            let first = first as usize;
            if self.shrinks() {
                for (source, share) in self.shares(y) {
                    mix_rows(out, &mean, lines.get(source), share);
                    mean.copy_from_slice(out);
                }
            } else if share == 0 {
                out.copy_from_slice(lines.get(first));
            } else {
                lines.get(first);
                lines.get(first + 1);
                mix_rows(out, &lines.lines[first % 2], &lines.lines[(first + 1) % 2], share);
            }
        }
    }
}

/// The last two rows of the frame that were scaled across, the even one first.
struct Lines<'a> {
    columns: &'a Axis,
    frame: &'a [u32],
    held: [usize; 2],
    lines: [Vec<u32>; 2],
}

impl Lines<'_> {
    fn get(&mut self, y: usize) -> &[u32] {
        let (line, width) = (&mut self.lines[y % 2], self.columns.from);
        if std::mem::replace(&mut self.held[y % 2], y) != y {
            line.resize(self.columns.len(), 0);
            self.columns.scale_line(&self.frame[y * width..][..width], line);
        }
        line
    }
}
