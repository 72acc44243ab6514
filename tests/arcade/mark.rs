//! `fangkuai mark`.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use assert_cmd::Command;
use base64::prelude::{BASE64_STANDARD, Engine};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{fangkuai, files_in, stderr_of};

/// A teacher's folder, with the submissions in `lab`.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            desk.put(&format!("lab/{name}"), bytes);
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The command, with no compiler to be found.
    fn command(&self, args: &str) -> Command {
        let mut command = fangkuai(&Vec::from_iter(args.split(' ')));
        command.current_dir(&self.0).env("PATH", "").env_remove("CC").env_remove("CXX");
        command
    }

    #[track_caller]
    fn mark(&self, args: &str) -> Page {
        self.command(&format!("mark -o page.html {args}")).assert().success();
        Page(fs::read_to_string(self.path("page.html")).unwrap())
    }
}

struct Page(String);

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

impl Page {
    /// Each row of the list, as `name: status`.
    fn rows(&self) -> Vec<String> {
        let row = |row: &str| {
            let status = between(row.split_once("<span")?.1, ">", "<")?;
            Some(format!("{}: {status}", between(row, "\">", "</a>")?))
        };
        self.0.split("<tr><td>").skip(1).map(|each| row(each).unwrap()).collect()
    }

    #[track_caller]
    fn section(&self, name: &str) -> &str {
        between(&self.0, &format!(". {name} <span"), "</section>").unwrap()
    }

    #[track_caller]
    fn printed(&self, name: &str) -> &str {
        let section = self.section(name);
        between(section, "Printed text</h3><pre tabindex=\"0\">\n", "</pre>").unwrap_or(section)
    }

    #[track_caller]
    fn lit_pixels(&self, name: &str) -> usize {
        let data = between(self.section(name), "base64,", "\"").unwrap();
        let decoder = png::Decoder::new(Cursor::new(BASE64_STANDARD.decode(data).unwrap()));
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes.chunks(3).filter(|pixel| pixel != &[0, 0, 0]).count()
    }
}

fn program(before: &str, body: &str) -> String {
    let headers =
        ["stdio.h", "conio.h", "dos.h", "graphics.h"].map(|h| format!("#include <{h}>\n"));
    format!("{}{before}\nvoid main() {{\n{body}\n}}\n", headers.concat())
}

fn says(text: &str) -> String {
    program("", &format!("puts({text:?});"))
}

/// A program that prints the names of those files that it can open, and empties them.
fn opens(names: &[&str]) -> String {
    let open = |name: &&str| {
        format!("if (fopen({name:?}, \"r\")) {{ puts({name:?}); fopen({name:?}, \"w\"); }}")
    };
    program("", &(String::from_iter(names.iter().map(open)) + "puts(\"end\");"))
}

