//! The work folder. Its files are all called `fewest-census…`, and no others are ever touched.
//!
//! | File | Contents |
//! |---|---|
//! | `.lock` | Nothing; it is locked while a census runs |
//! | `.name` | What is being counted |
//! | `-N.layer`, `.mail` | Chains of compressed blocks; a checkpoint's layers end with a list of theirs |
//! | `-N.checkpoint` | The counts of N layers, and where the lists of those that are kept are |
//! | `-ranked/` | The work folder of a ranked census, if this one holds the same census by keys |
//!
//! The name and the checkpoints start with the format's version and end with a checksum, and are
//! written whole or not at all.
//!
//! Several processes may share a folder, so the files of process P are called
//! `fewest-census-process-P…`. In version 0.1.0 each had a folder to itself and used the plain names,
//! and a process that finds its own files under those names keeps them.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::codec::Extent;
use super::error::Error;
use super::ranked;
use super::wire::{Reader, Writer};
use crate::budget::threads::lock;

const PREFIX: &str = "fewest-census";
const RANKED_FOLDER: &str = "fewest-census-ranked";
/// The start of the last line of a name, which goes on as in "2 of 8".
const PROCESS_LINE: &str = "\nprocess ";
const FORMAT: u64 = 1;
const MAX_RECORD_BYTES: u64 = 64 << 20;

/// Where a census works, and what it is called.
#[derive(Clone)]
pub(super) struct FolderOptions {
    pub path: PathBuf,
    pub name: String,
    /// Whether the folder is made only when it is needed, and is removed at the end.
    pub is_temporary: bool,
}

/// A work folder, which may not have been made yet.
pub(super) struct Folder {
    /// Here the name ends with a line that says which process this is.
    pub options: FolderOptions,
    /// How the names of this process's files begin.
    prefix: String,
    /// The lock, once the folder has been opened.
    lock: Mutex<Option<File>>,
}

/// What a census needs in order to resume.
pub(super) struct Checkpoint {
    pub depths: Vec<u64>,
    pub is_complete: bool,
    /// Where the index of each of the last layers is in that layer's file, in order of depth.
    pub indexes: Vec<Extent>,
}

impl FolderOptions {
    /// If the folder holds this census by exactly one of the two methods, whether that is by ranks.
    pub fn holds_ranked(&self) -> Option<bool> {
        let holds_both = self.path.join(RANKED_FOLDER).exists();
        Some(self.stored_description().filter(|_| !holds_both)?.contains(ranked::DESCRIPTION))
    }

    /// Moves a ranked census to a subfolder, if the same one has been begun here with keys.
    pub fn keep_apart_from_keys(&mut self) {
        if self.stored_description().is_some_and(|it| !it.contains(ranked::DESCRIPTION)) {
            self.path.push(RANKED_FOLDER);
        }
    }

    /// How an earlier census of this name described its segments.
    fn stored_description(&self) -> Option<String> {
        let folder =
            Folder { options: self.clone(), prefix: PREFIX.into(), lock: Mutex::new(None) };
        folder.stored_names().find_map(|stored| {
            let (puzzle, _) = puzzle_and_count(&stored)?;
            let (name, description) = puzzle.rsplit_once('\n')?;
            (name == self.name).then(|| description.into())
        })
    }
}

impl Folder {
    /// The folder as it is used by `process`, which is one of so many `processes`.
    pub fn new(
        mut options: FolderOptions,
        process: usize,
        processes: usize,
    ) -> Result<Self, Error> {
        options.name = format!("{}{PROCESS_LINE}{process} of {processes}", options.name);
        let mut folder = Self { options, prefix: PREFIX.into(), lock: Mutex::new(None) };
        if processes > 1 && !folder.has_name_under_plain_prefix()? {
            folder.prefix = format!("{PREFIX}-process-{process}");
        }
        if !folder.options.is_temporary || folder.file(".name").exists() {
            folder.open()?;
        }
        Ok(folder)
    }

