//! Scaling by area: each new pixel is the mean of what it covers. So every stroke keeps its weight,
//! an edge has at most one blended pixel, and a whole multiple blends none.

use std::ops::Range;

/// The weights of one new pixel add up to this.
const WHOLE: u32 = 256;
/// Enlarging writes this many pixels at once, so a line needs as many spare ones at its end.
const SPARE: usize = 4;

/// Blends two pixels. `second` has the weight `share`, out of [`WHOLE`].
fn mix(first: u32, second: u32, share: u32) -> u32 {
    // Green moves out from between the others, so that one product serves all three.
    const APART: u64 = 0xff_00ff_00ff;
    const HALVES: u64 = 0x80_0080_0080;
    let spread = |pixel: u32| (u64::from(pixel) | u64::from(pixel) << 24) & APART;
    let sum = spread(first) * u64::from(WHOLE - share) + spread(second) * u64::from(share);
    let mean = ((sum + HALVES) / u64::from(WHOLE)) & APART;
    (mean | mean >> 24) as u32 & 0xff_ffff
}

/// [`mix`] for whole rows. It works byte by byte, which the compiler vectorises.
fn mix_rows(out: &mut [u32], first: &[u32], second: &[u32], share: u32) {
    let (share, rest) = (share as u16, (WHOLE - share) as u16);
    let byte = |a: u8, b: u8| ((u16::from(a) * rest + u16::from(b) * share + 128) >> 8) as u8;
    let (first, second) = (bytemuck::cast_slice(first), bytemuck::cast_slice(second));
    for ((out, &a), &b) in bytemuck::cast_slice_mut(out).iter_mut().zip(first).zip(second) {
        *out = byte(a, b);
    }
}

/// A pixel's index in its line, and a weight out of [`WHOLE`].
#[derive(Clone, Copy)]
struct Tap {
    first: u32,
    share: u32,
}

/// How a line of `from` pixels becomes a longer or shorter one.
pub struct Axis {
    from: usize,
    /// For each new pixel, the first old one that it covers and the share of the one after that.
    taps: Vec<Tap>,
    /// For each old pixel, the new one that it starts in and its share of that.
    edges: Vec<Tap>,
}

impl Axis {
    pub fn new(from: usize, to: usize) -> Axis {
        let tap = |at: usize| {
            let first = at * from / to;
            let beyond = ((at + 1) * from).saturating_sub((first + 1) * to);
            Tap { first: first as u32, share: ((beyond * WHOLE as usize + from / 2) / from) as u32 }
        };
        let edge = |at: usize| {
            let (first, before) = (at * to / from, at * to % from);
            Tap {
                first: first as u32,
                share: WHOLE - ((before * WHOLE as usize + from / 2) / from) as u32,
            }
        };
        Axis { from, taps: (0..to).map(tap).collect(), edges: (0..from).map(edge).collect() }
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

    /// The old pixels that a new one covers, each with its weight among those so far. Mixing them
    /// in one after another gives their mean.
    fn shares(&self, at: usize) -> impl Iterator<Item = (usize, u32)> {
        let (start, end, to) = (at * self.from, (at + 1) * self.from, self.len());
        self.sources(at).map(move |source| {
            let reach = end.min((source + 1) * to);
            let (own, all) = (reach - start.max(source * to), reach - start);
            (source, ((own * WHOLE as usize + all / 2) / all) as u32)
        })
    }

    /// `out` has `SPARE` pixels more than the new line.
    fn scale_line(&self, line: &[u32], out: &mut [u32]) {
        if self.shrinks() {
            for (at, out) in out[..self.len()].iter_mut().enumerate() {
                let sources = &line[self.sources(at)];
                *out = if sources.iter().all(|&pixel| pixel == sources[0]) {
                    sources[0]
                } else {
                    self.shares(at).fold(0, |mean, (x, share)| mix(mean, line[x], share))
                };
            }
        } else if self.len() <= (SPARE - 1) * self.from {
            // Writing too many is quicker than counting, and the next pixel writes over them.
            self.enlarge_line(line, out, |rest, pixel| {
                rest[..SPARE].copy_from_slice(&[pixel; SPARE])
            });
        } else {
            let most = self.len() / self.from + 2;
            self.enlarge_line(line, out, |rest, pixel| {
                for out in rest.iter_mut().take(most) {
                    *out = pixel;
                }
            });
        }
    }

    fn enlarge_line(&self, line: &[u32], out: &mut [u32], spread: impl Fn(&mut [u32], u32)) {
        let mut before = line[0];
        for (&pixel, edge) in line.iter().zip(&self.edges) {
            let rest = &mut out[edge.first as usize..];
            spread(rest, pixel);
            if pixel != before {
                rest[0] = mix(before, pixel, edge.share);
                before = pixel;
            }
        }
    }

    /// Writes a band of the rows of `out`. This axis runs down `frame`, and `columns` across it.
    pub fn scale_rows(&self, columns: &Axis, frame: &[u32], out: &mut [u32], band: Range<usize>) {
        let width = columns.len();
        let mut lines = Lines { columns, frame, held: [usize::MAX; 2], lines: Default::default() };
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
        if self.held[y % 2] != y {
            self.held[y % 2] = y;
            line.resize(self.columns.len() + SPARE, 0);
            self.columns.scale_line(&self.frame[y * width..][..width], line);
        }
        &line[..self.columns.len()]
    }
}
