//! Compresses standard input as `gzip` does, but slowly, and to 5% less.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;

use zopfli::{Format, Options};

/// With so many, the page's module takes a few seconds.
const ITERATIONS: NonZeroU64 = NonZeroU64::new(3).unwrap();

fn main() -> io::Result<()> {
    let options = Options { iteration_count: ITERATIONS, ..Options::default() };
    let mut output = BufWriter::new(io::stdout().lock());
    zopfli::compress(options, Format::Gzip, io::stdin().lock(), &mut output)?;
    output.flush()
}
