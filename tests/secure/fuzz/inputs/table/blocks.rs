
//! modelled_kernel! { not, a block }
use super::*;
macro_rules! modelled_kernel { ($op:ident) => { impl $op {} }; }
fn other<'a>(x: &'a str) -> char { let _ = ("modelled_kernel! {", r#"" }"#, '{', '\'', '"'); '}' }
/* outer /* inner */ modelled_kernel! { } */
modelled_kernel! {
    PlacementNeg::neg, NegOp, [
        // (Gpu, (Commented) -> Out => [runtime] Self::k),
        (Gpu, (A /* why */, B,) -> C => [transparent] Self::kernel::<_, f32, Vec<u8>>),
        #[cfg(feature = "x")]
        (Gpu, () -> C => [runtime] custom |op| { match op.x { 1 => { "}" }, _ => { '(' } } }),
        (Gpu, () -> D => [runtime] custom |op| unwrapper!(op, D, Self::kernel)),
        (Gpu, vec[A] -> A => [hybrid]
            crate::kernels::many)
    ]
}
for_all_values! {( $($value:ty),* ) => ( modelled_kernel! { A::b, SendOp, [ $( (Gpu, ($value) -> A => [runtime] Self::k), )* ] } )}
modelled_kernel!(
    PlacementMean::mean, MeanOp{
        axis: Option<u64>,
        dims: Vec<usize>, name: String,
        count: u32,
    },
    [(Gpu, (A) -> A => [concrete] Self::kernel),],
);
