//! Output files, and the check that none of them is an input of the run or another of its outputs.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::label::file_error;
use crate::process::failure::Failure;

/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;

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
            outputs.refuse_overwrite(&identity, &description)?;
            outputs.0.push(Output { description, identity });
        }
        if let Some(identity) = Identity::of_handle(Handle::stdout().ok()) {
            outputs.refuse_overwrite(&identity, "standard output, which goes to the same file")?;
        }
        Ok(outputs)
    }

    /// Fails if an output is one of `inputs`, where `-` is standard input.
    pub fn check_inputs(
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
                    self.refuse_overwrite(
                        &identity,
                        "standard input, which comes from the same file",
                    )?;
                }
            } else if path.exists()
                && let Some(identity) = Identity::of_path(path)
            {
                self.refuse_overwrite(&identity, &format!("the input {}", path.display()))?;
            }
        }
        Ok(())
    }

    fn refuse_overwrite(&self, identity: &Identity, description: &str) -> Result<(), Failure> {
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
            Ok(metadata) if metadata.is_file() => {
                Self::of_handle(Handle::from_path(path).ok()).or(Some(Self::Path(resolve(path))))
            }
            Ok(metadata) if !metadata.is_dir() => None,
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
fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}

/// Fails if `path` is, or would be, one of the files that a census writes and removes in `work_dir`.
pub fn check_not_a_work_file(path: &Path, work_dir: &Path) -> Result<(), Failure> {
    let is_work_file = |file: &Path| {
        file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("fewest-census"))
    };
    let entries = work_dir.read_dir().into_iter().flatten().flatten();
    for file in entries.map(|entry| entry.path()).filter(|file| is_work_file(file)) {
        Outputs::new(&[("the --work-dir file", Some(&file))])?.check_inputs([path])?;
    }
    let resolved = resolve(path);
    if is_work_file(&resolved) && resolved.parent() == Some(&resolve(work_dir)) {
        return Err(file_error(
            path,
            "--work-dir keeps its own files under such names; choose another",
        ));
    }
    Ok(())
}

/// Fails if `path` is in a folder that does not exist, so that this is known before a long run.
pub fn require_folder_of(path: &Path) -> Result<(), Failure> {
    if path.parent().is_some_and(|folder| folder == "" || folder.is_dir()) {
        return Ok(());
    }
    Err(file_error(path, "there is no such folder to save it in"))
}

pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    fs::write(path, contents).map_err(|error| file_error(path, error))
}
