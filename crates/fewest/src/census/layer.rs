//! The storage of layers: in memory while there is room, and otherwise compressed in a file.
//!
//! Each block in a file says where the one before it in its segment is, so however many there are,
//! memory holds only the place of the last.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock, RwLockWriteGuard};

use super::codec::{Codec, Extent};
use super::error::{Error, Stop};
use super::folder::Folder;
use super::wire::{Reader, Writer};
use crate::budget::machine::Share;
use crate::budget::memory::Reservation;
use crate::budget::meter::Meter;
use crate::budget::threads::lock;
use crate::outcome::Reason;
use crate::store::vectors::prefetch;

/// What the allocator and the lists spend on each block.
const BLOCK_OVERHEAD: usize = 80;

/// The memory and the folder that all the layers of a census share.
pub(super) struct LayerStorage {
    pub folder: Option<Folder>,
    held: Mutex<HeldMemory>,
}

/// The memory of the blocks that are not on disk.
struct HeldMemory {
    bytes: usize,
    /// Once the machine has had no more to spare, this is what was held then. It saves asking the
    /// system again for each block.
    most_bytes: usize,
    reservation: Reservation,
}

impl LayerStorage {
    pub fn new(folder: Option<Folder>, mut reservation: Reservation) -> Arc<Self> {
        if folder.is_some() {
            reservation.set_share(Share::Half);
        }
        let held = HeldMemory { bytes: 0, most_bytes: usize::MAX, reservation };
        Arc::new(Self { folder, held: Mutex::new(held) })
    }

    /// Reserves the memory for a block of so many `bytes`, and returns whether there was enough.
    fn try_reserve(&self, bytes: usize) -> bool {
        let held = &mut *lock(&self.held);
        let total = held.bytes + bytes + BLOCK_OVERHEAD;
        if total > held.most_bytes {
            return false;
        }
        let fits = held.reservation.grow_to(total).is_ok();
        if fits {
            held.bytes = total;
        } else if !held.reservation.is_limited() {
            held.most_bytes = held.bytes;
        }
        fits
    }

    fn release(&self, blocks: &[Box<[u8]>]) {
        lock(&self.held).bytes -=
            blocks.iter().map(|block| block.len() + BLOCK_OVERHEAD).sum::<usize>();
    }
}

/// The blocks of one segment of a layer.
#[derive(Default)]
struct Blocks {
    in_memory: Vec<Box<[u8]>>,
    /// The last of the blocks that are in the file.
    spilled: Option<Extent>,
}

/// A segment's blocks, with a flag that says without locking whether there are any.
#[derive(Default)]
struct Slot {
    is_filled: AtomicBool,
    blocks: RwLock<Blocks>,
}

/// The states at one depth, or the contents of the inbox, segment by segment.
pub(super) struct StoredLayer {
    storage: Arc<LayerStorage>,
    /// The depth, which names the layer's file. It is `None` for the inbox.
    depth: Option<usize>,
    slots: Vec<Slot>,
    file: Mutex<Option<File>>,
    /// Where the list of each segment's last block is, once they are all in the file.
    index: Option<Extent>,
}

const UNPOISONED: &str = "a panic has already ended the census";

impl StoredLayer {
    /// The memory that an empty layer takes for each segment.
    pub const SLOT_BYTES: usize = size_of::<Slot>();

    pub fn new(storage: &Arc<LayerStorage>, depth: Option<usize>, segments: usize) -> Self {
        let slots = std::iter::repeat_with(Slot::default).take(segments).collect();
        Self { storage: Arc::clone(storage), depth, slots, file: Mutex::new(None), index: None }
    }

    /// Opens a layer that was [saved](Self::save).
    pub fn open(mut self, index: Extent, codec: &mut Codec) -> Result<Self, Error> {
        let path = self.path();
        self.file = Mutex::new(Some(File::open(&path).map_err(|_| Error::Damaged(path.clone()))?));
        self.index = Some(index);
        let mut reader = Reader(self.read_record(index, codec)?.0);
        while let Some(segment) = reader.number() {
            let slot = self.slots.get(segment as usize).zip(Extent::read(&mut reader));
            let (slot, extent) = slot.ok_or_else(|| Error::Damaged(path.clone()))?;
            slot.fill().spilled = Some(extent);
        }
        Ok(self)
    }

    /// Puts every block safely on disk, and returns where the list of them is.
    pub fn save(&mut self, codec: &mut Codec, meter: &mut Meter) -> Result<Extent, Stop> {
        if let Some(index) = self.index {
            return Ok(index);
        }
        let mut index = Writer::default();
        for (segment, slot) in self.slots.iter().enumerate() {
            let Blocks { in_memory, spilled } = &*slot.blocks.read().expect(UNPOISONED);
            let mut last = *spilled;
            for block in in_memory {
                meter.poll(1)?;
                last = Some(self.append_record(codec.compress(block), block.len(), last)?);
            }
            if let Some(last) = last {
                last.write(index.number(segment as u64));
            }
        }
        let index = self.append_record(codec.compress(&index.0), index.0.len(), None)?;
        if let Some(file) = &*lock(&self.file) {
            file.sync_all().map_err(Error::io(&self.path()))?;
        }
        Ok(*self.index.insert(index))
    }

