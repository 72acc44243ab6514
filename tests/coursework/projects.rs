//! A project's folder, and the files that a program may reach.

use std::fs;

use crate::support::*;

#[test]
fn a_folder_builds_with_the_files_that_it_needs() {
    let folder = Folder::with(&[
        (
            "game/SRC/MAIN.C",
            "#include \"ball.h\"\nvoid main() { printf(\"%d %c\", bounce(), getc(fopen(\"data\\\\level\", \"r\"))); }",
        ),
        ("game/SRC/ball.c", "#include <ball.h>\nint bounce() { return SPEED * walls; }"),
        ("game/SRC/old/draft.c", "void unused() { this is not C }"),
        ("game/lib/walls.c", "int walls = 4;"),
        ("game/api/BALL.H", "#define SPEED 3\nextern int walls; int bounce();"),
        ("game/DATA/LEVEL", "x"),
    ]);
    assert_eq!(folder.run(&["game"], "", 0), ("12 x".into(), String::new()));
    assert_has(&folder.draw(&["game/SRC/MAIN.C"], "", 2), &["no header `ball.h`", "-I"]);
    assert_has(
        &folder.draw(&["game/SRC/MAIN.C", "-I", "game/api"], "", 2),
        &["`walls` is `extern`"],
    );
    assert_has(
        &folder.draw(&["game/SRC/MAIN.C", "-I", "nowhere"], "", 255),
        &["cannot read nowhere"],
    );
}

#[test]
fn another_exercise_is_not_taken_for_a_word_that_both_happen_to_have() {
    let folder = Folder::with(&[
        (
            "a.c",
            "#include <dos.h>\nvoid main() { int i = 2; union REGS r; r.x.ax = sum(i); printf(\"%d\", r.x.ax); }",
        ),
        ("sum.c", "#include \"sum.h\"\nsum(n) { int abs(int); return abs(-n) + base; }"),
        ("sum.h", "extern int base;"),
        ("base.c", "int base = 44;"),
        ("draft.c", "int i; void unused() { this is not C }"),
        ("notes.c", "#if 0\n#ifdef X\n#endif\nThe sum (of two) is here;\n#endif\nnot C"),
        (
            "types.cpp",
            "Box::Box() : i(0), r(1) { not C }\nBox::operator int() { not C } void (*handler)() = 0;",
        ),
        ("own.c", "printf() { not C }"),
        ("abs.c", "int abs(int n) { return n; }"),
        ("axe.c", "int ax() { nor is this }"),
    ]);
    for named in ["a.c", "."] {
        assert_eq!(folder.run(&[named], "", 0), ("42".into(), String::new()));
    }
}

#[test]
fn of_two_versions_of_a_class_the_one_with_the_programs_header_is_taken() {
    let members = |header: &str, x: u8| {
        format!("#include \"{header}\"\nDot::Dot() {{}} int Dot::x() {{ return {x}; }}")
    };
    let folder = Folder::with(&[
        (
            "a.cpp",
            "#include \"DOT.H\"\nvoid main() { Dot dot; printf(\"%d\", dot.x()); }".to_owned(),
        ),
        ("dot.h", "struct Dot { Dot(); int x(); };".to_owned()),
        ("graph.c", "int x() { not C }".to_owned()),
        ("dot.cpp", members("dot.h", 1)),
        ("big.h", "struct Dot { Dot(); int x(); int y(); };".to_owned()),
        ("big.cpp", members("big.h", 2) + "int Dot::y() { return 3; }"),
    ]);
    assert_eq!(folder.run(&["a.cpp"], "", 0), ("1".into(), String::new()));
    let both = folder.draw(&["a.cpp", "dot.cpp", "big.cpp"], "", 2);
    assert_has(&both, &["`Dot::Dot` is defined a second time"]);
}

#[test]
fn classes_are_shared_between_files() {
    let folder = Folder::with(&[
        (
            "shape.h",
            "class Shape { public: static int made; Shape() { made++; } virtual int sides(); };\nextern \"C\" int twice(int);",
        ),
        (
            "shape.cpp",
            "#include \"shape.h\"\nint Shape::made; int Shape::sides() { return twice(2); }",
        ),
        ("twice.c", "twice(n) { return 2 * n; }"),
        (
            "a.cpp",
            "#include <iostream.h>\n#include \"shape.h\"\nvoid main() { Shape *s = new Shape[2]; cout << s[1].sides() << Shape::made; }",
        ),
    ]);
    for named in [&["a.cpp", "shape.cpp", "twice.c"][..], &["a.cpp"], &["."]] {
        assert_eq!(folder.run(named, "", 0), ("42".into(), String::new()));
    }
}

#[test]
fn a_folder_of_several_programs_asks_for_one() {
    let folder = Folder::with(&[("a.c", "main() {}"), ("b.c", "main() {}")]);
    assert_has(&folder.draw(&["."], "", 2), &["2 programs", "a.c", "b.c"]);
}

#[test]
fn a_program_reaches_nothing_outside_its_folders() {
    let outside = Folder::with(&[("secret.txt", "secret")]);
    let secret = outside.path("secret.txt");
    let name = outside.0.path().file_name().unwrap().to_str().unwrap();
    let mut paths = vec![
        secret.to_str().unwrap().to_owned(),
        format!("..\\{name}\\SECRET.TXT"),
        ".hidden".into(),
    ];
    let folder = Folder::with(&[(".hidden", "secret")]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, folder.path("link")).unwrap();
        std::os::unix::fs::symlink(outside.path("new.txt"), folder.path("dangling")).unwrap();
        paths.extend(["link".into(), "dangling".into(), format!("../{name}/new.txt")]);
    }
    for path in paths {
        let source = format!(
            "main() {{ char *p = {path:?}; printf(\"%d%d%d%d\", !fopen(p, \"r\"), !fopen(p, \"w\"), rename(p, \"b\"), remove(p)); }}"
        );
        fs::write(folder.path("a.c"), source).unwrap();
        let (printed, messages) = folder.run(&["a.c"], "", 0);
        assert_eq!(printed, "11-1-1", "{path}");
        assert_has(&messages, &["a.c:1:", "its own folder and the current one"]);
    }
    assert_eq!(
        (fs::read(&secret).unwrap(), fs::read_dir(&outside.0).unwrap().count()),
        (b"secret".into(), 1)
    );
    fs::write(folder.path("a.c"), format!("#include \"{}\"", secret.display())).unwrap();
    assert_has(&folder.draw(&["a.c"], "", 2), &["there is no header"]);
}
