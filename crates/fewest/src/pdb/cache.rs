//! The cache that keeps pattern databases on disk between runs.
//!
//! A file is a header, padded to a whole page, and then the entries. The header is a magic string with the
//! format's version, the number of entries, and a CRC-32 for each block of them. Each block's
//! checksum starts from that of the name, so a file under the wrong name counts as damaged.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::table::{Bytes, PatternDatabase};
use crate::budget::Budget;
use crate::outcome::Reason;

const MAGIC: &[u8; 16] = b"fewest table 1\n\0";
const BLOCK: usize = 1 << 20;
const PAGE: usize = 4096;
const EXTENSION: &str = "table";

/// A folder of pattern databases. Each has a name, which must be valid as the name of a file.
///
/// ```
/// use fewest::{Budget, PatternDatabase, PdbCache};
///
/// let folder = tempfile::tempdir()?;
/// let cache = PdbCache::new(folder.path());
/// let ring = fewest::from_fn(|&at: &usize| [((), (at + 1) % 5), ((), (at + 4) % 5)]);
/// let budget = Budget::new();
/// let build = || PatternDatabase::build(&ring, [0], |()| false, 5, |&at| at, &budget);
/// cache.load_or_build("ring", &budget, build)?;
/// assert_eq!(cache.load("ring").unwrap()[..], [0, 1, 2, 2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PdbCache {
    folder: PathBuf,
}

/// A file in a [`PdbCache`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct PdbFile {
    /// The database's name.
    pub name: String,
    /// The size of its file.
    pub bytes: u64,
}

fn header_len(entries: usize) -> usize {
    (MAGIC.len() + 8 + 4 * entries.div_ceil(BLOCK)).next_multiple_of(PAGE)
}

fn header(name: &str, entries: &[u8]) -> Vec<u8> {
    let mut header = [&MAGIC[..], &(entries.len() as u64).to_le_bytes()].concat();
    for block in entries.chunks(BLOCK) {
        let mut hasher = crc32fast::Hasher::new_with_initial(crc32fast::hash(name.as_bytes()));
        hasher.update(block);
        header.extend(hasher.finalize().to_le_bytes());
    }
    header.resize(header_len(entries.len()), 0);
    header
}

impl PdbCache {
    /// A cache in `folder`, which is made when it is first written to.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder that the cache is in.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file of a database, whether or not it is there.
    pub fn path(&self, name: &str) -> PathBuf {
        self.file(name, EXTENSION)
    }

    /// Maps a database into memory, if it is there and its checksums are right.
    pub fn load(&self, name: &str) -> Option<PatternDatabase> {
        #[expect(unsafe_code)]
        // SAFETY: a cache never changes a file, only replaces or unlinks it, which a mapping outlives.
        let file = unsafe { memmap2::Mmap::map(&File::open(self.path(name)).ok()?) }.ok()?;
        let entries = u64::from_le_bytes(*file.strip_prefix(MAGIC)?.first_chunk()?);
        let entries = usize::try_from(entries).ok().filter(|&entries| entries < file.len())?;
        let (found, body) = file.split_at_checked(header_len(entries))?;
        let header_len = found.len();
        (found == header(name, body))
            .then(|| PatternDatabase(Bytes::Mapped { file, header: header_len }))
    }

    /// Loads a database, or else builds it and saves it. A failure to save, as on a full or read-only
    /// disk, is ignored. While another process is building the same database, this waits for it.
    ///
    /// # Errors
    /// When `build` gives up, or a limit is reached in waiting.
    pub fn load_or_build(
        &self,
        name: &str,
        budget: &Budget,
        build: impl FnOnce() -> Result<PatternDatabase, Reason>,
    ) -> Result<PatternDatabase, Reason> {
        if let Some(database) = self.load(name) {
            return Ok(database);
        }
        let lock = self.lock_file(name);
        let mut meter = budget.meter();
        while let Ok(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            meter.check()?;
            std::thread::sleep(Duration::from_millis(20));
        }
        if let Some(database) = self.load(name) {
            return Ok(database);
        }
        let database = build()?;
        if lock.is_ok() && self.save(name, &database).is_err() {
            let _ = fs::remove_file(self.file(name, "draft"));
        }
        Ok(database)
    }

    /// The databases that have files, in order of name. Damaged ones are listed too.
    pub fn list(&self) -> Vec<PdbFile> {
        let describe = |entry: fs::DirEntry| {
            let file = entry.file_name().into_string().ok()?;
            let name = file.strip_suffix(EXTENSION)?.strip_suffix('.')?.into();
            Some(PdbFile { name, bytes: entry.metadata().ok()?.len() })
        };
        let Ok(entries) = fs::read_dir(&self.folder) else { return Vec::new() };
        let mut all: Vec<_> = entries.flatten().filter_map(describe).collect();
        all.sort();
        all
    }

    /// Removes a database's files.
    ///
    /// # Errors
    /// If there is none, or it cannot be removed.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        let _ = fs::remove_file(self.file(name, "draft"));
        fs::remove_file(self.path(name))
    }

    fn file(&self, name: &str, extension: &str) -> PathBuf {
        self.folder.join(format!("{name}.{extension}"))
    }

    fn lock_file(&self, name: &str) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        File::options().create(true).append(true).open(self.file(name, "lock"))
    }

    /// Writes a draft and renames it. There is no need to sync it, because a file that a power cut
    /// leaves incomplete fails its checksums.
    fn save(&self, name: &str, entries: &[u8]) -> io::Result<()> {
        let draft = self.file(name, "draft");
        let _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft)?;
        file.write_all(&header(name, entries))?;
        file.write_all(entries)?;
        fs::rename(draft, self.path(name))
    }
}
