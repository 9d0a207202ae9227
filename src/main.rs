//! The `ninefold` program. Its command line is outside the library, so that it can use only the public API.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
