//! The arcade.

fn main() -> std::process::ExitCode {
    fangkuai::internal::main()
}
