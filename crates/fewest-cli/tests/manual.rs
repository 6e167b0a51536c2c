//! The examples in the README and under `docs/` are run, and must print what the page shows.
//!
//! In a `console` block, a line that starts with `$ ` is a shell command, and the lines after it
//! are its output, messages included. `…` stands for any text. Times, memory and the sizes of
//! searches may differ. The commands of a page run in order in a folder that has `examples/` and a
//! faulty `./my-solution`. If `cat` shows a file that does not exist, that file is created.
//!
//! An `sh` block shows no output and is not run, but its commands and options must exist.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use regex_lite::Regex;
use tempfile::TempDir;

const FEWEST: &str = env!("CARGO_BIN_EXE_fewest");

/// Only on one thread are the moves the same from run to run. A server gets no time to serve.
const SHELL_FUNCTION: &str = r#"
fewest() {
    case $1 in
    solve | judge) "$FEWEST" "$@" --threads 1 ;;
    serve) "$FEWEST" "$@" > address & until grep -s . address; do sleep 0.1; done; kill $! ;;
    *) "$FEWEST" "$@" ;;
    esac
}
exec 2>&1
"#;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The path and the text of every page.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let readmes = ["README.md", "README.zh.md"].map(|name| root().join(name));
    let paths = docs.chain(readmes).filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The contents of the code blocks that are marked with `language`.
fn blocks<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// `text` without the figures that vary from run to run, or the spaces that align them.
fn without_measurements(text: &str) -> String {
    let figure = r#"[\d.]+ ?([mµn]?s\b|[KMG]iB|×)|("states":\d+,)?"seconds":[\d.e-]+|\.1:\d+/"#;
    let text = Regex::new(figure).unwrap().replace_all(text, "#");
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn matches(shown: &str, printed: &str) -> bool {
    let shown = without_measurements(shown.trim_end());
    let parts: Vec<_> = shown.split('…').map(|part| regex_lite::escape(part.trim())).collect();
    let pattern = Regex::new(&format!("(?s)^{}$", parts.join(".*"))).unwrap();
    pattern.is_match(without_measurements(printed).trim())
}

fn folder_for_a_page() -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    symlink(root().join("examples"), folder.join("examples")).unwrap();
    let faulty = Path::new(FEWEST).with_file_name("examples/faulty");
    assert!(faulty.exists(), "run `cargo build --examples` first, as a plain `cargo test` does");
    let script = format!("#!/bin/sh\nexec '{}' gap not-cleared", faulty.display());
    fs::write(folder.join("my-solution"), script).unwrap();
    fs::set_permissions(folder.join("my-solution"), fs::Permissions::from_mode(0o755)).unwrap();
    scratch
}

fn run_in_shell(line: &str, folder: &Path) -> String {
    let fewest = Path::new(FEWEST);
    let path = format!("{}:{}", fewest.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{SHELL_FUNCTION}{line}")).current_dir(folder);
    shell.env("FEWEST", fewest).env("PATH", path).env("FEWEST_CACHE_DIR", folder.join("cache"));
    shell.env_remove("CLICOLOR_FORCE");
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn every_example_prints_what_its_page_shows() {
    let (mut examples, mut differences) = (0, Vec::new());
    for (path, page) in pages() {
        let scratch = folder_for_a_page();
        for block in blocks(&page, "console") {
            for example in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                if let Some(name) = line.strip_prefix("cat ")
                    && !scratch.path().join(name).exists()
                {
                    fs::write(scratch.path().join(name), format!("{shown}\n")).unwrap();
                }
                let printed = run_in_shell(line, scratch.path());
                if !matches(shown, &printed) {
                    differences.push(format!("{}:\n$ {line}\n{printed}", path.display()));
                }
                examples += 1;
            }
        }
    }
    assert!(examples > 30, "only {examples} examples were found");
    assert!(differences.is_empty(), "these print something else:\n{}", differences.join("\n"));
}

#[test]
fn an_example_may_differ_only_in_its_measurements_and_omissions() {
    assert!(matches("3 moves in 1.5ms\nA …\n…\nend", "3 moves in  12.25s\nA B C\n1\n2\nend\n"));
    assert!(!matches("3 moves in 1.5ms", "4 moves in 1.5ms"));
    assert!(!matches("3 moves", "3 moves\nfewest: a warning"));
    assert!(!matches("", "fewest: an error"));
}

#[test]
fn the_commands_and_options_that_are_not_run_exist() {
    let command = Regex::new(r"(?m)^fewest (tables \w+|\w+)(.*?)(?: -- | # |$)").unwrap();
    for (path, page) in pages() {
        for found in blocks(&page, "sh").flat_map(|block| command.captures_iter(block)) {
            let ran =
                Command::new(FEWEST).args(found[1].split(' ')).arg("--help").output().unwrap();
            assert!(ran.status.success(), "{}: {}", path.display(), &found[0]);
            let help = String::from_utf8(ran.stdout).unwrap();
            for option in found[2].split(' ').filter(|word| word.starts_with("--")) {
                assert!(help.contains(option), "{}: {}", path.display(), &found[0]);
            }
        }
    }
}
