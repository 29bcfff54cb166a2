/** A model file cannot be read, written or used. The message names the file where there is one. */
export class ModelError extends Error {
  /** The name of the class. */
  override name = "ModelError";
}

/** Training cannot start or go on, as when the loss stops being finite. */
export class TrainingError extends Error {
  /** The name of the class. */
  override name = "TrainingError";
}
