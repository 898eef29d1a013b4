//! Halls of random strips: against the replay, against known figures, and the cover of intervals.

use bingosim::{Game, Rules};

use crate::sim::kernels::assert_every_level_replays;

fn hall(strips: usize, pattern: &str) -> Game {
    Rules::new().strips(strips).goal(pattern.parse().unwrap()).build().unwrap()
}

/// Both kernels, over the end of a deal and of a block.
#[test]
fn kernels_count_the_strips_that_the_replay_plays() {
    for (strips, pattern, trials) in [
        (1, "line", 3..400),
        (2, "corners", 10_900..11_000),
        (43, "two-lines", 500..530),
        (64, "line", 500..530),
        (64, "X..../...../....X", 0..5),
    ] {
        assert_every_level_replays(&hall(strips, pattern), trials);
    }
}
