//! Chances too small for plain trials to measure.
