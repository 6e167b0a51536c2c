//! A census among several processes: each owns some of the segments, and they talk in rounds.

use std::sync::{Arc, OnceLock};

use super::error::{Error, Stop};
use super::shelf::Codec;
use super::step::{Method, Step};
use super::wire::{Reader, Writer};

/// The processes that share a census. The `fewest-cluster` crate has one on timely dataflow.
pub trait Peers {
    /// The number of processes.
    fn count(&self) -> usize;

    /// The number of this one, from 0.
    fn index(&self) -> usize;

    /// What to call a process in a message.
    fn name(&self, process: usize) -> String {
        format!("process {process}")
    }

    /// Where it is said, from any thread, that a process has been lost, so that the rest of a layer
    /// is not made in vain.
    fn alarm(&self) -> Arc<OnceLock<String>> {
        Arc::default()
    }

    /// Sends a message to each process, this one included, and waits for one from each.
    ///
    /// # Errors
    /// What went wrong, when a process cannot be reached.
    fn exchange(&mut self, messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String>;
}

/// The last byte of each message.
const GOING_ON: u8 = 0;
const STOPPING: u8 = 1;

/// Neighbouring segments have most to do with each other, but are also busy at the same depths. So
/// they are dealt out in runs, a few to each process, up the list of processes and back down.
const RUNS_PER_PROCESS: usize = 6;

/// Which process has which segments.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub segments: usize,
    run: usize,
    processes: usize,
    own: usize,
}

impl Share {
    fn owner(self, segment: usize) -> usize {
        let turn = segment / self.run % (2 * self.processes);
        turn.min(2 * self.processes - 1 - turn)
    }

    #[inline]
    pub fn has(self, segment: usize) -> bool {
        self.processes == 1 || self.owner(segment) == self.own
    }
}

pub(super) struct Party<'a> {
    peers: Option<&'a mut dyn Peers>,
    pub count: usize,
    pub index: usize,
    pub bytes_sent: u64,
    pub alarm: Arc<OnceLock<String>>,
}

fn garbled() -> Error {
    Error::Mismatch("a message from another process is garbled".into())
}

impl<'a> Party<'a> {
    pub fn new(peers: Option<&'a mut dyn Peers>) -> Self {
        let (count, index) = peers.as_ref().map_or((1, 0), |peers| (peers.count(), peers.index()));
        let alarm = peers.as_ref().map(|peers| peers.alarm()).unwrap_or_default();
        Self { peers, count, index, bytes_sent: 0, alarm }
    }

    pub fn share(&self, segments: usize) -> Share {
        let run = (segments / (self.count * RUNS_PER_PROCESS)).max(1);
        Share { segments, run, processes: self.count, own: self.index }
    }

    pub fn name(&self, process: usize) -> String {
        self.peers.as_ref().map(|peers| peers.name(process)).unwrap_or_default()
    }

    /// Tells the others that this one is stopping, unless they know. They hear it in their next round.
    pub fn leave(&mut self, why: &str) {
        if let Some(peers) = self.peers.take() {
            let _ = peers.exchange(vec![[why.as_bytes(), &[STOPPING]].concat(); self.count]);
        }
    }

    fn exchange(&mut self, mut messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, Error> {
        let Some(peers) = self.peers.take() else { return Ok(messages) };
        for (process, message) in messages.iter_mut().enumerate() {
            message.push(GOING_ON);
            self.bytes_sent += if process == self.index { 0 } else { message.len() as u64 };
        }
        let mut messages = peers.exchange(messages).map_err(Error::Lost)?;
        for (process, message) in messages.iter_mut().enumerate() {
            if message.pop() != Some(GOING_ON) {
                let why = String::from_utf8_lossy(message);
                return Err(Error::Lost(format!("{} stopped: {why}", peers.name(process))));
            }
        }
        self.peers = Some(peers);
        Ok(messages)
    }

    /// What each process has to say to all.
    pub fn tell_all(&mut self, message: &[u8]) -> Result<Vec<Vec<u8>>, Error> {
        self.exchange(vec![message.into(); self.count])
    }

    /// The numbers of each process.
    pub fn compare(&mut self, numbers: &[u64]) -> Result<Vec<Vec<u64>>, Error> {
        let messages = self.tell_all(&Writer::default().numbers(numbers).0)?;
        messages.iter().map(|message| Reader(message).numbers().ok_or_else(garbled)).collect()
    }

    pub fn sum(&mut self, number: u64) -> Result<u64, Error> {
        Ok(self.compare(&[number])?.iter().flatten().sum())
    }

    /// Sends the others what they need to gather their segments, about `round_bytes` at a time,
    /// and puts what they send in the mail.
    pub fn deliver(
        &mut self,
        method: &dyn Method,
        step: &Step,
        codec: &mut Codec,
        round_bytes: usize,
    ) -> Result<(), Stop> {
        let (segments, count) = (method.segments(), self.count);
        let source = if method.sends_ahead() { Some(step.mail) } else { step.layers.last() };
        let Some(source) = source.filter(|_| count > 1) else { return Ok(()) };
        let mut round = Round { messages: Vec::new(), step, codec: Codec::default() };
        for segment in (0..segments).filter(|it| step.own.has(*it) != method.sends_ahead()) {
            let mut readers = vec![step.own.owner(segment)];
            method.readers(segment, &mut |reader| readers.push(step.own.owner(reader)));
            readers.retain(|&process| process != self.index);
            readers.sort_unstable();
            readers.dedup();
            if !readers.is_empty() {
                source.read(segment, codec, |piece| {
                    if round.add(count, &readers, segment, piece) > round_bytes {
                        round.send(self, true)?;
                    }
                    Ok(())
                })?;
            }
            step.mail.forget(segment);
        }
        while round.send(self, false)? {}
        Ok(())
    }
}

struct Round<'a> {
    messages: Vec<Writer>,
    step: &'a Step<'a>,
    codec: Codec,
}

impl Round<'_> {
    /// Returns the length of the longest message.
    fn add(&mut self, processes: usize, readers: &[usize], segment: usize, piece: &[u8]) -> usize {
        self.messages.resize_with(processes, Writer::default);
        let packed = self.codec.compress(piece);
        for &reader in readers {
            self.messages[reader].number(segment as u64).number(piece.len() as u64).bytes(packed);
        }
        self.messages.iter().map(|message| message.0.len()).max().unwrap_or(0)
    }

    /// Returns whether any process has more to send.
    fn send(&mut self, party: &mut Party, has_more: bool) -> Result<bool, Stop> {
        self.messages.resize_with(party.count, Writer::default);
        let finish = |Writer(mut message)| (message.push(has_more.into()), message).1;
        let (mut is_more, mut piece) = (false, Vec::new());
        for mut message in party.exchange(self.messages.drain(..).map(finish).collect())? {
            is_more |= message.pop() == Some(1);
            let mut reader = Reader(&message);
            while let Some(segment) = reader.number() {
                let (len, packed) = reader.number().zip(reader.bytes()).ok_or_else(garbled)?;
                self.codec.expand(packed, len as usize).ok_or_else(garbled)?.clone_into(&mut piece);
                self.step.mail.put(segment as usize, &piece, &mut self.codec)?;
            }
        }
        Ok(is_more)
    }
}
