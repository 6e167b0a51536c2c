//! The frames in which bytes travel, so that damage is noticed and heartbeats can go between them.
//!
//! A heartbeat is one byte. Any other frame is the byte `DATA`, three little-endian 32-bit numbers,
//! and the data. The numbers are the length, its complement, and the CRC-32 of all the data so far.

use std::io::{self, Cursor, ErrorKind, Read};

pub(crate) const HEARTBEAT: u8 = 0xB7;
const DATA: u8 = 0xDA;
pub(crate) const MAX_DATA_BYTES: usize = 128 << 10;

fn extend_checksum(checksum: u32, data: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(data);
    hasher.finalize()
}

/// Makes the frames of one direction of a connection.
#[derive(Default)]
pub(crate) struct Encoder {
    checksum: u32,
    frame: Vec<u8>,
}

impl Encoder {
    /// The next frame, which holds at most [`MAX_DATA_BYTES`] of `data`.
    pub fn frame(&mut self, data: &[u8]) -> &[u8] {
        self.checksum = extend_checksum(self.checksum, data);
        let len = data.len() as u32;
        self.frame.clear();
        self.frame.push(DATA);
        self.frame.extend([len, !len, self.checksum].map(u32::to_le_bytes).as_flattened());
        self.frame.extend(data);
        &self.frame
    }
}

/// Reads the data in the frames of `source`. Damage gives [`ErrorKind::InvalidData`], and the end of
/// the source gives [`ErrorKind::UnexpectedEof`].
pub(crate) struct Decoder<R> {
    source: R,
    checksum: u32,
    data: Cursor<Vec<u8>>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, checksum: 0, data: Cursor::default() }
    }

    fn read_frame(&mut self) -> io::Result<()> {
        let mut kind = [HEARTBEAT];
        while kind == [HEARTBEAT] {
            self.source.read_exact(&mut kind)?;
        }
        require(kind == [DATA])?;
        let mut numbers = [[0; 4]; 3];
        self.source.read_exact(numbers.as_flattened_mut())?;
        let [len, complement, checksum] = numbers.map(u32::from_le_bytes);
        // A length that was too great would have us take heartbeats for data, and wait for hours.
        require(len == !complement && (1..=MAX_DATA_BYTES).contains(&(len as usize)))?;
        let mut data = std::mem::take(&mut self.data).into_inner();
        data.resize(len as usize, 0);
        self.source.read_exact(&mut data)?;
        self.checksum = extend_checksum(self.checksum, &data);
        require(self.checksum == checksum)?;
        self.data = Cursor::new(data);
        Ok(())
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.data.position() == self.data.get_ref().len() as u64 {
            self.read_frame()?;
        }
        self.data.read(buffer)
    }
}

/// Fails unless what was received `is_valid`.
pub(crate) fn require(is_valid: bool) -> io::Result<()> {
    if is_valid { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}
