//! A practice as a safetensors file, to go on with later.

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use super::{Practice, Record};

/// The tensors' names. Changing the first makes every saved practice start again, as a change to the
/// features or to their order must.
const PARAMETERS: &str = "parameters-1";
const RECORD: &str = "record";

impl Practice {
    /// All that it has learned, and how far it has come.
    pub fn save(&self) -> Result<Vec<u8>, SafeTensorError> {
        let Record { spent, rounds, games, lead } = self.record;
        let record =
            [spent, rounds as f32, games as f32, lead as f32, self.budget.time.as_secs_f32()];
        let bytes = [self.weights.parameters.as_flattened(), &record]
            .map(|numbers| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes())));
        let view = |bytes| TensorView::new(Dtype::F32, vec![<[u8]>::len(bytes) / 4], bytes);
        safetensors::serialize([(PARAMETERS, view(&bytes[0])?), (RECORD, view(&bytes[1])?)], None)
    }

    /// Goes on from what [`Practice::save`] gave for the same rules. A shorter practice counts as the
    /// beginning of this one. If `saved` is not that, it says so and changes nothing.
    pub fn resume(&mut self, saved: &[u8]) -> bool {
        let numbers = |name| {
            let tensor = SafeTensors::deserialize(saved).ok()?.tensor(name).ok()?;
            let all = Vec::from_iter(
                tensor.data().as_chunks().0.iter().map(|&own| f32::from_le_bytes(own)),
            );
            all.iter().all(|number| number.is_finite()).then_some(all)
        };
        let (Some(parameters), Some(&[spent, rounds, games, lead, seconds])) =
            (numbers(PARAMETERS), numbers(RECORD).as_deref())
        else {
            return false;
        };
        let (own, has_squares) = (
            self.weights.parameters.as_flattened_mut(),
            parameters.iter().skip(3).step_by(4).all(|&sum| sum >= 0.0),
        );
        let fits = parameters.len() == own.len() && has_squares && spent.min(seconds) >= 0.0;
        if fits {
            own.copy_from_slice(&parameters);
            let share = (seconds / self.budget.time.as_secs_f32()).min(1.0);
            let lead = if share < 1.0 { 0 } else { i32::from(lead as i16) };
            self.record = Record {
                spent: share * spent,
                rounds: rounds as u16 as u32,
                games: games as u32,
                lead,
            };
        }
        fits
    }
}
