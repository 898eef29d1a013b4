//! The kernels, random strips and traces.

pub mod kernels;
mod strips;
pub mod traces;
