//! The files that make a test set a Kattis problem package, in that format's `legacy` version.
//!
//! They hold only constants and numbers. No path or other text of the user's goes into them, so a
//! package can be moved, and has nothing to escape.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::Path;

use fewest_puzzles::judge::Problem;

use super::test_set::has_files;
use crate::console::print::note;
use crate::files::label::{about_file, file_error};
use crate::process::failure::Failure;

const METADATA: &str = "problem.yaml";
const CHECKERS: &str = "output_validators";
/// The limit on a submission's output where a package sets none.
const USUAL_OUTPUT_MIB: usize = 8;

/// `verifyproblem` takes a folder for a program only if it has this script as well as `run`.
const BUILD_SCRIPT: &str = r#"#!/bin/sh
test -x fewest || command -v fewest && exit 0
echo "fewest is neither on the PATH nor in this validator's folder" >&2
exit 1
"#;

/// What a package has to know about its tests.
pub struct KattisPackage {
    pub problem: Problem,
    pub datasets_per_input: usize,
    /// The size in bytes of the largest answer file.
    pub largest_answer: usize,
}

impl KattisPackage {
    /// Writes every part but the tests. A part that the user has made already is left as it is.
    pub fn write(&self, root: &Path) -> Result<(), Failure> {
        // The user's own package may be in another version of the format, with other folders.
        if root.join(METADATA).symlink_metadata().is_ok() {
            note(about_file(&root.join(METADATA), "it exists, so only the tests were added"));
            return Ok(());
        }
        let about = self.problem.about();
        write_part(root, "problem_statement", &[("problem.en.tex", &self.statement())])?;
        write_part(root, "submissions/accepted", &[("fewest.c", &self.submission())])?;
        write_validator(root, "input_validators", &self.validate_command())?;
        // Where there is only one right answer, the judge's own comparison of tokens will do.
        if about.answers_with_moves {
            write_validator(root, CHECKERS, &format!("check {}", about.name))?;
        }
        // This comes last, so that a run that is cut short leaves no package that seems whole.
        create(&root.join(METADATA), &self.metadata(has_files(&root.join(CHECKERS))))?;
        if !has_valid_name(root) {
            note(about_file(root, "Kattis allows only a-z and 0-9 in the name of this folder"));
        }
        Ok(())
    }

    fn metadata(&self, has_checker: bool) -> String {
        // A string in JSON is also one in YAML.
        let name = serde_json::Value::from(self.problem.about().title);
        let validation = if has_checker { "custom" } else { "default" };
        let mut yaml = format!(
            "# Add the author, source, license and uuid before you publish this problem.\n\
             name: {name}\n\
             validation: {validation}\n"
        );
        // `verifyproblem` warns of an answer that takes over half of the limit.
        let output_mib = (2 * self.largest_answer).div_ceil(1 << 20);
        if output_mib > USUAL_OUTPUT_MIB {
            let _ = writeln!(yaml, "limits:\n  output: {output_mib}");
        }
        yaml
    }

    fn statement(&self) -> String {
        let title = self.problem.about().title;
        format!(
            "\\problemname{{{title}}}\n\n\
             Write the rules of the puzzle here.\n\n\
             \\section*{{Input}}\n\n\
             Describe the input here. In these tests, the number of datasets is at most ${}$.\n\n\
             \\section*{{Output}}\n\n\
             Describe the output here.\n",
            self.datasets_per_input
        )
    }

    /// A package needs an accepted submission, and that cannot be a shell script.
    fn submission(&self) -> String {
        let name = self.problem.about().name;
        format!(
            r#"/* Runs `fewest judge`. Replace it with a solution of your own, since it sets the time limit. */
#include <stdio.h>
#include <unistd.h>

int main(void) {{
    execlp("fewest", "fewest", "judge", "{name}", "--threads", "1", (char *)NULL);
    perror("fewest");
    return 1;
}}
"#
        )
    }

    fn validate_command(&self) -> String {
        let about = self.problem.about();
        let limit = about.most_datasets.map(|most| most.max(self.datasets_per_input));
        let option = limit.map(|limit| format!(" --max-datasets {limit}")).unwrap_or_default();
        format!("validate {}{option}", about.name)
    }
}

/// Writes a validator that runs `fewest` with the words of `command`.
fn write_validator(root: &Path, folder: &str, command: &str) -> Result<(), Failure> {
    let run = format!(
        r#"#!/bin/sh
PATH=$(dirname -- "$0"):$PATH
exec fewest {command} --convention kattis "$@"
"#
    );
    write_part(root, folder, &[("fewest/build", BUILD_SCRIPT), ("fewest/run", &run)])
}

/// Writes `files`, each a name and its text, in `folder`, unless that has files already.
fn write_part(root: &Path, folder: &str, files: &[(&str, &str)]) -> Result<(), Failure> {
    let folder = root.join(folder);
    if has_files(&folder) {
        note(about_file(&folder, "it is not empty, so it was left as it is"));
        return Ok(());
    }
    files.iter().try_for_each(|(name, text)| create(&folder.join(name), text))
}

/// Creates a file and its folders. A script is made executable.
fn create(path: &Path, text: &str) -> Result<(), Failure> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if text.starts_with("#!") {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    let write = || -> io::Result<()> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        options.open(path)?.write_all(text.as_bytes())
    };
    write().map_err(|error| file_error(path, error))
}

fn has_valid_name(root: &Path) -> bool {
    let root = root.canonicalize().unwrap_or_else(|_| root.into());
    let name = root.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
