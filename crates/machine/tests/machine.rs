//! The machine from outside: what programs print, what a student is told, and the debugger.

use std::time::Duration;

use fangkuai_kit::{Key, Lang};
use fangkuai_machine::{
    Build, Dialect, Machine, Options, Setup, SourceFile, Stop, compile, detect,
};

fn build(name: &str, source: &str) -> Build {
    compile(&[SourceFile::new(name, source.as_bytes())], &Options::default())
}

#[track_caller]
fn start(name: &str, source: &str, setup: Setup) -> Machine {
    let Build { program, messages, .. } = build(name, source);
    Machine::new(program.unwrap_or_else(|| panic!("{messages:#?}")), setup)
}

fn finish(machine: &mut Machine) -> Stop {
    (0..1000).map(|_| machine.run(100_000)).find(|&stop| stop != Stop::Paused).expect("it ends")
}

#[track_caller]
fn printed(name: &str, source: &str, keys: &str) -> String {
    let mut machine = start(name, source, Setup::default());
    machine.pc.keyboard.paste(keys);
    assert_eq!(finish(&mut machine), Stop::Ended, "{:?}", machine.crash());
    machine.take_printed()
}

#[test]
fn each_dialect_is_told_by_its_signs() {
    let dialect = |name, source: &str| detect(&[SourceFile::new(name, source.as_bytes())]).0;
    for old in [
        "#include<CONIO.H>\nint main(){getch();}",
        "void main(){}",
        "main(){}",
        "char far *p;",
        "#include <iostream.h>\nenum bool{false,true};",
    ] {
        assert_eq!(dialect("a.cpp", old), Dialect::TurboC, "{old}");
    }
    for new in
        ["#include<iostream>\n", "int main(){initwindow(1,1);}", "int main(){getch();}", "bool a;"]
    {
        assert_eq!(dialect("a.cpp", new), Dialect::WinBgim, "{new}");
    }
    for plain in [
        "#include <stdio.h>\nint main(){}",
        "int mousex(){}",
        "#include <conio.h>\nint n = 100000;",
    ] {
        assert_eq!(dialect("a.c", plain), Dialect::Plain, "{plain}");
    }
    assert_eq!(printed("a.c", "int main() { printf(\"%d\", 200 * 200); }", ""), "40000");
}

#[test]
fn a_slip_is_shown_at_its_place_in_both_languages() {
    let slips = [
        ("if (n = 5) n++;", 5, "`==`"),
        ("n == 5;", 1, "to assign"),
        ("scanf(\"%d\", n);", 1, "put `&`"),
        ("printf(\"%d\", x);", 1, "takes `%f`"),
        ("scanf(\"%f\", &d);", 1, "takes `%lf`"),
        ("printf(\"%d %d\", n);", 1, "for 2 values, but 1"),
        ("if (n > 1); n++;", 11, "ends the `if`"),
        ("if (s == \"yes\") n++;", 7, "`strcmp`"),
        ("while (n); { n--; }", 10, "ends the loop"),
        ("if (n == 1 || 2) n++;", 12, "always true"),
        ("n = 100000;", 3, "16 bits"),
        ("clrscr;", 1, "`clrscr()`"),
        ("n = 1", 6, "`;` is missing"),
        ("n = 1；", 6, "plain English form"),
        ("circel(1, 2, 3);", 1, "did you mean `circle`"),
        ("circle(1, 2);", 1, "takes 3 arguments, not 2"),
        ("s = \"text\";", 3, "`strcpy`"),
        ("n = x % 2;", 7, "`fmod`"),
        ("n = 2(n + 1);", 6, "is an operator"),
        ("puts(\"open);", 6, "not closed"),
        ("else n++;", 1, "has no `if`"),
    ];
    for (line, column, reason) in slips {
        let source =
            format!("void main() {{ int n; float x; double d; char s[9];\n{line}\nn++; }}");
        let messages = build("a.c", &source).messages;
        let [message] = &messages[..] else { panic!("{line}: {messages:#?}") };
        let text = message.render(Lang::En);
        assert!(text.starts_with(&format!("a.c:2:{column}: ")) && text.contains(reason), "{text}");
        assert!(!message.reason(Lang::Zh).is_ascii(), "{line}");
    }
}

