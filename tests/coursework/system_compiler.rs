//! Programs that need more of today's C++ than the machine has.

use assert_cmd::Command;

use crate::support::*;

const WITH_MAP: &str = "#include <bits/stdc++.h>\n#include <graphics.h>\n#include <dos.h>\nusing namespace std;\n\
    struct Early { Early() { initwindow(90, 90); } } early; int y1 = 7;\n\
    int main() { map<string, int> m; cin >> m[\"x\"]; putpixel(m[\"x\"], y1, RED); delay(9); closegraph();\n\
    FILE *f = fopen(\"C:\\\\GAME\\\\SCORE.DAT\", \"w\"); fputs(\"best\", f); cout << \"sum \" << m.size(); }";

#[test]
fn without_a_compiler_it_says_how_to_get_one() {
    let messages = Folder::with(&[("a.cpp", WITH_MAP)]).draw(&["a.cpp"], "", 2);
    assert_has(&messages, &["a.cpp:6:", "`std::map`", "no C++ compiler", "Install"]);
}

#[test]
fn a_flag_forbids_the_compiler() {
    let folder = Folder::with(&[
        ("a.cpp", WITH_MAP),
        ("typo.cpp", "#include <iostream>\nint main() { n++; }"),
    ]);
    assert_has(
        &folder.draw(&["a.cpp", "--no-compiler"], "", 3),
        &["needs the system's compiler", "`std::map`"],
    );
    assert_has(&folder.draw(&["typo.cpp", "--no-compiler"], "", 2), &["`n` is not declared"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_compiler_builds_it_and_the_user_is_told() {
    let folder = Folder::with(&[("作业/a.cpp", WITH_MAP), ("score.dat", "old")]);
    let mut command = Command::from(folder.command(&["作业/a.cpp", "--png", "out.png"]));
    let run = command.write_stdin("42\n").assert().success().stdout("sum 1");
    assert_has(
        &String::from_utf8_lossy(&run.get_output().stderr),
        &["`std::map`", "your own rights"],
    );
    assert_eq!(folder.picture().at(42, 7), RED);
    assert_eq!(std::fs::read(folder.path("score.dat")).unwrap(), b"best");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_compilers_errors_name_the_students_file_and_line() {
    let folder = Folder::with(&[(
        "作业 1.cpp",
        "#include <map>\nstd::map<int, int> m;\nint main() { door++; }",
    )]);
    let run = folder.command(&["作业 1.cpp", "--png", "out.png"]).output().unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&run.stderr), &["作业 1.cpp:3: ", "door"]);
}
