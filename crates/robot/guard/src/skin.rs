//! Skin, by possibilistic c-means over YCbCr, HSV and RGB, after Chiang, Tsai and Jiang.
//!
//! The colours are clustered. A cluster is skin if two of the three colour spaces say so of its
//! representative, and a pixel is skin if it is typical of such a cluster.

use nalgebra::SVector;

const CLUSTERS: usize = 4;
const ROUNDS: usize = 4;
/// The clusters are fitted to at most so many of the colours.
const MOST_FITTED: usize = 256;
/// The least γ, so that a cluster of one exact colour still has room for noise.
const LEAST_SPREAD: f32 = 0.01;
const TYPICAL: f32 = 0.3;

/// R, G and B; Y, Cb and Cr; and value with hue and saturation as a point of the colour disc.
type Features = SVector<f32, 9>;

fn features([red, green, blue]: [f32; 3]) -> Features {
    let [r, g, b] = [red, green, blue].map(|level| level / 255.0);
    let (luma, value) = (0.299 * r + 0.587 * g + 0.114 * b, r.max(g).max(b));
    let (x, y) = (r - (g + b) / 2.0, 0.866 * (g - b));
    let saturation = (value - r.min(g).min(b)) / value.max(f32::EPSILON);
    let scale = saturation / x.hypot(y).max(f32::EPSILON);
    [r, g, b, luma, 0.564 * (b - luma), 0.713 * (r - luma), value, x * scale, y * scale].into()
}

/// The bounds are on hue and on shares, not on levels, so that they hold for dark skin as for light.
fn looks_like_skin(colour: &Features) -> bool {
    let [r, g, b, luma, cb, cr, _, x, y] = (*colour).into();
    let by_rgb = r > g && g > 0.9 * b && g > 0.45 * r;
    let by_ycbcr = (0.01..0.35).contains(&(cr / luma)) && (-0.4..0.0).contains(&(cb / luma));
    let by_hsv = (-0.2..0.9).contains(&y.atan2(x)) && (0.04..0.7).contains(&x.hypot(y));
    u8::from(by_rgb) + u8::from(by_ycbcr) + u8::from(by_hsv) >= 2
}

/// A representative θ, and the squared distance γ at which a colour is half typical of it.
#[derive(Clone, Copy)]
struct Cluster {
    representative: Features,
    spread: f32,
}

impl Cluster {
    /// The compatibility that minimises the paper's cost, for q = 2.
    fn typicality(&self, colour: &Features) -> f32 {
        1.0 / (1.0 + (colour - self.representative).norm_squared() / self.spread)
    }
}

/// For each of `colours`, whether it is skin.
pub(crate) fn find(colours: impl Iterator<Item = [f32; 3]>) -> Vec<bool> {
    let all = Vec::from_iter(colours.map(features));
    let some = Vec::from_iter(all.iter().step_by(all.len().div_ceil(MOST_FITTED).max(1)).copied());
    let mut clusters = cluster(&some);
    clusters.retain(|cluster| looks_like_skin(&cluster.representative));
    all.iter().map(|colour| clusters.iter().any(|c| c.typicality(colour) > TYPICAL)).collect()
}

fn cluster(colours: &[Features]) -> Vec<Cluster> {
    let nearest = |seeds: &[Features], colour: &Features| {
        let distances = seeds.iter().map(|seed| (seed - colour).norm_squared()).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    // The clusters do not repel each other, so they start as far apart as can be.
    let mut seeds = Vec::new();
    for _ in 0..CLUSTERS {
        let apart = |colour: &&Features| nearest(&seeds, colour).1;
        seeds.extend(colours.iter().max_by(|a, b| apart(a).total_cmp(&apart(b))).copied());
    }
    let fit = |(index, &representative): (usize, &Features)| {
        let own = colours.iter().map(|c| nearest(&seeds, c)).filter(|(seed, _)| *seed == index);
        let (sum, count) = own.fold((0.0, 0.0_f32), |(sum, n), (_, apart)| (sum + apart, n + 1.0));
        let spread = LEAST_SPREAD.max(sum / count.max(1.0));
        (0..ROUNDS).fold(Cluster { representative, spread }, |cluster, _| {
            let weight = |colour: &Features| cluster.typicality(colour).powi(2);
            let sum: Features = colours.iter().map(|colour| colour * weight(colour)).sum();
            Cluster { representative: sum / colours.iter().map(weight).sum::<f32>(), spread }
        })
    };
    seeds.iter().enumerate().map(fit).collect()
}