#[test]
fn a_slip_with_a_stream_or_a_macro_is_explained() {
    for (line, reason) in [
        ("cout << \"n is \" < n;", "a stream takes `<<`"),
        ("cin >> n >> endl;", "only for output"),
        ("cin >> \"n? \" >> n;", "print a prompt"),
        ("int all[SIZE];", "end of its `#define`"),
    ] {
        let source = format!("#define SIZE 10;\nvoid main() {{ int n;\n{line} }}");
        let messages = build("a.cpp", &source).messages;
        let [message] = &messages[..] else { panic!("{line}: {messages:#?}") };
        let text = message.render(Lang::En);
        assert!(text.starts_with("a.cpp:3:") && text.contains(reason), "{text}");
    }
}

#[test]
fn only_what_the_machine_lacks_asks_for_a_compiler() {
    let needs = |body: &str| {
        let build = build(
            "a.cpp",
            &format!("#include <bits/stdc++.h>\nusing namespace std;\nint main() {{ {body} }}"),
        );
        assert!(build.program.is_none(), "{body}");
        build.needs_compiler().is_some()
    };
    for body in [
        "map<int, int> m;",
        "auto f = [](int n) { return n; };",
        "try {} catch (...) {}",
        "string s; s.shrink_to_fit();",
        "vector<pair<int, int> > v; v.emplace_back(1, 2);",
        "cout << min({3, 1, 2});",
    ] {
        assert!(needs(body), "{body}");
    }
    for body in ["cout << missing;", "int n = 1", "cout >> 5;"] {
        assert!(!needs(body), "{body}");
    }
}

#[test]
fn what_the_machine_would_get_wrong_asks_for_a_compiler() {
    for declarations in [
        "namespace a { int x = 1; } namespace b { int x = 2; }",
        "namespace a { enum { X }; } enum { Y, X };",
        "struct Box { Box(Box &&other); };",
    ] {
        let build = build("a.cpp", &format!("#include <iostream>\n{declarations} int main() {{}}"));
        assert!(build.needs_compiler().is_some(), "{declarations}");
    }
}

#[test]
fn todays_names_and_algorithms_mean_what_they_do_in_gcc() {
    let source = "#include <bits/stdc++.h>\nusing namespace std;\n\
        enum class Up { A, B, C = B + 4 }; enum class Down { C, B, A }; enum Side : char { L, R };\n\
        struct Base { int f(int) { return 1; } }; \n\
        struct Heir : Base { using Base::f; int f(double) { return 2; } };\n\
        int twice(int n) { return 2 * n; }\n\
        int main() { cout << (int)Up::C << (int)Down::A << Side::R << Heir().f(0) << RED << ' ';\n\
        int all[] = {1, 3, 3, 7}; vector<int> v(all, all + 4), w = v;\n\
        transform(v.begin(), v.end(), v.begin(), twice); replace(w.begin(), w.end(), 7, 8);\n\
        cout << lower_bound(all, all + 4, 3) - all << upper_bound(all, all + 4, 3) - all\n\
        << binary_search(all, all + 4, 4) << (v == w) << v[3] << w[3] << showbase << hex << 0 << 9; }";
    assert_eq!(printed("a.cpp", source, ""), "52114 130014800x9");
}

#[test]
fn a_class_may_be_final_and_a_stream_may_go_back_to_its_default_form() {
    let source = "#include <iostream>\nstruct A final { double n; }; struct B {}; struct C final : B {};\n\
        int main() { A final = {0.5}; std::cout << std::fixed << final.n << std::defaultfloat << 0.5; }";
    assert_eq!(printed("a.cpp", source, ""), "0.5000000.5");
}

#[test]
fn turbo_cs_mathematics_stops_at_the_largest_number() {
    let source = "void main() { printf(\"%g %g\", log(0), exp(1000)); }";
    assert_eq!(printed("a.c", source, ""), "-1.79769e+308 1.79769e+308");
}

