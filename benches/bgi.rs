//! The drawing calls of the reference scripts, against SDL_bgi.
//!
//! `SDL_BGI=/path/to/libSDL_bgi.so cargo bench --bench bgi`. The scripts are those of
//! `tests/data/bgi/frames`. Each figure is the median of many runs.

use std::ffi::c_int;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use fangkuai::bgi::{Canvas, HEIGHT, WIDTH};
use fangkuai_bgi::script::Script;
use libloading::Library;

const FRAMES: &str = "tests/data/bgi/frames";

/// The median time of `run` in microseconds. `prepare` comes before each run, off the clock.
fn median<T>(state: &mut T, prepare: impl Fn(&mut T), run: impl Fn(&mut T)) -> f64 {
    let started = Instant::now();
    let mut times = Vec::new();
    while times.len() < 11 || started.elapsed() < Duration::from_millis(100) {
        prepare(state);
        let start = Instant::now();
        run(black_box(state));
        times.push(start.elapsed());
    }
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e6
}

/// One call into SDL_bgi, looked up and with its arguments ready.
type PeerCall = Box<dyn Fn()>;

/// SDL_bgi with a 640×480 window open, in the fast mode that never presents it.
struct Peer(Library);

impl Peer {
    fn open(path: &Path) -> Result<Peer> {
        // SAFETY: the program has no other thread, and the user vouches for the library.
        let peer = unsafe {
            env::set_var("SDL_VIDEODRIVER", "dummy");
            Peer(Library::new(path)?)
        };
        peer.call("initwindow", &[WIDTH as i32, HEIGHT as i32], Vec::new())?();
        peer.call("sdlbgifast", &[], Vec::new())?();
        Ok(peer)
    }

    fn call(&self, name: &str, n: &[i32], mut text: Vec<u8>) -> Result<PeerCall> {
        /// Room for an image of the whole screen, after its width and height.
        static mut IMAGE: [u32; 2 + WIDTH * HEIGHT] = [0; _];
        macro_rules! bind {
            ($($argument:expr),*) => {{
                // SAFETY: the arguments are those of `graphics.h`, and the library outlives its calls.
                let function = *unsafe {
                    self.0.get::<unsafe extern "C" fn($(bind!(@type $argument)),*)>(name.as_bytes())?
                };
                Box::new(move || unsafe { function($($argument),*) })
            }};
            (@type $argument:expr) => { _ };
        }
        text.push(0);
        let image = &raw mut IMAGE;
        let numbers: Vec<c_int> = n.to_vec();
        let bytes: Vec<u8> = n.iter().map(|&number| number as u8).collect();
        Ok(match (name, n) {
            ("outtext", []) => bind!(text.as_ptr()),
            ("outtextxy", &[x, y]) => bind!(x, y, text.as_ptr()),
            ("drawpoly" | "fillpoly", &[count, ..]) => bind!(count, numbers[1..].as_ptr()),
            ("setfillpattern", &[.., color]) => bind!(bytes.as_ptr(), color),
            ("getimage", &[left, top, right, bottom, 0]) => bind!(left, top, right, bottom, image),
            ("putimage", &[left, top, 0, mode]) => bind!(left, top, image, mode),
            ("getimage" | "putimage" | "setallpalette", _) => bail!("cannot pass on {name} {n:?}"),
            (_, []) => bind!(),
            (_, &[a]) => bind!(a),
            (_, &[a, b]) => bind!(a, b),
            (_, &[a, b, c]) => bind!(a, b, c),
            (_, &[a, b, c, d]) => bind!(a, b, c, d),
            (_, &[a, b, c, d, e]) => bind!(a, b, c, d, e),
            (_, &[a, b, c, d, e, f]) => bind!(a, b, c, d, e, f),
            _ => bail!("cannot pass on {name} {n:?}"),
        })
    }

    fn bind(&self, script: &Script) -> Result<Vec<PeerCall>> {
        script.calls().map(|(name, numbers, text)| self.call(name, numbers, text)).collect()
    }

    fn time(&self, script: &Script) -> Result<f64> {
        const RESET: &str = "graphdefaults\nsetcolor 15\nsettextstyle 0 0 1\nsetbkcolor 0";
        let reset = self.bind(&Script::parse(RESET)?)?;
        let calls = self.bind(script)?;
        let run = |calls: &[PeerCall]| {
            for call in calls {
                call();
            }
        };
        Ok(median(&mut (), |_| run(&reset), |_| run(&calls)))
    }
}

fn read_scripts() -> Result<Vec<(String, Script)>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(FRAMES);
    let mut scripts = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {FRAMES}"))? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".bgi")) {
            scripts.push((name.to_owned(), Script::parse(&fs::read_to_string(&path)?)?));
        }
    }
    scripts.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(scripts)
}

fn compare(scripts: &[(String, Script)], peer: &Peer) -> Result<()> {
    let row = |name: &str, ours: f64, theirs: f64| {
        println!("{name:24}{ours:12.2}{theirs:12.2}{:8.3}", ours / theirs);
    };
    println!("\n{:24}{:>12}{:>12}{:>8}", "script", "ours, µs", "SDL_bgi, µs", "ratio");
    let mut our_total = 0.0;
    let mut their_total = 0.0;
    for (name, script) in scripts {
        let ours = median(&mut Canvas::new(), Canvas::reset, |canvas| script.draw(canvas).unwrap());
        let theirs = peer.time(script)?;
        row(name, ours, theirs);
        our_total += ours;
        their_total += theirs;
    }
    row("all", our_total, their_total);
    Ok(())
}

fn main() -> Result<()> {
    match env::var_os("SDL_BGI") {
        Some(path) => compare(&read_scripts()?, &Peer::open(path.as_ref())?)?,
        None => println!("set SDL_BGI to the path of libSDL_bgi.so to compare with it"),
    }
    Ok(())
}
