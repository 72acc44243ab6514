//! Comparing frames with the reference screenshots.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use crate::support::{play, root};

/// Set this variable to write our own references anew.
const UPDATE: &str = "FANGKUAI_UPDATE_SCREENSHOTS";
/// References whose names begin like this were drawn by Borland's library, and are never written.
const BORLAND: &str = "borland-";

pub type Pixels = Vec<[u8; 3]>;

pub fn read_png(path: &Path) -> Pixels {
    let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    bytes.chunks(samples).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
}

fn width_of(path: &Path) -> u32 {
    let decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.read_info().unwrap().info().width
}

fn write_png(path: &Path, width: u32, pixels: &Pixels) {
    let height = pixels.len() as u32 / width;
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
}

pub fn reference(name: &str) -> PathBuf {
    root(&format!("screenshots/{name}.png"))
}

/// Plays a script and compares its last frame with `screenshots/NAME.png`.
#[track_caller]
pub fn assert_screen(name: &str, args: &[&str], script: &str) {
    let folder = tempfile::tempdir().unwrap();
    let frame = folder.path().join("frame.png");
    play(args, &format!("{script}\npng {}", frame.display()));
    assert_frame(name, &frame);
}

/// Compares a PNG with `screenshots/NAME.png`.
#[track_caller]
pub fn assert_frame(name: &str, frame: &Path) {
    if std::env::var_os(UPDATE).is_some() && !name.starts_with(BORLAND) {
        fs::copy(frame, reference(name)).unwrap();
    }
    assert_pixels(name, &read_png(frame));
}

/// On a difference, writes the actual frame and a picture with the differing pixels in red.
#[track_caller]
pub fn assert_pixels(name: &str, actual: &Pixels) {
    let expected = read_png(&reference(name));
    if *actual == expected {
        return;
    }
    let pairs = || actual.iter().zip(&expected);
    let mark = |(a, b): (&[u8; 3], _)| if a == b { a.map(|level| level / 4) } else { [255, 0, 0] };
    let width = width_of(&reference(name));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    write_png(&folder.join(format!("{name}-actual.png")), width, actual);
    write_png(&folder.join(format!("{name}-difference.png")), width, &pairs().map(mark).collect());
    panic!(
        "{} pixels differ from screenshots/{name}.png: see {name}-actual.png and \
         {name}-difference.png in {}",
        pairs().filter(|(a, b)| a != b).count(),
        folder.display()
    );
}