#[test]
fn a_crash_has_its_line_and_its_calls() {
    let source = "int share(int n, int among) {\n return n / among;\n}\nint deal(int n) {\n return n ? deal(n - 1) : share(9, n);\n}\nvoid main() {\n deal(3);\n}";
    let mut machine = start("a.c", source, Setup::default());
    assert_eq!(finish(&mut machine), Stop::Crashed);
    let crash = machine.crash().unwrap();
    let calls: Vec<_> = crash
        .calls
        .iter()
        .map(|call| (&*call.function, call.location.line, call.repeats))
        .collect();
    assert_eq!(calls, [("share", 2, 1), ("deal", 5, 1), ("deal", 5, 3), ("main", 8, 1)]);
    assert_eq!(machine.variables()[1].value, "0");

    for (body, cause) in [
        ("int n = 0; scanf(\"%d\", n);", "missing `&`"),
        ("main();", "recursion"),
        ("void (*f)(); f();", "not a function"),
    ] {
        let mut machine = start("a.c", &format!("void main() {{\n{body} }}"), Setup::default());
        machine.pc.keyboard.paste("5\n");
        assert_eq!(finish(&mut machine), Stop::Crashed, "{body}");
        let text = machine.crash().unwrap().render(Lang::En);
        assert!(text.starts_with("a.c:2:") && text.contains(cause), "{text}");
    }
}

#[test]
fn an_overrun_goes_on_with_one_warning_at_its_line() {
    for (body, reason) in [
        ("int i; for (i = 0; i < 4; i++) a[i] = 7;", "index 2 is outside"),
        ("strcpy((char *)s, \"\"); strcpy(s, \"long\"); b[0] = 7;", "too long"),
        ("int *p = malloc(4); *(p + 2) = 7; b[0] = *(p + 2);", "block of 4 bytes"),
        ("int *p = a + 1, *end = &p[1]; p[0] = 1; p[-1] = 2; p[1] = 7;", "index 1 is outside"),
        ("int *p; *p = 7; b[0] = *p;", "never set"),
    ] {
        let source =
            format!("int a[2], b[2]; char s[3];\nvoid main() {{\n{body}\nprintf(\"%d\", b[0]); }}");
        let mut machine = start("a.c", &source, Setup::default());
        assert_eq!((finish(&mut machine), &*machine.take_printed()), (Stop::Ended, "7"), "{body}");
        let warnings: Vec<_> =
            machine.take_warnings().iter().map(|own| own.render(Lang::En)).collect();
        assert!(
            matches!(&warnings[..], [only] if only.starts_with("a.c:3:") && only.contains(reason)),
            "{warnings:?}"
        );
    }
}

#[test]
fn stepping_shows_each_line_and_the_variables_in_scope() {
    let source = "struct dot { int x; char name[4]; } first = {1, \"a\"};\nint twice(int n) {\n return 2 * n;\n}\n\
        void main() {\n float f = 0.5; int v[2];\n v[1] = twice(4);\n { struct dot *p = &first;\n p->x++; }\n puts(\"\");\n}";
    let mut machine = start("a.c", source, Setup::default());
    let mut seen = Vec::new();
    while machine.step_line(10_000) == Stop::NextLine {
        let own = machine.variables().into_iter().filter(|variable| !variable.is_global);
        let values: Vec<_> = own
            .map(|variable| {
                format!("{}={}", variable.name, variable.value.split("-> ").last().unwrap())
            })
            .collect();
        seen.push(format!("{}: {}", machine.location().unwrap().line, values.join(" ")));
    }
    let expected = [
        "6: f=0.0",
        "7: f=0.5 v={0, 0}",
        "3: n=4",
        "8: f=0.5 v={0, 8} p=?",
        "9: f=0.5 v={0, 8} p={x: 1, name: \"a\"}",
        "10: f=0.5 v={0, 8}",
        "11: f=0.5 v={0, 8}",
    ];
    assert_eq!(seen, expected);
}

