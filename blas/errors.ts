/** The BLAS library that was asked for cannot be used. */
export class BlasError extends Error {
  /** The name of the class. */
  override name = "BlasError";
}
