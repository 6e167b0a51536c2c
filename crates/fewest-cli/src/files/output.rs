//! Output files, and the check that none of them is an input of the run or another of its outputs.

use std::path::{Component, Path, PathBuf, Prefix};
use std::{fs, io};

use same_file::Handle;

use super::label::file_error;
use crate::process::failure::Failure;

/// The longest chain of symbolic links that is followed. Linux has the same limit.
const MAX_LINKS: usize = 40;
/// Whether the usual file system takes `a.svg` and `A.svg` for the same name.
const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// The files that a run is about to write, each with its name for messages, such as `--plot a.svg`.
struct Outputs(Vec<(Identity, String)>);

/// A value that is equal for two paths exactly when they lead to the same file.
#[derive(PartialEq)]
enum Identity {
    /// An open regular file, which is recognised through hard links too.
    File(Handle),
    /// The absolute path, with no symbolic links, of something that does not exist or is not open.
    Path(PathBuf),
}

/// Fails if one of the `outputs` is the same file as another, as one of the `inputs`, or as the file
/// that standard output is redirected to. An output is an option's name and its path, if it was
/// given. The input `-` is standard input.
pub fn check_overwrites(
    outputs: &[(&str, Option<&Path>)],
    inputs: &[impl AsRef<Path>],
) -> Result<(), Failure> {
    let mut written = Outputs(Vec::new());
    for &(option, path) in outputs {
        let Some(path) = path else { continue };
        let (identity, name) = (Identity::of_path(path), format!("{option} {}", path.display()));
        written.refuse(identity.as_ref(), &name)?;
        written.0.extend(identity.map(|identity| (identity, name)));
    }
    if written.0.is_empty() {
        return Ok(());
    }
    let stdout = Identity::of_handle(Handle::stdout());
    written.refuse(stdout.as_ref(), "standard output, which goes to the same file")?;
    for path in inputs.iter().map(AsRef::as_ref) {
        if path == "-" {
            let stdin = Identity::of_handle(Handle::stdin());
            written.refuse(stdin.as_ref(), "standard input, which comes from the same file")?;
        } else if path.exists() {
            let name = format!("the input {}", path.display());
            written.refuse(Identity::of_path(path).as_ref(), &name)?;
        }
    }
    Ok(())
}

impl Outputs {
    /// Fails if `file`, which a message calls `name`, is one of these.
    fn refuse(&self, file: Option<&Identity>, name: &str) -> Result<(), Failure> {
        let Some((_, output)) = self.0.iter().find(|(identity, _)| Some(identity) == file) else {
            return Ok(());
        };
        Err(Failure::input(format!("{output} would overwrite {name}; choose another file")))
    }
}

impl Identity {
    /// `None` for a device or a pipe, which holds nothing that writing could destroy.
    fn of_path(path: &Path) -> Option<Self> {
        if is_windows_device(path) {
            return None;
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => {
                Self::of_handle(Handle::from_path(path)).or(Some(Self::Path(resolve(path))))
            }
            Ok(metadata) if !metadata.is_dir() => None,
            _ => Some(Self::Path(resolve(path))),
        }
    }

    /// `None` unless it is a regular file.
    fn of_handle(handle: io::Result<Handle>) -> Option<Self> {
        let handle = handle.ok()?;
        handle.as_file().metadata().ok()?.is_file().then_some(Self::File(handle))
    }
}

/// Whether `path` is a name such as `NUL`, which Windows makes absolute as `\\.\NUL`.
fn is_windows_device(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
}

/// Where writing to `path` would put a file, in a form that is only for comparing. Unlike
/// `canonicalize`, this follows a symbolic link to a file that does not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let path = path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path);
    if IGNORES_CASE { path.to_string_lossy().to_lowercase().into() } else { path }
}

/// Fails if `path` is, or would be, one of the files that a census writes and removes in `work_dir`.
pub fn check_not_a_work_file(path: &Path, work_dir: &Path) -> Result<(), Failure> {
    let is_work_file = |file: &Path| {
        file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("fewest-census"))
    };
    let entries = work_dir.read_dir().into_iter().flatten().flatten();
    for file in entries.map(|entry| entry.path()).filter(|file| is_work_file(file)) {
        check_overwrites(&[("the --work-dir file", Some(&file))], &[path])?;
    }
    let resolved = resolve(path);
    if is_work_file(&resolved) && resolved.parent() == Some(&resolve(work_dir)) {
        let why = "names that begin with fewest-census are reserved in --work-dir; choose another";
        return Err(file_error(path, why));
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