/// How often a statement runs in a second of a Turbo C program's clock.
fn per_second(counter: &str, statement: &str, count: u32) -> f64 {
    let time = |count| {
        let source = format!(
            "void main() {{ int d = 0, m; {counter} i; initgraph(&d, &m, \"\"); for (i = 0; i < {count}; i++) {statement}; }}"
        );
        let mut machine = start("a.c", &source, Setup::default());
        finish(&mut machine);
        machine.pc.clock.now()
    };
    f64::from(count) / (time(count) - time(0)).as_secs_f64()
}

#[test]
fn turbo_c_takes_the_time_that_it_took_under_dosbox() {
    for (counter, statement, count, measured) in [
        ("int", "", 30_000, 991_000.0),
        ("long", "", 30_000, 431_000.0),
        ("int", "putpixel(i, 9, 1)", 500, 19_800.0),
        ("int", "circle(99, 99, 50)", 9, 82.0),
        ("int", "bar(0, 0, 639, 479)", 9, 43.0),
        ("int", "outtextxy(0, 0, \"12345678901234567890\")", 9, 121.0),
        ("int", "cleardevice()", 9, 153.0),
    ] {
        let ratio = per_second(counter, statement, count) / measured;
        assert!((0.95..1.05).contains(&ratio), "{counter} {statement}: {ratio}");
    }
}

#[test]
fn a_live_program_gets_as_far_as_its_time_and_speed_allow() {
    let source = "void main() { for (;;) { long i; for (i = 0; i < 21550; i++); delay(50); putchar('.'); } }";
    for (speed, dots) in [(1.0, 10), (4.0, 40)] {
        let mut machine = start("a.c", source, Setup { is_live: true, ..Setup::default() });
        machine.speed = speed;
        for _ in 0..102 {
            machine.pass_time(Duration::from_millis(10));
            assert!(matches!(finish(&mut machine), Stop::Sleeps(_)));
        }
        assert_eq!(machine.take_printed().len(), dots);
    }
}

#[test]
fn a_keyboard_handler_hears_keys_go_down_and_up() {
    let source = "int last; void interrupt hear() { asm sti\n last = inportb(0x60); printf(\"%X \", last); outportb(0x20, 0x20); }\n\
        void main() { setvect(9, hear); while (last < 0x80); }";
    let mut machine = start("a.c", source, Setup::default());
    machine.run(1000);
    machine.pc.keyboard.press(Key::Up);
    machine.pc.keyboard.release(Key::Up);
    assert_eq!((finish(&mut machine), &*machine.take_printed()), (Stop::Ended, "48 C8 "));
}

#[test]
fn the_video_card_is_reached_by_memory_ports_and_assembly() {
    let pixel = |body: &str, x: usize, y: usize| {
        let mut machine = start(
            "a.c",
            &format!("void main() {{ char far *v = MK_FP(0xA000, 0); int y = 199; {body} }}"),
            Setup::default(),
        );
        assert_eq!((finish(&mut machine), machine.take_warnings()), (Stop::Ended, vec![]));
        let frame = machine.pc.frame();
        frame.pixels[y * frame.width + x]
    };
    let palette =
        "outportb(0x3C8, 77); outportb(0x3C9, 63); outportb(0x3C9, 0); outportb(0x3C9, 63);";
    assert_eq!(
        pixel(&format!("asm {{ mov ax, 13h; int 10h }}\n{palette} v[y * 320 + 5] = 77;"), 5, 199),
        0xFF00FF
    );
    assert_eq!(
        pixel("_AX = 0x12; geninterrupt(0x10); outport(0x3C4, 0x0402); v[80] = 0x40;", 1, 1),
        0xAA0000
    );
    let bank = "_AX = 0x4F05; _BX = 0; _DX = 1; geninterrupt(0x10);";
    assert_eq!(
        pixel(
            &format!(
                "_AX = 0x4F02; _BX = 0x117; geninterrupt(0x10); {bank} *(int far *)v = 0x07E0;"
            ),
            0,
            32
        ),
        0x00FF00
    );
}

