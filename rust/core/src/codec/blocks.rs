//! Encoding in blocks, so that snapshots can share what has not changed between them.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use bincode::enc::write::Writer;
use bincode::error::EncodeError;
use serde::ser::{Error, SerializeStruct, SerializeTuple};
use serde::{Serialize, Serializer};

use super::strict::{BLOCKS, DIGEST, Purpose, Strict, WITH_DIGEST};
use super::{CONFIGURATION, CodecError, decode, encode};

const PAGE: &str = "$Page";

/// Takes an encoding, and hears where it may be cut.
pub trait BlockSink {
    /// Where the next bytes are appended.
    fn buffer(&mut self) -> &mut Vec<u8>;

    /// A part that rarely changes starts or ends here.
    fn cut(&mut self);

    /// A page with this digest comes next. `true` if the sink has its bytes already.
    fn reuse(&mut self, digest: u64) -> bool;

    /// The buffer from `start` on is a page, whose digest may be known.
    fn end_page(&mut self, start: usize, digest: Option<u64>);
}

/// Gives `sink` what [`encode`] writes, without encoding the pages that it has already.
pub fn encode_in_blocks<T: Serialize + ?Sized>(
    value: &T,
    sink: &mut dyn BlockSink,
) -> Result<(), CodecError> {
    let (sink, digest) = (&RefCell::new(sink), &Cell::new(None));
    let cutting = Cutting { sink, digest };
    Ok(bincode::serde::encode_into_writer(
        Strict(value, cutting),
        cutting,
        CONFIGURATION,
    )?)
}

/// A run of items, and their digest if it has been worked out.
#[derive(Serialize)]
#[serde(rename = "$Page")]
pub(crate) struct Page<'a, T> {
    digest: Option<u64>,
    items: Unprefixed<'a, T>,
}

impl<'a, T> Page<'a, T> {
    pub fn new(digest: Option<u64>, items: &'a [T]) -> Self {
        let items = Unprefixed(items);
        Self { digest, items }
    }
}

struct Unprefixed<'a, T>(&'a [T]);

impl<T: Serialize> Serialize for Unprefixed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items = serializer.serialize_tuple(self.0.len())?;
        self.0
            .iter()
            .try_for_each(|item| items.serialize_element(item))?;
        items.end()
    }
}

#[derive(Clone, Copy)]
struct Cutting<'a, 'b> {
    sink: &'a RefCell<&'b mut dyn BlockSink>,
    /// Of the page that is being written.
    digest: &'a Cell<Option<u64>>,
}

impl Cutting<'_, '_> {
    fn write_page_field<T: Serialize + ?Sized>(
        self,
        key: &str,
        value: &T,
    ) -> Result<(), CodecError> {
        let mut sink = self.sink.borrow_mut();
        let start = sink.buffer().len();
        if key == DIGEST {
            // Serde hands over no more than something that serializes.
            encode(value, sink.buffer())?;
            self.digest.set(decode(&sink.buffer()[start..])?);
            sink.buffer().truncate(start);
        } else if !self.digest.get().is_some_and(|digest| sink.reuse(digest)) {
            encode(value, sink.buffer())?;
            sink.end_page(start, self.digest.get());
        }
        Ok(())
    }
}

impl Purpose for Cutting<'_, '_> {
    const FORM: &'static str = BLOCKS;

    #[inline]
    fn write_field<S: SerializeStruct, T: Serialize + ?Sized>(
        self,
        fields: &mut S,
        name: &'static str,
        key: &'static str,
        value: &T,
    ) -> Result<(), S::Error> {
        if name == PAGE {
            return self.write_page_field(key, value).map_err(S::Error::custom);
        }
        let cut = || {
            if name == WITH_DIGEST {
                self.sink.borrow_mut().cut();
            }
        };
        cut();
        fields.serialize_field(key, &Strict(value, self))?;
        cut();
        Ok(())
    }
}

impl Writer for Cutting<'_, '_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        self.sink.borrow_mut().buffer().extend_from_slice(bytes);
        Ok(())
    }
}
