//! A register-tiled matrix product for operands that already sit in cache.
//!
//! General libraries pack their operands first, which costs as much as a product this small.
#![allow(unsafe_code)]

use pulp::Simd;

/// The left operand, whose elements are broadcast one at a time and so may have any layout.
#[derive(Clone, Copy)]
pub(crate) struct Left<'a> {
    data: &'a [f32],
    row_stride: usize,
    column_stride: usize,
}

impl<'a> Left<'a> {
    /// The matrix whose rows start `stride` apart in `data`.
    #[inline(always)]
    pub(crate) fn rows(data: &'a [f32], stride: usize) -> Self {
        Self {
            data,
            row_stride: stride,
            column_stride: 1,
        }
    }

    /// The transpose of [`Left::rows`].
    #[inline(always)]
    pub(crate) fn transposed(data: &'a [f32], stride: usize) -> Self {
        Self {
            data,
            row_stride: 1,
            column_stride: stride,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Write {
    Replace,
    Add,
}

/// Writes `a` [m, k] times `b` [k, n] to `c` [m, n], where n is a whole number of vectors.
#[inline(always)]
pub(crate) fn gemm<S: Simd>(
    simd: S,
    [m, k, n]: [usize; 3],
    a: Left,
    b: &[f32],
    c: &mut [f32],
    write: Write,
) {
    assert!(m > 0 && k > 0 && n.is_multiple_of(S::F32_LANES));
    assert!((m - 1) * a.row_stride + (k - 1) * a.column_stride < a.data.len());
    assert!(k * n <= b.len() && m * n <= c.len());
    let mut product = Product {
        simd,
        m,
        k,
        n,
        a,
        b,
        c,
        write,
    };
    let mut column = 0;
    while column < n {
        // A strip of one vector would load an operand for every product, so three take its place.
        let vectors = match (n - column) / S::F32_LANES {
            left @ (1 | 3) => left,
            _ => 2,
        };
        match (vectors, S::REGISTER_COUNT) {
            (1, _) => product.strip::<8, 1>(column),
            (2, 32..) => product.strip::<8, 2>(column),
            (2, _) => product.strip::<6, 2>(column),
            (_, 32..) => product.strip::<8, 3>(column),
            _ => product.strip::<3, 3>(column),
        }
        column += vectors * S::F32_LANES;
    }
}

/// Operands whose sizes [`gemm`] has checked.
struct Product<'a, S> {
    simd: S,
    m: usize,
    k: usize,
    n: usize,
    a: Left<'a>,
    b: &'a [f32],
    c: &'a mut [f32],
    write: Write,
}

impl<S: Simd> Product<'_, S> {
    /// All rows of `VECTORS` vectors of columns. A tile of `ROWS` rows and its operands must leave
    /// a register spare, or the compiler spills one, which halves the speed.
    #[inline(always)]
    fn strip<const ROWS: usize, const VECTORS: usize>(&mut self, column: usize) {
        let mut row = 0;
        while row < self.m {
            row += match self.m - row {
                // Two tiles of four keep the pipeline fuller than six and two.
                8 if ROWS == 6 => self.tile::<4, VECTORS>(row, column),
                left if left >= ROWS => self.tile::<ROWS, VECTORS>(row, column),
                4.. => self.tile::<4, VECTORS>(row, column),
                2.. => self.tile::<2, VECTORS>(row, column),
                _ => self.tile::<1, VECTORS>(row, column),
            };
        }
    }

    /// Gives the number of rows done.
    #[inline(always)]
    #[allow(
        clippy::needless_range_loop,
        reason = "constant indices keep the tile in registers"
    )]
    fn tile<const ROWS: usize, const VECTORS: usize>(
        &mut self,
        row: usize,
        column: usize,
    ) -> usize {
        let Self { simd, k, n, a, .. } = *self;
        assert!(row + ROWS <= self.m && column + VECTORS * S::F32_LANES <= n);
        let zero = simd.splat_f32s(0.0);
        let mut sums = [[zero; VECTORS]; ROWS];
        // SAFETY: the tile lies within [m, n] by the assertion above, and `gemm` has checked that
        // the slices hold [m, k], [k, n] and [m, n]. Vectors are read and written unaligned.
        unsafe {
            let left = a.data.as_ptr().add(row * a.row_stride);
            for p in 0..k {
                let right = self.b.as_ptr().add(p * n + column).cast::<S::f32s>();
                let mut vectors = [zero; VECTORS];
                for j in 0..VECTORS {
                    vectors[j] = right.add(j).read_unaligned();
                }
                for i in 0..ROWS {
                    let scalar = simd.splat_f32s(*left.add(i * a.row_stride + p * a.column_stride));
                    for j in 0..VECTORS {
                        sums[i][j] = simd.mul_add_e_f32s(scalar, vectors[j], sums[i][j]);
                    }
                }
            }
            for i in 0..ROWS {
                let out = self
                    .c
                    .as_mut_ptr()
                    .add((row + i) * n + column)
                    .cast::<S::f32s>();
                for j in 0..VECTORS {
                    out.add(j).write_unaligned(match self.write {
                        Write::Replace => sums[i][j],
                        Write::Add => simd.add_f32s(sums[i][j], out.add(j).read_unaligned()),
                    });
                }
            }
        }
        ROWS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::{assert_close, for_each_simd, random};

    #[test]
    fn every_tile_shape_matches_the_triple_loop() {
        for_each_simd!(simd => {
            for (m, n) in (1..16).flat_map(|m| [16, 32, 48, 80].map(|n| (m, n))) {
                let k = 5;
                let (a, b, mut c) = (random(k * m, 1), random(k * n, 2), random(m * n, 3));
                let dot = |i: usize| (0..k).map(|p| a[p * m + i / n] * b[p * n + i % n]).sum::<f32>();
                let expected: Vec<f64> = (0..m * n).map(|i| f64::from(c[i] + dot(i))).collect();
                gemm(simd, [m, k, n], Left::transposed(&a, m), &b, &mut c, Write::Add);
                assert_close(&c, &expected, 1e-5);
            }
        });
    }
}
