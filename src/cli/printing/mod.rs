//! Cards to print.