    pub fn is_open(&self) -> bool {
        lock(&self.lock).is_some()
    }

    /// Makes the folder, or checks that it is this census's, and locks it.
    pub fn open(&self) -> Result<(), Error> {
        let FolderOptions { path, name, .. } = &self.options;
        let held = &mut *lock(&self.lock);
        if held.is_some() {
            return Ok(());
        }
        fs::create_dir_all(path).map_err(Error::io(path))?;
        self.check_other_names()?;
        let lock_path = self.file(".lock");
        // Windows cannot lock a file that is open only for appending.
        let file = File::options().create(true).write(true).truncate(false).open(&lock_path);
        let file = file.map_err(Error::io(&lock_path))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(Error::InUse(path.clone())),
            Err(TryLockError::Error(error)) => return Err(Error::Io(lock_path, error)),
        }
        let name_path = self.file(".name");
        if name_path.exists() {
            let found = self.read(&name_path)?;
            if found != name.as_bytes() {
                let found = String::from_utf8_lossy(&found).into();
                return Err(Error::OtherPuzzle(path.clone(), found));
            }
        } else if !self.numbered(".layer").is_empty() || !self.checkpoints().is_empty() {
            return Err(Error::Damaged(name_path));
        } else {
            self.write(&name_path, name.as_bytes())?;
        }
        *held = Some(file);
        Ok(())
    }

    /// Whether another process has got beyond its first layer in this folder.
    pub fn has_progress_of_another_process(&self) -> bool {
        self.file_names().iter().any(|name| {
            let parts = name.strip_suffix(".checkpoint").and_then(|stem| stem.rsplit_once('-'));
            parts.is_some_and(|(prefix, layers)| prefix != self.prefix && layers != "1")
        })
    }

    pub fn layer_path(&self, depth: Option<usize>) -> PathBuf {
        self.file(&depth.map_or(".mail".into(), |depth| format!("-{depth}.layer")))
    }

    /// The number of layers in each checkpoint.
    pub fn checkpoints(&self) -> Vec<u64> {
        self.numbered(".checkpoint")
    }

    /// Reads the checkpoint that has so many `layers`.
    pub fn load(&self, layers: usize) -> Result<Checkpoint, Error> {
        let path = self.checkpoint_path(layers);
        let parse = |mut reader: Reader| {
            let is_ours = reader.bytes()? == self.options.name.as_bytes();
            let depths = reader.numbers()?;
            let is_complete = reader.number()? == 1;
            let indexes: Vec<_> = std::iter::from_fn(|| Extent::read(&mut reader)).collect();
            let is_valid = is_ours && depths.len() == layers && indexes.len() <= layers;
            is_valid.then_some(Checkpoint { depths, is_complete, indexes })
        };
        parse(Reader(&self.read(&path)?)).ok_or(Error::Damaged(path))
    }

    pub fn save(&self, checkpoint: &Checkpoint) -> Result<(), Error> {
        let Checkpoint { depths, is_complete, indexes } = checkpoint;
        let mut writer = Writer::default();
        writer.bytes(self.options.name.as_bytes()).numbers(depths).number((*is_complete).into());
        for index in indexes {
            index.write(&mut writer);
        }
        self.write(&self.checkpoint_path(depths.len()), &writer.0)
    }

    /// Removes every checkpoint but that of so many `layers`, and every layer but its last `kept`.
    pub fn remove_stale(&self, layers: usize, kept: usize) {
        // A file that cannot be removed only takes up room, so errors are ignored.
        for stale in self.checkpoints().into_iter().filter(|&number| number != layers as u64) {
            let _ = fs::remove_file(self.checkpoint_path(stale as usize));
        }
        for depth in self.numbered(".layer") {
            if !(layers - kept..layers).contains(&(depth as usize)) {
                let _ = fs::remove_file(self.layer_path(Some(depth as usize)));
            }
        }
        let _ = fs::remove_file(self.layer_path(None));
    }

    /// Removes all that a census wrote, and then the folder if it is empty.
    pub fn remove_all(&self) {
        self.remove_stale(0, 0);
        for ending in [".draft", ".name", ".lock"] {
            let _ = fs::remove_file(self.file(ending));
        }
        // On Windows and NFS, a deleted file stays in its folder until it is closed.
        *lock(&self.lock) = None;
        let _ = fs::remove_dir(&self.options.path);
    }

    fn has_name_under_plain_prefix(&self) -> Result<bool, Error> {
        let path = self.options.path.join(format!("{PREFIX}.name"));
        Ok(path.exists() && self.read(&path)? == self.options.name.as_bytes())
    }

    /// Checks that whatever other processes use the folder belong to this census.
    fn check_other_names(&self) -> Result<(), Error> {
        let FolderOptions { path, name, .. } = &self.options;
        match self.stored_names().find(|found| puzzle_and_count(found) != puzzle_and_count(name)) {
            Some(found) => Err(Error::OtherPuzzle(path.clone(), found)),
            None => Ok(()),
        }
    }

    /// The name that each process has stored. A file that cannot be read is for its own process to report.
    fn stored_names(&self) -> impl Iterator<Item = String> {
        let paths = self.file_names().into_iter().map(|file| self.options.path.join(file));
        paths
            .filter(|path| path.extension() == Some("name".as_ref()))
            .filter_map(|path| Some(String::from_utf8_lossy(&self.read(&path).ok()?).into()))
    }

    /// The names of the files of every process.
    fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.options.path).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| name.starts_with(PREFIX)).collect()
    }

    fn file(&self, ending: &str) -> PathBuf {
        self.options.path.join(format!("{}{ending}", self.prefix))
    }

    fn checkpoint_path(&self, layers: usize) -> PathBuf {
        self.file(&format!("-{layers}.checkpoint"))
    }

    /// The numbers in the names of this process's files that have this ending.
    fn numbered(&self, ending: &str) -> Vec<u64> {
        let number = |name: &String| {
            name.strip_prefix(&self.prefix)?.strip_prefix('-')?.strip_suffix(ending)?.parse().ok()
        };
        self.file_names().iter().filter_map(number).collect()
    }

    /// Writes a file atomically, with the format's version before `body` and a checksum after it.
    fn write(&self, path: &Path, body: &[u8]) -> Result<(), Error> {
        let draft = self.file(".draft");
        let mut writer = Writer::default();
        let checksum = crc32fast::hash(&writer.number(FORMAT).bytes(body).0);
        writer.number(checksum.into());
        let write = |mut file: File| file.write_all(&writer.0).and_then(|()| file.sync_all());
        let written = File::create(&draft).and_then(write).and_then(|()| fs::rename(&draft, path));
        written.map_err(Error::io(path))?;
        // Not every system can open a folder, and only a power cut would show the difference.
        let _ = File::open(&self.options.path).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Reads the body of a file that `write` made. A file that is missing counts as damaged.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let read = |file: File| file.take(MAX_RECORD_BYTES).read_to_end(&mut bytes);
        File::open(path).and_then(read).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::Damaged(path.into()),
            _ => Error::io(path)(error),
        })?;
        let (record, checksum) = bytes.split_at(bytes.len().saturating_sub(8));
        let is_whole = Reader(checksum).number() == Some(crc32fast::hash(record).into());
        let mut reader = Reader(record);
        match (reader.number(), reader.bytes()) {
            (Some(FORMAT), Some(body)) if is_whole => Ok(body.into()),
            (Some(format), _) if is_whole => {
                Err(Error::LaterFormat(self.options.path.clone(), format))
            }
            _ => Err(Error::Damaged(path.into())),
        }
    }
}

/// The parts of a name that are the same for all the processes of a census.
fn puzzle_and_count(name: &str) -> Option<(&str, &str)> {
    let (puzzle, process) = name.rsplit_once(PROCESS_LINE)?;
    Some((puzzle, process.split_once(" of ")?.1))
}
