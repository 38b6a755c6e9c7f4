//! What games and strategies can be told, and what they were told.

mod lists;
mod param;
mod setting;
mod settings;
mod stored;

pub use lists::Lists;
pub use param::{CustomValue, Given, Param};
pub use setting::Setting;
pub use settings::Settings;
pub use stored::{Params, spelled};
