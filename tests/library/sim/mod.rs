//! The kernels and traces.

pub mod kernels;
pub mod traces;
