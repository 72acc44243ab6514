//! `fangkuai run` against gcc, from source to picture, and against Turbo C under DOSBox.
//!
//! `TURBO_C=/path/to/TC cargo bench --bench coursework`, where that folder holds `BIN`, `INCLUDE` and
//! `LIB`. The commands take turns, and each figure is the median of their runs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};

/// What gcc alone gets in place of `graphics.h`, so that it reads no header and links no library.
const EMPTY_CALLS: &str = "void initgraph(int *, int *, const char *) {} void circle(int, int, int) {} \
    void rectangle(int, int, int, int) {} void line(int, int, int, int) {} \
    void floodfill(int, int, int) {} void outtextxy(int, int, const char *) {}";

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
const SIEVE: &str = include_str!("../tests/data/turboc/language/sieve.c");
const SIEVE_PRINTS: &str = include_str!("../tests/data/turboc/language/sieve.out");

/// A command's milliseconds.
fn run(folder: &Path, program: &str, args: &[&str]) -> Result<f64> {
    let mut command = Command::new(program);
    command
        .args(args)
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
    let start = Instant::now();
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

fn compare(
    what: &str,
    count: usize,
    ours: impl Fn() -> Result<f64>,
    theirs: impl Fn() -> Result<f64>,
) -> Result<()> {
    let runs = (0..count).map(|_| Ok((ours()?, theirs()?))).collect::<Result<Vec<_>>>()?;
    let (ours, theirs) = runs.into_iter().unzip();
    let [ours, theirs] = [ours, theirs].map(|mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[count / 2]
    });
    println!("{what:44}{ours:10.1}{theirs:10.1}{:8.2}", ours / theirs);
    Ok(())
}

/// Runs one command under DOSBox at its highest speed, with Turbo C as drive T.
fn dosbox(folder: &Path, turbo_c: &Path, command: &str) -> Result<f64> {
    let settings = format!(
        "[cpu]\ncycles=max\n[autoexec]\nmount c .\nmount t \"{}\"\npath t:\\bin\nc:\n{command}\nexit\n",
        turbo_c.display()
    );
    fs::write(folder.join("dosbox.conf"), settings)?;
    run(folder, "dosbox", &["-conf", "dosbox.conf"])
}

fn main() -> Result<()> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    let with_streams =
        format!("#include <iostream>{}", HOUSE.replace("printf(\"Done\\n\")", "std::cout << 1.5"));
    for (extension, source) in [("c", HOUSE), ("cpp", &with_streams)] {
        fs::write(folder.join(format!("house.{extension}")), source)?;
        fs::write(
            folder.join(format!("alone.{extension}")),
            source.replace("#include <graphics.h>", EMPTY_CALLS),
        )?;
    }
    fs::write(folder.join("sieve.c"), SIEVE.replace('\n', "\r\n"))?;
    let ours =
        |source| run(folder, env!("CARGO_BIN_EXE_fangkuai"), &["run", source, "--png", "out.png"]);

    println!("{:44}{:>10}{:>10}{:>8}", "", "ours, ms", "peer, ms", "ratio");
    compare(
        "C, source to picture; gcc alone",
        21,
        || ours("house.c"),
        || run(folder, "gcc", &["alone.c", "-lm"]),
    )?;
    compare(
        "C++, source to picture; g++ alone",
        21,
        || ours("house.cpp"),
        || run(folder, "g++", &["alone.cpp"]),
    )?;
    let Some(turbo_c) = env::var_os("TURBO_C").map(PathBuf::from) else {
        println!("set TURBO_C to the folder of Turbo C++ 3.0 to compare with DOSBox");
        return Ok(());
    };
    let turbo_c = turbo_c.canonicalize()?;
    dosbox(folder, &turbo_c, "tcc -It:\\include -Lt:\\lib sieve.c")?;
    let theirs =
        || Ok(dosbox(folder, &turbo_c, "sieve > sieve.txt")? - dosbox(folder, &turbo_c, "")?);
    compare("sieve.c; DOSBox, less its start", 3, || ours("sieve.c"), theirs)?;
    ensure!(
        fs::read_to_string(folder.join("SIEVE.TXT"))?.trim() == SIEVE_PRINTS.trim(),
        "DOSBox printed something else"
    );
    Ok(())
}
