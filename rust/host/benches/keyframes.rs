//! What keyframes add to ticks, in prisons of several sizes.

use simworld_bench::{Figure, Target, milliseconds};
use simworld_host::FileKind;

mod support;
use support::prison;

fn main() {
    for (characters, ticks) in [(1000, 28_800), (10_000, 9600), (100_000, 9800)] {
        let [mut with, mut without] = [(); 2].map(|()| prison(characters));
        without.limit_keyframes(0);
        // Tick by tick and in turns, so that the machine's noise falls on both alike.
        let (mut totals, mut worst) = ([0.0; 2], (0.0, 0.0));
        for tick in 0..ticks {
            let mut times = [0.0; 2];
            for side in [tick % 2, 1 - tick % 2] {
                times[side] = milliseconds(|| [&mut with, &mut without][side].step().unwrap());
                totals[side] += times[side];
            }
            if times[0] - times[1] > worst.0 - worst.1 {
                worst = times.into();
            }
        }
        let name = |figure| format!("{characters}: {figure}");
        let [on, off] = totals.map(|total| total * 1e6 / (characters * ticks) as f64);
        Figure::new(&name("character-tick"), on, "ns").report_against(
            "no keyframes",
            off,
            Target::None,
        );
        Figure::new(&name("tick that gains most"), worst.0, "ms").report_against(
            "no keyframes",
            worst.1,
            Target::None,
        );
        Figure::new(&name("keyframes"), with.keyframe_bytes() as f64 / 1e6, "MB").report();
        let snapshot = milliseconds(|| with.capture(FileKind::Save));
        Figure::new(&name("autosave's main thread"), snapshot, "ms").report();
    }
}
