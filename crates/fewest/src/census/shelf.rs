//! Where layers are kept: in memory while there is room, and otherwise compressed in a file.
//!
//! Each piece in a file says where the one before it in its segment is, so however many there are,
//! memory holds only the place of the last.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock, RwLockWriteGuard};

use super::error::{Error, Stop};
use super::folder::Folder;
use super::wire::{Reader, Writer};
use crate::batch::lock;
use crate::{Lease, Reason};

/// What the allocator and the lists spend on each piece.
const PIECE_OVERHEAD: usize = 80;

/// What all the layers of a census share.
pub(super) struct Shelf {
    pub folder: Option<Folder>,
    /// The bytes of the pieces in memory, and the claim on them.
    held: Mutex<(usize, Lease)>,
}

impl Shelf {
    pub fn new(folder: Option<Folder>, lease: Lease) -> Arc<Self> {
        Arc::new(Self { folder, held: Mutex::new((0, lease)) })
    }

    fn claim(&self, bytes: usize) -> bool {
        let (held, lease) = &mut *lock(&self.held);
        let fits = lease.cover(*held + bytes + PIECE_OVERHEAD).is_ok();
        *held += if fits { bytes + PIECE_OVERHEAD } else { 0 };
        fits
    }

    fn release(&self, pieces: &[Box<[u8]>]) {
        lock(&self.held).0 -= pieces.iter().map(|it| it.len() + PIECE_OVERHEAD).sum::<usize>();
    }
}

/// One thread's means to compress pieces, made when first needed.
#[derive(Default)]
pub(super) struct Codec {
    compressor: Option<zstd::bulk::Compressor<'static>>,
    decompressor: Option<zstd::bulk::Decompressor<'static>>,
    packed: Vec<u8>,
    plain: Vec<u8>,
}

impl Codec {
    pub fn compress(&mut self, plain: &[u8]) -> &[u8] {
        let compressor = self.compressor.get_or_insert_with(|| {
            zstd::bulk::Compressor::new(1).expect("1 is a level of compression")
        });
        self.packed.clear();
        self.packed.reserve_exact(zstd::zstd_safe::compress_bound(plain.len()));
        compressor
            .compress_to_buffer(plain, &mut self.packed)
            .expect("there is room for any result");
        &self.packed
    }

    pub fn expand(&mut self, packed: &[u8], len: usize) -> Option<&[u8]> {
        self.plain.clear();
        self.plain.try_reserve_exact(len).ok()?;
        let decompressor = self.decompressor.get_or_insert_default();
        (decompressor.decompress_to_buffer(packed, &mut self.plain).ok()? == len)
            .then_some(&self.plain)
    }
}

/// A compressed stretch of a layer's file.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    offset: u64,
    stored_len: u32,
    len: u32,
    checksum: u32,
}

impl Extent {
    pub fn write(self, writer: &mut Writer) {
        writer.numbers(&[
            self.offset,
            self.stored_len.into(),
            self.len.into(),
            self.checksum.into(),
        ]);
    }

    pub fn read(reader: &mut Reader) -> Option<Self> {
        let [offset, stored_len, len, checksum] = reader.numbers()?.try_into().ok()?;
        Some(Self {
            offset,
            stored_len: stored_len as u32,
            len: len as u32,
            checksum: checksum as u32,
        })
    }
}

#[derive(Default)]
struct Pieces {
    in_memory: Vec<Box<[u8]>>,
    /// The last of the others.
    spilled: Option<Extent>,
}

#[derive(Default)]
struct Slot {
    is_filled: AtomicBool,
    pieces: RwLock<Pieces>,
}

pub(super) struct Layer {
    shelf: Arc<Shelf>,
    /// Its depth; none for mail.
    pub depth: Option<usize>,
    slots: Vec<Slot>,
    file: Mutex<Option<File>>,
    /// Where the list of each segment's last piece is, once they are all in the file.
    index: Option<Extent>,
}

const UNPOISONED: &str = "a panic has already ended the census";

impl Layer {
    /// The memory that an empty layer takes for each segment.
    pub const SLOT_BYTES: usize = size_of::<Slot>();

    pub fn new(shelf: &Arc<Shelf>, depth: Option<usize>, segments: usize) -> Self {
        let slots = std::iter::repeat_with(Slot::default).take(segments).collect();
        Self { shelf: Arc::clone(shelf), depth, slots, file: Mutex::new(None), index: None }
    }

    /// Opens a layer that was [`seal`](Self::seal)ed.
    pub fn open(mut self, index: Extent, codec: &mut Codec) -> Result<Self, Error> {
        let path = self.path();
        self.file = Mutex::new(Some(File::open(&path).map_err(|_| Error::Damaged(path.clone()))?));
        self.index = Some(index);
        let mut reader = Reader(self.load(index, codec)?.0);
        while let Some(segment) = reader.number() {
            let slot = self.slots.get(segment as usize).zip(Extent::read(&mut reader));
            let (slot, extent) = slot.ok_or_else(|| Error::Damaged(path.clone()))?;
            slot.fill().spilled = Some(extent);
        }
        Ok(self)
    }

