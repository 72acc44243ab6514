//! The rules that all modern modes share, from the bag to one player's field.

pub mod dealer;
pub mod falling;
pub mod field;
pub mod finesse;
pub mod handling;
pub mod landing;
pub mod position;
pub mod score;
mod shift;
pub mod stack;
