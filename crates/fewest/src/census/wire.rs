//! The encoding of checkpoints and of messages between processes. A number is eight little-endian
//! bytes, and a string of bytes or a list of numbers is preceded by its length in bytes.

/// Appends values to a buffer.
#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn number(&mut self, number: u64) -> &mut Self {
        self.0.extend(number.to_le_bytes());
        self
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as u64).0.extend(bytes);
        self
    }

    pub fn numbers(&mut self, numbers: &[u64]) -> &mut Self {
        self.number(8 * numbers.len() as u64);
        self.0.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self
    }
}

/// Takes values from the front of a buffer. Each method gives `None` if the bytes have run out.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn number(&mut self) -> Option<u64> {
        Some(u64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?))
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let len = self.number()?.try_into().ok()?;
        self.0.split_off(..len)
    }

    pub fn numbers(&mut self) -> Option<Vec<u64>> {
        Some(self.bytes()?.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect())
    }
}
