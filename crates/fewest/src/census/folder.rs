//! The work folder. Its files are all called `fewest-census…`, and no others are ever touched.
//!
//! | File | Contents |
//! |---|---|
//! | `.lock` | Nothing; it is locked while a census runs |
//! | `.name` | What is being counted |
//! | `-N.layer`, `.mail` | Chains of compressed pieces; a checkpoint's layers end with a list of theirs |
//! | `-N.checkpoint` | The counts of N layers, and where the lists of those that are kept are |
//!
//! The name and the checkpoints start with the format's version and end with a checksum, and are
//! written whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::error::Error;
use super::shelf::Extent;
use super::wire::{Reader, Writer};
use crate::batch::lock;

const PREFIX: &str = "fewest-census";
const FORMAT: u64 = 1;
const LONGEST_RECORD: u64 = 64 << 20;

pub(super) struct Site {
    pub path: PathBuf,
    pub name: String,
    pub is_temporary: bool,
}

pub(super) struct Folder {
    pub site: Site,
    /// The lock, once the folder has been entered.
    lock: Mutex<Option<File>>,
}

pub(super) struct Checkpoint {
    pub depths: Vec<u64>,
    pub is_complete: bool,
    /// For each of the last layers, in order.
    pub indexes: Vec<Extent>,
}

impl Folder {
    pub fn new(site: Site) -> Result<Self, Error> {
        let folder = Self { site, lock: Mutex::new(None) };
        if !folder.site.is_temporary || folder.file(".name").exists() {
            folder.enter()?;
        }
        Ok(folder)
    }

    pub fn is_entered(&self) -> bool {
        lock(&self.lock).is_some()
    }

    /// Makes the folder, or checks that it is this census's, and locks it.
    pub fn enter(&self) -> Result<(), Error> {
        let (held, Site { path, name, .. }) = (&mut *lock(&self.lock), &self.site);
        if held.is_some() {
            return Ok(());
        }
        fs::create_dir_all(path).map_err(Error::io(path))?;
        let (lock_path, name_path) = (self.file(".lock"), self.file(".name"));
        let file = File::options().create(true).append(true).open(&lock_path);
        let file = file.map_err(Error::io(&lock_path))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(Error::InUse(path.clone())),
            Err(TryLockError::Error(error)) => return Err(Error::Io(lock_path, error)),
        }
        if name_path.exists() {
            let found = self.read(&name_path)?;
            if found != name.as_bytes() {
                return Err(Error::OtherPuzzle(
                    path.clone(),
                    String::from_utf8_lossy(&found).into(),
                ));
            }
        } else if self.numbered(".layer").chain(self.checkpoints()).next().is_some() {
            return Err(Error::Damaged(name_path));
        } else {
            self.write(&name_path, name.as_bytes())?;
        }
        *held = Some(file);
        Ok(())
    }

    pub fn layer_path(&self, depth: Option<usize>) -> PathBuf {
        self.file(&depth.map_or(".mail".into(), |depth| format!("-{depth}.layer")))
    }

    /// The number of layers in each checkpoint.
    pub fn checkpoints(&self) -> impl Iterator<Item = usize> {
        self.numbered(".checkpoint")
    }

    pub fn load(&self, layers: usize) -> Result<Checkpoint, Error> {
        let path = self.checkpoint_path(layers);
        let parse =
            |mut reader: Reader| {
                let is_ours = reader.bytes()? == self.site.name.as_bytes();
                let (depths, is_complete) = (reader.numbers()?, reader.number()? == 1);
                let indexes: Vec<_> = std::iter::from_fn(|| Extent::read(&mut reader)).collect();
                (is_ours && depths.len() == layers && indexes.len() <= layers)
                    .then_some(Checkpoint { depths, is_complete, indexes })
            };
        parse(Reader(&self.read(&path)?)).ok_or(Error::Damaged(path))
    }

    pub fn save(
        &self,
        Checkpoint { depths, is_complete, indexes }: &Checkpoint,
    ) -> Result<(), Error> {
        let mut writer = Writer::default();
        writer.bytes(self.site.name.as_bytes()).numbers(depths).number((*is_complete).into());
        for index in indexes {
            index.write(&mut writer);
        }
        self.write(&self.checkpoint_path(depths.len()), &writer.0)
    }

    /// Removes every checkpoint but that of so many `layers`, and every layer but its last `kept`.
    pub fn tidy(&self, layers: usize, kept: usize) {
        let checkpoints =
            self.checkpoints().filter(|&it| it != layers).map(|it| self.checkpoint_path(it));
        let depths = self.numbered(".layer").filter(|it| !(layers - kept..layers).contains(it));
        let stale = checkpoints.chain(depths.map(Some).chain([None]).map(|it| self.layer_path(it)));
        // What cannot be removed only takes up room.
        stale.for_each(|path| _ = fs::remove_file(path));
    }

    /// Removes all that a census wrote, and then the folder if it is empty.
    pub fn clear(&self) {
        self.tidy(0, 0);
        let _ = [".name", ".lock"].map(|ending| fs::remove_file(self.file(ending)));
        let _ = fs::remove_dir(&self.site.path);
    }

    fn file(&self, ending: &str) -> PathBuf {
        self.site.path.join(format!("{PREFIX}{ending}"))
    }

    fn checkpoint_path(&self, layers: usize) -> PathBuf {
        self.file(&format!("-{layers}.checkpoint"))
    }

    fn numbered(&self, ending: &str) -> impl Iterator<Item = usize> + use<> {
        let number = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            name.strip_prefix(PREFIX)?.strip_prefix('-')?.strip_suffix(ending)?.parse().ok()
        };
        let entries = fs::read_dir(&self.site.path).into_iter().flatten().flatten();
        entries.filter_map(number).collect::<Vec<_>>().into_iter()
    }

    fn write(&self, path: &Path, body: &[u8]) -> Result<(), Error> {
        let (mut writer, draft) = (Writer::default(), self.file(".draft"));
        let checksum = crc32fast::hash(&writer.number(FORMAT).bytes(body).0);
        writer.number(checksum.into());
        let write = |mut file: File| file.write_all(&writer.0).and_then(|()| file.sync_all());
        let written = File::create(&draft).and_then(write).and_then(|()| fs::rename(&draft, path));
        written.map_err(Error::io(path))?;
        // Not every system can open a folder, and only a power cut would show the difference.
        let _ = File::open(&self.site.path).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(LONGEST_RECORD).read_to_end(&mut bytes)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(Error::io(path)(error));
            }
            _ => {}
        }
        let (record, checksum) = bytes.split_at(bytes.len().saturating_sub(8));
        let is_whole = Reader(checksum).number() == Some(crc32fast::hash(record).into());
        let mut reader = Reader(record);
        match (reader.number(), reader.bytes()) {
            (Some(FORMAT), Some(body)) if is_whole => Ok(body.into()),
            (Some(format), _) if is_whole => {
                Err(Error::LaterFormat(self.site.path.clone(), format))
            }
            _ => Err(Error::Damaged(path.into())),
        }
    }
}
