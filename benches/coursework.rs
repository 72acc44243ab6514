//! `fangkuai run` against gcc and SDL_bgi: from source to picture, and a million single pixels.
//!
//! `SDL_BGI=/path/to/libSDL_bgi.so cargo bench --bench coursework`, with SDL_bgi's `graphics.h`
//! and `SDL2/SDL_bgi.h` beside that file. The commands take turns, and each figure is the median of their runs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const RUNS: usize = 21;

/// What gcc alone gets in place of `graphics.h`, so that it reads no header and links no library.
const EMPTY_CALLS: &str = "void initgraph() {} void rectangle() {} void line() {} \
    void circle() {} void floodfill() {} void outtextxy() {}";

const HOUSE: &str = r#"
#include <stdio.h>
#include <graphics.h>
int main(void) {
    int driver = 0, mode;
    initgraph(&driver, &mode, "");
    rectangle(200, 240, 440, 420);
    line(200, 240, 320, 140);
    line(320, 140, 440, 240);
    circle(320, 200, 20);
    floodfill(320, 200, 15);
    outtextxy(280, 440, "A house");
    printf("Done\n");
    return 0;
}
"#;

/// Writes the milliseconds of a million calls of each to a file. The last `getpixel` waits until
/// all that was sent has been drawn.
const PIXELS: &str = r#"
#include <stdio.h>
#include <time.h>
#include <graphics.h>
int main(int count, char **arguments) {
    int driver = VGA, mode = VGAHI, i, sum = 0;
    struct timespec start, end;
    FILE *file = fopen("milliseconds", "w");
    initgraph(&driver, &mode, "");
#ifdef PEER
    sdlbgifast();
#endif
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (i = 0; i < 1000000; i++) {
        putpixel(i % 640, i / 640 % 480, i % 15 + 1);
        sum += getpixel(i % 640, i / 640 % 480);
    }
    line(0, 0, 1, 1);
    sum += getpixel(0, 0);
    clock_gettime(CLOCK_MONOTONIC, &end);
    fprintf(file, "%f", (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6);
    fclose(file);
    return 0;
}
"#;

fn run(folder: &Path, program: impl AsRef<Path>, args: &[&str]) -> Result<f64> {
    let mut command = Command::new(program.as_ref());
    command.args(args).current_dir(folder).stdin(Stdio::null()).env("SDL_VIDEODRIVER", "dummy");
    let start = Instant::now();
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

fn compare(
    what: &str,
    ours: impl Fn() -> Result<f64>,
    theirs: impl Fn() -> Result<f64>,
) -> Result<()> {
    let runs = (0..=RUNS).map(|_| Ok((ours()?, theirs()?))).collect::<Result<Vec<_>>>()?;
    // The first run fills the caches.
    let (ours, theirs) = runs[1..].iter().copied().unzip();
    let [ours, theirs] = [ours, theirs].map(|mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    });
    println!("{what:44}{ours:10.1}{theirs:10.1}{:8.2}", ours / theirs);
    Ok(())
}

fn main() -> Result<()> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    fs::write(folder.join("house.c"), HOUSE)?;
    fs::write(folder.join("alone.c"), HOUSE.replace("#include <graphics.h>", EMPTY_CALLS))?;
    fs::write(folder.join("pixels.c"), PIXELS)?;
    let ours =
        |source| run(folder, env!("CARGO_BIN_EXE_fangkuai"), &["run", source, "--png", "out.png"]);
    let gcc = |args: &[&str]| run(folder, "gcc", &[args, &["-lm", "-o", "peer"]].concat());

    println!("{:44}{:>10}{:>10}{:>8}", "", "ours, ms", "peer, ms", "ratio");
    compare(
        "source to picture; gcc alone",
        || ours("house.c"),
        || gcc(&["-std=gnu99", "alone.c"]),
    )?;
    let Some(peer) = env::var_os("SDL_BGI").map(PathBuf::from) else {
        println!("set SDL_BGI to the path of libSDL_bgi.so to compare with it");
        return Ok(());
    };
    let peer = peer.canonicalize()?;
    let headers = format!("-I{}", peer.parent().context("no folder")?.display());
    gcc(&["-DPEER", &headers, "-I/usr/include/SDL2", "pixels.c", &peer.to_string_lossy()])?;
    let measured = |_| Ok(fs::read_to_string(folder.join("milliseconds"))?.parse()?);
    compare(
        "a million putpixel and getpixel; SDL_bgi",
        || ours("pixels.c").and_then(measured),
        || run(folder, folder.join("peer"), &[]).and_then(measured),
    )
}
