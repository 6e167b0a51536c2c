//! The check that a run will not write over a file that it reads, or write two things to one file.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::failure::Failure;

/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The files that a run is about to write, no two of which are the same.
pub struct Outputs(Vec<Output>);

/// A file to be written, and how to name it in a message, such as `--plot depths.svg`.
struct Output {
    description: String,
    identity: Identity,
}

/// What two names of one file have in common.
#[derive(PartialEq)]
enum Identity {
    /// An open regular file, which is recognised through hard links too.
    File(Handle),
    /// The absolute path, with no symbolic links, of something that does not exist or is not open.
    Path(PathBuf),
}

impl Outputs {
    /// Takes each output option with its path, if it was given. Fails if two of them name the same
    /// file, or if one names the file that standard output is redirected to.
    pub fn new(options: &[(&str, Option<&Path>)]) -> Result<Self, Failure> {
        let mut outputs = Self(Vec::new());
        for &(option, path) in options {
            let Some(path) = path else { continue };
            let Some(identity) = Identity::of_path(path) else { continue };
            let description = format!("{option} {}", path.display());
            outputs.must_spare(&identity, &description)?;
            outputs.0.push(Output { description, identity });
        }
        if let Some(identity) = Identity::of_handle(Handle::stdout().ok()) {
            outputs.must_spare(&identity, "standard output, which goes to the same file")?;
        }
        Ok(outputs)
    }

    /// Fails if an output is one of `inputs`, where `-` is standard input.
    pub fn spare_inputs(
        &self,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(), Failure> {
        if self.0.is_empty() {
            return Ok(());
        }
        for input in inputs {
            let path = input.as_ref();
            if path == "-" {
                if let Some(identity) = Identity::of_handle(Handle::stdin().ok()) {
                    self.must_spare(&identity, "standard input, which comes from the same file")?;
                }
            } else if path.exists()
                && let Some(identity) = Identity::of_path(path)
            {
                self.must_spare(&identity, &format!("the input {}", path.display()))?;
            }
        }
        Ok(())
    }

    fn must_spare(&self, identity: &Identity, description: &str) -> Result<(), Failure> {
        match self.0.iter().find(|output| output.identity == *identity) {
            Some(output) => Err(Failure::input(format!(
                "{} would overwrite {description}; choose another file",
                output.description
            ))),
            None => Ok(()),
        }
    }
}

impl Identity {
    /// `None` for a device or a pipe, which holds nothing that writing could destroy.
    fn of_path(path: &Path) -> Option<Self> {
        match fs::metadata(path) {
            Ok(about) if about.is_file() => {
                Self::of_handle(Handle::from_path(path).ok()).or(Some(Self::Path(resolve(path))))
            }
            Ok(about) if !about.is_dir() => None,
            _ => Some(Self::Path(resolve(path))),
        }
    }

    /// `None` unless it is a regular file.
    fn of_handle(handle: Option<Handle>) -> Option<Self> {
        handle.filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file())).map(Self::File)
    }
}

/// Where writing to `path` would put a file. Unlike `canonicalize`, this follows a symbolic link to
/// a file that does not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}

/// Fails if `path` is in a folder that does not exist, so that this is known before a long run.
pub fn require_folder_of(path: &Path) -> Result<(), Failure> {
    if path.parent().is_some_and(|folder| folder == "" || folder.is_dir()) {
        return Ok(());
    }
    Err(Failure::input(format!("{}: there is no such folder to save it in", path.display())))
}
