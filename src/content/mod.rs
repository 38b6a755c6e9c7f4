//! What a report can hold, as plain data, and the language that puts it into words.
//! Games and analyses describe figures and tables with it, and need not know how they are drawn.

mod exhibit;
mod figure;
mod language;
mod notation;
mod paper;
mod script_messages;
mod table;
mod values;

pub use exhibit::{Body, Exhibit, Page};
pub use figure::{
    Axis, Bar, Bars, Colouring, Curves, Detail, Heat, HeatColumn, HeatPlace, HeatRow, Mark, Panel,
    Plot, Point, Scale, Series,
};
pub(crate) use language::say;
pub use language::{Argument, Language};
pub use paper::Paper;
pub use table::{Column, Datum, Link, Table, TableLayout};
pub use values::Spelled;
