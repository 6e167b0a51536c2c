//! Test sets, which are folders of inputs with their answers.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::files::label::file_error;
use crate::process::failure::Failure;

/// Deeper than any contest system nests its test groups.
const MAX_DEPTH: usize = 8;

/// The folders and file names of a test set.
#[derive(Clone, Copy, ValueEnum)]
pub enum Layout {
    /// A problem package, whose data/sample and data/secret hold NAME.in and NAME.ans
    Kattis,
    /// The folder test holds NAME.in and NAME.out
    Oj,
}

/// One input of a test set, with its answer.
pub struct TestCase {
    pub name: String,
    pub is_sample: bool,
    pub input: String,
    pub answer: Vec<u8>,
}

impl Layout {
    /// Refuses a folder that has tests already, since mixing two sets or replacing one loses work.
    pub fn check_unused(self, root: &Path) -> Result<(), Failure> {
        for folder in [self.folder(root, true), self.folder(root, false)] {
            if has_files(&folder) {
                return Err(file_error(&folder, "it is not empty; choose another folder"));
            }
        }
        Ok(())
    }

    pub fn write(self, root: &Path, test: &TestCase) -> Result<(), Failure> {
        let folder = self.folder(root, test.is_sample);
        fs::create_dir_all(&folder).map_err(|error| file_error(&folder, error))?;
        let answer = match self {
            Self::Kattis => "ans",
            Self::Oj => "out",
        };
        for (extension, bytes) in [("in", test.input.as_bytes()), (answer, &test.answer)] {
            let path = folder.join(format!("{}.{extension}", test.name));
            let written = File::create_new(&path).and_then(|mut file| file.write_all(bytes));
            written.map_err(|error| file_error(&path, error))?;
        }
        Ok(())
    }

    fn folder(self, root: &Path, is_sample: bool) -> PathBuf {
        match (self, is_sample) {
            (Self::Kattis, true) => root.join("data").join("sample"),
            (Self::Kattis, false) => root.join("data").join("secret"),
            (Self::Oj, _) => root.join("test"),
        }
    }
}

/// Whether `folder` exists and is not empty.
pub(super) fn has_files(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some())
}

/// The `.in` files in and below a folder, in order of name; or `path` itself, if it is a file.
pub fn inputs(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    collect(path, MAX_DEPTH, &mut found).map_err(|error| file_error(path, error))?;
    found.sort();
    if found.is_empty() { Err(file_error(path, "it has no files named *.in")) } else { Ok(found) }
}

fn collect(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() && depth > 0 {
            collect(&path, depth - 1, found)?;
        } else if path.is_file() && path.extension().unwrap_or_default().eq_ignore_ascii_case("in")
        {
            found.push(path);
        }
    }
    Ok(())
}
