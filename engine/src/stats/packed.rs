//! A list of whole numbers, each in as few bytes as the largest needs.

#[derive(Clone, Debug, Default)]
pub struct Packed {
    /// The bytes of one number, the lowest first.
    width: u8,
    bytes: Box<[u8]>,
}

impl Packed {
    pub fn of(numbers: &[i32]) -> Self {
        // One bit is for the sign.
        let bits = |number: &i32| i32::BITS + 1 - (number ^ (number >> 31)).leading_zeros();
        let width = numbers.iter().map(bits).max().unwrap_or(0).div_ceil(8) as u8;
        let mut bytes = Vec::with_capacity(numbers.len() * usize::from(width));
        for number in numbers {
            bytes.extend_from_slice(&number.to_le_bytes()[..width.into()]);
        }
        let bytes = bytes.into();
        Self { width, bytes }
    }

    pub fn len(&self) -> usize {
        self.bytes.len() / usize::from(self.width.max(1))
    }

    /// 0 behind the end.
    pub fn get(&self, place: usize) -> i32 {
        let width = usize::from(self.width);
        let own = self.bytes.get(place * width..(place + 1) * width);
        let Some((&highest, lower)) = own.and_then(<[u8]>::split_last) else {
            return 0;
        };
        let append = |number: i32, &byte: &u8| number << 8 | i32::from(byte);
        lower.iter().rfold(i32::from(highest as i8), append)
    }

    pub fn iter(&self) -> impl Iterator<Item = i32> {
        (0..self.len()).map(|place| self.get(place))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn it_gives_the_numbers_back(numbers in prop::collection::vec(any::<i32>(), 0..9), shift in 0..32) {
            let numbers = Vec::from_iter(numbers.into_iter().map(|number| number >> shift));
            let packed = Packed::of(&numbers);
            prop_assert_eq!(packed.get(numbers.len()), 0);
            prop_assert_eq!(Vec::from_iter(packed.iter()), numbers);
        }
    }
}
