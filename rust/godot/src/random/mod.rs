mod floats;
mod source;

use std::fmt::Display;

use godot::builtin::AnyArray;
use godot::prelude::*;
use simworld_entropy::PlatformRandom;
use simworld_random::rand_core::SeedableRng;
use simworld_random::{Generator, Mt19937, RandomExt, SplitMix64, Xoshiro256StarStar};

use source::{Source, draw};

const MAX_FILL_BYTES: i64 = 1 << 30;

/// A random number generator: seeded and repeatable, or different on every run.
///
/// [method xoshiro], [method splitmix] and [method mt19937] give the same numbers for the same seed
/// on every machine. [method unique], [method platform] and `SimRandom.new()` never repeat. None of
/// them is for secrets: use [Crypto] for those.
///
/// A bad argument prints an error and draws nothing.
///
/// ```gdscript
/// var random: SimRandom = SimRandom.xoshiro(42)
/// var die: int = random.select_range(1, 6)
/// ```
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct SimRandom {
    source: Source,
}

#[godot_api]
impl SimRandom {
    /// A seeded xoshiro256** generator: the one to use unless there is a reason for another.
    #[func]
    fn xoshiro(seed: i64) -> Gd<Self> {
        Self::wrap(Source::Xoshiro(Xoshiro256StarStar::new(seed as u64)))
    }

    /// A seeded SplitMix64 generator, for turning one seed into many.
    #[func]
    fn splitmix(seed: i64) -> Gd<Self> {
        Self::wrap(Source::SplitMix(SplitMix64::new(seed as u64)))
    }

    /// A seeded Mersenne Twister. For a seed from 0 to 4294967295, [method next32] gives the numbers
    /// of C++'s `std::mt19937`. Any other seed has a sequence of its own.
    #[func]
    fn mt19937(seed: i64) -> Gd<Self> {
        Self::wrap(Source::Mt19937(Box::new(Mt19937::seed_from_u64(
            seed as u64,
        ))))
    }

    /// A generator stirred with the clock, whose numbers are unlike those of any other.
    #[func]
    fn unique() -> Gd<Self> {
        Self::wrap(Source::default())
    }

    /// The processor's own generator where there is a healthy one, and [method unique] elsewhere.
    #[func]
    fn platform() -> Gd<Self> {
        Self::wrap(Source::Platform(PlatformRandom::new()))
    }

    /// A fresh seed for a new game. It is from 0 to 2^53 - 1, so JSON and a [SpinBox] keep it exactly.
    #[func]
    fn new_seed() -> i64 {
        PlatformRandom::new().select(1u64 << floats::EXACT_BITS) as i64
    }

    /// A generator that carries on from where [method get_state] was called, or `null` if `state` is
    /// not such a text.
    #[func]
    fn from_state(state: GString) -> Option<Gd<Self>> {
        match serde_json::from_str(&state.to_string()) {
            Ok(source) => Some(Self::wrap(source)),
            Err(error) => refuse(
                "from_state",
                format!("this is not a text from get_state(): {error}"),
                None,
            ),
        }
    }

    /// A seeded generator's state, as text for [method from_state]. It is safe to store in JSON. A
    /// generator that never repeats has none, and gives an empty string.
    #[func]
    fn get_state(&self) -> GString {
        match serde_json::to_string(&self.source) {
            Ok(state) => GString::from(&state),
            Err(_) => refuse(
                "get_state",
                "only a seeded generator can be saved",
                GString::new(),
            ),
        }
    }

    /// A number from 0 to 4294967295.
    #[func]
    fn next32(&mut self) -> i64 {
        draw!(self.source, next32()).into()
    }

    /// 64 random bits: any `int`, negative ones too.
    #[func]
    fn next64(&mut self) -> i64 {
        draw!(self.source, next64()) as i64
    }

    /// A number from 0 to `limit - 1`, each exactly as likely. A `limit` of 0 means any `int`. A
    /// negative one is an error, and gives 0.
    #[func]
    fn select(&mut self, limit: i64) -> i64 {
        if limit < 0 {
            return refuse(
                "select",
                format!("limit must not be negative, but is {limit}"),
                0,
            );
        }
        draw!(self.source, select(limit as u64)) as i64
    }

    /// A number from `a` to `b`, both included, each exactly as likely. `a > b` is an error, and
    /// gives `a`.
    #[func]
    fn select_range(&mut self, a: i64, b: i64) -> i64 {
        if a > b {
            return refuse(
                "select_range",
                format!("a ({a}) must not be greater than b ({b})"),
                a,
            );
        }
        // The count of the full range wraps to 0, which is what `select` takes for it.
        let count = b.abs_diff(a).wrapping_add(1);
        a.wrapping_add_unsigned(draw!(self.source, select(count)))
    }

