//! A size, as an argument. `life-step` and `gol` share it.

use crate::common::values;

#[derive(Clone, Copy)]
pub struct Size {
    pub rows: u64,
    pub columns: u64,
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) =
        text.split_once(['x', 'X', '×']).ok_or("write rows, then columns, like 40x80")?;
    Ok(Size {
        rows: values::positive_count(rows)?.get(),
        columns: values::positive_count(columns)?.get(),
    })
}
