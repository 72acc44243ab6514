//! Sound, caught on its way to ALSA's device.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::screen::{PATIENCE, Screen, wait_for};
use crate::window::{Home, Window};

fn pipe_as_device(home: &Home) -> PathBuf {
    let pipe = home.file("sound");
    _ = fs::remove_file(&pipe);
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let device = format!("pcm.!default {{ type file; slave.pcm null; file {pipe:?}; format raw }}");
    fs::write(home.file(".asoundrc"), device).unwrap();
    pipe
}

/// Makes a new device the usual one. Its first half second comes through the channel.
fn plug_in(home: &Home) -> Receiver<Vec<i16>> {
    let pipe = pipe_as_device(home);
    let (sender, samples) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = vec![0; 44_100];
        File::open(pipe).unwrap().read_exact(&mut bytes).unwrap();
        _ = sender.send(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect());
    });
    samples
}

fn levels(samples: &[i16]) -> Vec<i16> {
    BTreeSet::from_iter(samples.iter().copied()).into_iter().collect()
}

/// A move is 330 Hz for 15 ms, which is ten half waves.
#[track_caller]
fn assert_is_one_move(samples: &[i16]) {
    assert_eq!(levels(samples), [-2000, 0, 2000]);
    assert_eq!(samples.chunk_by(|a, b| a == b).filter(|run| run[0] != 0).count(), 10);
}

#[test]
#[ignore = "needs Xvfb and ALSA's library"]
fn a_move_reaches_the_device_as_a_square_wave() {
    let (screen, home) = (Screen::bare(800, 600), Home::new());
    let samples = plug_in(&home);
    let window = Window::open(&screen, &home, "tetris --scale 1");
    window.xdotool("key Return Left");
    assert_is_one_move(&samples.recv_timeout(PATIENCE).unwrap());
}

#[test]
#[ignore = "needs Xvfb and ALSA's library"]
fn the_first_sound_after_a_muted_start_is_the_one_that_follows_f2() {
    let (screen, home) = (Screen::bare(800, 600), Home::new());
    let samples = plug_in(&home);
    let window = Window::open(&screen, &home, "tetris --scale 1 --mute");
    window.xdotool("key Return space");
    window.wait_for_changes(2);
    window.xdotool("key F2 Left");
    assert_is_one_move(&samples.recv_timeout(PATIENCE).unwrap());
}

#[test]
#[ignore = "needs Xvfb and ALSA's library"]
fn a_device_that_is_missing_at_the_start_or_lost_later_is_tried_again() {
    let (screen, home) = (Screen::bare(800, 600), Home::new());
    let window = Window::open(&screen, &home, "tetris --scale 1");
    window.xdotool("key Return Left");
    window.wait_for_changes(2);
    let move_until = |what, holds: &dyn Fn() -> bool| {
        wait_for(what, || {
            window.xdotool("key Left Right");
            holds()
        });
    };
    // This device takes no more than a pipe holds, since nobody reads it.
    let stuck = File::options().read(true).write(true).open(pipe_as_device(&home)).unwrap();
    move_until("the first device", &|| {
        let mut waiting: libc::c_int = 0;
        // SAFETY: the request writes one int.
        unsafe { libc::ioctl(stuck.as_raw_fd(), libc::FIONREAD, &mut waiting) };
        waiting > 0
    });
    let samples = plug_in(&home);
    move_until("the second device", &|| {
        samples.try_recv().is_ok_and(|samples| levels(&samples) == [-2000, 0, 2000])
    });
}
