//! Folders of inputs with their answers.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::failure::Failure;
use crate::input::Name;

/// Deeper than any contest system nests its test groups.
const DEEPEST: usize = 8;

#[derive(Clone, Copy, ValueEnum)]
pub enum Layout {
    /// data/sample and data/secret, holding NAME.in and NAME.ans
    Kattis,
    /// test, holding NAME.in and NAME.out
    Oj,
}

pub struct Test {
    pub name: String,
    pub is_sample: bool,
    pub input: String,
    pub answer: Vec<u8>,
}

impl Layout {
    /// Refuses a folder that has tests already, since mixing two sets or replacing one loses work.
    pub fn check_unused(self, root: &Path) -> Result<(), Failure> {
        let folders = [self.folder(root, true), self.folder(root, false)];
        let is_used =
            |folder: &&PathBuf| fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some());
        match folders.iter().find(is_used) {
            Some(folder) => Err(Name::of(folder).fault("it is not empty; choose another folder")),
            None => Ok(()),
        }
    }

    pub fn write(self, root: &Path, test: &Test) -> Result<(), Failure> {
        let folder = self.folder(root, test.is_sample);
        fs::create_dir_all(&folder).map_err(|error| Name::of(&folder).fault(error))?;
        let answer = match self {
            Self::Kattis => "ans",
            Self::Oj => "out",
        };
        [("in", test.input.as_bytes()), (answer, &test.answer)].into_iter().try_for_each(
            |(ending, bytes)| {
                let path = folder.join(format!("{}.{ending}", test.name));
                let written = File::create_new(&path).and_then(|mut file| file.write_all(bytes));
                written.map_err(|error| Name::of(&path).fault(error))
            },
        )
    }

    fn folder(self, root: &Path, is_sample: bool) -> PathBuf {
        match (self, is_sample) {
            (Self::Kattis, true) => root.join("data").join("sample"),
            (Self::Kattis, false) => root.join("data").join("secret"),
            (Self::Oj, _) => root.join("test"),
        }
    }
}

/// The `.in` files in and below a folder, in order of name; or `path` itself, if it is a file.
pub fn inputs(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut found = Vec::new();
    if path.is_file() {
        found.push(path.into());
    } else {
        collect(path, DEEPEST, &mut found).map_err(|error| Name::of(path).fault(error))?;
    }
    found.sort();
    if found.is_empty() {
        Err(Name::of(path).fault("it has no files named *.in"))
    } else {
        Ok(found)
    }
}

fn collect(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() && depth > 0 {
            collect(&path, depth - 1, found)?;
        } else if path.is_file()
            && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"))
        {
            found.push(path);
        }
    }
    Ok(())
}
