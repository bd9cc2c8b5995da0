//! Shade that comes in over the checks from outside.
//!
//! On a white check a fingertip can pass for a shadow, and a hand's own shadow often comes first. The
//! arm's shadow comes from the inside, and one that lies still is soon taken for granted.

use image::RgbImage;

use crate::change::near;
use crate::checks::{BAND, Lit, is_near_edge};

/// With each frame, a pixel's usual light goes this share of the way to what it has.
const HABIT: f32 = 0.1;
/// So many of the band's rows are its inner side.
const INNER: usize = 2;

#[derive(Debug, Clone, Default)]
pub(crate) struct Shade {
    /// For each pixel of the band, the share of its first light that it has had of late.
    usual: Vec<f32>,
}

impl Shade {
    /// The pixels that have just darkened, with no shade on the band's inner side near them.
    pub fn entering(&mut self, frame: &RgbImage, band: &[Lit]) -> Vec<usize> {
        self.usual.resize(band.len(), 1.0);
        let (mut darkened, mut inner) = (Vec::new(), Vec::new());
        for (lit, usual) in band.iter().zip(&mut self.usual) {
            darkened.extend((lit.most < usual.min(1.0)).then_some(lit.pixel));
            let is_inner = !is_near_edge(frame, lit.pixel, BAND - INNER);
            inner.extend((lit.most < 1.0 && is_inner).then_some(lit.pixel));
            *usual += HABIT * (lit.share - *usual);
        }
        darkened
            .retain(|&pixel| near(frame, pixel, BAND).all(|i| inner.binary_search(&i).is_err()));
        darkened
    }
}