    /// Puts every piece safely on disk, and returns where the list of them is.
    pub fn seal(&mut self, codec: &mut Codec) -> Result<Extent, Stop> {
        if let Some(index) = self.index {
            return Ok(index);
        }
        let mut index = Writer::default();
        for (segment, slot) in self.slots.iter().enumerate() {
            let Pieces { in_memory, spilled } = &*slot.pieces.read().expect(UNPOISONED);
            let mut last = *spilled;
            for piece in in_memory {
                last = Some(self.store(codec.compress(piece), piece.len(), last)?);
            }
            if let Some(last) = last {
                last.write(index.number(segment as u64));
            }
        }
        let index = self.store(codec.compress(&index.0), index.0.len(), None)?;
        lock(&self.file).iter().try_for_each(File::sync_all).map_err(Error::io(&self.path()))?;
        Ok(*self.index.insert(index))
    }

    #[inline]
    pub fn has(&self, segment: usize) -> bool {
        self.slots[segment].is_filled.load(Relaxed)
    }

    pub fn put(&self, segment: usize, bytes: &[u8], codec: &mut Codec) -> Result<(), Stop> {
        if bytes.is_empty() {
            return Ok(());
        }
        if self.shelf.claim(bytes.len()) {
            let in_memory = &mut self.slots[segment].fill().in_memory;
            // Most slots only ever have one.
            in_memory.reserve_exact(usize::from(in_memory.is_empty()));
            in_memory.push(bytes.into());
        } else {
            let packed = codec.compress(bytes);
            let spilled = &mut self.slots[segment].fill().spilled;
            *spilled = Some(self.store(packed, bytes.len(), *spilled)?);
        }
        Ok(())
    }

    /// Visits each piece of a segment.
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
        let pieces = self.slots[segment].pieces.read().expect(UNPOISONED);
        pieces.in_memory.iter().try_for_each(|piece| visit(piece))?;
        let mut next = pieces.spilled;
        while let Some(extent) = next {
            let (piece, before) = self.load(extent, codec)?;
            visit(piece)?;
            next = before;
        }
        Ok(())
    }

    pub fn forget(&self, segment: usize) {
        if self.has(segment) {
            let slot = &self.slots[segment];
            slot.is_filled.store(false, Relaxed);
            let pieces = std::mem::take(&mut *slot.pieces.write().expect(UNPOISONED));
            self.shelf.release(&pieces.in_memory);
        }
    }

    fn path(&self) -> PathBuf {
        self.shelf.folder.as_ref().map(|folder| folder.layer_path(self.depth)).unwrap_or_default()
    }

    /// Appends a piece that was compressed from `len` bytes, and the place of the one `before` it.
    fn store(&self, packed: &[u8], len: usize, before: Option<Extent>) -> Result<Extent, Stop> {
        self.shelf.folder.as_ref().ok_or(Reason::Memory)?.enter()?;
        let (mut record, path) = (Writer::default(), self.path());
        record.bytes(packed);
        before.inspect(|before| before.write(&mut record));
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

    /// A piece, and the place of the one before it.
    fn load<'a>(
        &self,
        extent: Extent,
        codec: &'a mut Codec,
    ) -> Result<(&'a [u8], Option<Extent>), Error> {
        let mut record = std::mem::take(&mut codec.packed);
        record.clear();
        let read = lock(&self.file).iter_mut().try_for_each(|file| {
            file.seek(SeekFrom::Start(extent.offset))?;
            file.take(extent.stored_len.into()).read_to_end(&mut record).map(drop)
        });
        read.map_err(|error| Error::io(&self.path())(error))?;
        let mut reader = Reader(&record);
        let is_whole = crc32fast::hash(&record) == extent.checksum
            && reader.bytes().and_then(|it| codec.expand(it, extent.len as usize)).is_some();
        let before = Extent::read(&mut reader);
        codec.packed = record;
        if is_whole { Ok((&codec.plain, before)) } else { Err(Error::Damaged(self.path())) }
    }
}

impl Slot {
    fn fill(&self) -> RwLockWriteGuard<'_, Pieces> {
        self.is_filled.store(true, Relaxed);
        self.pieces.write().expect(UNPOISONED)
    }
}

impl Drop for Layer {
    /// A sealed file stays until no checkpoint needs it.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            (0..self.slots.len()).for_each(|segment| self.forget(segment));
        }
        if lock(&self.file).take().is_some() && self.index.is_none() {
            let _ = std::fs::remove_file(self.path());
        }
    }
}
