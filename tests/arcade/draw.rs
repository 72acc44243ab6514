//! `fangkuai draw`: Borland's frames, and scripts as people write them.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;

use crate::golden::{Pixels, read_png};
use crate::support::{fangkuai, reference, root};

const SCRIPT: &str =
    "# a sign\nsetfillstyle 7 4\nbar 10 10 99 49\nouttextxy 20 20 \"No. #1 \\x82\"\n";

fn draw(script: &Path, picture: &Path) -> Assert {
    fangkuai(&["draw"]).arg(script).arg("-o").arg(picture).assert()
}

fn frame_of_file(script: &Path) -> Pixels {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("frame.png");
    draw(script, &picture).success();
    read_png(&picture)
}

fn frame_of(script: impl AsRef<[u8]>) -> Pixels {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, script).unwrap();
    frame_of_file(file.path())
}

/// Compares each of the `count` scripts in a folder with the PNG beside it.
fn assert_frames_exact(folder: &str, count: usize) {
    let files = fs::read_dir(root(folder)).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = files.filter(|path| path.extension() == Some("bgi".as_ref())).collect();
    assert_eq!(scripts.len(), count);
    let mut faults = String::new();
    for script in &scripts {
        let ours = frame_of_file(script);
        let borlands = read_png(&script.with_extension("png"));
        assert_eq!(ours.len(), borlands.len());
        let wrong = ours.iter().zip(&borlands).filter(|(a, b)| a != b).count();
        if wrong > 0 {
            faults += &format!("{}: {wrong} pixels differ\n", script.display());
        }
    }
    assert_eq!(faults, "");
}

#[test]
fn all_reference_frames_are_borlands() {
    assert_frames_exact("tests/data/bgi/frames", 35);
}

#[test]
fn clipped_styled_and_odd_calls_are_borlands() {
    assert_frames_exact("tests/data/bgi", 13);
}

#[test]
fn a_script_draws_the_same_however_it_was_saved() {
    let clean = frame_of(SCRIPT);
    assert_ne!(clean, frame_of(""));
    let utf16 = format!("\u{FEFF}{SCRIPT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        SCRIPT.replace('\n', "\r\n"),
        SCRIPT.replace('\n', "\r"),
        SCRIPT.replace('\n', " \t\n\n  "),
        SCRIPT.replace('\n', " # a note\n"),
        SCRIPT.replace("bar 10", "BAR\t +010"),
        SCRIPT.replace("\\x82", "é"),
        SCRIPT.trim_end().into(),
        format!("\u{FEFF}{SCRIPT}"),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert!(frame_of(&saved) == clean, "{:?}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn a_bad_script_names_its_line_and_cause_and_writes_nothing() {
    let cases: [(&[u8], &str); 17] = [
        (b"circel 1 2 3", "unknown call `circel`"),
        (b"circle(1, 2, 3);", "with spaces only"),
        (b"circle 1 2", "`circle X Y RADIUS` needs 3 numbers, not 2"),
        (b"circle 1 2 3.5", "`3.5` is not a whole decimal number"),
        (b"circle 1 2 99999999999", "from -32768 to 65535"),
        (b"fillpoly 3 1 2 3 4", "needs 7 numbers, not 5"),
        (b"drawpoly -1", "there cannot be -1 points"),
        (b"outtext hello", "in double quotes"),
        (b"outtext \"hello", "no closing quote"),
        (b"outtext \"a\" 5", "unexpected `5`"),
        (b"outtext \"C:\\dos\"", "a backslash"),
        (b"outtext \"\\x4\"", "two hexadecimal digits"),
        (b"outtext \"caf\x82\"", "not UTF-8"),
        ("outtext \"方\"".as_bytes(), "'方' is not in the font"),
        (b"settextstyle 11 0 1", "there is no font 11"),
        (b"getimage 0 0 9 9 8", "the slot must be from 0 to 7"),
        (b"putimage 0 0 2 0", "slot 2 is empty"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let [script, picture] = ["bad.bgi", "bad.png"].map(|name| folder.path().join(name));
    for (line, cause) in cases {
        fs::write(&script, [b"bar 1 2 3 4\r\n\n", line].concat()).unwrap();
        let run = draw(&script, &picture).code(2);
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(message.contains("bad.bgi: line 3: ") && message.contains(cause), "{message}");
        assert!(!picture.exists());
    }
}

#[test]
#[ignore = "needs FANGKUAI_REFERENCES, for Borland's stroked fonts"]
fn stroked_text_is_borlands_with_its_fonts_in_a_folder_or_beside_the_script() {
    let folder = tempfile::tempdir().unwrap();
    let fonts = reference("turboc/fonts");
    let [script, picture] = ["text.bgi", "text.png"].map(|name| folder.path().join(name));
    let calls = "settextjustify 1 1\nsettextstyle 3 0 0\nsetusercharsize 5 2 2 3\nouttextxy 320 450 \"Wide\"";
    fs::write(&script, calls).unwrap();
    // The same calls end this sample, in yellow.
    let sample = read_png(&root("tests/data/turboc/stroked/fonts.png"));
    let has_the_word = |ours: Pixels| {
        let ink: Vec<_> = (0..ours.len()).filter(|&at| ours[at] != [0; 3]).collect();
        ink.len() > 300 && ink.iter().all(|&at| sample[at] == [0xFF, 0xFF, 0x55])
    };
    let with_the_folder = || {
        fangkuai(&["draw", "--fonts"])
            .args([&fonts, &script])
            .arg("-o")
            .arg(&picture)
            .assert()
            .success();
        read_png(&picture)
    };
    assert!(has_the_word(with_the_folder()));

    // The built-in font draws that word the same way, so only the bold font tells the two apart.
    fs::write(&script, "settextstyle 10 0 4\nouttextxy 320 100 \"Bold\"").unwrap();
    let borlands = with_the_folder();
    assert!(frame_of_file(&script) != borlands);
    fs::copy(fonts.join("BOLD.CHR"), folder.path().join("bold.chr")).unwrap();
    assert!(frame_of_file(&script) == borlands);
}

#[test]
fn the_picture_never_replaces_its_script() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, SCRIPT).unwrap();
    draw(file.path(), file.path()).code(2);
    assert_eq!(fs::read_to_string(&file).unwrap(), SCRIPT);
}
