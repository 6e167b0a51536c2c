//! The `fewest` command, run as its users run it.

mod census;
mod definitions;
mod design;
mod judge;
#[cfg(unix)]
mod outputs;
mod platforms;
#[cfg(unix)]
mod process;
mod reading;
mod release;
mod setter;
mod solve;
mod stress;
#[cfg(unix)]
mod stress_own_problem;
mod survey;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

/// The judges' answers to `examples/cubic.in` and `examples/gap.in`.
const CUBIC_ANSWERS: &str = "0\n3\n13\n23\n29\n30\n-1\n-1\n";
const GAP_ANSWERS: &str = "0\n33\n60\n-1\n";

/// The program in `tests/programs`.
static FAULTY: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("examples/faulty{}", std::env::consts::EXE_SUFFIX);
    let path = Path::new(env!("CARGO_BIN_EXE_fewest")).with_file_name(name);
    assert!(path.exists(), "run `cargo build --examples` first, as a plain `cargo test` does");
    path
});

/// The folder `tests`, which has a copy of the repository's `examples`.
fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

/// A file or folder that version 0.1.0 wrote.
fn stored(name: &str) -> PathBuf {
    root().join("stored").join(name)
}

fn example(name: &str) -> String {
    std::fs::read_to_string(root().join("examples").join(name)).unwrap()
}

/// `fewest` with the words of `line`, run in the folder `tests`. The word `FAULTY` stands for the
/// program in `tests/programs`, and `TMP/` for `folder`.
fn command(line: &str, folder: &Path) -> Command {
    let expand = |word: &str| match word.strip_prefix("TMP/") {
        Some(name) => folder.join(name),
        None if word == "FAULTY" => FAULTY.clone(),
        None => word.into(),
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_fewest"));
    command.args(line.split_whitespace().map(expand)).current_dir(root());
    command.env("FEWEST_CACHE_DIR", folder.join("cache/fewest"));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

/// What a command printed, and its exit status.
#[derive(Debug)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn of(command: Command, stdin: &str) -> Self {
        Self::of_output(assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap())
    }

    fn of_output(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Checks the status, and that the output or the messages have each of `phrases`.
    #[track_caller]
    fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let has = |phrase: &&str| self.stdout.contains(phrase) || self.stderr.contains(phrase);
        assert!(
            self.status == status && phrases.iter().all(has),
            "{}\n{}\n{}",
            self.status,
            self.stdout,
            self.stderr
        );
        self
    }
}

fn run(line: &str, stdin: &str) -> Ran {
    Ran::of(command(line, Path::new(env!("CARGO_TARGET_TMPDIR"))), stdin)
}

/// A temporary folder to run commands in.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, line: &str, stdin: &str) -> Ran {
        Ran::of(command(line, self.0.path()), stdin)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }
}

#[test]
fn every_command_has_examples_in_its_help_and_is_completed() {
    let help = run("--help", "").expect(0, &["Examples:"]).stdout;
    let list = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names =
        list.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    for name in names {
        run(&format!("{name} --help"), "").expect(0, &["Example", &format!("fewest {name} ")]);
        run("completions bash", "").expect(0, &[name]);
    }
}
