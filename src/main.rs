//! The arcade.

fn main() -> std::process::ExitCode {
    fangkuai::run_arcade()
}
