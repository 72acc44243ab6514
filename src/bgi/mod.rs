//! A 640×480 canvas of palette indices, and Borland's drawing calls.
