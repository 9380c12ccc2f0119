fn main() -> std::process::ExitCode {
    leapers_cli::main(std::env::args_os()).into()
}