fn zip_of(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_submission_has_a_status() {
    let desk = Desk::with(&[
        ("s10.CPP", says("ten")),
        ("s2.C", says("two")),
        ("-x.c", says("dash")),
        ("broken.c", program("", "int x = ;")),
        ("crash.c", program("int zero;", "puts(\"so far\"); printf(\"%d\", 100 / zero);")),
        ("loop.c", program("", "puts(\"round\"); for (;;) ;")),
        ("modern.cpp", "#include <regex>\nint main() { std::regex r(\"a\"); }".into()),
        ("typo.c", "void mian() {}".into()),
        ("张三 2301/作业 1.c", says("three")),
        ("essay/report.docx", "text".into()),
        ("late.rar", "Rar!".into()),
        ("torn.zip", "PK".into()),
        ("notes.txt", "text".into()),
        ("__MACOSX/s2.c", says("litter")),
        ("._s2.C", says("litter")),
    ]);
    let page = desk.mark("lab --time-limit 3");
    let rows = [
        "-x.c: Ran",
        "broken.c: Does not compile",
        "crash.c: Crashed",
        "essay: No program",
        "late.rar: Could not be tried",
        "loop.c: Did not end",
        "modern.cpp: Needs a compiler",
        "s2.C: Ran",
        "s10.CPP: Ran",
        "torn.zip: Could not be tried",
        "typo.c: No program",
        "张三 2301/作业 1.c: Ran",
    ];
    assert_eq!(page.rows(), rows);
    assert_eq!([page.printed("s2.C"), page.printed("crash.c")], ["two", "so far"]);
    assert!(page.section("broken.c").contains("broken.c:7"));
    assert!(page.section("essay").contains("essay/report.docx"));
    assert!(page.0.contains("<li>notes.txt</li>") && page.0.contains("Ran: 4"));
}

#[test]
fn the_picture_is_the_finished_one() {
    let slow_line = "int d = DETECT, m, x; initgraph(&d, &m, \"\");\n\
        for (x = 0; x < 200; x++) { putpixel(x, 9, WHITE); delay(100); } getch(); closegraph();";
    let desk = Desk::with(&[("slow.c", program("", slow_line))]);
    assert_eq!(desk.mark("lab").lit_pixels("slow.c"), 200);
    assert!(desk.mark("lab --seconds 1").lit_pixels("slow.c") < 20);
}

#[test]
fn a_program_that_run_stops_did_not_end_in_either_language() {
    let desk = Desk::with(&[
        ("talks.c", program("", "for (;;) printf(\"%2000d\\n\", 1);")),
        ("waits.c", program("", "for (;;) delay(1000);")),
    ]);
    let page = desk.mark("lab --seconds 5");
    assert_eq!(page.rows(), ["talks.c: Did not end", "waits.c: Did not end"]);
    assert!(page.section("talks.c").contains("Only the first 128 KiB"));
    assert_eq!(
        desk.mark("lab --seconds 5 --lang zh").rows(),
        ["talks.c: 没有结束", "waits.c: 没有结束"]
    );
}

#[test]
fn a_folders_programs_get_the_files_that_they_need() {
    let uses_board = program("#include \"Board.h\"", "printf(\"%d\", width() + height);");
    let desk = Desk::with(&[
        ("ann/src/main.c", uses_board.clone()),
        ("ann/include/board.h", "int width(void); extern int height;".into()),
        ("ann/src/board.c", "int width(void) { return 1; }".into()),
        ("ann/src/board - Copy.c", "int width(void) { return 5; }".into()),
        ("ann/src/globals.c", "int height = 10;".into()),
        ("ann/TC/INCLUDE/STDIO.H", "#error Borland's own".into()),
        ("ann/TC/EXAMPLES/DEMO.C", says("Borland's own")),
        ("ben/one.c", program("#include \"part.c\"", "printf(\"%d\", part());")),
        ("ben/part.c", "int part(void) { return 2; }".into()),
        ("ben/two.c", program("int other(void);", "printf(\"%d\", other());")),
        ("ben/other.c", "int other(void) { return 3; }".into()),
        ("cy/common.h", "#define N 4\n".into()),
        ("cy/lab1/a.c", program("#include \"../common.h\"", "printf(\"%d\", N);")),
        ("cy/lab2/a.c", says("5")),
        ("dee_1234_56789_main.c", uses_board),
        ("dee_1234_56790_board.h", "int width(void) { return 6; } int height;".into()),
    ]);
    let page = desk.mark("lab");
    let mains = "ann/src/main.c ben/one.c ben/two.c cy/lab1/a.c cy/lab2/a.c dee_1234/main.c";
    let printed = Vec::from_iter(mains.split(' ').map(|name| page.printed(name)));
    assert_eq!(printed, ["11", "2", "3", "4", "5", "6"]);
    assert!(page.section("ann/src/main.c").contains("without a main: ann/src/board - Copy.c"));
    assert_eq!(page.rows().len(), 6);
}

#[test]
fn a_program_sees_only_its_own_files_and_changes_none() {
    let desk = Desk::with(&[
        ("ann.c", opens(&["ben.c", "essay.txt", "class/cy/own.dat", "../keys", "given.dat"])),
        ("ben.c", says("ben")),
        ("essay.txt", "text".into()),
        ("class/cy/a.c", opens(&["own.dat", "../dee/d.c", "../../ben.c"])),
        ("class/cy/own.dat", "text".into()),
        ("class/dee/d.c", program("#include \"../cy/a.c\"", "")),
        ("flat/eve.c", opens(&["fay.c"])),
        ("flat/fay.c", says("fay")),
    ]);
    desk.put("given.dat", "text");
    let contents = || {
        let files = [files_in(&desk.path("lab")), vec![desk.path("given.dat")]].concat();
        Vec::from_iter(files.into_iter().map(|file| (fs::read(&file).unwrap(), file)))
    };
    let before = contents();
    let page = desk.mark("lab --with given.dat");
    assert_eq!(page.printed("ann.c"), "given.dat\nend");
    assert_eq!(page.printed("class/cy/a.c"), "own.dat\nend");
    assert_eq!(page.printed("flat/eve.c"), "end");
    assert!(page.rows().contains(&"class/dee/d.c: Does not compile".into()));
    assert!(contents() == before);
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let desk = Desk::with(&[("ann/a.c", opens(&["data.txt"]))]);
    desk.put("private/b.c", says("private"));
    for (target, link) in [("private", "lab/ben"), ("private/b.c", "lab/ann/data.txt")] {
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
    }
    let page = desk.mark("lab");
    let rows = ["ann/a.c: Ran", "ann/data.txt: Could not be tried", "ben: Could not be tried"];
    assert_eq!(page.rows(), rows);
    assert!(page.printed("ann/a.c") == "end" && !page.0.contains("private"));
}

#[test]
fn a_download_of_zip_files_is_opened() {
    let mut ann = zip_of(&[("NAME\\a.c", says("ann")), ("__MACOSX/._a.c", says("litter"))]);
    // A Chinese Windows writes names in GBK.
    while let Some(at) = ann.windows(4).position(|bytes| bytes == b"NAME") {
        ann[at..at + 4].copy_from_slice(b"\xd7\xf7\xd2\xb5");
    }
    let deep = zip_of(&[("b.zip", zip_of(&[("c.zip", zip_of(&[("a.c", says("deep"))]))]))]);
    let odd = zip_of(&[("../../up.c", says("up"))]);
    let download = zip_of(&[("ann.zip", ann), ("ben.zip", odd), ("cy.zip", deep)]);
    let page = Desk::with(&[("all.zip", download)]).mark("lab/all.zip");
    let rows =
        ["ann.zip/作业/a.c: Ran", "ben.zip/up.c: Ran", "cy.zip/b.zip/c.zip: Could not be tried"];
    assert_eq!(page.rows(), rows);
    assert_eq!(page.printed("ann.zip/作业/a.c"), "ann");
}

#[test]
fn a_zip_file_is_held_to_its_size() {
    let with_size = |size: u32| {
        let mut zip = zip_of(&[("a.c", says("hello"))]);
        let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let page =
        Desk::with(&[("huge.zip", with_size(2 << 30)), ("liar.zip", with_size(5))]).mark("lab");
    assert_eq!(page.rows(), ["huge.zip: Could not be tried", "liar.zip: Could not be tried"]);
    assert!(page.section("huge.zip").contains("over 1024 MiB"));
}

#[test]
fn every_program_gets_the_input() {
    let adds = program("", "int a, b; scanf(\"%d %d\", &a, &b); printf(\"sum %d\", a + b);");
    let desk = Desk::with(&[("a.c", &adds), ("b.c", &adds)]);
    desk.put("lab/keys.txt", "\u{feff}20\r\n22\r\n");
    let page = desk.mark("lab --input lab/keys.txt");
    assert!(["a.c", "b.c"].iter().all(|name| page.printed(name).ends_with("sum 42")));
    assert!(!page.0.contains("keys.txt"));
    assert!(desk.mark("lab").section("a.c").contains("base64"));
}

#[test]
fn what_students_write_stays_text_in_both_languages() {
    let desk = Desk::with(&[("a&b.c", says("</pre><script>alert(1)</script>"))]);
    let page = desk.mark("lab");
    assert_eq!(page.printed("a&amp;b.c"), "&lt;/pre&gt;&lt;script&gt;alert(1)&lt;/script&gt;");
    let page = desk.mark("lab --lang ZH");
    assert_eq!(page.rows(), ["a&amp;b.c: 已运行"]);
    assert!(page.0.contains("<html lang=\"zh\">") && !page.0.contains("<script"));
}

#[test]
fn only_an_earlier_page_is_replaced() {
    let desk = Desk::with(&[("a.c", says("hello")), ("index.html", "<!DOCTYPE html>".into())]);
    for output in ["lab/a.c", "lab/index.html", "lab"] {
        let error = stderr_of(&mut desk.command(&format!("mark lab -o {output}")), 2);
        assert!(error.contains("would replace"), "{error}");
    }
    assert_eq!(fs::read_to_string(desk.path("lab/a.c")).unwrap(), says("hello"));
    let pages = [(), ()].map(|()| {
        desk.command("mark lab -o lab/page.html").assert().success();
        fs::read_to_string(desk.path("lab/page.html")).unwrap()
    });
    assert_eq!(pages[0], pages[1]);
}

#[test]
fn slips_are_named_and_write_nothing() {
    let desk = Desk::with(&[("a.c", says("hello"))]);
    desk.put("empty/notes.txt", "text");
    for (args, code, message) in [
        ("missing -o page.html", 255, "cannot read missing"),
        ("lab/a.c -o page.html", 2, "neither a folder nor a zip file"),
        ("empty -o page.html", 2, "no .c, .cpp or .zip file"),
        ("lab -o missing/page.html", 255, "no such folder"),
        ("lab -o page.html --input missing", 255, "cannot read missing"),
        ("lab -o page.html --jobs 0", 1, "--jobs"),
    ] {
        let error = stderr_of(&mut desk.command(&format!("mark {args}")), code);
        assert!(error.contains(message) && !desk.path("page.html").exists(), "{error}");
    }
}