#[test]
fn turbo_c_leaves_the_standard_where_it_did() {
    let source = "void main() { char c = -26; unsigned char u = 42; int v = -5;\n\
        printf(\"%d %d %d %.1f %08.2f %#.4X\", u > c, sizeof(u & u), v > 118U, 0.35, -1.5, 53); }";
    assert_eq!(printed("a.c", source, ""), "0 1 0 0.4 -00001.50 0X35");
}

#[test]
fn the_rarer_classes_work_and_a_class_may_be_called_std() {
    let source = "#include <strstrea.h>\n#include <complex.h>\nclass ostream; class std { public: static int n; }; int std::n = 2;\n\
        void main() { char text[20]; ostrstream out(text, 20); out << complex(1, std::n) * complex(0, 1) << ends; cout << text; }";
    assert_eq!(printed("a.cpp", source, ""), "(-2, 1)");
}

#[test]
fn a_bases_member_can_be_named_again_and_a_variable_bracketed() {
    let source = "#include <iostream.h>\nstruct B { int v; }; class D : B { public: B::v; };\n\
        void main() { D d; int(j); j = d.v = 4; cout << j; }";
    assert_eq!(printed("a.cpp", source, ""), "4");
}

#[test]
fn cin_and_stdio_buffer_apart() {
    let source = "#include <iostream.h>\nvoid main() { int n; char s[9]; cin >> n; gets(s); cout << n << s; }";
    assert_eq!(printed("a.cpp", source, "12\nab\n"), "12ab");
}

#[test]
fn todays_small_additions_work() {
    let source = r#"#include <bits/stdc++.h>
        using namespace std;
        struct Pupil { string name; int mark = 1; };
        bool better(const Pupil &a, const Pupil &b) { return a.mark > b.mark; }
        int main() {
            vector<Pupil> all = {{"Al", 3}, {"Bo"}};
            string line; getline(cin, line);
            all.push_back({line.substr(0, 2) + "!", 9});
            sort(all.begin(), all.end(), better);
            for (auto &one : all) cout << setw(4) << left << one.name << one.mark;
            int n = 2, grid[n][n + 1]; grid[1][2] = max(n, 7);
            vector<vector<int>> rows(2, vector<int>(3, 5));
            cout << fixed << setprecision(2) << abs(-1.5) << (1LL << 40) << grid[1][2] << rows[1][2];
        }"#;
    assert_eq!(printed("a.cpp", source, "Cyd\n"), "Cy! 9Al  3Bo  11.50109951162777675");
}

#[test]
fn printed_text_keeps_its_letters_and_cannot_steer_a_terminal() {
    let of = |text: &[u8], start: &str| {
        let source = [start.as_bytes(), b"\nint main() { printf(\"", text, b"\"); }"].concat();
        let build = compile(&[SourceFile::new("a.c", &source)], &Options::default());
        let mut machine = Machine::new(build.program.unwrap(), Setup::default());
        finish(&mut machine);
        machine.take_printed()
    };
    assert_eq!(of(b"\xB5\xC3\xB7\xD6", ""), "得分");
    assert_eq!(of("得分".as_bytes(), ""), "得分");
    assert_eq!(of(b"Puntuaci\xF3n", "#include <windows.h>"), "Puntuación");
    assert_eq!(of(b"\xC9\xCD\xCD\xBB", ""), "╔══╗");
    assert_eq!(of(b"\\033[2J", ""), "←[2J");
}

#[test]
fn memory_and_files_end_at_their_limits() {
    let source = "int main() { int n = 0; while (malloc(60 << 20)) n++; FILE *f = fopen(\"a\", \"wb\");\n\
        fseek(f, 64L << 20, 0); printf(\"%d %d\", n, fputc(1, f)); }";
    let mut machine = start("a.c", source, Setup::default());
    assert_eq!((finish(&mut machine), &*machine.take_printed()), (Stop::Ended, "4 -1"));
    assert_eq!(machine.take_warnings().len(), 2);
}
