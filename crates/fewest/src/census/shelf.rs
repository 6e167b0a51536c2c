//! Where layers are kept: in memory while there is room, and otherwise compressed in a file.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock};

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

    fn release(&self, pieces: &[Piece]) {
        let sizes = pieces.iter().filter_map(|piece| piece.bytes.as_ref());
        lock(&self.held).0 -= sizes.map(|bytes| bytes.len() + PIECE_OVERHEAD).sum::<usize>();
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
    packed_len: u32,
    len: u32,
    checksum: u32,
}

impl Extent {
    pub fn write(self, writer: &mut Writer) {
        writer.numbers(&[
            self.offset,
            self.packed_len.into(),
            self.len.into(),
            self.checksum.into(),
        ]);
    }

    pub fn read(reader: &mut Reader) -> Option<Self> {
        let [offset, packed_len, len, checksum] = reader.numbers()?.try_into().ok()?;
        Some(Self {
            offset,
            packed_len: packed_len as u32,
            len: len as u32,
            checksum: checksum as u32,
        })
    }
}

/// It is in memory, or in the file, or both.
struct Piece {
    bytes: Option<Box<[u8]>>,
    extent: Option<Extent>,
}

#[derive(Default)]
struct Slot {
    is_filled: AtomicBool,
    pieces: RwLock<Vec<Piece>>,
}

pub(super) struct Layer {
    shelf: Arc<Shelf>,
    /// Its depth; none for mail.
    pub depth: Option<usize>,
    slots: Vec<Slot>,
    file: Mutex<Option<File>>,
    /// Where the list of its pieces is, once they are all in the file.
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
        let mut reader = Reader(self.load(index, codec)?);
        while let Some(segment) = reader.number() {
            let slot = self.slots.get(segment as usize).zip(Extent::read(&mut reader));
            let (slot, extent) = slot.ok_or_else(|| Error::Damaged(path.clone()))?;
            slot.push(Piece { bytes: None, extent: Some(extent) });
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
            for piece in slot.pieces.write().expect(UNPOISONED).iter_mut() {
                let bytes = piece.bytes.as_deref().unwrap_or_default();
                let extent = piece.extent.map_or_else(|| self.store(bytes, codec), Ok)?;
                index.number(segment as u64);
                piece.extent.insert(extent).write(&mut index);
            }
        }
        let index = self.store(&index.0, codec)?;
        lock(&self.file).iter().try_for_each(File::sync_all).map_err(Error::io(&self.path()))?;
        Ok(*self.index.insert(index))
    }

    #[inline]
    pub fn has(&self, segment: usize) -> bool {
        self.slots[segment].is_filled.load(Relaxed)
    }

    pub fn put(&self, segment: usize, bytes: &[u8], codec: &mut Codec) -> Result<(), Stop> {
        if !bytes.is_empty() {
            self.slots[segment].push(if self.shelf.claim(bytes.len()) {
                Piece { bytes: Some(bytes.into()), extent: None }
            } else {
                Piece { bytes: None, extent: Some(self.store(bytes, codec)?) }
            });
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
        self.slots[segment].pieces.read().expect(UNPOISONED).iter().try_for_each(
            |piece| match piece {
                Piece { bytes: None, extent: Some(extent) } => visit(self.load(*extent, codec)?),
                Piece { bytes, .. } => visit(bytes.as_deref().unwrap_or_default()),
            },
        )
    }

    pub fn forget(&self, segment: usize) {
        if self.has(segment) {
            let slot = &self.slots[segment];
            slot.is_filled.store(false, Relaxed);
            self.shelf.release(&std::mem::take(&mut *slot.pieces.write().expect(UNPOISONED)));
        }
    }

    fn path(&self) -> PathBuf {
        self.shelf.folder.as_ref().map(|folder| folder.layer_path(self.depth)).unwrap_or_default()
    }

    fn store(&self, bytes: &[u8], codec: &mut Codec) -> Result<Extent, Stop> {
        self.shelf.folder.as_ref().ok_or(Reason::Memory)?.enter()?;
        let (packed, path) = (codec.compress(bytes), self.path());
        let checksum = crc32fast::hash(packed);
        let append = |file: &mut Option<File>| {
            let mut options = File::options();
            let options = options.read(true).write(true).create(true).truncate(true);
            let file = match file {
                Some(file) => file,
                None => file.insert(options.open(&path)?),
            };
            let offset = file.seek(SeekFrom::End(0))?;
            file.write_all(packed).map(|()| offset)
        };
        let offset = append(&mut lock(&self.file)).map_err(Error::io(&path))?;
        Ok(Extent { offset, packed_len: packed.len() as u32, len: bytes.len() as u32, checksum })
    }

    fn load<'a>(&self, extent: Extent, codec: &'a mut Codec) -> Result<&'a [u8], Error> {
        let mut packed = std::mem::take(&mut codec.packed);
        packed.clear();
        let read = lock(&self.file).iter_mut().try_for_each(|file| {
            file.seek(SeekFrom::Start(extent.offset))?;
            file.take(extent.packed_len.into()).read_to_end(&mut packed).map(drop)
        });
        read.map_err(|error| Error::io(&self.path())(error))?;
        let is_whole = crc32fast::hash(&packed) == extent.checksum
            && codec.expand(&packed, extent.len as usize).is_some();
        codec.packed = packed;
        if is_whole { Ok(&codec.plain) } else { Err(Error::Damaged(self.path())) }
    }
}

impl Slot {
    fn push(&self, piece: Piece) {
        let pieces = &mut *self.pieces.write().expect(UNPOISONED);
        // Most slots only ever have one.
        pieces.reserve_exact(usize::from(pieces.is_empty()));
        pieces.push(piece);
        self.is_filled.store(true, Relaxed);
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
