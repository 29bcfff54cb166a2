/** The BLAS library that was asked for cannot be used. */
export class BlasError extends Error {
  override name = "BlasError";
}
