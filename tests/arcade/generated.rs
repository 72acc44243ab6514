//! Generated C and C++ programs print what they printed under Turbo C++ 3.0.

use assert_cmd::Command;

use crate::support::root;

#[test]
#[ignore = "needs Python 3"]
fn generated_programs_print_what_turbo_c_printed() {
    let mut python = Command::new("python3");
    python.arg("-B").arg(root("tools/turboc/programs.py"));
    python.args(["check", env!("CARGO_BIN_EXE_fangkuai"), "--count", "200"]);
    python.assert().success().stdout("200 of 200 print what Turbo C printed\n");
}
