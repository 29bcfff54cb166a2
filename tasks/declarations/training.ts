import { decimal, integer, seed, text } from "../flags.ts";

/** The flags that every `train` command takes. */
export const trainingFlags = {
  epochs: integer(1, 1_000_000, "Train exactly this many epochs, or this many more with --resume"),
  resume: text("MODEL", "Go on training this model, with its own settings"),
  hidden: integer(1, 2048, "Hidden units"),
  rate: decimal(0, Infinity, "Learning rate"),
  momentum: decimal(0, 0.999, "Momentum"),
  seed,
};

/** The flag of the commands whose networks can start from word vectors. */
export const vectorsFlag = text(
  "FILE",
  "Word vectors as GloVe, word2vec or fastText write them, which the model keeps",
);