    pub fn segments(&self) -> usize {
        self.slots.len()
    }

    /// Whether the segment has any states.
    #[inline]
    pub fn has(&self, segment: usize) -> bool {
        self.slots[segment].is_filled.load(Relaxed)
    }

    /// Adds a block to a segment.
    pub fn put(&self, segment: usize, bytes: &[u8], codec: &mut Codec) -> Result<(), Stop> {
        if bytes.is_empty() {
            return Ok(());
        }
        if self.storage.try_reserve(bytes.len()) {
            let in_memory = &mut self.slots[segment].fill().in_memory;
            // Most slots only ever have one.
            in_memory.reserve_exact(usize::from(in_memory.is_empty()));
            in_memory.push(bytes.into());
        } else {
            let compressed = codec.compress(bytes);
            let spilled = &mut self.slots[segment].fill().spilled;
            *spilled = Some(self.append_record(compressed, bytes.len(), *spilled)?);
        }
        Ok(())
    }

    /// Visits each block of a segment.
    #[inline]
    pub fn read(
        &self,
        segment: usize,
        codec: &mut Codec,
        mut visit: impl FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if !self.has(segment) {
            return Ok(());
        }
        let blocks = self.slots[segment].blocks.read().expect(UNPOISONED);
        blocks.in_memory.iter().try_for_each(|block| visit(block))?;
        let mut next = blocks.spilled;
        while let Some(extent) = next {
            let (block, before) = self.read_record(extent, codec)?;
            visit(block)?;
            next = before;
        }
        Ok(())
    }

    /// Starts to fetch the beginning of a segment's states into the cache.
    #[inline]
    pub fn prefetch(&self, segment: usize) {
        const CACHE_LINE: usize = 64;
        const MAX_LINES: usize = 8;
        if let Some(block) = self.slots[segment].blocks.read().expect(UNPOISONED).in_memory.first()
        {
            (0..block.len()).step_by(CACHE_LINE).take(MAX_LINES).for_each(|at| prefetch(block, at));
        }
    }

    /// Drops the blocks of a segment.
    pub fn free(&self, segment: usize) {
        if self.has(segment) {
            let slot = &self.slots[segment];
            slot.is_filled.store(false, Relaxed);
            let blocks = std::mem::take(&mut *slot.blocks.write().expect(UNPOISONED));
            self.storage.release(&blocks.in_memory);
        }
    }

    fn path(&self) -> PathBuf {
        self.storage.folder.as_ref().map(|folder| folder.layer_path(self.depth)).unwrap_or_default()
    }

    /// Appends a block that was compressed from `len` bytes, and the place of the one `before` it.
    fn append_record(
        &self,
        compressed: &[u8],
        len: usize,
        before: Option<Extent>,
    ) -> Result<Extent, Stop> {
        self.storage.folder.as_ref().ok_or(Reason::Memory)?.open()?;
        let path = self.path();
        let mut record = Writer::default();
        record.bytes(compressed);
        if let Some(before) = before {
            before.write(&mut record);
        }
        let Writer(record) = record;
        let append = |file: &mut Option<File>| {
            let mut options = File::options();
            let options = options.read(true).write(true).create(true).truncate(true);
            let file = match file {
                Some(file) => file,
                None => file.insert(options.open(&path)?),
            };
            let offset = file.seek(SeekFrom::End(0))?;
            file.write_all(&record).map(|()| offset)
        };
        let offset = append(&mut lock(&self.file)).map_err(Error::io(&path))?;
        let checksum = crc32fast::hash(&record);
        Ok(Extent { offset, stored_len: record.len() as u32, len: len as u32, checksum })
    }

    /// Reads a block, and the place of the one before it.
    fn read_record<'a>(
        &self,
        extent: Extent,
        codec: &'a mut Codec,
    ) -> Result<(&'a [u8], Option<Extent>), Error> {
        let mut record = std::mem::take(&mut codec.compressed);
        record.clear();
        if let Some(file) = &mut *lock(&self.file) {
            file.seek(SeekFrom::Start(extent.offset))
                .and_then(|_| file.take(extent.stored_len.into()).read_to_end(&mut record))
                .map_err(|error| Error::io(&self.path())(error))?;
        }
        let mut reader = Reader(&record);
        let is_whole = crc32fast::hash(&record) == extent.checksum
            && reader
                .bytes()
                .and_then(|block| codec.decompress(block, extent.len as usize))
                .is_some();
        let before = Extent::read(&mut reader);
        codec.compressed = record;
        if is_whole { Ok((&codec.plain, before)) } else { Err(Error::Damaged(self.path())) }
    }
}

impl Slot {
    /// Marks the slot as filled, and locks its blocks for writing.
    fn fill(&self) -> RwLockWriteGuard<'_, Blocks> {
        self.is_filled.store(true, Relaxed);
        self.blocks.write().expect(UNPOISONED)
    }
}

impl Drop for StoredLayer {
    /// The file of a saved layer stays until no checkpoint needs it.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            (0..self.slots.len()).for_each(|segment| self.free(segment));
        }
        if lock(&self.file).take().is_some() && self.index.is_none() {
            let _ = std::fs::remove_file(self.path());
        }
    }
}
