//! Covers the tiles that are due with a few rectangles.
//!
//! Every rectangle pays for a halo, so one that takes in some settled tiles is often cheaper than
//! two that fit exactly. A sweep down the board extends a rectangle wherever that is so. Rectangles
//! may overlap, since both then compute the same cells.

use super::activity::Span;
use super::plan::{Area, Pass};

pub fn cover(pass: &Pass, due: Vec<Span>) -> Vec<Area> {
    let (mut closed, mut open) = (Vec::new(), Vec::<Area>::new());
    for spans in due.chunk_by(|a, b| a.tile_row == b.tile_row) {
        let top = spans[0].tile_row * pass.tile_rows;
        let rows = top..pass.rows.min(top + pass.tile_rows);
        closed.extend(open.extract_if(.., |area| area.rows.end < top));
        open.sort_unstable_by_key(|area| area.words.start);
        let (mut near, above) = (0, open.len());
        for span in spans {
            let tiles = Area { rows: rows.clone(), words: span.words.clone() };
            near +=
                open[near..above].iter().take_while(|a| a.words.end <= tiles.words.start).count();
            let pays = |area: &&mut Area| {
                pass.cost(&[area.union(&tiles)]) <= pass.cost(&[(**area).clone(), tiles.clone()])
            };
            match open[near..above].iter_mut().take(2).find(pays) {
                Some(area) => *area = area.union(&tiles),
                None => open.push(tiles),
            }
        }
    }
    closed.append(&mut open);
    let all = Vec::from_iter(closed.iter().cloned().reduce(|a, b| a.union(&b)));
    if pass.cost(&all) <= pass.cost(&closed) { all } else { closed }
}