    /// `true` with the given probability, from 0 (never) to 1 (always). Any other is an error, and
    /// gives `false`.
    #[func]
    fn chance(&mut self, probability: f64) -> bool {
        if !(0.0..=1.0).contains(&probability) {
            return refuse(
                "chance",
                format!("probability must be from 0 to 1, but is {probability}"),
                false,
            );
        }
        self.randf() < probability
    }

    /// A float from 0 up to, but never, 1.
    #[func]
    fn randf(&mut self) -> f64 {
        floats::unit(self.next64() as u64)
    }

    /// A float between `from` and `to`, in either order. A bound that is not finite is an error,
    /// and gives `from`.
    #[func]
    fn randf_range(&mut self, from: f64, to: f64) -> f64 {
        if !(from.is_finite() && to.is_finite()) {
            return refuse(
                "randf_range",
                format!("from ({from}) and to ({to}) must be finite"),
                from,
            );
        }
        floats::between(from, to, self.randf())
    }

    /// A normally distributed float. An argument that is not finite is an error, and gives `mean`.
    #[func]
    fn randfn(
        &mut self,
        #[opt(default = 0.0)] mean: f64,
        #[opt(default = 1.0)] deviation: f64,
    ) -> f64 {
        if !(mean.is_finite() && deviation.is_finite()) {
            return refuse(
                "randfn",
                format!("mean ({mean}) and deviation ({deviation}) must be finite"),
                mean,
            );
        }
        mean + deviation * floats::normal(self.randf(), self.randf())
    }

    /// An index into `weights`, each as likely as its share of their sum. It is an error, and gives
    /// -1, if a weight is not a finite number of 0 or more, or if none is above zero.
    #[func]
    fn rand_weighted(&mut self, weights: AnyArray) -> i64 {
        let chosen = floats::whole_weights(&weights).and_then(|weights| {
            draw!(self.source, select_weighted(&weights)).map_err(|error| error.to_string())
        });
        chosen.map_or_else(
            |error| refuse("rand_weighted", error, -1),
            |index| index as i64,
        )
    }

    /// One element of `array`. An empty array is an error, and gives `null`.
    #[func]
    fn pick_random(&mut self, array: AnyArray) -> Variant {
        match draw!(self.source, select_index(array.len())) {
            Some(index) => array.at(index),
            None => refuse("pick_random", "the array is empty", Variant::nil()),
        }
    }

    /// Reorders `array` in place, every order exactly as likely. A read-only or packed array is an
    /// error.
    #[func]
    fn shuffle(&mut self, array: Variant) {
        // Were the parameter an Array, the engine would hand over a copy of a packed array.
        let Ok(array) = array.try_to::<AnyArray>() else {
            let found = godot::global::type_string(array.get_type().ord().into());
            return refuse(
                "shuffle",
                format!("array must be an Array, but is a {found}"),
                (),
            );
        };
        if array.is_read_only() {
            return refuse(
                "shuffle",
                "the array is read-only; shuffle a duplicate() of it",
                (),
            );
        }
        let mut elements: Vec<Variant> = array.iter_shared().collect();
        draw!(self.source, shuffle(&mut elements));
        // gdext cannot write to an array of unknown element type, but the engine can.
        let shuffled: VarArray = elements.into_iter().collect();
        array.to_variant().call("assign", &[shuffled.to_variant()]);
    }

    /// `count` random bytes, far faster than drawing them in a loop. A `count` that is negative or
    /// over 1 GiB is an error, and gives none.
    #[func]
    fn fill_bytes(&mut self, count: i64) -> PackedByteArray {
        let mut bytes = PackedByteArray::new();
        if !(0..=MAX_FILL_BYTES).contains(&count) {
            return refuse(
                "fill_bytes",
                format!("count must be from 0 to {MAX_FILL_BYTES}, but is {count}"),
                bytes,
            );
        }
        bytes.resize(count as usize);
        draw!(self.source, fill(bytes.as_mut_slice()));
        bytes
    }

    /// Mixes `bytes` into the state. Every byte counts, and the same state and bytes give the same
    /// numbers afterwards. It does nothing to the processor's generator.
    #[func]
    fn warp(&mut self, bytes: PackedByteArray) {
        draw!(self.source, warp(bytes.as_slice()));
    }
}

impl SimRandom {
    fn wrap(source: Source) -> Gd<Self> {
        Gd::from_object(Self { source })
    }
}

/// Prints why `method` did nothing, and passes on what it returns instead.
#[cold]
fn refuse<T>(method: &str, cause: impl Display, instead: T) -> T {
    godot_error!("SimRandom.{method}: {cause}");
    instead
}
